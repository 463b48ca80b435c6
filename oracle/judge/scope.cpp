#include "oracle/judge/scope.hpp"

#include <algorithm>

#include "spec/format/node.hpp"

namespace floorproof::oracle {
namespace {

using namespace reference;

using laws::family_of;
using laws::field_of;
using laws::fields_named;

std::optional<Lack> lack_met_by(const Command& command) {
  if (const auto* const lay = std::get_if<Lay>(&command); lay && !lay->under.empty())
    return Lack::underpasses;
  if (std::holds_alternative<Flip>(command)) return Lack::flips;
  const bool is_put =
      std::holds_alternative<PutAt>(command) || std::holds_alternative<PutIn>(command);
  return is_put ? std::optional{Lack::put} : std::nullopt;
}

EnginePart part_of(Carrier carrier) {
  constexpr std::array parts{EnginePart::belts, EnginePart::rails, EnginePart::pipes};
  return parts[number(carrier)];
}

EnginePart part_of(TypeId type, const Floor& floor) {
  return floor.setup().catalogue.types[type].splits ? EnginePart::splitters : EnginePart::machines;
}

/// None if the command is aimed at nothing, or is for any engine.
std::optional<EnginePart> part_for(const Command& command, const Floor& floor) {
  using Found = std::optional<EnginePart>;
  const World& world = floor.world();
  const auto of_machine = [&](MachineId id) {
    return part_of(world.read<Bodies>()[id].type, floor);
  };
  const auto at = [&](Place place) -> Found {
    if (const auto tile = world.read<Grid>().find<TileId>(place))
      return part_of(world.read<Tiles>()[*tile].carrier);
    const auto machine = world.read<Grid>().find<MachineId>(place);
    return machine ? Found{of_machine(*machine)} : std::nullopt;
  };
  const auto named = [&](const std::string& name) -> Found {
    const auto found = world.read<Names>().find(name);
    if (found == world.read<Names>().end()) return std::nullopt;
    const auto* const machine = std::get_if<MachineId>(&found->second);
    return machine != nullptr ? of_machine(*machine) : EnginePart::bots;
  };
  return std::visit(
      Overloaded{[&](const PlaceMachine& place) -> Found { return part_of(place.type, floor); },
                 [&](const Lay& lay) -> Found { return part_of(lay.carrier); },
                 [&](const AddBot&) -> Found { return EnginePart::bots; },
                 [&](const RemoveNamed& remove) { return named(remove.name); },
                 [&](const RemoveAt& remove) { return at(remove.at); },
                 [&](const Flip& flip) { return at(flip.at); },
                 [&](const SetMachine& set) { return named(set.name); },
                 [&](const SetSupply&) -> Found { return EnginePart::machines; },
                 [&](const PutIn&) -> Found { return EnginePart::machines; },
                 [&](const PutAt& put) -> Found { return at(put.at).value_or(EnginePart::piles); },
                 [&](const Clear&) -> Found { return EnginePart::saves; },
                 [&](const Reload&) -> Found { return EnginePart::saves; },
                 [&](const Step&) { return Found{}; }},
      command);
}

}  // namespace

Scope::Scope(const Abilities& abilities)
    : frame_seconds_{abilities.frame_seconds},
      follows_choices_{abilities.choices},
      whole_{abilities.parts.empty()} {
  const auto unknown = [](std::string_view noun, const std::string& name,
                          const std::vector<std::string_view>& known) {
    return EngineBroke{"sent a malformed reply: its hello has the unknown " + std::string{noun} +
                       " " + quote(name) + suggestion(name, known)};
  };
  for (const std::string& name : abilities.parts) {
    const auto part = find_word(name, all_words<EnginePart>());
    if (!part) throw unknown("part", name, all_words<EnginePart>());
    parts_.add(id_at<EnginePart>(*part));
  }
  for (const std::string& name : abilities.without) {
    const auto lack = find_word(name, all_words<Lack>());
    if (!lack) throw unknown("`without`", name, all_words<Lack>());
    lacks_.add(id_at<Lack>(*lack));
  }
  for (const std::string& name : abilities.fields) {
    if (fields_named(name).empty())
      throw unknown("field", name,
                    {"frame", "machines", "stacks", "piles", "bots", "networks", "totals"});
    fields_ = fields_ | fields_named(name);
  }
  if (whole_)
    for (const EnginePart part : every<EnginePart>()) parts_.add(part);
  if (!abilities.fields.empty()) return;
  using enum EnginePart;
  for (const auto& [part, name] : {std::pair{belts, "stacks"},
                                   {splitters, "stacks"},
                                   {machines, "machines"},
                                   {pipes, "networks"},
                                   {rails, "networks"},
                                   {rails, "stacks"},
                                   {bots, "bots"},
                                   {piles, "piles"}})
    if (has(part)) fields_ = fields_ | fields_named(name);
  if (whole_) fields_ = fields_ | fields_named("frame") | fields_named("totals");
}

bool Scope::has_machine_fields() const {
  static const EnumSet<Field> all = fields_named("machines");
  return fields_.meets(all);
}

bool Scope::allows(const Command& command, const Floor& floor) const {
  if (const auto* const step = std::get_if<Step>(&command))
    return step->order.empty() && (frame_seconds_ || step->frame_lengths.empty());
  if (const std::optional<Lack> lack = lack_met_by(command); lack && lacks_.has(*lack))
    return false;
  const std::optional<EnginePart> part = part_for(command, floor);
  return !part || has(*part);
}

bool Scope::knows(const Command& command, const Refusal& refusal) const {
  return whole_ ||
         (refusal.code == RefusalCode::no_room &&
          (std::holds_alternative<PutAt>(command) || std::holds_alternative<PutIn>(command)));
}

void Scope::restrict(State& state) const {
  const auto keep = [&]<class T>(Field field, T& value) {
    if (!has(field)) value = T{};
  };
  keep(Field::frame, state.frame);
  keep(Field::stacks, state.stacks);
  keep(Field::piles, state.piles);
  keep(Field::bots, state.bots);
  keep(Field::networks, state.networks);
  if (!has_machine_fields()) state.machines.clear();
  for (MachineState& machine : state.machines) {
    keep(Field::type, machine.type);
    keep(Field::at, machine.at);
    keep(Field::status, machine.status);
    keep(Field::held, machine.held);
    keep(Field::consumed, machine.consumed);
    keep(Field::inbound, machine.inbound);
    keep(Field::outbound, machine.outbound);
    keep(Field::shares, machine.shares);
    keep(Field::stock_shares, machine.stock_shares);
    keep(Field::rows, machine.rows);
    keep(Field::run, machine.run);
  }
  for (KindTotals& totals : state.totals)
    for (const Total total : every<Total>()) keep(field_of(total), totals[total]);
}

fuzz::Features Scope::useless_features() const {
  using enum fuzz::Feature;
  fuzz::Features useless;
  const auto unless = [&](bool had, fuzz::Features features) {
    useless = had ? useless : useless | features;
  };
  unless(has(EnginePart::belts), {belts, rings});
  unless(has(EnginePart::splitters), {splitters});
  unless(has(EnginePart::machines), {recipes, odd_stocks, walls, contention, tight_caps});
  unless(has(EnginePart::pipes), {pipes});
  unless(has(EnginePart::rails), {rails});
  unless(has(EnginePart::bots), {bots, sweeping});
  unless(has(EnginePart::saves), {saves});
  unless(!lacks_.has(Lack::underpasses), {underpasses});
  unless(!lacks_.has(Lack::flips), {flips});
  unless(!lacks_.has(Lack::put), {puts});
  unless(frame_seconds_, {uneven_frames});
  return useless;
}

std::vector<std::string> Scope::left_out() const {
  std::vector<std::string> names;
  for (const EnginePart part : every<EnginePart>())
    if (!has(part) && part != EnginePart::lane) names.push_back("part " + std::string{word(part)});
  for (const Field field : every<Field>()) {
    const std::string name =
        "field " + std::string{fields_.meets(fields_named(std::string{family_of(field)}))
                                   ? word(field)
                                   : family_of(field)};
    if (!has(field) && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  for (const Lack lack : every<Lack>())
    if (lacks_.has(lack)) names.emplace_back(word(lack));
  if (!frame_seconds_) names.emplace_back("frames of other lengths");
  return names;
}

}  // namespace floorproof::oracle
