// How often one rule fires on a floor.
#pragma once

#include "reference/context.hpp"

namespace floorproof::tools {

class RuleCounter final : public reference::Observer {
 public:
  explicit RuleCounter(RuleId rule) : rule_{rule} {}

  void on_event(const reference::World&, const reference::Event& event) override {
    count_ += event.rule == rule_ ? 1 : 0;
  }
  std::int64_t count() const { return count_; }

 private:
  RuleId rule_;
  std::int64_t count_ = 0;
};

}  // namespace floorproof::tools
