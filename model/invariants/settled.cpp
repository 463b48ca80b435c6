// law/settled: rebuilding a settled floor changes nothing, except to give out rows that waited.
#include <fmt/format.h>

#include "model/invariants/check.hpp"

namespace floorproof::invariants {
namespace {

class SettledCheck final : public Check {
 public:
  using Check::Check;

  /// A world that is settled already had its try on the pass that settled it.
  void resume(const World& world) override {
    settled_for_ = is_settled(world) ? 1 : 0;
    next_try_ = 0;
  }

  void after_edit(const World&, const Command&, const Reply&) override { settled_for_ = 0; }

  void after_pass(const World& world) override { law_settled(world); }

  /// Rule law/settled (law, assumed, §5.1). Rebuilding a settled floor changes nothing, except to
  /// give out rows that were waited for.
  void law_settled(const World& world) {
    if (!is_settled(world)) return;
    if (++settled_for_ == 1) {
      next_try_ = 1;
      law_shares(check_context(), world);
    }
    // A rebuild costs many frames, so it is tried on the 1st, 16th, 256th… settled pass.
    if (settled_for_ != next_try_) return;
    next_try_ *= 16;

    World rebuilt = world;
    rebuilt.write<DirtyTag>().set = true;
    check_context().mechanics.run(ProcessorId::topology, rebuilt,
                                  {check_context().setup, check_context().mechanics.kernels});
    for (const MachineId id : world.read<Bodies>())
      if (const Buffer& buffer = world.read<Buffers>()[id];
          buffer.rowless.empty() && buffer != rebuilt.read<Buffers>()[id])
        throw Breach{"law/settled"_rule, id, lost_tag("its buffer")};
    if (const auto fragment = world.first_difference(
            rebuilt, {Fragment::buffers, Fragment::dirty_tag, Fragment::deferred}))
      throw Breach{"law/settled"_rule, {}, lost_tag(fmt::format("the {}", word(*fragment)))};
    check_context().count("law/settled"_rule);
  }

 private:
  static std::string lost_tag(std::string_view what) {
    return fmt::format("a rebuild would change {}, but the dirty tag was lost or never set", what);
  }

  std::int64_t settled_for_ = 0;
  std::int64_t next_try_ = 1;
};

}  // namespace

CheckPointer check_settled(CheckContext& check_context) {
  return std::make_unique<SettledCheck>(check_context);
}

}  // namespace floorproof::invariants
