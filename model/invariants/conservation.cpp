// law/conservation: nothing is lost or copied.
#include <fmt/format.h>

#include "model/invariants/check.hpp"
#include "reference/census.hpp"

namespace floorproof::invariants {
namespace {

class Conservation final : public Check {
 public:
  using Check::Check;

  void after_processor(const World& world, ProcessorId) override { check_state(world); }

  void resume(const World& world) override {
    count_floor(world);
    inherited_ = on_floor_;
    const auto& totals = world.read<Counters>().totals;
    for (const KindId kind : totals.ids())
      inherited_[kind] -= came(totals[kind]) - went(totals[kind]);
  }

  void check_state(const World& world) override { law_conservation(world); }

  /// Rule law/conservation (law, stated, §4.6). Components come only from the floor's supply and
  /// from runs. They go only into runs, by sweeping, and when a floor is cleared, as it is to load
  /// a save. Carrying, cutting and dropping them neither copies nor loses one.
  void law_conservation(const World& world) {
    count_floor(world);
    const auto& totals = world.read<Counters>().totals;
    inherited_.resize(totals.size());
    for (const KindId kind : totals.ids()) {
      const Amount in = inherited_[kind] + came(totals[kind]);
      if (const Amount out = went(totals[kind]); on_floor_[kind] != in - out)
        throw Breach{
            "law/conservation"_rule,
            {},
            fmt::format("the floor holds {} of {}, but {} came and {} went", text(on_floor_[kind]),
                        check_context().kind_name(kind), text(in), text(out))};
    }
    check_context().count("law/conservation"_rule);
  }

 private:
  static Amount came(const KindTotals& of) {
    return of[Total::supplied] + of[Total::put] + of[Total::made];
  }
  static Amount went(const KindTotals& of) {
    return of[Total::used] + of[Total::consumed] + of[Total::lost];
  }

  void count_floor(const World& world) {
    on_floor_.assign(world.read<Counters>().totals.size(), {});
    each_holding(world, [&](Total, Lot lot) { on_floor_[lot.kind] += lot.amount; });
  }

  /// What the floor held, and the counters did not explain, when the check resumed.
  Column<KindId, Amount> inherited_;
  Column<KindId, Amount> on_floor_;
};

}  // namespace

CheckPointer check_conservation(CheckContext& check_context) {
  return std::make_unique<Conservation>(check_context);
}

}  // namespace floorproof::invariants
