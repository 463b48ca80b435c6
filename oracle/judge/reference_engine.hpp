// The reference as a candidate, with or without a planted fault.
#pragma once

#include "reference/floor.hpp"
#include "spec/data/candidate.hpp"

namespace floorproof::oracle {

class ReferenceEngine final : public Candidate {
 public:
  /// The mechanics must outlive it.
  explicit ReferenceEngine(const reference::Mechanics& mechanics = reference::true_mechanics())
      : mechanics_{mechanics} {}

  Abilities hello() override { return {.version = "the reference", .choices = true}; }
  void reset(const Catalogue& catalogue, const FloorRules& rules) override {
    floor_.emplace(catalogue, rules).use(mechanics_);
  }
  [[nodiscard]] Reply apply(const Command& command) override {
    return floor_.value().apply(command);
  }
  [[nodiscard]] State observe() const override { return floor_.value().observe(); }
  void observe_into(State& state) const override { floor_.value().observe_into(state); }

 private:
  const reference::Mechanics& mechanics_;
  std::optional<reference::Floor> floor_;
};

}  // namespace floorproof::oracle
