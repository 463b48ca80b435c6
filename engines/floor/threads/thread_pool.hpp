// A few threads that share out numbered jobs. Nothing else includes oneTBB.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace floorproof::fast {

class ThreadPool {
 public:
  /// The calling thread counts as one of them.
  explicit ThreadPool(std::size_t threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Runs each job from zero to `count` once, and returns when all are done.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace floorproof::fast
