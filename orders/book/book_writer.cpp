#include "orders/book/book_file.hpp"
#include "spec/format/ordered_maps.hpp"

namespace floorproof::orders {
namespace {

Json rules_json(const Rules& rules) {
  Json json = Json::object({{"bot_cm_per_second", floorproof::to_json(rules.bot_per_second)},
                            {"pick_up_seconds", floorproof::to_json(rules.pick_up_time)}});
  each_repair([&](std::string_view key, auto member) {
    if (rules.repairs.*member != Repairs{}.*member) json.add(key, word(rules.repairs.*member));
  });
  return json;
}

void add_parts(Json& json, const Book& book, const std::vector<Materials>& all) {
  if (all.empty()) return;
  Json& parts = json.add("parts", Json::object());
  for (const auto [material, count] : all) parts.add(book.materials[material].name, count);
  state_order(json, {"parts"});
}

Json machines_json(const Book& book) {
  Json machines = Json::object();
  for (const Machine& machine : book.machines) {
    Json skills = Json::object();
    for (const auto [process, speed, time] : machine.skills)
      skills.add(book.processes[process].name,
                 time ? Json::object({{"seconds", floorproof::to_json(*time)}})
                      : Json::decimal(speed.value));
    Json& json = machines.add(
        machine.name,
        Json::object({{"processes", skills}, {"at", floorproof::to_json(machine.at)}}));
    if (machine.slots != 1) json.add("slots", machine.slots);
    if (!machine.powered) json.add("powered", false);
    state_order(json, {"processes"});
  }
  return machines;
}

Json orders_json(const Book& book) {
  Column<OrderId, Json> steps(book.orders.size(), Json::object());
  const auto name_of = [&](OperationId id) { return book.operations[id].name; };
  for (const Operation& operation : book.operations) {
    Json& json = steps[operation.order].add(
        operation.name, Json::object({{"process", book.processes[operation.process].name},
                                      {"seconds", floorproof::to_json(operation.time)}}));
    if (!operation.after.empty()) json.add("after", array_of(operation.after, name_of));
    add_parts(json, book, operation.takes);
  }
  Json all = Json::object();
  for (const OrderId id : book.orders.ids()) {
    const Order& order = book.orders[id];
    Json& json = all.add(order.name, Json::object({{"operations", steps[id]}}));
    if (order.placed > Microseconds{}) json.add("at_seconds", floorproof::to_json(order.placed));
    if (order.bin != BinId{}) json.add("bin", book.bins[order.bin].name);
    state_order(json, {"operations"});
  }
  return all;
}

}  // namespace

Json to_json(const Book& book) {
  Json bots = Json::object();
  for (const Bot& bot : book.bots)
    bots.add(bot.name, Json::object({{"at", floorproof::to_json(bot.at)}}));
  Json bins = Json::object();
  for (const Bin& bin : book.bins)
    add_parts(bins.add(bin.name, Json::object({{"at", floorproof::to_json(bin.at)}})), book,
              bin.stock);
  const auto event_json = [&](const Event& event) {
    const auto* const machine = std::get_if<MachineId>(&event.target);
    return Json::object(
        {{"at_seconds", floorproof::to_json(event.time)},
         {"after_steps", event.after_steps},
         {"do", word(event.verb)},
         {"name", machine != nullptr ? book.machines[*machine].name
                                     : book.bots[std::get<BotId>(event.target)].name}});
  };
  Json json = Json::object({{"format", number(current_format)},
                            {"about", book.about},
                            {"rules", rules_json(book.rules)},
                            {"machines", machines_json(book)},
                            {"bots", bots},
                            {"bins", bins},
                            {"orders", orders_json(book)},
                            {"events", array_of(book.events, event_json)}});
  state_order(json, {"machines", "bots", "bins", "orders"});
  return json;
}

}  // namespace floorproof::orders
