// What each proposal promises, said apart from how the reference keeps it. Each is checked only
// while its choice is on.
#include <set>

#include "model/invariants/check.hpp"
#include "model/invariants/queues.hpp"

namespace floorproof::invariants {
namespace {

/// A network that was empty at its last rebuild never has stacks of which none can move.
class AdmissionCheck final : public Check {
 public:
  using Check::Check;

  void resume(const World&) override { was_empty_.clear(); }
  void after_edit(const World& world, const Command&, const Reply&) override {
    if (!is_settled(world)) was_empty_.clear();
  }
  void before_processor(const World&, ProcessorId) override { moved_.clear(); }

  void on_event(const World& world, const Event& event) override {
    if (event.rule == "rail/advance"_rule || event.rule == "rail/pass"_rule ||
        event.rule == "rail/deliver"_rule)
      moved_.insert(network_under(world, std::get<TileId>(event.subject)));
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::rail_advance || !is_settled(world)) return;
    std::map<NetworkId, TileId> loaded;
    for (const Lane& lane : world.read<Sections>().rails.lanes)
      if (const auto ends = ends_of(world, world.read<RailCargo>(), lane))
        loaded.emplace(network_under(world, lane.tiles.front()), ends->front.stack->tile);
    for (const NetworkId id : world.read<RailNetworks>().oldest_first)
      if (!loaded.contains(id)) was_empty_.insert(id);
    for (const auto& [id, tile] : loaded) {
      if (!was_empty_.contains(id) || pass_budget().rail == Micrometres{}) continue;
      check_context().count("rail/admit"_rule);
      if (!moved_.contains(id))
        throw Breach{"rail/admit"_rule, tile, "its network has stacks, and none of them can move"};
    }
  }

 private:
  static NetworkId network_under(const World& world, TileId tile) {
    return world.read<TileLinks>()[tile].network.value();
  }

  std::set<NetworkId> was_empty_;
  std::set<NetworkId> moved_;
};

/// A machine that has just been served goes behind every other of its priority.
class ServiceCheck final : public Check {
 public:
  using Check::Check;

  void on_event(const World& world, const Event& event) override {
    if (!goes_by_demand_order(event.rule)) return;
    check_context().count("demand/served"_rule);
    const auto taker = std::get<MachineId>(event.object);
    if (check_context().machine(world, taker).waiting_since(event.lot.kind) != kernel::not_waiting)
      throw Breach{"demand/served"_rule, taker, "it was served, and kept its place in the order"};
  }
};

/// No recipe that is ready is passed over on the way round to the one that starts.
class RecipeTurnCheck final : public Check {
 public:
  using Check::Check;

  void resume(const World&) override { last_.clear(); }

  void on_event(const World& world, const Event& event) override {
    if (event.rule == "edit/reload"_rule) last_.clear();
    if (event.rule != "run/start"_rule) return;
    const auto id = std::get<MachineId>(event.subject);
    const Machine machine = check_context().machine(world, id);
    const std::vector<RecipeSlot>& order = machine.settings.order;
    const RecipeSlot started = world.read<Runs>()[id].value().slot;
    const auto [last, is_first] = last_.try_emplace(world.read<Bodies>()[id].serial, started);
    auto slot = std::ranges::find(order, std::exchange(last->second, started));
    if (is_first || slot == order.end() || order.size() < 2) return;
    check_context().count("run/turns"_rule);
    const auto next = [&] { return ++slot == order.end() ? slot = order.begin() : slot; };
    while (*next() != started)
      if (machine.layout.recipes[*slot].can_run && machine.inputs_for(*slot) &&
          machine.outputs_fit(*slot))
        throw Breach{"run/turns"_rule, id, "it passed over a recipe that was ready"};
  }

 private:
  std::map<Serial, RecipeSlot> last_;
};

/// While a stack waits at a merge, at most three others get ahead of it: one from the other side,
/// and one of the run's own before and after that.
class MergeTurnCheck final : public Check {
 public:
  using Check::Check;

  void resume(const World&) override {
    passed_.clear();
    waiting_.clear();
  }

  void before_processor(const World& world, ProcessorId processor) override {
    if (processor == ProcessorId::topology || !is_settled(world)) passed_.clear();
    if (processor != ProcessorId::belts) return;
    const auto& lanes = world.read<Sections>().belts.lanes;
    for (const Lane& run : lanes)
      for (const Merge& merge : run.merges)
        if (const auto ends = ends_of(world, world.read<BeltCargo>(), lanes[merge.from]);
            !run.ring && ends && ends->front.position == lanes[merge.from].length())
          waiting_[lanes[merge.from].tiles.back()] = {&run, merge.centre,
                                                      stacks_behind(world, run, merge.centre)};
  }

  void on_event(const World& world, const Event& event) override {
    if (const auto* const from = std::get_if<TileId>(&event.subject);
        from && event.rule == "belt/merge"_rule) {
      waiting_.erase(*from);
      passed_.erase(*from);
    }
    const auto* const onto = std::get_if<TileId>(&event.object);
    if (onto == nullptr || waiting_.empty()) return;
    const TilePosition& position = world.read<Sections>().tile_positions[*onto];
    for (auto& [tile, wait] : waiting_)
      if (&world.read<Sections>().belts.lanes[position.lane.value()] == wait.run &&
          position.start < wait.centre)
        ++wait.could_pass;
  }

  void after_processor(const World& world, ProcessorId) override {
    constexpr std::int64_t most_ahead = 3;
    for (const auto& [tile, wait] : std::exchange(waiting_, {})) {
      check_context().count("belt/merge-turns"_rule);
      passed_[tile] += wait.could_pass - stacks_behind(world, *wait.run, wait.centre);
      if (passed_[tile] > most_ahead)
        throw Breach{"belt/merge-turns"_rule, tile,
                     "its stack has waited while four others went by"};
    }
  }

 private:
  struct Wait {
    const Lane* run = nullptr;
    Micrometres centre;
    /// Those that were behind the stop line, and those that have come on since, there or before.
    std::int64_t could_pass = 0;
  };

  std::int64_t stacks_behind(const World& world, const Lane& run, Micrometres centre) const {
    std::int64_t stacks = 0;
    each_on_lane(world, world.read<BeltCargo>(), run, [&](ObservedStack seen) {
      if (seen.position <= centre - rules().spacing()) ++stacks;
    });
    return stacks;
  }

  /// Both are by the last tile of the run that joins.
  std::map<TileId, Wait> waiting_;
  std::map<TileId, std::int64_t> passed_;
};

}  // namespace

std::vector<CheckPointer> check_proposals(CheckContext& check_context) {
  const Choices& choices = check_context.setup.rules.choices;
  std::vector<CheckPointer> checks;
  if (choices.rail_admission == RailAdmission::below_loop_limit)
    checks.push_back(std::make_unique<AdmissionCheck>(check_context));
  if (choices.waiting == Waiting::until_served)
    checks.push_back(std::make_unique<ServiceCheck>(check_context));
  if (choices.recipe_order == RecipeOrder::in_turn)
    checks.push_back(std::make_unique<RecipeTurnCheck>(check_context));
  if (choices.merging == Merging::in_turn)
    checks.push_back(std::make_unique<MergeTurnCheck>(check_context));
  return checks;
}

}  // namespace floorproof::invariants
