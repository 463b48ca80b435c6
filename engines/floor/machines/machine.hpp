// One machine's settings, buffer and run. It knows nothing of the floor around it.
#pragma once

#include <algorithm>
#include <tuple>

#include "engines/floor/clock.hpp"
#include "engines/floor/machines/blueprint.hpp"
#include "spec/data/gauge.hpp"

namespace floorproof::fast {

/// demand/order: the lesser goes first.
struct Rank {
  Priority priority{};
  std::int64_t since = never<std::int64_t>;
  Serial serial{};
  KindId kind{};

  bool operator<(const Rank& other) const {
    return std::tie(other.priority, since, serial, kind) <
           std::tie(priority, other.since, other.serial, other.kind);
  }
  bool operator==(const Rank&) const = default;
};

/// All that the giving rules ask about a machine.
struct Trader {
  Priority priority{};
  bool passes_on = false;
  bool supplied = false;
  bool refuses_supply = false;

  /// give/uphill and give/refuse-supply
  bool may_give_to(const Trader& taker) const {
    if (passes_on && taker.passes_on && taker.priority <= priority) return false;
    return !supplied || !taker.refuses_supply;
  }
  auto operator<=>(const Trader&) const = default;
};

struct Settings {
  EnumSet<Slot> on{};
  Priority priority{};
  bool bots = true;
  bool sweep = false;
  std::optional<Side> priority_side{};
  SmallVector<Slot, 8> order{};
  KindSetting kinds{};
};

struct Row {
  KindId kind = no_kind;
  Form form = Form::solid;
  bool named = false;
  /// Its kind is supplied to this stock, or is on one of its input pipes.
  bool kept = false;
  Amount held{};
  Amount share{};
  Amount inbound{};
  Amount outbound{};
  /// The pass in which its demand began.
  std::int64_t since = never<std::int64_t>;
  /// What the present run took from it.
  Amount in_run{};
  /// What finished runs have used from it or added to it. Each machine keeps its own count, so
  /// that threads share none.
  Amount turnover{};

  bool is_free() const { return !named && !kept && held + inbound + outbound == Amount{}; }
};

/// What a change to a machine may have raised. Nothing that sleeps cares about a fall.
enum class Gain : std::uint8_t { offers, room };
using Gains = EnumSet<Gain>;

class Machine {
 public:
  /// With every recipe on.
  Machine(const Blueprint& blueprint, Serial serial);

  const Blueprint& plan() const { return *plan_; }
  Serial serial() const { return serial_; }
  const Settings& settings() const { return settings_; }
  std::span<const Row> rows() const { return {rows_.data(), rows_.size()}; }

  // Taking.
  bool takes() const { return settings_.on.meets(plan_->intakes); }
  bool names(KindId kind) const;
  bool uses_port(Flow flow, KindId kind, PortId port) const;
  Amount room(KindId kind) const;
  Amount supply_room(KindId kind) const;
  Amount demand(KindId kind) const;
  SmallVector<KindId, 8> solids_demanded() const;
  Rank rank(KindId kind) const;
  Gains deliver(Lot lot);

  // Giving.
  bool gives() const { return settings_.on.meets(plan_->outlets); }
  Amount offer(KindId kind) const;
  /// In the order that it gives them. A stock may list a kind more than once.
  SmallVector<Lot, 4> offers(Form form) const;
  /// The first solid that it would give through the port, or `no_kind`.
  KindId next_solid(PortId port) const;
  Gains take(Lot lot);
  Trader trader() const;

  /// Adds to what is coming (`Flow::in`), or to what is set aside for a bot.
  Gains reserve(Flow flow, Lot change);

  // Runs.
  /// Ends and starts the runs that fall in this pass, and stamps demand.
  Gains work(const Pass& pass);
  /// `never` if it is not running.
  Microseconds run_ends() const { return run_ends_; }
  void count_consumed(Lot lot);

  // Settings and shares.
  /// settings/apply. The shares stay as they are.
  void apply(const SettingsChange& change);
  void restore(const Settings& saved) { settings_ = saved; }
  /// What a rebuild does to it. `supplied` is what the floor supplies, and `piped` what its input
  /// pipes carry.
  void rebuild(std::span<const KindId> supplied, std::span<const KindId> piped);
  /// Whether any later rebuild could change it, though nothing near it has changed.
  bool waits_for_rows() const { return !rowless_.empty(); }

  // edit/put. `preview` is this machine as the next rebuild will leave it.
  Amount put_room(KindId kind, const Machine& preview) const;
  void put(Lot lot, Machine preview);

  // Being observed.
  void describe(Microseconds now, MachineState& state) const;
  /// It has no name yet.
  Gauge gauge(Microseconds now) const;
  /// Adds what it holds, and what its run holds.
  void add_holdings(Column<KindId, KindTotals>& totals) const;
  /// Adds what it has used, made and consumed.
  void add_turnover(Column<KindId, KindTotals>& totals) const;
  /// All that it holds, with the inputs of its run.
  std::vector<Lot> contents() const;
  /// Leaves it with nothing to give, no room and no demand.
  void dismantle();

 private:
  const Row* stock_row(KindId kind) const;
  Row* stock_row(KindId kind);
  bool can_have_row(KindId kind) const;
  /// stock/row. Null if there is none to be had.
  Row* claim_row(KindId kind);
  bool is_listed() const { return plan_->supplied || (!plan_->pooled && settings_.kinds); }
  Amount stock_room(KindId kind) const;
  /// Until `visit` returns false.
  void each_unreserved_solid(std::predicate<Lot> auto visit) const;
  void dequeue(Lot lot, Amount passed_over);

  /// run/consume. Its kind is `no_kind` if the stock has nothing to run on.
  Lot stock_input() const;
  bool has_inputs(const RecipePlan& recipe) const;
  bool outputs_fit(const RecipePlan& recipe) const;
  bool start_run(Microseconds at);
  void end_run();
  Status status() const;

  void share_side(Flow flow);
  void share_fractions(Flow flow);
  void share_stock(std::span<const KindId> supplied, std::span<const KindId> piped);

  const Blueprint* plan_;
  Serial serial_;
  Microseconds run_ends_ = never<Microseconds>;
  Slot running_ = none<Slot>;
  /// As of the last rebuild.
  bool passes_on_ = false;
  Lot stock_run_{};
  /// The runs that it has started, and their lengths added up.
  std::int64_t runs_ = 0;
  Microseconds run_time_;
  Settings settings_;
  std::vector<KindId> rowless_;
  /// A stock's solids, oldest first, with neighbours of one kind counted together.
  SmallVector<Lot, 1> queue_;
  /// Sorted by kind.
  SmallVector<Lot, 1> consumed_;
  SmallVector<Row, 2> rows_;
};

/// Why a machine of the type cannot take the change, if it cannot.
Reply refusal_of(const Blueprint& plan, const SettingsChange& change);

/// Adds to a list that is sorted by kind.
template <class Lots>
  requires std::same_as<typename Lots::value_type, Lot>
void add_lot(Lots& lots, Lot lot) {
  const auto at =
      std::find_if(lots.begin(), lots.end(), [&](Lot other) { return other.kind >= lot.kind; });
  if (at != lots.end() && at->kind == lot.kind)
    at->amount += lot.amount;
  else
    lots.insert(at, lot);
}

constexpr Amount not_below_zero(Amount amount) { return std::max(amount, Amount{}); }

}  // namespace floorproof::fast
