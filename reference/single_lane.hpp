// One belt by itself, on the kernels that the floor's belts run.
#pragma once

#include "reference/kernels.hpp"
#include "spec/data/candidate.hpp"

namespace floorproof::reference {

class SingleLane final : public LaneEngine {
 public:
  explicit SingleLane(const Kernels& kernels = {}) : kernels_{kernels} {}

  void reset(const LaneShape& shape) override;
  bool load(KindId kind) override { return insert(kind, {}); }
  bool insert(KindId kind, Micrometres at) override;
  void advance(std::int64_t frames) override;
  void block(bool blocked) override { blocked_ = blocked; }
  bool unload() override { return front_is_at_end() && remove(0); }
  bool remove(std::size_t place) override;
  [[nodiscard]] LaneState observe() const override { return state_; }

 private:
  bool front_is_at_end() const {
    return !state_.stacks.empty() && state_.stacks.front().at >= shape_.length;
  }

  Kernels kernels_;
  LaneShape shape_;
  LaneState state_;
  bool blocked_ = true;
};

}  // namespace floorproof::reference
