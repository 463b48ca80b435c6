// The floor's state, as the protocol reports it. Amounts of zero are left out.
#include "protocol.h"

namespace engine {
namespace {

Json cell_json(Cell cell) { return Json::array({cell.x, cell.y}); }

const char* carrier_name(Carrier carrier) {
  if (carrier == Carrier::Belt) return "belt";
  return carrier == Carrier::Rail ? "rail" : "pipe";
}

Json kind_json(const Floor& floor, KindId kind) {
  return kind == no_kind ? Json() : Json(floor.catalogue.kinds[kind].name);
}

Json machine_name(Floor& floor, Entity entity) {
  const Machine* machine = floor.find<Machine>(entity);
  return machine ? Json(machine->name) : Json();
}

void add_amount(const Floor& floor, Json& amounts, KindId kind, double amount) {
  if (amount == 0) return;
  const Kind& named = floor.catalogue.kinds[kind];
  Json& entry = amounts[named.name];
  const double total = amount + (entry.is_null() ? 0.0 : entry.get<double>());
  entry = named.fluid ? Json(total) : Json(static_cast<std::int64_t>(total));
}

// One value of each row, by recipe and then by side.
Json rows_json(Floor& floor, Entity machine, float Row::*value) {
  Json recipes = Json::object();
  const MachineType& type = floor.type_of(machine);
  for (std::size_t i = 0; i < type.rows.size(); ++i) {
    const Row& row = floor.get<Buffer>(machine).rows[i];
    if (row.*value == 0) continue;
    Json& sides = recipes[type.recipes[type.rows[i].recipe].name];
    for (const char* side : {"takes", "makes"}) sides.emplace(side, Json::object());
    add_amount(floor, sides[type.rows[i].flow == Flow::In ? "takes" : "makes"], row.kind,
               row.*value);
  }
  return recipes;
}

void add_contents(Floor& floor, Entity machine, Json& state) {
  const bool has_stock = floor.type_of(machine).has_stock();
  for (const Row& row : floor.get<Buffer>(machine).rows) {
    add_amount(floor, state["held"], row.kind, row.held);
    if (has_stock) add_amount(floor, state["stock_shares"], row.kind, row.share);
  }
  for (const auto& [kind, amount] : floor.get<Consumed>(machine).amounts) {
    add_amount(floor, state["consumed"], kind, amount);
  }
  for (const LedgerEntry& entry : floor.get<Ledger>(machine).entries) {
    add_amount(floor, state["inbound"], entry.kind, entry.inbound);
    add_amount(floor, state["outbound"], entry.kind, entry.outbound);
  }
  state["shares"] = rows_json(floor, machine, &Row::share);
  state["rows"] = rows_json(floor, machine, &Row::held);
}

Json machine_json(Floor& floor, Entity entity, const Machine& machine) {
  Json state;
  state["type"] = machine.type->name;
  state["at"] = cell_json(machine.at);
  for (const char* key :
       {"held", "consumed", "inbound", "outbound", "shares", "stock_shares", "rows"}) {
    state[key] = Json::object();
  }
  if (floor.find<Buffer>(entity)) add_contents(floor, entity, state);
  Json& run = state["run"];
  if (const auto* execution = floor.find<RecipeExecution>(entity); execution && execution->run) {
    run["recipe"] = machine.type->recipes[execution->run->recipe].name;
    run["seconds_left"] = execution->run->seconds_left;
  }
  return state;
}

Json machines_json(Floor& floor) {
  Json machines = Json::object();
  for (const auto& [name, entity] : floor.names) {
    if (const Machine* machine = floor.find<Machine>(entity)) {
      machines[name] = machine_json(floor, entity, *machine);
    }
  }
  return machines;
}

Json stacks_json(Floor& floor) {
  Json stacks = Json::array();
  for (const auto& [cell, entity] : floor.occupancy) {
    const auto* carried = floor.find<CarrierStacks>(entity);
    if (!carried) continue;
    const Section* section = floor.find<Section>(entity);
    for (const Stack& stack : carried->stacks) {
      Json& item = stacks.emplace_back();
      item["kind"] = kind_json(floor, stack.kind);
      item["on"] = section ? carrier_name(section->carrier) : "splitter";
      item["at"] = cell_json(cell);
      item["level"] = cell.level;
      item["offset_cm"] = stack.distance_cm;
      if (section && section->carrier == Carrier::Rail) item["to"] = machine_name(floor, stack.to);
    }
  }
  return stacks;
}

Json piles_json(Floor& floor) {
  Json piles = Json::array();
  for (auto [entity, pile] : floor.registry.view<Pile>().each()) {
    Json& item = piles.emplace_back();
    item["kind"] = kind_json(floor, pile.kind);
    item["count"] = pile.count;
    item["at"] = cell_json(pile.at);
    if (floor.registry.all_of<Unplaced>(entity)) item["placed"] = false;
  }
  return piles;
}

Json bots_json(Floor& floor) {
  Json bots = Json::object();
  for (const Entity entity : floor.bots) {
    const Bot& bot = floor.get<Bot>(entity);
    const BotJob* job = floor.find<BotJob>(entity);
    Json& item = bots[bot.name];
    item["at"] = cell_json(bot.at);
    item["cargo"] = kind_json(floor, job && job->carrying ? job->kind : no_kind);
    item["to"] = machine_name(floor, job ? job->to : no_entity);
  }
  return bots;
}

Json networks_json(Floor& floor) {
  Json networks = Json::array();
  for (const Entity entity : floor.networks) {
    const auto& network = floor.get<CarrierNetwork>(entity);
    Json& item = networks.emplace_back();
    item["carrier"] = carrier_name(network.carrier);
    item["oldest"] = network.oldest;
    item["tiles"] = network.sections.size();
    const auto* pipes = floor.find<PipeNetwork>(entity);
    item["fluid"] = kind_json(floor, pipes ? pipes->fluid : no_kind);
    if (pipes && pipes->mixed) item["fluid"] = "mixed";
  }
  return networks;
}

}  // namespace

Json observe(Floor& floor) {
  Json state;
  state["frame"] = floor.frame;
  state["machines"] = machines_json(floor);
  state["stacks"] = stacks_json(floor);
  state["piles"] = piles_json(floor);
  state["bots"] = bots_json(floor);
  state["networks"] = networks_json(floor);
  return state;
}

}  // namespace engine
