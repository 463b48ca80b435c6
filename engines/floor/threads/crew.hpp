// A few threads that share out numbered jobs. Nothing else includes oneTBB.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace floorproof::fast {

class Crew {
 public:
  /// The calling thread counts as one of them.
  explicit Crew(std::size_t threads);
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  /// Runs each job from zero to `count` once, and returns when all are done.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace floorproof::fast
