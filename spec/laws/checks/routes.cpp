#include "spec/laws/checks/routes.hpp"

#include <fmt/format.h>

#include "spec/laws/checks/cargo.hpp"
#include "spec/laws/checks/checks.hpp"
#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {
namespace {

using HolderSort = Holder::Sort;

constexpr Range gave_one{one_unit, one_unit};
constexpr Range received_one{-one_unit, -one_unit};
constexpr Range gave_any{-unlimited(one_unit), unlimited(one_unit)};

/// It holds the first state's stacks and bots, the second's, the machines and the ground.
class RouteFinder {
 public:
  RouteFinder(const Interval& interval, const Travel& travel, KindId kind, Listing listing,
              Findings& findings)
      : interval_{interval},
        travel_{travel},
        kind_{kind},
        lists_forbidden_{listing == Listing::forbidden_too},
        findings_{findings},
        cargo_{interval, kind, findings} {}

  Routes find(const std::vector<StackState>& stacks) {
    ground_ = add({HolderSort::ground}, given_by_ground());
    supply_ = add({HolderSort::supply}, {{}, unlimited(one_unit)});
    for (const StackState& stack : interval_.after.stacks)
      if (stack.kind == kind_)
        later_stacks_.emplace(stack.at, add({HolderSort::later_stack, &stack}, received_one));
    for (const BotState& bot : interval_.after.bots)
      if (bot.cargo == kind_)
        later_bots_[bot.name] = add({.sort = HolderSort::later_bot, .bot = &bot}, received_one);
    add_machines();

    for (const StackState& stack : stacks)
      if (stack.kind == kind_) from_stack(stack);
    for (const BotState& bot : interval_.before.bots)
      if (bot.cargo == kind_) from_bot(bot);
    if (interval_.slack.frames > 0) {
      if (routes_.transfers.given[ground_].most > Amount{} || cargo_.has_piles() || may_drop_)
        by_bots(ground_, nullptr);
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows, as what receives may pass it on.
      for (std::size_t next = 0; next < givers_.size(); ++next) from_machine(givers_[next]);
    }
    return std::move(routes_);
  }

 private:
  HolderId add(Holder holder, Range given) {
    routes_.transfers.given.add(given);
    return routes_.holders.add(holder);
  }

  void allow(HolderId from, HolderId to, Ruling objection = {}) {
    if (from == to) return;
    if (objection && !lists_forbidden_) return findings_.exercise(objection->rule);
    routes_.transfers.possible.push_back({from, to, std::move(objection)});
    may_drop_ = may_drop_ || to == ground_;
    if (routes_.holders[to].sort == HolderSort::machine && std::ranges::count(givers_, to) == 0)
      givers_.push_back(to);
  }

  Range given_by_ground() {
    Amount given;
    for (const auto& [state, sign] : {std::pair{&interval_.before, 1}, {&interval_.after, -1}})
      for (const PileState& pile : state->piles)
        if (pile.lot.kind == kind_) given += pile.lot.amount * sign;
    for (const PutAt& put : interval_.puts.on_ground)
      if (put.lot.kind == kind_) given += put.lot.amount;
    if (!interval_.config.is_solid(kind_)) return {-unlimited(given), {}};
    return interval_.fields.has(Field::piles) ? Range{given, given} : gave_any;
  }

  Range given_by(const Machine& machine) const {
    const Amount before = amount_in(machine_in(interval_.before, machine.name).held, kind_);
    const Amount after = amount_in(machine_in(interval_.after, machine.name).held, kind_);
    Amount given = before - after;
    for (const PutIn& put : interval_.puts.in_machines)
      if (put.lot.kind == kind_ && put.name == machine.name) given += put.lot.amount;
    const Amount slack = interval_.amount_slack(kind_, std::max(before, after));
    return interval_.fields.has(Field::held) ? Range{given - slack, given + slack} : gave_any;
  }

  void add_machine(const Machine& machine) {
    const auto [entry, is_new] = machines_.try_emplace(machine.name);
    if (is_new)
      entry->second = add({.sort = HolderSort::machine, .machine = &machine}, given_by(machine));
    const HolderId id = entry->second;
    const Range runs = gained_by_runs(interval_, machine, kind_);
    routes_.transfers.given[id] += runs;
    if (routes_.transfers.given[id].most > interval_.amount_slack(kind_, {}) * 3 ||
        amount_in(machine_in(interval_.before, machine.name).held, kind_) > Amount{})
      givers_.push_back(id);
    if (machine.layout->supplied() && interval_.slack.frames > 0)
      allow(supply_, id, may_be_supplied(interval_, machine, kind_));
    if (machine_in(interval_.before, machine.name).run !=
            machine_in(interval_.after, machine.name).run &&
        (machine.layout->find(Flow::in, kind_) || machine.layout->find(Flow::out, kind_)))
      by_wrong_runs(id, machine);
  }

  void add_machines() {
    for (const auto& [name, machine] : interval_.built().machines)
      if (!machine.type->splits) add_machine(machine);
    for (const Edit& edit : interval_.history.edits())
      if (edit.removed_machine && !edit.removed_machine->type->splits) {
        add_machine(*edit.removed_machine);
        const HolderId id = machines_.at(edit.removed_machine->name);
        if (std::ranges::count(givers_, id) > 0) findings_.exercise("edit/remove"_rule);
        allow(id, ground_);
      }
  }

  void by_wrong_runs(HolderId id, const Machine& machine) {
    findings_.exercise("run/recipe"_rule);
    if (!lists_forbidden_) return;
    const Objection objection{"run/recipe"_rule, "a run takes and makes just what its recipe says"};
    const HolderId run = add({.sort = HolderSort::run, .machine = &machine}, gave_any);
    allow(id, run, objection);
    allow(run, id, objection);
  }

  /// Calls `visit` with each stack of the second state that is within the reach.
  template <class Visit>
  void each_stack_in(const Reach& reach, Visit visit) const {
    std::set<HolderId> found;
    for (const Stretch& stretch : reach.stretches)
      for (auto [entry, last] = later_stacks_.equal_range(stretch.place); entry != last; ++entry)
        if (const StackState& stack = *routes_.holders[entry->second].stack;
            stretch.nearest <= stack.offset && stack.offset <= stretch.furthest &&
            found.insert(entry->second).second)
          visit(entry->second, stack);
  }

  void to_machine(HolderId from, const Machine& machine, Ruling objection) {
    if (const auto found = machines_.find(machine.name); found != machines_.end())
      allow(from, found->second, std::move(objection));
  }

  void from_stack(const StackState& stack) {
    const HolderId id = add({HolderSort::stack, &stack}, gave_one);
    const Micrometres least = travel_.least(stack);
    const Reach reach = travel_.of(stack, least);
    if (least > Micrometres{}) findings_.exercise(speed_rule(stack));
    each_stack_in(reach, [&](HolderId to, const StackState& later) {
      allow(id, to, cargo_.may_become(stack, later));
    });
    for (const MachinePort& port : reach.ports)
      to_machine(id, *port.machine, cargo_.may_enter(stack, port));
    if (!interval_.is_settled()) allow(id, ground_, cargo_.may_fall(stack, reach));
    if (lists_forbidden_) at_wrong_speed(id, stack, reach, least);
  }

  static RuleId speed_rule(const StackState& stack) {
    return stack.on == Bearer::rail ? "rail/speed"_rule : "belt/advance"_rule;
  }

  /// Whether it went on as it did before its run was flipped.
  bool ignores_a_flip(const StackState& stack, const StackState& later) const {
    const Tile* const tile = interval_.built().tile_at(stack.at);
    return tile != nullptr && tile->was_flipped &&
           later.at.cell == beside(stack.at.cell, tile->from);
  }

  void at_wrong_speed(HolderId id, const StackState& stack, const Reach& reach, Micrometres least) {
    const Micrometres full = travel_.full(stack.on);
    const std::string allowed =
        fmt::format("{} along its run in {}, at {} a second",
                    least == full ? text(full) : text(least) + " to " + text(full),
                    text(interval_.time), text(interval_.speed_on(stack.on)));
    std::vector<std::pair<Micrometres, HolderId>> near;
    for (const auto& [place, to] : later_stacks_) {
      const StackState& later = *routes_.holders[to].stack;
      const Micrometres apart =
          place == stack.at ? std::max(later.offset - stack.offset, stack.offset - later.offset)
                            : cell_length * distance(place.cell, stack.at.cell);
      if (apart <= full * 3 + cell_length && !reach.covers(later) &&
          (later.on == Bearer::rail) == (stack.on == Bearer::rail))
        near.emplace_back(apart, to);
    }
    // The likeliest comes last, as it is the last to be ruled out.
    std::ranges::sort(near, std::greater{});
    for (const auto& [apart, to] : near)
      allow(id, to,
            ignores_a_flip(stack, *routes_.holders[to].stack)
                ? Objection{"belt/flip"_rule, "it goes the other way, as its run was flipped"}
                : Objection{speed_rule(stack), allowed});
  }

  void from_machine(HolderId id) {
    const std::string& name = routes_.holders[id].machine->name;
    for (const Version& version : interval_.history.versions()) {
      for (auto [entry, last] = version.ways.outlets.equal_range(name); entry != last; ++entry)
        by_outlet(id, version, entry->second);
      if (!interval_.config.is_solid(kind_))
        for (const Network& network : version.networks) by_pipes(id, network);
    }
    if (interval_.config.is_solid(kind_)) by_bots(id, routes_.holders[id].machine);
  }

  void by_outlet(HolderId id, const Version& version, const Outlet& outlet) {
    const MachinePort& port = outlet.first;
    if (port.port().type != port_type_for(interval_.config.form_of(kind_))) return;
    const Ruling leaves = may_pass(interval_, port, kind_);
    if (const auto* const taker = std::get_if<MachinePort>(&outlet.second))
      return to_machine(id, *taker->machine,
                        first_of({leaves, may_pass(interval_, *taker, kind_),
                                  may_trade(interval_, *port.machine, *taker->machine)}));
    const Place place = std::get<Place>(outlet.second);
    const bool is_rail = version.ways.pieces.at(place).bearer == Bearer::rail;
    const Reach reach = travel_.of_new_stack(place);
    each_stack_in(reach, [&](HolderId to, const StackState& later) {
      allow(id, to, first_of({leaves, is_rail ? cargo_.may_load(*port.machine, later) : Ruling{}}));
    });
    for (const MachinePort& taker : reach.ports)
      to_machine(id, *taker.machine,
                 first_of({leaves, may_pass(interval_, taker, kind_),
                           is_rail ? cargo_.may_send(port.machine, *taker.machine) : Ruling{}}));
    if (!interval_.is_settled())
      allow(id, ground_,
            cargo_.may_fall({place, {}, kind_, is_rail ? Bearer::rail : Bearer::belt}, reach));
  }

  void by_pipes(HolderId id, const Network& network) {
    const bool is_mixed = network.carried.contains({.is_mixed = true});
    const Ruling flows =
        network.may_carry(kind_) || !interval_.is_settled() ? Ruling{}
        : is_mixed ? Objection{"pipe/mixed"_rule, "nothing flows in a network that is mixed"}
                   : Objection{"pipe/fluid"_rule, "a network carries only the fluid of its ports"};
    for (const MachinePort& giver : network.ports)
      for (const MachinePort& taker : network.ports)
        if (giver.machine->name == routes_.holders[id].machine->name &&
            giver.port().flow == Flow::out && taker.port().flow == Flow::in)
          to_machine(id, *taker.machine,
                     first_of({may_pass(interval_, giver, kind_), may_pass(interval_, taker, kind_),
                               flows}));
  }

  const BotState* later_state_of(const std::string& bot) const {
    const auto found = std::ranges::find(interval_.after.bots, bot, &BotState::name);
    return found == interval_.after.bots.end() ? nullptr : &*found;
  }

  void from_bot(const BotState& bot) {
    const HolderId id = add({.sort = HolderSort::bot, .bot = &bot}, gave_one);
    if (later_bots_.contains(bot.name)) allow(id, later_bots_.at(bot.name));
    // The design leaves open what a bot does when its path fails.
    allow(id, ground_);
    const BotState* const later = later_state_of(bot.name);
    for (const auto& [name, to] : machines_) {
      const Machine& taker = *routes_.holders[to].machine;
      if (!cargo_.can_visit(later, &taker)) continue;
      if (cargo_.has_old_job(bot.name))
        allow(id, to);
      else if (bot.to.empty() || bot.to == name)
        allow(id, to, first_of({CargoRules::may_serve(taker), cargo_.may_keep(taker)}));
    }
  }

  /// With no giver, from the ground.
  void by_bots(HolderId id, const Machine* giver) {
    const Ruling leaves =
        giver == nullptr
            ? Ruling{}
            : first_of({CargoRules::may_serve(*giver), may_give(interval_, *giver, kind_)});
    for (const std::string& bot : interval_.history.built().bots) {
      const BotState* const later = later_state_of(bot);
      if (!cargo_.can_visit(later, giver)) continue;
      const bool is_old = cargo_.has_old_job(bot) || !interval_.fields.has(Field::bots);
      if (const auto loaded = later_bots_.find(bot); loaded != later_bots_.end()) {
        const Machine* const taker =
            interval_.built().machine_named(routes_.holders[loaded->second].bot->to);
        findings_.exercise("bot/job"_rule);
        allow(id, loaded->second,
              is_old ? Ruling{}
                     : first_of({leaves,
                                 taker != nullptr ? cargo_.may_fetch(giver, *taker) : Ruling{}}));
      }
      if (is_old) allow(id, ground_);
      for (const auto& [name, to] : machines_)
        if (const Machine& taker = *routes_.holders[to].machine; cargo_.can_visit(later, &taker))
          allow(id, to,
                is_old
                    ? Ruling{}
                    : first_of({leaves, cargo_.may_fetch(giver, taker), cargo_.may_keep(taker)}));
    }
  }

  const Interval& interval_;
  const Travel& travel_;
  KindId kind_;
  bool lists_forbidden_;
  Findings& findings_;
  CargoRules cargo_;
  Routes routes_;
  HolderId ground_{};
  HolderId supply_{};
  bool may_drop_ = false;
  std::multimap<Place, HolderId> later_stacks_;
  std::map<std::string, HolderId> later_bots_;
  std::map<std::string, HolderId> machines_;
  /// The machines that may have had some of the kind.
  std::vector<HolderId> givers_;
};

}  // namespace

Routes routes_of(const Interval& interval, const Travel& travel,
                 const std::vector<StackState>& stacks, KindId kind, Listing listing,
                 Findings& findings) {
  return RouteFinder{interval, travel, kind, listing, findings}.find(stacks);
}

}  // namespace floorproof::laws
