#include "engines/floor/threads/thread_pool.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

#ifdef FLOORPROOF_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace floorproof::fast {
namespace {

// ThreadSanitizer cannot see inside a system's oneTBB. So this file is built without it, and tells
// it of the two orderings that the library promises: a job starts after `run` does, and `run`
// returns after every job. Nothing orders one job with another.
#ifdef FLOORPROOF_THREAD_SANITIZER
void comes_before(void* mark) { __tsan_release(mark); }
void comes_after(void* mark) { __tsan_acquire(mark); }
#else
void comes_before(void* /*mark*/) {}
void comes_after(void* /*mark*/) {}
#endif

}  // namespace

struct ThreadPool::Arena {
  /// oneTBB otherwise starts no more threads than there are cores.
  std::optional<tbb::global_control> limit;
  tbb::task_arena arena;
  char start = 0;
  char finish = 0;
};

ThreadPool::ThreadPool(std::size_t threads) : arena_{std::make_unique<Arena>()} {
  if (static_cast<int>(threads) > tbb::info::default_concurrency())
    arena_->limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  arena_->arena.initialize(static_cast<int>(threads));
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  comes_before(&arena_->start);
  arena_->arena.execute([&] {
    tbb::parallel_for(
        std::size_t{0}, count,
        [&](std::size_t index) {
          comes_after(&arena_->start);
          job(index);
          comes_before(&arena_->finish);
        },
        tbb::static_partitioner{});
  });
  comes_after(&arena_->finish);
}

}  // namespace floorproof::fast
