// Two of a pool's jobs write one number. ThreadSanitizer must report it, or it is watching nothing.
#include <atomic>
#include <thread>

#include "engines/floor/threads/thread_pool.hpp"

int main() {
  int shared = 0;
  // Relaxed, so that it makes the jobs overlap without ordering them.
  std::atomic<int> started = 0;
  floorproof::fast::ThreadPool{2}.run(2, [&](std::size_t /*job*/) {
    started.fetch_add(1, std::memory_order_relaxed);
    while (started.load(std::memory_order_relaxed) < 2) std::this_thread::yield();
    ++shared;
  });
  return shared == 0 ? 1 : 0;
}
