// section/cut and belt/flip: edits, cuts and rebuilds leave each stack where it was. A flip mirrors
// it, and only the loss of its tile or of its destination takes it off.
#include <fmt/format.h>

#include "model/invariants/check.hpp"
#include "reference/census.hpp"

namespace floorproof::invariants {
namespace {

class StackPlaceCheck final : public Check {
 public:
  using Check::Check;

  void before_edit(const World& world, const Command& command) override {
    if (!before_.empty()) return;
    if (std::holds_alternative<RemoveAt>(command) || std::holds_alternative<RemoveNamed>(command) ||
        std::holds_alternative<Flip>(command) || std::holds_alternative<PutAt>(command))
      remember(world);
  }
  void after_edits(const World& world) override { compare(world); }

  void before_frame(const World& world, std::optional<Microseconds>) override {
    if (world.read<Sections>().uncut) remember(world);
  }
  void before_pass(const World& world, const Context&) override { compare(world); }

  void before_processor(const World& world, ProcessorId processor) override {
    if (processor == ProcessorId::topology && world.read<DirtyTag>().set) remember(world);
  }
  void after_processor(const World& world, ProcessorId) override { compare(world); }

  void on_event(const World& world, const Event& event) override {
    // One rebuild may turn a tile several times, so each flip is judged by itself.
    if (event.rule == "belt/flip"_rule && !before_.empty()) {
      compare(world);
      remember(world);
    }
    if (event.rule == "claim/abandon"_rule && std::holds_alternative<TileId>(event.subject))
      abandoned_.push_back(std::get<TileId>(event.subject));
  }

 private:
  struct Before {
    TileId tile{};
    Serial serial{};
    Side facing = Side::east;
    Micrometres offset;
    bool seen_again = false;
  };

  static void each_on_tiles(const World& world, std::invocable<const Stack&> auto visit) {
    each_stack(world.read<BeltCargo>(), visit);
    each_stack(world.read<RailCargo>(), visit);
  }

  void remember(const World& world) {
    before_.resize(1);
    abandoned_.clear();
    each_on_tiles(world, [&](const Stack& stack) {
      stack.trace_mark.mark = static_cast<std::uint32_t>(before_.size());
      const Tile& tile = world.read<Tiles>()[stack.tile];
      before_.push_back({stack.tile, tile.serial, tile.facing, stack.offset});
    });
  }

  void compare(const World& world) {
    if (before_.empty()) return;
    const Tiles& tiles = world.read<Tiles>();
    each_on_tiles(world, [&](const Stack& stack) {
      if (stack.trace_mark.mark == 0) return;
      Before& was = before_[stack.trace_mark.mark];
      was.seen_again = true;
      if (!tiles.has(stack.tile)) throw Breach{"section/cut"_rule, {}, "a stack outlived its tile"};
      const bool flipped = tiles[stack.tile].facing != was.facing;
      check_context().count(flipped ? "belt/flip"_rule : "section/cut"_rule);
      const Micrometres due = flipped ? kernel::mirror(was.offset, cell_length) : was.offset;
      if (stack.tile != was.tile || stack.offset != due)
        throw Breach{
            flipped ? "belt/flip"_rule : "section/cut"_rule, stack.tile,
            fmt::format("a stack of {} is at offset {}, and belongs at {} of its own tile",
                        check_context().kind_name(stack.kind.id), text(stack.offset), text(due))};
    });
    for (std::size_t mark = 1; mark < before_.size(); ++mark)
      if (const Before& was = before_[mark]; !was.seen_again && tiles.has(was.tile) &&
                                             tiles[was.tile].serial == was.serial &&
                                             std::ranges::count(abandoned_, was.tile) == 0)
        throw Breach{"section/cut"_rule, was.tile, "a stack was taken off a tile that stays"};
    before_.clear();
  }

  /// By trace mark; empty when nothing is being watched.
  std::vector<Before> before_;
  std::vector<TileId> abandoned_;
};

}  // namespace

CheckPointer check_stack_places(CheckContext& check_context) {
  return std::make_unique<StackPlaceCheck>(check_context);
}

}  // namespace floorproof::invariants
