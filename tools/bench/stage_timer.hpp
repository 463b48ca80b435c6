// The time that each of the reference's processors takes.
#pragma once

#include "engines/floor/fast_floor.hpp"
#include "reference/context.hpp"

namespace floorproof::tools {

class StageTimer final : public reference::Observer {
 public:
  void before_processor(const reference::World&, ProcessorId) override {
    start_ = std::chrono::steady_clock::now();
  }
  void after_processor(const reference::World&, ProcessorId processor) override {
    costs.stages[number(processor)] += std::chrono::steady_clock::now() - start_;
  }

  fast::Costs costs;

 private:
  std::chrono::steady_clock::time_point start_;
};

}  // namespace floorproof::tools
