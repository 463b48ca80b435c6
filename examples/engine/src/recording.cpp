#include "recording.h"

#include "json.h"
#include "trace_recorder.h"

namespace engine {
namespace {

floorproof::TraceCell cell_of_thing(const Json& thing) {
  return {thing["at"][0].get<int>(), thing["at"][1].get<int>()};
}

std::string name_under(const Json& thing, const char* key) {
  return thing.contains(key) && thing[key].is_string() ? thing[key].get<std::string>() : "";
}

/// A game would go through its fragments here.
floorproof::StateWriter written(const Json& state) {
  floorproof::StateWriter writer{state["frame"].get<long long>()};
  for (const auto& machine : state["machines"].items()) {
    const Json amounts = machine.value().value("held", Json::object());
    floorproof::TraceObject held;
    for (const auto& amount : amounts.items())
      held.number(amount.key(), amount.value().get<double>());
    writer.machine(machine.key(), name_under(machine.value(), "type"),
                   cell_of_thing(machine.value()), held);
  }
  for (const Json& stack : state["stacks"])
    writer.stack(name_under(stack, "kind"), name_under(stack, "on"), cell_of_thing(stack),
                 stack.value("level", 0), stack["offset_cm"].get<double>(),
                 name_under(stack, "to"));
  for (const Json& pile : state["piles"])
    writer.pile(name_under(pile, "kind"), pile["count"].get<double>(), cell_of_thing(pile),
                pile.value("placed", true));
  for (const auto& bot : state["bots"].items())
    writer.bot(bot.key(), cell_of_thing(bot.value()), name_under(bot.value(), "cargo"),
               name_under(bot.value(), "to"));
  return writer;
}

}  // namespace

void Recording::add(const std::string& request, const std::string& reply) {
  const floorproof::TraceRecorder recorder{[this](const char* line) {
    file_ << "LogFloor: Display: " << line << '\n' << std::flush;
  }};
  const Json answer = Json::parse(reply);
  const std::string refusal = name_under(answer, "refused");
  if (answer.contains("state"))
    recorder.observe(written(answer["state"]));
  else if (answer.contains("version"))
    recorder.hello(R"(["belts","splitters","machines","pipes","rails","bots","piles","saves"])");
  else if (!answer.contains("error"))
    recorder.request(request, refusal.empty() ? nullptr : refusal.c_str());
}

}  // namespace engine
