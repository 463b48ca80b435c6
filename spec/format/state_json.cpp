#include "spec/format/state_json.hpp"

#include "spec/format/catalogue_file.hpp"

namespace floorproof {
namespace {

Json name_or_null(const std::string& name) { return name.empty() ? Json{} : Json(name); }

Json kind_or_null(std::optional<KindId> kind, const Catalogue& catalogue) {
  return kind ? Json(catalogue.kinds[*kind].name) : Json{};
}

Json recipes_json(const std::vector<RecipeAmounts>& recipes, const Catalogue& catalogue) {
  Json json = Json::object();
  for (const RecipeAmounts& entry : recipes)
    json.add(catalogue.recipes[entry.recipe].name,
             Json::object({{"takes", to_json(entry.takes, catalogue)},
                           {"makes", to_json(entry.makes, catalogue)}}));
  return json;
}

Json machine_json(const MachineState& machine, const Catalogue& catalogue) {
  Json run;
  if (machine.run)
    run = Json::object({{"recipe", catalogue.recipes[machine.run->recipe].name},
                        {"seconds_left", to_json(machine.run->left)}});
  return Json::object({{"type", catalogue.types[machine.type].name},
                       {"at", to_json(machine.at)},
                       {"status", word(machine.status)},
                       {"held", to_json(machine.held, catalogue)},
                       {"consumed", to_json(machine.consumed, catalogue)},
                       {"inbound", to_json(machine.inbound, catalogue)},
                       {"outbound", to_json(machine.outbound, catalogue)},
                       {"shares", recipes_json(machine.shares, catalogue)},
                       {"stock_shares", to_json(machine.stock_shares, catalogue)},
                       {"rows", recipes_json(machine.rows, catalogue)},
                       {"run", std::move(run)}});
}

Json stack_json(const StackState& stack, const Catalogue& catalogue) {
  Json json = Json::object({{"kind", catalogue.kinds[stack.kind].name},
                            {"on", word(stack.on)},
                            {"at", to_json(stack.at.cell)},
                            {"level", static_cast<int>(stack.at.level)},
                            {"offset_cm", to_json(stack.offset)}});
  if (stack.on == Bearer::rail) json.add("to", name_or_null(stack.to));
  return json;
}

Json pile_json(const PileState& pile, const Catalogue& catalogue) {
  Json json = Json::object({{"kind", catalogue.kinds[pile.lot.kind].name},
                            {"count", to_json(pile.lot.amount)},
                            {"at", to_json(pile.at)}});
  if (!pile.placed) json.add("placed", false);
  return json;
}

Json network_json(const NetworkState& network, const Catalogue& catalogue) {
  return Json::object(
      {{"carrier", word(network.carrier)},
       {"oldest", static_cast<std::int64_t>(network.oldest)},
       {"tiles", network.tiles},
       {"fluid", network.mixed ? Json("mixed") : kind_or_null(network.fluid, catalogue)}});
}

}  // namespace

Json to_json(const State& state, const Catalogue& catalogue) {
  const auto list = [&](const auto& entries, auto convert) {
    return array_of(entries, [&](const auto& entry) { return convert(entry, catalogue); });
  };
  Json json = Json::object({{"frame", state.frame}});
  Json& machines = json.add("machines", Json::object());
  for (const MachineState& machine : state.machines)
    machines.add(machine.name, machine_json(machine, catalogue));
  json.add("stacks", list(state.stacks, stack_json));
  json.add("piles", list(state.piles, pile_json));
  Json& bots = json.add("bots", Json::object());
  for (const BotState& bot : state.bots)
    bots.add(bot.name, Json::object({{"at", to_json(bot.at)},
                                     {"cargo", kind_or_null(bot.cargo, catalogue)},
                                     {"to", name_or_null(bot.to)}}));
  json.add("networks", list(state.networks, network_json));
  Json& totals = json.add("totals", Json::object());
  for (const KindId kind : state.totals.ids()) {
    Json& row = totals.add(catalogue.kinds[kind].name, Json::object());
    for (const Total total : every<Total>())
      row.add(word(total), to_json(state.totals[kind][total]));
  }
  return json;
}

std::optional<Difference> first_difference(const Json& first, const Json& second) {
  if (first == second) return std::nullopt;
  if (first.type() == second.type())
    for (const Json* side : {&first, &second})
      for (std::size_t i = 0; i < side->items().size(); ++i) {
        const std::string key = side->is(Json::Type::object) ? side->keys()[i] : std::to_string(i);
        const Json none;
        const Json* const a = first.find(key);
        const Json* const b = second.find(key);
        if (auto inner = first_difference(a != nullptr ? *a : none, b != nullptr ? *b : none)) {
          inner->path.insert(0, "/" + pointer_key(key));
          return inner;
        }
      }
  return Difference{"", first, second};
}

std::string pointer_key(std::string_view key) {
  std::string token;
  for (const char letter : key)
    token += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
  return token;
}

}  // namespace floorproof
