#include "oracle/judge/laws.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/format/catalogue_file.hpp"
#include "spec/format/line_reader.hpp"

namespace floorproof::oracle {
namespace {

using namespace reference;

Amount amount_in(const Amounts& amounts, KindId kind) {
  const auto lot = std::ranges::find(amounts, kind, &Lot::kind);
  return lot == amounts.end() ? Amount{} : lot->amount;
}

/// The stack's lane and its place along it, if a rebuild has linked its tile.
std::optional<std::pair<LaneId, Micrometres>> seat_of(const World& world, const StackState& stack) {
  const auto tile = world.read<Grid>().find<TileId>(stack.at);
  if (!tile || !world.read<TileLinks>()[*tile].linked) return std::nullopt;
  const Seat& seat = world.read<Sections>().seats[*tile];
  return seat.lane ? std::optional{std::pair{*seat.lane, seat.start + stack.offset}} : std::nullopt;
}

bool is_borne(const Floor& floor, const StackState& stack) {
  const World& world = floor.world();
  if (const auto tile = world.read<Grid>().find<TileId>(stack.at))
    return word(world.read<Tiles>()[*tile].carrier) == word(stack.on);
  const auto machine = world.read<Grid>().find<MachineId>(stack.at);
  return machine && stack.on == Bearer::splitter &&
         floor.setup().catalogue.types[world.read<Bodies>()[*machine].type].splits;
}

}  // namespace

std::optional<BrokenLaw> Laws::check_buffers(const State& state) const {
  for (const MachineState& machine : state.machines)
    for (const Amounts* amounts :
         {&machine.held, &machine.consumed, &machine.inbound, &machine.outbound})
      for (const auto& [kind, amount] : *amounts) {
        const bool fluid = floor_.setup().form_of(kind) == Form::fluid;
        if (fluid ? amount < -tolerances_.fluid
                  : amount < Amount{} || amount % one_unit != Amount{})
          return BrokenLaw{"law/buffers"_rule,
                           fmt::format("machine {} has {} of {}", quote(machine.name), text(amount),
                                       quote(floor_.setup().catalogue.kinds[kind].name)),
                           machine.at};
      }
  return std::nullopt;
}

std::optional<BrokenLaw> Laws::check_totals(const State& state) const {
  bool all = true;
  for (const Total total : every<Total>()) all = all && scope_.has(field_of(total));
  for (const KindId kind : state.totals.ids()) {
    const KindTotals& totals = state.totals[kind];
    const Amount slack = floor_.setup().form_of(kind) == Form::fluid ? tolerances_.fluid : Amount{};
    KindTotals counted;
    for (const MachineState& machine : state.machines)
      counted[Total::held] += amount_in(machine.held, kind);
    for (const PileState& pile : state.piles)
      counted[Total::piled] += pile.lot.kind == kind ? pile.lot.amount : Amount{};
    counted[Total::carried] =
        units(std::ranges::count(state.stacks, kind, &StackState::kind) +
              std::ranges::count(state.bots, std::optional{kind}, &BotState::cargo));
    const auto broken = [&](std::string_view what, Amount said, std::string_view other,
                            Amount found) {
      const bool near = said >= found - slack && said <= found + slack;
      return near ? std::nullopt
                  : std::optional{
                        BrokenLaw{"law/conservation"_rule,
                                  fmt::format("of {}, {} {}, and {} {}",
                                              quote(floor_.setup().catalogue.kinds[kind].name),
                                              what, text(said), other, text(found))}};
    };
    const bool sees_carried =
        scope_.has(Field::stacks) && (scope_.has(Field::bots) || !scope_.has(EnginePart::bots));
    for (const auto& [total, seen] : {std::pair{Total::held, scope_.has(Field::held)},
                                      {Total::piled, scope_.has(Field::piles)},
                                      {Total::carried, sees_carried}})
      if (auto law = broken(fmt::format("its total {} is", word(total)), totals[total],
                            "the floor has", counted[total]);
          law && seen && scope_.has(field_of(total)))
        return law;
    Amount came;
    Amount accounted;
    for (const Total total : every<Total>())
      (total <= Total::made ? came : accounted) += totals[total];
    if (auto law = broken("what came is", came, "what is accounted for is", accounted); law && all)
      return law;
  }
  return std::nullopt;
}

std::optional<BrokenLaw> Laws::check_spacing(const State& state, Micrometres least_gap) const {
  const World& world = floor_.world();
  std::vector<std::tuple<Bearer, LaneId, Micrometres, Cell>> seats;
  for (const StackState& stack : state.stacks) {
    if (!is_borne(floor_, stack) || stack.offset < -tolerances_.position ||
        stack.offset > cell_length + tolerances_.position)
      return BrokenLaw{"law/spacing"_rule,
                       fmt::format("a stack at {}, offset {}, is on no {}", text(stack.at),
                                   text(stack.offset), word(stack.on)),
                       stack.at.cell};
    if (const auto seat = seat_of(world, stack))
      seats.emplace_back(stack.on, seat->first, seat->second, stack.at.cell);
  }
  if (!is_settled(world)) return std::nullopt;
  std::ranges::sort(seats);
  for (std::size_t i = 1; i < seats.size(); ++i) {
    const auto& [on, lane, position, cell] = seats[i];
    const Micrometres gap = position - std::get<Micrometres>(seats[i - 1]);
    if (on == std::get<Bearer>(seats[i - 1]) && lane == std::get<LaneId>(seats[i - 1]) &&
        gap < least_gap)
      return BrokenLaw{"law/spacing"_rule,
                       fmt::format("the stack at {} is {} ahead of the next; the spacing is {}",
                                   text(cell), text(gap), text(floor_.setup().rules.spacing())),
                       cell};
  }
  return std::nullopt;
}

std::optional<BrokenLaw> Laws::check(const State& actual, const State& expected) {
  const Micrometres spacing = floor_.setup().rules.spacing();
  // An edit that joins loaded runs may leave a pair closer on either floor, and not the same pair.
  if (!is_settled(floor_.world()) && !actual.stacks.empty()) spacing_holds_ = false;
  if (actual.stacks.empty()) spacing_holds_ = true;
  if (is_settled(floor_.world()) && !spacing_holds_)
    spacing_holds_ = !check_spacing(actual, spacing - tolerances_.position);
  if (auto law =
          check_spacing(actual, spacing_holds_ ? spacing - tolerances_.position : Micrometres{}))
    return law;
  if (auto law = check_buffers(actual)) return law;
  if (auto law = check_totals(actual)) return law;
  if (!scope_.has(EnginePart::machines) && !scope_.has(EnginePart::bots) &&
      scope_.has(Field::stacks) && counts_agree_ && actual.stacks.size() != expected.stacks.size())
    return BrokenLaw{"law/conservation"_rule,
                     fmt::format("it has {} stacks, of the {} that were put on",
                                 actual.stacks.size(), expected.stacks.size())};
  return std::nullopt;
}

std::optional<BrokenLaw> Laws::check_rates(const State& actual, const State& expected) const {
  for (const MachineState& machine : expected.machines) {
    const auto twin = std::ranges::find(actual.machines, machine.name, &MachineState::name);
    if (twin == actual.machines.end())
      return BrokenLaw{"law/rates"_rule, "it has no machine " + quote(machine.name), machine.at};
    if (floor_.setup()
            .layouts[floor_.world()
                         .read<Bodies>()[std::get<MachineId>(
                             floor_.world().read<Names>().at(machine.name))]
                         .type]
            .supplied())
      continue;
    for (const KindId kind : expected.totals.ids()) {
      const Amount due = amount_in(machine.held, kind) + amount_in(machine.consumed, kind);
      const Amount got = amount_in(twin->held, kind) + amount_in(twin->consumed, kind);
      if (std::abs((got - due).value) > due.value / 100 + one_unit.value)
        return BrokenLaw{"law/rates"_rule,
                         fmt::format("machine {} has been brought {}, and {} in the reference",
                                     quote(machine.name), text(got), text(due)),
                         machine.at};
    }
  }

  if (floor_.world().read<Bodies>().size() > 0 || expected.stacks.size() != 1 ||
      actual.stacks.size() != 1)
    return std::nullopt;
  const auto travel = [](const StackState& stack) {
    return cell_length * stack.at.cell.x + stack.offset;
  };
  const Micrometres due = travel(expected.stacks.front());
  const Micrometres got = travel(actual.stacks.front());
  if (std::abs((got - due).value) <= due.value / 100 + tolerances_.position.value)
    return std::nullopt;
  return BrokenLaw{
      "law/rates"_rule,
      fmt::format("a lone stack has come {}, and {} in the reference", text(got), text(due)),
      expected.stacks.front().at.cell};
}

std::vector<FloorFile> steady_lines(const FloorFile& setting) {
  // $ stands for the name of a kind of the line's form.
  static constexpr std::array<std::pair<Form, std::string_view>, 6> lines{
      {{Form::solid,
        R"({"do": "lay", "carrier": "belt", "path": [[0, 0], [99, 0]]}, {"do": "put", "kind": $, "at": [0, 0], "offset_cm": 0})"},
       {Form::solid,
        R"({"do": "supply", "kind": $, "per_minute": 47}, {"do": "place", "type": "dock", "at": [0, 0]},
         {"do": "place", "type": "sink", "at": [1, 0]})"},
       {Form::solid,
        R"({"do": "supply", "kind": $, "per_minute": 6000}, {"do": "place", "type": "dock", "at": [0, 0]},
         {"do": "lay", "carrier": "belt", "path": [[1, 0], [4, 0]]}, {"do": "place", "type": "storage", "at": [5, 0]},
         {"do": "place", "type": "sink", "at": [6, 0]})"},
       {Form::solid,
        R"({"do": "supply", "kind": $, "per_minute": 6000}, {"do": "place", "type": "dock", "at": [0, 0]},
         {"do": "lay", "carrier": "rail", "path": [[1, 0], [9, 0]]}, {"do": "place", "type": "storage", "at": [10, 0], "kinds": [$]})"},
       {Form::solid,
        R"({"do": "supply", "kind": $, "per_minute": 6000}, {"do": "place", "type": "dock", "at": [0, 0]},
         {"do": "place", "type": "sink", "at": [9, 0], "kinds": [$]}, {"do": "bot", "name": "bot", "at": [1, 0]})"},
       {Form::fluid,
        R"({"do": "supply", "kind": $, "per_minute": 6000}, {"do": "place", "type": "well", "at": [0, 0]},
         {"do": "lay", "carrier": "pipe", "path": [[1, 0], [4, 0]]}, {"do": "place", "type": "drain", "at": [5, 0]})"}}};
  FloorFile blank = setting;
  if (blank.catalogue == built_in_catalogue())
    blank.catalogue.kinds = {{"ore", Form::solid}, {"water", Form::fluid}};
  const CatalogueNames names{blank.catalogue};
  std::vector<FloorFile> floors;
  for (const auto& [form, script] : lines) {
    const auto kind = std::ranges::find(blank.catalogue.kinds, form, &Kind::form);
    if (kind == blank.catalogue.kinds.end()) continue;
    std::string text;
    for (const char letter : script)
      text += letter == '$' ? one_line(Json(kind->name)) : std::string(1, letter);
    const Document document{"a steady line", "[" + text + R"(, {"do": "step", "seconds": 60}])"};
    FloorFile& floor = floors.emplace_back(blank);
    for (const Node& node : Node{document}.items())
      floor.script.push_back(read_line(node, names, floor.rules));
  }
  return floors;
}

}  // namespace floorproof::oracle
