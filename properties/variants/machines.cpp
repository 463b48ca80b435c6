// Other ways to run recipes, to share the supply and to move what machines hold.
#include "properties/variants/variant.hpp"
#include "reference/machines/trade.hpp"

namespace floorproof::variants {
namespace {

using namespace reference;

enum class RunHabit : std::uint8_t { inputs_leave_last, next_waits_a_frame, first_frame_is_free };

class RunFrame {
 public:
  RunFrame(World& world, const Context& context, RunHabit habit)
      : world_{world}, view_{world, context}, habit_{habit} {}

  void run() const {
    view_.each_machine([&](const Runner& machine) {
      work(machine, view_.write<Runs>()[machine.id()]);
      machine.stamp_demand(view_.read<Clock>().pass);
    });
  }

 private:
  using Runner = Store<declaration_of(ProcessorId::recipes).access>;

  /// The design says that a stock's run takes its component out.
  bool leaves_inputs(const Runner& machine) const {
    return habit_ == RunHabit::inputs_leave_last && !machine.layout().has_stock();
  }

  std::optional<Run> start(const Runner& machine) const {
    const Machine parts = machine_of(world_, view_.context(), machine.id());
    for (const RecipeSlot slot : machine.settings().order) {
      const RecipeLayout& recipe = machine.layout().recipes[slot];
      if (!recipe.can_run || !parts.inputs_for(slot) || !parts.outputs_fit(slot)) continue;
      return leaves_inputs(machine) ? Run{slot, recipe.run_length, {}} : machine.start(slot);
    }
    return std::nullopt;
  }

  void end(const Runner& machine, Run run) const {
    if (leaves_inputs(machine)) {
      const Machine parts = machine_of(world_, view_.context(), machine.id());
      run.inputs = parts.inputs_for(run.slot).value();
      operation::take_inputs(parts, world_.owned<Buffers>()[machine.id()], run);
    }
    const std::vector<RowSpec>& outputs = machine.layout().recipes[run.slot].makes;
    for (const Lot& input : run.inputs) {
      if (outputs.empty())
        view_.count_consumed(machine, input);
      else
        view_.count(Total::used, input);
    }
    machine.finish(run.slot);
    for (const RowSpec& output : outputs) view_.count(Total::made, output.lot);
  }

  void work(const Runner& machine, std::optional<Run>& run) const {
    Microseconds time = view_.pass_budget().time;
    if (!run) {
      run = start(machine);
      if (habit_ == RunHabit::first_frame_is_free) return;
    }
    while (run) {
      const auto [left, spare] = kernel::count_down(run->left, time);
      run->left = left;
      if (left > Microseconds{}) return;
      time = spare;
      end(machine, *std::exchange(run, std::nullopt));
      if (habit_ != RunHabit::next_waits_a_frame) run = start(machine);
    }
  }

  World& world_;
  ViewOf<ProcessorId::recipes> view_;
  RunHabit habit_;
};

template <RunHabit Habit>
Maker with_runs() {
  return with_processor(ProcessorId::recipes, [](World& world, const Context& context) {
    RunFrame{world, context, Habit}.run();
  });
}

enum class Sharing : std::uint8_t { newest_first, each_in_full };

template <Sharing How>
void share_supply(World& world, const Context& context) {
  const ViewOf<ProcessorId::supply> view{world, context};
  using Stock = Store<declaration_of(ProcessorId::supply).access>;
  std::vector<Stock> stocks;
  view.each_machine([&](const Stock& stock) { stocks.push_back(stock); });
  std::ranges::sort(stocks, std::greater{}, &Stock::serial);
  for (SupplyLine& line : view.write<Supply>()) {
    line.saved = kernel::accumulate_supply(line.saved, line.per_minute.value,
                                           context.pass_budget.time.value);
    const std::int64_t due = kernel::supply_due(line.saved);
    std::int64_t most = 0;
    for (const Stock& stock : stocks) {
      std::int64_t given = How == Sharing::each_in_full ? 0 : most;
      for (; given < due && stock.has_supply_room(line.kind); ++given) {
        stock.deliver(line.kind, one_unit);
        view.count(Total::supplied, {line.kind, one_unit});
      }
      most = std::max(most, given);
    }
    line.saved = kernel::save_supply(line.saved, most);
  }
}

std::int64_t save_no_supply(std::int64_t saved, std::int64_t) {
  return saved % kernel::supply_unit;
}

std::int64_t save_three_units(std::int64_t saved, std::int64_t given) {
  return std::min(saved - given * kernel::supply_unit, 3 * kernel::supply_unit);
}

bool later_kind_outranks(const Rank& a, const Rank& b) {
  return kernel::outranks<std::int64_t>({a.priority, a.waiting_since, a.serial, b.kind},
                                        {b.priority, b.waiting_since, b.serial, a.kind});
}

void connect_one_a_frame(World& world, const Context& context) {
  const ViewOf<ProcessorId::direct> view{world, context};
  using Party = Store<declaration_of(ProcessorId::direct).access>;
  struct Move {
    Rank rank;
    const DirectLink* link;
    Party giver;
    Party taker;
    KindId kind;
  };
  std::vector<Move> moves;
  for (const DirectLink& link : view.read<MachineLinks>().direct) {
    const auto giver = view.find(link.giver.machine);
    const auto taker = view.find(link.taker.machine);
    if (!giver || !taker || !may_give(context, giver->trader(), taker->trader())) continue;
    const auto add = [&](const auto& offers) {
      for (const auto& lot : offers)
        if (giver->uses_port(lot.kind, link.giver.port) &&
            taker->uses_port(lot.kind, link.taker.port))
          moves.push_back({taker->rank(lot.kind), &link, *giver, *taker, lot.kind.id});
    };
    add(giver->offers<Form::solid>());
    add(giver->offers<Form::fluid>());
  }
  for (Move& move : moves) move.rank.kind = 0;
  demand_order(context, moves);
  std::vector<const DirectLink*> spent;
  for (const auto& [rank, link, giver, taker, kind] : moves) {
    Amount amount = std::min(giver.offer(kind), taker.room(kind));
    if (context.setup.form_of(kind) == Form::solid) amount = std::min(amount, one_unit);
    if (amount <= Amount{} || std::ranges::count(spent, link) > 0) continue;
    giver.take(kind, amount);
    taker.deliver(kind, amount);
    spent.push_back(link);
  }
}

void draw_from_newest(World& world, const Context& context) {
  const auto reverse_givers = [&] {
    auto& networks = world.write<PipeNetworks>().all;
    for (const NetworkId id : networks) std::ranges::reverse(networks[id].givers);
  };
  reverse_givers();
  run_as_written(ProcessorId::pipes, world, context);
  reverse_givers();
}

template <std::int64_t Times, std::int64_t Over>
void flow_at_another_rate(World& world, const Context& context) {
  Context other = context;
  other.pass_budget.pipe = Amount{context.pass_budget.pipe.value * Times / Over};
  run_as_written(ProcessorId::pipes, world, other);
}

void restart_served_demand(World& world, const Context& context) {
  for (Buffer& buffer : world.write<Buffers>())
    for (Row& row : buffer.rows)
      if (row.inbound > Amount{}) row.demand_since = kernel::not_waiting;
  run_as_written(ProcessorId::recipes, world, context);
}

}  // namespace

Variants machine_variants() {
  using enum ProcessorId;
  return {
      {"run/start", "inputs-leave-last", "A run's inputs stay in their rows until it ends.",
       with_runs<RunHabit::inputs_leave_last>()},
      {"run/start", "first-frame-is-free",
       "An idle machine's run starts at the end of the frame that finds its inputs.",
       with_runs<RunHabit::first_frame_is_free>()},
      {"run/end", "next-waits-a-frame",
       "The rest of the frame in which a run ends is lost, and the next starts in the next frame.",
       with_runs<RunHabit::next_waits_a_frame>()},
      {"supply/fill", "newest-first", "The newest stock with room gets all the supply.",
       with_processor(supply, share_supply<Sharing::newest_first>)},
      {"supply/fill", "each-in-full", "Each supplied stock is filled at the whole rate.",
       with_processor(supply, share_supply<Sharing::each_in_full>)},
      {"supply/save", "nothing", "A unit that finds no room is gone.",
       with_kernel_in<supply, &Kernels::save_supply, save_no_supply>()},
      {"supply/save", "three-units", "Up to three units wait for room.",
       with_kernel_in<supply, &Kernels::save_supply, save_three_units>()},
      {"demand/end", "later-kind-first",
       "Of two kinds that a machine has waited for as long, the later is served first.",
       with_mechanics([](Mechanics& m) { m.kernels.outranks = later_kind_outranks; })},
      {"demand/end", "restarts-when-served",
       "A machine waits anew while something is coming to it.",
       with_processor(ProcessorId::recipes, restart_served_demand)},
      {"direct/move", "one-a-frame", "A direct connection moves one solid or one fluid a frame.",
       with_processor(direct, connect_one_a_frame)},
      {"pipe/flow", "newest-giver-first", "Takers draw from the newest giver first.",
       with_processor(pipes, draw_from_newest)},
      {"pipe/flow", "half-the-rate", "A network carries half as much.",
       with_processor(pipes, flow_at_another_rate<1, 2>)},
      {"pipe/flow", "all-at-once", "A network carries a thousand times as much.",
       with_processor(pipes, flow_at_another_rate<1000, 1>)},
  };
}

}  // namespace floorproof::variants
