// That nothing enters a machine, or is reserved for it, beyond its room.
#include <fmt/format.h>

#include "spec/laws/checks/checks.hpp"
#include "spec/laws/checks/shares.hpp"

namespace floorproof::laws {
namespace {

class RoomCheck {
 public:
  RoomCheck(const Interval& interval, const Machine& machine, Findings& findings)
      : interval_{interval},
        config_{interval.config},
        machine_{machine},
        before_{machine_in(interval.before, machine.name)},
        after_{machine_in(interval.after, machine.name)},
        findings_{findings} {
    for (const MachineState* state : {&before_, &after_})
      for (const Amounts* amounts : {&state->held, &state->inbound})
        for (const Lot& lot : *amounts) kinds_.insert(lot.kind);
    for (const State* state : {&interval.before, &interval.after}) {
      for (const StackState& stack : state->stacks)
        if (stack.to == machine.name) kinds_.insert(stack.kind);
      for (const BotState& bot : state->bots)
        if (bot.cargo && bot.to == machine.name) kinds_.insert(*bot.cargo);
    }
  }

  void run() {
    if (!machine_.layout->has_stock()) {
      for (const KindId kind : kinds_) check_rows(kind);
      return;
    }
    check_stock();
    check_queue();
    check_row_count();
  }

 private:
  using Kinds = std::set<KindId>;

  Kinds kinds_of(Form form) const {
    Kinds kinds = kinds_;
    std::erase_if(kinds, [&](KindId kind) { return config_.form_of(kind) != form; });
    return kinds;
  }

  /// What is held and what is coming.
  Amount load(const State& state, const Kinds& kinds) const {
    Amount sum;
    for (const KindId kind : kinds)
      sum +=
          amount_in(machine_in(state, machine_.name).held, kind) + coming_to(state, machine_, kind);
    return sum;
  }

  /// It may be over its room for a time, but then it gains nothing.
  void require_room(RuleId rule, const Kinds& kinds, Amount room, std::string_view what) {
    const Amount now = load(interval_.after, kinds);
    Amount slack;
    for (const KindId kind : kinds) slack += interval_.amount_slack(kind, now);
    const Amount was = load(interval_.before, kinds);
    if (now <= was + slack && now <= room + slack) return;
    findings_.exercise("law/room"_rule);
    const bool is_reserved = load(interval_.after, kinds) > held(after_, kinds);
    findings_.require(
        is_reserved ? "law/room"_rule : rule, now <= std::max(was, room) + slack, [&] {
          return Complaint{
              fmt::format("{} went from {} to {} of {}{}", quote(machine_.name), text(was),
                          text(now), what.empty() ? config_.name_of(*kinds.begin()) : what,
                          is_reserved ? ", with what is coming" : ""),
              "no more than its room, which is " + text(room), machine_.footprint.at};
        });
  }

  static Amount held(const MachineState& state, const Kinds& kinds) {
    Amount sum;
    for (const KindId kind : kinds) sum += amount_in(state.held, kind);
    return sum;
  }

  Amount room_in(Flow flow, const RowSpec& row) const {
    const RecipeId recipe = machine_.layout->recipes[row.slot].recipe;
    const Amount share = interval_.fields.has(Field::shares)
                             ? amount_in(after_.shares, recipe, flow, row.lot.kind)
                             : share_of(config_, machine_, flow, row).most;
    if (!machine_.was_altered) return share;
    // A row keeps what it held when its share shrank, and the outputs of a run that was under way.
    const bool may_end = flow == Flow::out && (!interval_.fields.has(Field::run) ||
                                               (before_.run && before_.run->recipe == recipe));
    const Amount kept = amount_in(before_.rows, recipe, flow, row.lot.kind);
    return std::max(share, kept) + (may_end ? row.lot.amount : Amount{});
  }

  void check_rows(KindId kind) {
    Amount room;
    std::size_t rows = 0;
    for (const Flow flow : {Flow::in, Flow::out})
      if (const KindLayout* const entry = machine_.layout->find(flow, kind))
        for (const RowSpec& row : entry->rows) {
          room += room_in(flow, row);
          ++rows;
        }
    if (machine_.was_altered) {
      // Without its rows there is no telling whether what it holds is in the row that has room.
      const bool may_be_elsewhere = !interval_.fields.has(Field::rows) &&
                                    (rows > 1 || !machine_.layout->find(Flow::in, kind));
      room += coming_to(interval_.before, machine_, kind) * (rows > 1 ? 1 : 0) +
              (may_be_elsewhere ? amount_in(before_.held, kind) : Amount{});
    }
    require_room("machine/room"_rule, {kind}, room, "");
  }

  void check_stock() {
    const Amount size = stock_size(config_, machine_);
    if (machine_.layout->pooled())
      return require_room("stock/room"_rule, kinds_, size, "all kinds");
    if (!has_list(machine_)) {
      require_room("stock/room"_rule, kinds_of(Form::solid), size, "solids");
      return require_room("stock/room"_rule, kinds_of(Form::fluid), size, "fluid");
    }
    for (const KindId kind : kinds_)
      if (const Amount share = stock_share_of(config_, interval_.built(), machine_, kind).most;
          !machine_.kinds || machine_.is_named(kind))
        require_room("stock/shares"_rule, {kind}, share, "");
  }

  /// §4.4 makes the queue a hard limit, and also lets whatever was reserved arrive.
  void check_queue() {
    const Kinds solids = kinds_of(Form::solid);
    const Amount places = config_.rules.stock_queue;
    const Amount now = held(after_, solids);
    const Amount promised = load(interval_.after, solids);
    const bool may_be_reserved = load(interval_.before, solids) > held(before_, solids) ||
                                 (interval_.slack.frames > 0 && can_be_sent_cargo());
    const auto did = [&] {
      return fmt::format("{} holds {} solids, has {} coming, and has a queue of {}",
                         quote(machine_.name), text(now), text(promised - now), text(places));
    };
    if (promised > places && (promised > now || may_be_reserved))
      findings_.contradictions.try_emplace(Contradiction::queue, did());
    if (now < places || may_be_reserved) return;
    findings_.require("stock/queue"_rule, now <= std::max(places, held(before_, solids)), [&] {
      return Complaint{did(), "no more solids than the queue has places", machine_.footprint.at};
    });
  }

  bool can_be_sent_cargo() const {
    return !interval_.history.built().bots.empty() ||
           std::ranges::count(interval_.latest().networks, Carrier::rail, &Network::carrier) > 0;
  }

  void check_row_count() {
    std::int64_t rows = 0;
    for (const KindId kind : kinds_)
      if (load(interval_.after, {kind}) > interval_.amount_slack(kind, {})) ++rows;
    if (rows < config_.rules.stock_rows) return;
    findings_.require("stock/row"_rule, rows == config_.rules.stock_rows, [&] {
      return Complaint{
          fmt::format("{} has {} kinds", quote(machine_.name), rows),
          fmt::format("{}, which is the floor rule stock_rows", config_.rules.stock_rows),
          machine_.footprint.at};
    });
  }

  const Interval& interval_;
  const Config& config_;
  const Machine& machine_;
  const MachineState& before_;
  const MachineState& after_;
  Findings& findings_;
  Kinds kinds_;
};

}  // namespace

void check_room(const Interval& interval, Findings& findings) {
  if (!interval.is_settled() || !interval.puts.in_machines.empty()) return;
  // What was reserved before a setting changed still comes, and it may be out of sight.
  const bool may_hide_reservations =
      !interval.fields.has(Field::inbound) &&
      (!interval.history.built().bots.empty() || !interval.fields.has(Field::stacks) ||
       std::ranges::any_of(interval.before.stacks, [](const StackState& stack) {
         return stack.on == Bearer::rail && stack.to.empty();
       }));
  const bool has_cargo_moved = interval.before.bots != interval.after.bots ||
                               interval.before.stacks != interval.after.stacks;
  for (const auto& [name, machine] : interval.built().machines) {
    const bool has_changed = machine_in(interval.before, name) != machine_in(interval.after, name);
    if ((has_changed || (has_cargo_moved && !interval.fields.has(Field::inbound))) &&
        !(machine.was_altered && may_hide_reservations))
      RoomCheck{interval, machine, findings}.run();
  }
}

}  // namespace floorproof::laws
