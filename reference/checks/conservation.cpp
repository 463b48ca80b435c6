// law/conservation: nothing is lost or copied.
#include <fmt/core.h>

#include "reference/census.hpp"
#include "reference/checks/check.hpp"

namespace floorproof::reference {
namespace {

class Conservation final : public Check {
 public:
  using Check::Check;

  void after_processor(const World& world, ProcessorId) override { check_state(world); }

  void check_state(const World& world) override {
    const auto& totals = world.read<Counters>().totals;
    on_floor_.assign(totals.size(), {});
    each_holding(world, [&](Total, Lot lot) {
      if (lot.amount != Amount{}) on_floor_[lot.kind] += lot.amount;
    });
    for (const KindId kind : totals.ids()) {
      const KindTotals& of = totals[kind];
      const Amount came = of[Total::supplied] + of[Total::put] + of[Total::made];
      const Amount went = of[Total::used] + of[Total::consumed] + of[Total::lost];
      if (on_floor_[kind] != came - went)
        throw Breach{
            "law/conservation"_rule,
            {},
            fmt::format("the floor holds {} of {}, but {} came and {} went", text(on_floor_[kind]),
                        scene().kind_name(kind), text(came), text(went))};
    }
    scene().count("law/conservation"_rule);
  }

 private:
  Column<KindId, Amount> on_floor_;
};

}  // namespace

CheckPointer check_conservation(Scene& scene) { return std::make_unique<Conservation>(scene); }

}  // namespace floorproof::reference
