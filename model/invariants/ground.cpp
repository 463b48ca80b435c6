// law/piles: once placed, each pile has an unbuilt cell to itself. And bot/walk: no path that a
// rebuild leaves goes through a machine.
#include <set>

#include "model/invariants/check.hpp"

namespace floorproof::invariants {
namespace {

class GroundCheck final : public Check {
 public:
  using Check::Check;

  void resume(const World& world) override { changed_ = !is_settled(world); }

  void after_edit(const World&, const Command&, const Reply&) override { changed_ = true; }

  void on_event(const World&, const Event& event) override {
    changed_ = changed_ || std::holds_alternative<PileId>(event.subject) ||
               std::holds_alternative<PileId>(event.object);
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor == ProcessorId::topology && world.read<DirtyTag>().set) check_paths(world);
    if (processor == ProcessorId::piles && std::exchange(changed_, false)) law_piles(world);
  }

  /// Rule law/piles (law, assumed, §4.9). After the piles processor each pile has an unbuilt cell
  /// to itself.
  void law_piles(const World& world) const {
    std::set<Cell> cells;
    for (const auto& [id, pile] : world.read<Piles>().all) {
      const PileId where = id;
      const auto fail = [&](const char* cause) { throw Breach{"law/piles"_rule, where, cause}; };
      if (!pile.placed) fail("it was left without a cell");
      if (world.read<Grid>().cells.contains({pile.cell})) fail("it lies on a built cell");
      if (!cells.insert(pile.cell).second) fail("it shares its cell with another pile");
      if (pile.count <= Amount{} || pile.reserved > pile.count)
        fail("it is empty, or more of it is reserved than it holds");
    }
    check_context().count("law/piles"_rule, std::ssize(cells));
  }

 private:
  /// A path may start on blocked cells, if its bot is walking out.
  void check_paths(const World& world) const {
    const auto blocked = [&](Cell cell) { return world.read<Navigation>().blocked.contains(cell); };
    for (const auto& [id, bot] : world.read<Bots>().all) {
      if (!bot.path.empty()) check_context().count("bot/walk"_rule);
      Cell here = bot.cell;
      for (auto next = bot.path.rbegin(); next != bot.path.rend(); here = *next++)
        if (distance(here, *next) != 1 || (blocked(*next) && !blocked(here)))
          throw Breach{"bot/walk"_rule, id, "its path cannot be walked at " + text(*next)};
    }
  }

  bool changed_ = false;
};

}  // namespace

CheckPointer check_ground(CheckContext& check_context) {
  return std::make_unique<GroundCheck>(check_context);
}

}  // namespace floorproof::invariants
