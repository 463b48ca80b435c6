// Doing numbered work on several threads, with results that do not depend on how many.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace floorproof::fuzz {

/// Calls `work(0)`, `work(1)`… on `jobs` threads, and `accept` on each result in that order, one at
/// a time, until `accept` returns false or `count` are done. An exception from either is rethrown.
template <std::invocable<std::uint64_t> Work, class Accept>
void work_in_order(std::uint64_t count, unsigned jobs, Work work, Accept accept) {
  // No thread runs further ahead than this, so memory stays flat behind one slow item.
  const std::uint64_t window = std::uint64_t{16} * jobs;
  std::mutex mutex;
  std::condition_variable progressed;
  std::map<std::uint64_t, std::invoke_result_t<Work, std::uint64_t>> ready;
  std::uint64_t begun = 0;
  std::uint64_t accepted = 0;
  std::exception_ptr error;

  const auto worker = [&] {
    std::unique_lock lock{mutex};
    try {
      while (true) {
        progressed.wait(lock, [&] { return begun >= count || begun < accepted + window; });
        if (begun >= count) return;
        const std::uint64_t index = begun++;
        lock.unlock();
        auto result = work(index);
        lock.lock();
        ready.emplace(index, std::move(result));
        while (accepted < count && ready.contains(accepted))
          if (!accept(std::move(ready.extract(accepted++).mapped()))) count = accepted;
        progressed.notify_all();
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      error = std::current_exception();
      count = 0;
      progressed.notify_all();
    }
  };
  std::vector<std::thread> helpers(jobs - 1);
  for (std::thread& helper : helpers) helper = std::thread{worker};
  worker();
  for (std::thread& helper : helpers) helper.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace floorproof::fuzz
