#include "model/waits/wait_graph.hpp"

#include <fmt/format.h>

#include <set>

#include "model/invariants/monitor.hpp"
#include "model/waits/ways.hpp"
#include "reference/bots/navigation.hpp"
#include "reference/carriers/moving_stacks.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::waits {
namespace {

using namespace invariants;
using Sort = Waiter::Sort;

/// Its status does not tell: one whose runs end within a frame is idle between frames.
bool is_runner(const World& world, const Machine& machine, MachineId id) {
  return world.read<Runs>()[id] ||
         std::ranges::any_of(machine.settings.order,
                             [&](RecipeSlot slot) { return machine.layout.recipes[slot].can_run; });
}

class WaitFinder {
 public:
  WaitFinder(const World& world, const Setup& setup)
      : world_{world},
        context_{setup, true_mechanics().kernels},
        ways_{world, context_},
        belts_{world.read<Sections>().belts.lanes},
        rails_{world.read<Sections>().rails.lanes} {}

  WaitGraph find() {
    for (const MachineId id : world_.read<Bodies>())
      if (is_runner(world_, ways_.machine(id), id)) id_of({Sort::run, number(id)});
    for (const LaneId lane : belts_.ids())
      if (belt_ends(lane)) id_of({Sort::belt, number(lane)});
    for (const LaneId lane : rails_.ids())
      each_on_lane(world_, world_.read<RailCargo>(), rails_[lane], [&](ObservedStack seen) {
        add_carrier(seen.stack->kind, seen.stack->delivery.to, {Sort::rail, number(lane)});
        loaded_rails_[network_of(lane)].insert(lane);
      });
    for (const auto& [id, bot] : world_.read<Bots>().all) {
      if (!bot.job) continue;
      add_carrier(bot.job->kind, bot.job->delivery.to, {Sort::bot, number(id)});
      if (const auto* const from = std::get_if<Address>(&bot.job->source);
          from && !bot.job->loaded())
        add_carrier(bot.job->kind, *from, {Sort::bot, number(id)});
    }
    for (std::size_t next = 0; next < graph_.waits.size(); ++next) {
      now_ = {graph_.waits[id_at<WaitId>(next)].waiter};
      explain();
      graph_.waits[id_at<WaitId>(next)] = std::move(now_);
    }
    return std::move(graph_);
  }

 private:
  WaitId id_of(Waiter waiter) {
    const auto [entry, is_new] = graph_.ids.try_emplace(waiter, id_at<WaitId>(graph_.waits.size()));
    if (is_new) graph_.waits.push_back({waiter});
    return entry->second;
  }
  void wait_for(Waiter other) {
    if (const WaitId id = id_of(other); std::ranges::count(now_.waits_for, id) == 0)
      now_.waits_for.push_back(id);
  }
  void add_carrier(Solid kind, const Address& end, Waiter carrier) {
    id_of(carrier);
    if (const auto machine = world_.read<Indexes>().machine_at(end.target.machine))
      carriers_[{*machine, kind.id}].insert(carrier);
  }

  void say(Entity entity, RuleId rule, std::string_view what) {
    now_.entity = entity;
    now_.rule = rule;
    now_.text = fmt::format("{} {}", describe(world_, entity), what);
  }
  /// Call it last: it adds the cause if the waiter is one.
  void or_else(std::string_view cause) {
    if (!now_.is_moving && now_.waits_for.empty()) now_.text += fmt::format(", and {}", cause);
  }
  std::string name_of(KindId kind) const {
    return quote(context_.setup.catalogue.kinds[kind].name);
  }
  Micrometres spacing() const { return context_.setup.rules.spacing(); }
  NetworkId network_of(LaneId rail) const {
    return world_.read<TileLinks>()[rails_[rail].tiles.front()].network.value();
  }
  std::optional<QueueEnds> belt_ends(LaneId lane) const {
    return ends_of(world_, world_.read<BeltCargo>(), belts_[lane]);
  }
  std::optional<QueueEnds> rail_ends(LaneId lane) const {
    return ends_of(world_, world_.read<RailCargo>(), rails_[lane]);
  }

  bool is_closed_up(const Cargo& cargo, const Lane& lane) const {
    std::optional<Micrometres> ahead;
    bool closed_up = true;
    each_on_lane(world_, cargo, lane, [&](ObservedStack seen) {
      closed_up = closed_up && ahead.value_or(seen.position) - seen.position <= spacing();
      ahead = seen.position;
    });
    return closed_up;
  }

  bool belt_stands(LaneId lane) const {
    const std::optional<QueueEnds> ends = belt_ends(lane);
    return ends && !belts_[lane].ring && ends->front.position == belts_[lane].length() &&
           is_closed_up(world_.read<BeltCargo>(), belts_[lane]);
  }

  void explain() {
    const auto [sort, subject, kind] = now_.waiter;
    switch (sort) {
      case Sort::run: return explain_run(id_at<MachineId>(subject));
      case Sort::input: return explain_input(id_at<MachineId>(subject), kind);
      case Sort::output: return explain_output(id_at<MachineId>(subject), kind);
      case Sort::belt: return explain_belt(id_at<LaneId>(subject));
      case Sort::rail: return explain_rail(id_at<LaneId>(subject));
      case Sort::bot: return explain_bot(id_at<BotId>(subject));
    }
  }

  void explain_run(MachineId id) {
    const Machine machine = ways_.machine(id);
    const Status status = machine_status(world_, context_, id);
    say(id, "run/start"_rule, fmt::format("is {}", word(status)));
    now_.is_moving = status == Status::running;
    for (const RecipeSlot slot : machine.settings.order) {
      const RecipeLayout& recipe = machine.layout.recipes[slot];
      if (!recipe.can_run || now_.is_moving) continue;
      const bool has_inputs = machine.inputs_for(slot).has_value();
      now_.is_moving = has_inputs && machine.outputs_fit(slot);
      if (machine.layout.has_stock() && !has_inputs) wait_for({Sort::input, number(id)});
      for (const RowSpec& spec : has_inputs ? recipe.makes : recipe.takes) {
        const Row& row = machine.buffer.rows[spec.row];
        const Amount tolerance = row.fluid ? context_.setup.rules.fluid_tolerance : Amount{};
        if (has_inputs ? row.share - row.held < spec.lot.amount
                       : !kernel::holds_enough(row.held, spec.lot.amount, tolerance))
          wait_for({has_inputs ? Sort::output : Sort::input, number(id), row.kind});
      }
    }
    or_else("has no recipe to run");
  }

  /// With no kind, it is a stock that would run on any that it takes.
  void explain_input(MachineId id, KindId wanted) {
    say(id, "run/start"_rule, wanted == no_kind ? "is empty" : "lacks " + name_of(wanted));
    for (const KindId kind : context_.setup.catalogue.kinds.ids())
      if (wanted == no_kind || kind == wanted) {
        // What was reserved still arrives after a change of setting.
        wait_for_carriers(id, kind);
        if (ways_.accepts(id, kind) && !now_.is_moving) search_upstream(id, kind);
      }
    or_else(wanted == no_kind ? "nothing brings it anything" : "nothing brings it any");
  }

  /// The search goes through lanes and stocks that only pass the kind on.
  struct Upstream {
    KindId kind{};
    std::vector<std::variant<MachineId, LaneId>> open{};
  };

  void search_upstream(MachineId start, KindId kind) {
    Upstream search{kind, {start}};
    std::set<std::variant<MachineId, LaneId>> seen;
    while (!search.open.empty() && !now_.is_moving) {
      const auto next = search.open.back();
      search.open.pop_back();
      if (seen.insert(next).second)
        std::visit([&](auto place) { look_behind(place, search); }, next);
    }
  }

  void look_behind(MachineId taker, Upstream& search) {
    const KindId kind = search.kind;
    wait_for_carriers(taker, kind);
    now_.is_moving = now_.is_moving || ways_.bots_can_fetch_pile(taker, kind);
    for (const auto [lane, port] : ways_.belts(taker, Flow::in))
      if (ways_.machine(taker).uses_port(kind, port)) search.open.emplace_back(lane);
    for (const Trade& trade : ways_.trades(taker, Flow::in, kind)) {
      if (ways_.machine(trade.giver).offer(kind) > Amount{})
        wait_for_mover(trade);
      else
        look_at_giver(trade.giver, search);
    }
  }

  void look_behind(LaneId id, Upstream& search) {
    if (belt_stands(id)) return wait_for({Sort::belt, number(id)});
    const Lane& lane = belts_[id];
    each_on_lane(world_, world_.read<BeltCargo>(), lane, [&](ObservedStack seen) {
      now_.is_moving = now_.is_moving || seen.stack->kind.id == search.kind;
    });
    for (const Merge& merge : lane.merges) search.open.emplace_back(merge.from);
    for (const LaneEnd& entry : lane.entries) {
      if (const auto* const before = std::get_if<LaneId>(&entry)) search.open.emplace_back(*before);
      const auto* const port = std::get_if<PortLink>(&entry);
      if (port == nullptr) continue;
      const MachineId giver = ways_.machine_at(port->machine);
      if (!ways_.machine(giver).uses_port(search.kind, port->port)) continue;
      now_.is_moving = now_.is_moving || ways_.machine(giver).offer(search.kind) > Amount{};
      look_at_giver(giver, search);
    }
  }

  /// It has none of the kind to give now.
  void look_at_giver(MachineId id, Upstream& search) {
    const Machine giver = ways_.machine(id);
    const KindId kind = search.kind;
    wait_for_carriers(id, kind);
    if (giver.layout.supplied()) {
      if (!giver.gives() || (giver.settings.kinds && !giver.names(kind)) ||
          std::ranges::count(world_.read<Supply>(), kind, &SupplyLine::kind) == 0)
        return;
      now_.is_moving = now_.is_moving || supply_stock(giver, kind) >= one_unit;
      // What it holds of other kinds may be in the way.
      if (!now_.is_moving) wait_for_room(id, kind);
    } else if (giver.gives() && ways_.accepts(id, kind)) {
      if (giver.room(kind) < one_unit) wait_for_room(id, kind);
      search.open.emplace_back(id);
    } else if (const KindLayout* const made = giver.layout.find(Flow::out, kind)) {
      const std::optional<Run>& run = world_.read<Runs>()[id];
      for (const RowSpec& row : made->rows)
        if ((run && run->slot == row.slot) ||
            (giver.settings.on.has(row.slot) && giver.layout.recipes[row.slot].can_run))
          wait_for({Sort::run, number(id)});
    }
  }

  /// The stacks and jobs that have reserved some of the kind at the machine, or room for it.
  void wait_for_carriers(MachineId id, KindId kind) {
    if (const auto found = carriers_.find({id, kind}); found != carriers_.end())
      for (const Waiter& carrier : found->second) wait_for(carrier);
  }

  /// The giver has some and the taker has room, so only the mover can be in the way.
  void wait_for_mover(const Trade& trade) {
    if (!trade.rail || !loaded_rails_.contains(network_of(*trade.rail))) {
      now_.is_moving = true;
      return;
    }
    // Nearly any stack could be in the way of a load. One that is loaded may yet not arrive.
    for (const LaneId lane : loaded_rails_.at(network_of(*trade.rail)))
      wait_for({Sort::rail, number(lane)});
    now_.is_moving = now_.is_moving || !is_route_loaded(trade);
  }

  bool is_route_loaded(const Trade& trade) const {
    const RailNetwork& network = world_.read<RailNetworks>().all[network_of(*trade.rail)];
    const FloorIndex index = world_.read<MachineLinks>().of[trade.taker].index.value();
    const auto is_blocked = [&](const auto& entry) {
      const Delivery delivery{.claim = {.fetching = false, .addressed = true, .sweeping = false},
                              .to = {entry.first}};
      // Its first lane counts only if a stack there would be ahead of a new one.
      for (LaneId lane = *trade.rail;;) {
        if (rail_ends(lane) &&
            (lane != *trade.rail ||
             rail_ends(lane)->front.position + spacing() >= rails_[lane].length()))
          return true;
        const auto way =
            rail_branch(network, world_.read<TileLinks>()[rails_[lane].tiles.back()], delivery);
        const LaneId* const next = way ? std::get_if<LaneId>(&rails_[lane].exits[*way]) : nullptr;
        if (next == nullptr) return !way;
        lane = *next;
      }
    };
    return std::ranges::all_of(network.routes, [&](const auto& entry) {
      return entry.first.machine != index || is_blocked(entry);
    });
  }

  void wait_for_room(MachineId id, KindId kind) {
    const Machine taker = ways_.machine(id);
    now_.is_moving =
        now_.is_moving || taker.room(kind) >= (taker.is_fluid(kind) ? Amount{1} : one_unit);
    const bool runs = is_runner(world_, taker, id);
    if (runs) wait_for({Sort::run, number(id)});
    for (const Row& row : taker.buffer.rows) {
      wait_for_carriers(id, row.kind);
      if (taker.layout.has_stock() && row.held > Amount{} && !runs)
        wait_for({Sort::output, number(id), row.kind});
    }
  }

  void explain_output(MachineId id, KindId kind) {
    const Machine giver = ways_.machine(id);
    say(id, giver.layout.has_stock() ? "stock/room"_rule : "run/start"_rule,
        giver.layout.has_stock() ? "is full of " + name_of(kind)
                                 : "has no room to make more " + name_of(kind));
    if (giver.layout.has_stock() && !giver.gives()) return or_else("it neither uses nor gives it");
    wait_for_carriers(id, kind);
    for (const auto [lane, port] : ways_.belts(id, Flow::out))
      if (giver.uses_port(kind, port)) wait_for_start_of(lane);
    for (const Trade& trade : ways_.trades(id, Flow::out, kind)) {
      if (now_.is_moving) break;
      const Machine taker = ways_.machine(trade.taker);
      if (taker.room(kind) < one_unit)
        wait_for_room(trade.taker, kind);
      else if (trade.rail && rail_ends(*trade.rail) &&
               rail_ends(*trade.rail)->rear.position < spacing())
        wait_for({Sort::rail, number(*trade.rail)});
      else
        now_.is_moving = true;
    }
    or_else("nothing takes any away");
  }

  void wait_for_start_of(LaneId belt) {
    const std::optional<QueueEnds> ends = belt_ends(belt);
    if (ends && ends->rear.position < spacing())
      wait_for({Sort::belt, number(belt)});
    else
      now_.is_moving = true;
  }

  /// Returns whether the run is a ring with no gap, which nothing ever leaves.
  bool wait_for_gap(LaneId run, Micrometres centre) {
    const Lane& lane = belts_[run];
    std::vector<Micrometres> places;
    each_on_lane(world_, world_.read<BeltCargo>(), lane,
                 [&](ObservedStack seen) { places.push_back(seen.position); });
    if (lane.ring && !places.empty()) {
      places.push_back(places.front() - lane.length());
      const auto is_gap = [&](Micrometres ahead, Micrometres behind) {
        return ahead - behind >= spacing() * 2;
      };
      if (std::ranges::adjacent_find(places, is_gap) == places.end()) return true;
    }
    const auto is_near = [&](Micrometres place) {
      return place - centre < spacing() && centre - place < spacing();
    };
    if (!lane.ring && std::ranges::any_of(places, is_near))
      wait_for({Sort::belt, number(run)});
    else
      now_.is_moving = true;
    return false;
  }

  void explain_belt(LaneId id) {
    const Lane& lane = belts_[id];
    const KindId kind = belt_ends(id).value().front.stack->kind.id;
    const bool is_held = !lane.ring && belt_ends(id).value().front.position == lane.length();
    // Those behind a front that is held may still be closing up.
    now_.is_moving = !belt_stands(id);
    say(lane.splitter ? entity_of(lane) : Entity{lane.tiles.back()}, "belt/advance"_rule,
        is_held ? "is held up with " + name_of(kind) + " at its front" : "is moving");
    if (!is_held) return;
    std::string cause = "it leads nowhere";
    for (const LaneEnd& exit : lane.exits) {
      if (const auto* const port = std::get_if<PortLink>(&exit)) {
        const MachineId taker = ways_.machine_at(port->machine);
        const bool fits =
            ways_.accepts(taker, kind) && ways_.machine(taker).uses_port(kind, port->port);
        cause = describe(world_, taker) +
                (fits ? " has no room for that" : " does not take that there");
        now_.rule = "belt/deliver"_rule;
        if (fits) wait_for_room(taker, kind);
      } else if (const auto* const next = std::get_if<LaneId>(&exit)) {
        const auto merge = std::ranges::find(belts_[*next].merges, id, &Merge::from);
        if (merge == belts_[*next].merges.end()) {
          cause = "there is no room on what comes next";
          wait_for_start_of(*next);
          continue;
        }
        now_.rule = "belt/merge"_rule;
        cause =
            wait_for_gap(*next, merge->centre)
                ? "the ring that it joins is full"
                : "it needs a gap in " + describe(world_, tile_at(belts_[*next], merge->centre));
      }
    }
    if (now_.is_moving || !now_.waits_for.empty()) now_.obstacle = cause;
    or_else(cause);
  }

  void explain_rail(LaneId id) {
    const Lane& lane = rails_[id];
    const ObservedStack front = rail_ends(id).value().front;
    const Micrometres to_end = lane.length() - front.position;
    const std::optional<Side> way =
        rail_branch(world_.read<RailNetworks>().all[network_of(id)],
                    world_.read<TileLinks>()[lane.tiles.back()], front.stack->delivery);
    say(front.stack->tile, "rail/advance"_rule,
        "waits with " + name_of(front.stack->kind.id) + " behind the next stack");
    for (const Side side : all_sides) {
      const auto* const next = std::get_if<LaneId>(&lane.exits[side]);
      if (next == nullptr) continue;
      if (const auto beyond = rail_ends(*next); beyond && beyond->rear.position < spacing() &&
                                                to_end + beyond->rear.position <= spacing())
        wait_for({Sort::rail, number(*next)});
      if (way == side && to_end <= spacing() && now_.waits_for.empty())
        wait_for_turn(id, rails_[*next], front);
    }
    const bool is_lost = !way && to_end == Micrometres{};
    if (is_lost)
      say(front.stack->tile, "rail/branch"_rule, "holds " + name_of(front.stack->kind.id));
    now_.is_moving =
        (now_.waits_for.empty() && !is_lost) || !is_closed_up(world_.read<RailCargo>(), lane);
    if (now_.waits_for.empty() && !is_lost)
      say(front.stack->tile, "rail/advance"_rule, "is moving");
    or_else("no route leads to its destination");
  }

  void wait_for_turn(LaneId id, const Lane& join, ObservedStack front) {
    const Turn turn = world_.read<RailCargo>().turns[join.tiles.front()];
    const auto* const holder = std::get_if<LaneId>(&join.entries[turn.last]);
    if (!is_join(join) || !turn.held || holder == nullptr || *holder == id || !rail_ends(*holder))
      return;
    say(front.stack->tile, "rail/turn"_rule,
        fmt::format("waits with {} for its turn at {}", name_of(front.stack->kind.id),
                    text(world_.read<Tiles>()[join.tiles.front()].place)));
    wait_for({Sort::rail, number(*holder)});
  }

  void explain_bot(BotId id) {
    const Bot& bot = world_.read<Bots>().all.at(id);
    const Navigation& navigation = world_.read<Navigation>();
    const Cell goal = goal_of(navigation, bot);
    now_.is_moving = !navigation.blocked.contains(goal) &&
                     region_of(navigation, goal) == region_of(navigation, bot.cell);
    say(id, "bot/walk"_rule, "has a job with " + name_of(bot.job.value().kind.id));
    or_else("no path leads to " + text(goal));
  }

  const World& world_;
  Context context_;
  Ways ways_;
  const Column<LaneId, Lane>& belts_;
  const Column<LaneId, Lane>& rails_;
  std::map<std::pair<MachineId, KindId>, std::set<Waiter>> carriers_;
  std::map<NetworkId, std::set<LaneId>> loaded_rails_;
  WaitGraph graph_;
  /// The one that is being explained.
  Wait now_;
};

}  // namespace

WaitGraph find_waits(const World& world, const Setup& setup) {
  return WaitFinder{world, setup}.find();
}

}  // namespace floorproof::waits
