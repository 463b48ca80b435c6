// The reference on a turned or mirrored grid. Every tie that it breaks by the compass then falls
// another way.
#include <map>

#include "properties/variants/variant.hpp"

namespace floorproof::variants {
namespace {

/// North and south change places if it mirrors, and then it turns clockwise.
struct Symmetry {
  std::size_t quarter_turns = 0;
  bool mirrors = false;

  Cell operator()(Cell cell) const {
    if (mirrors) cell.y = -cell.y;
    for (std::size_t turn = 0; turn < quarter_turns; ++turn) cell = {-cell.y, cell.x};
    return cell;
  }
  Side operator()(Side side) const { return toward({}, (*this)(beside({}, side))); }
  Symmetry inverse() const { return mirrors ? *this : Symmetry{(4 - quarter_turns) % 4}; }
};

class TurnedEngine final : public Relay {
 public:
  explicit TurnedEngine(Symmetry inward) : inward_{inward} {}

  Reply apply(const Command& command) override {
    Command turned = command;
    std::visit([&](auto& each) { turn(each); }, turned);
    Reply reply = Relay::apply(turned);
    if (const auto* const place = std::get_if<PlaceMachine>(&command); place && !reply)
      corners_[std::get<PlaceMachine>(turned).at] = place->at;
    return reply;
  }

 private:
  void begin(Catalogue& catalogue, FloorRules&) override {
    corners_.clear();
    sizes_.clear();
    for (MachineType& type : catalogue.types) {
      sizes_.push_back(type.size);
      if (!inward_.mirrors) continue;
      for (Port& port : type.ports) {
        port.cell.y = type.size.y - 1 - port.cell.y;
        port.side = Symmetry{.mirrors = true}(port.side);
      }
    }
  }

  void report(State& state) const override {
    const Symmetry outward = inward_.inverse();
    for (MachineState& machine : state.machines) machine.at = corners_.at(machine.at);
    for (StackState& stack : state.stacks) stack.at.cell = outward(stack.at.cell);
    for (PileState& pile : state.piles) pile.at = outward(pile.at);
    for (BotState& bot : state.bots) bot.at = outward(bot.at);
    std::ranges::sort(state.stacks);
    std::ranges::sort(state.piles);
  }

  void turn(SettingsChange& change) const {
    if (change.priority_side && *change.priority_side)
      change.priority_side = std::optional{inward_(**change.priority_side)};
  }
  void turn(PlaceMachine& place) const {
    const Size size = Footprint{sizes_[place.type], place.at, place.facing}.turned_size();
    const Cell near = inward_(place.at);
    const Cell far = inward_(place.at + Cell{size.x - 1, size.y - 1});
    place.at = {std::min(near.x, far.x), std::min(near.y, far.y)};
    place.facing = inward_(place.facing);
    turn(place.settings);
  }
  void turn(Lay& lay) const {
    // A path with no leg faces east unless it is told otherwise.
    if (std::ranges::adjacent_find(lay.path, std::not_equal_to{}) == lay.path.end())
      lay.facing = lay.facing.value_or(Side::east);
    if (lay.facing) lay.facing = inward_(*lay.facing);
    for (Cell& cell : lay.path) cell = inward_(cell);
    for (Cell& cell : lay.under) cell = inward_(cell);
  }
  void turn(SetMachine& set) const { turn(set.settings); }
  void turn(AddBot& bot) const { bot.at = inward_(bot.at); }
  void turn(auto& command) const {
    if constexpr (requires { command.at.cell; }) command.at.cell = inward_(command.at.cell);
  }

  Symmetry inward_;
  Column<TypeId, Size> sizes_;
  /// Another corner of a machine is its north-west one inside.
  std::map<Cell, Cell> corners_;
};

}  // namespace

Variants turned_variants() {
  return {
      {"", "turned-a-quarter", "Its north is our west.", made_as<TurnedEngine>(Symmetry{1})},
      {"", "turned-a-half", "Its north is our south.", made_as<TurnedEngine>(Symmetry{2})},
      {"", "mirrored", "Its y grows north.", made_as<TurnedEngine>(Symmetry{.mirrors = true})},
  };
}

}  // namespace floorproof::variants
