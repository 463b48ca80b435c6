#include "model/explore/floors/traces.hpp"

#include <fmt/format.h>
#include "spec/format/expectation.hpp"
#include "spec/format/node.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

/// The commands of each single edit or frame.
using Script = std::vector<std::vector<Command>>;

struct Unrolled {
  Script stem;
  Script loop;
};

Script unrolled(const FloorSystem& system, const std::vector<Transition>& path) {
  Script script;
  for (const Transition& step : path)
    std::ranges::move(system.commands_of(step.move), std::back_inserter(script));
  return script;
}

/// Frames in one order run together into one step, unless they are the script's own.
void add_move(std::vector<Line>& script, std::size_t own_lines,
              const std::vector<Command>& commands) {
  for (const Command& command : commands) {
    const auto* const next = std::get_if<Step>(&command);
    auto* const last = script.size() > own_lines
                           ? std::get_if<Step>(std::get_if<Command>(&script.back().action))
                           : nullptr;
    if (next == nullptr || last == nullptr || last->order != next->order) {
      script.push_back({command});
      continue;
    }
    last->frames += next->frames;
    std::ranges::copy(next->frame_lengths, std::back_inserter(last->frame_lengths));
  }
}

FloorFile floor_of(const FloorSystem& system, const Unrolled& path, const Ending& ending) {
  const FloorFile& file = system.file();
  FloorFile floor{ending.about, file.rules, file.catalogue, {}, file.schedule};
  std::ranges::copy_if(file.script, std::back_inserter(floor.script), [](const Line& line) {
    return std::holds_alternative<Command>(line.action);
  });
  if (ending.expect && ending.expect->since_mark && !ending.marks_loop)
    floor.script.push_back({Mark{}});
  std::size_t closed = floor.script.size();
  for (const std::vector<Command>& move : path.stem) add_move(floor.script, closed, move);
  if (ending.marks_loop) floor.script.push_back({Mark{}});
  closed = floor.script.size();
  for (const std::vector<Command>& move : path.loop) add_move(floor.script, closed, move);
  if (ending.last_move)
    add_move(floor.script, closed, system.commands_of(*ending.last_move).front());
  if (!ending.expect) return floor;
  floor.script.push_back({*ending.expect});
  // It may name what an edit would have built, and that name must stay known.
  std::ranges::copy_if(file.explore.edits, std::back_inserter(floor.explore.edits),
                       [](const Line& edit) {
                         const auto& command = std::get<Command>(edit.action);
                         return std::holds_alternative<PlaceMachine>(command) ||
                                std::holds_alternative<AddBot>(command);
                       });
  return floor;
}

/// ITF has no fractions and no null: amounts, lengths and times are in millionths, and a missing
/// name is empty.
Json itf_value(const Json& json, std::string_view key, bool has_counters) {
  const auto is_any_of = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
  };
  if (json.is(Json::Type::null) && key == "run")
    return itf_value(Json::object({{"recipe", ""}, {"seconds_left", 0}}), key, has_counters);
  if (json.is(Json::Type::null)) return "";
  if (json.is(Json::Type::number))
    return Json::object(
        {{"#bigint", std::to_string(is_any_of({"frame", "at", "level", "oldest", "tiles"})
                                        ? json.whole()
                                        : json.millionths())}});
  if (json.is(Json::Type::array))
    return array_of(json.items(),
                    [&](const Json& item) { return itf_value(item, key, has_counters); });
  if (!json.is(Json::Type::object)) return json;
  const bool by_name = is_any_of({"machines", "bots", "held", "inbound", "outbound", "stock_shares",
                                  "shares", "rows", "takes", "makes", "consumed", "totals"});
  Json members = by_name ? Json::array() : Json::object();
  for (std::size_t i = 0; i < json.keys().size(); ++i) {
    const std::string& name = json.keys()[i];
    if (by_name)
      members.push(Json::array({name, itf_value(json.items()[i], "", has_counters)}));
    else if (has_counters || name != "consumed")
      members.add(name, itf_value(json.items()[i], name, has_counters));
  }
  return by_name ? Json::object({{"#map", std::move(members)}}) : members;
}

/// Each state goes straight to text: a tree of a long trace would take twenty times the memory.
std::string itf_of(const FloorSystem& system, const Unrolled& path, const Ending& ending) {
  std::vector<std::string_view> variables{"machines", "stacks", "piles", "bots", "networks"};
  // Lifetime counters do not come round with a loop, so they are there only if they are read.
  const std::vector<std::string> keys =
      ending.expect ? split_pointer(ending.expect->path) : std::vector<std::string>{};
  const auto reads = [&](std::size_t depth, std::string_view key) {
    return depth < keys.size() && same_word(keys[depth], key);
  };
  for (const std::string_view counter : {"frame", "totals"})
    if (reads(0, counter)) variables.push_back(counter);
  const bool has_counters = reads(0, "totals") || reads(2, "consumed");

  const Catalogue& catalogue = system.setup().catalogue;
  reference::Floor floor = system.floor_at_start();
  std::string states;
  std::size_t count = 0;
  const auto add_state = [&](const std::string& reached_by) {
    const Json seen = to_json(floor.observe(), catalogue);
    Json entry = Json::object({{"#meta", Json::object({{"index", count}, {"move", reached_by}})}});
    for (const std::string_view variable : variables)
      entry.add(variable, itf_value(*seen.find(variable), variable, has_counters));
    states += (count++ == 0 ? "" : ",\n") + printable(one_line(entry));
  };
  Script steps = path.stem;
  if (!path.loop.empty()) steps.insert(steps.end(), path.loop.begin(), path.loop.end() - 1);
  add_state("");
  // A long trace of a large floor has only some of its frames' states.
  constexpr std::size_t most_bytes = 16 << 20;
  const std::size_t stride = 1 + steps.size() * states.size() / most_bytes;
  std::size_t loop = 0;
  std::vector<Line> moves;
  for (std::size_t done = 1; done <= steps.size(); ++done) {
    for (const Command& command : steps[done - 1]) std::ignore = floor.apply(command);
    add_move(moves, 0, steps[done - 1]);
    const bool is_frame = std::holds_alternative<Step>(steps[done - 1].back());
    if (is_frame && done % stride != 0 && done != path.stem.size() && done != steps.size())
      continue;
    if (done == path.stem.size()) loop = count;
    std::string move;
    for (const Line& line : std::exchange(moves, {}))
      move += (move.empty() ? "" : ", ") + one_line(to_json(line, catalogue));
    add_state(move);
  }
  return fmt::format(
      "{{\"#meta\": {},\n\"vars\": {},{}\n\"states\": [\n{}\n]}}\n",
      printable(one_line(Json::object({{"format", "ITF"}, {"description", ending.about}}))),
      one_line(Json::array({variables.begin(), variables.end()})),
      path.loop.empty() ? "" : fmt::format(" \"loop\": {},", loop), states);
}

}  // namespace

Counterexample write_up(const FloorSystem& system, const Lasso& lasso, const Ending& ending) {
  const Unrolled path{unrolled(system, lasso.stem), unrolled(system, lasso.loop)};
  return {floor_of(system, path, ending), itf_of(system, path, ending),
          path.stem.size() + (ending.last_move ? 1 : 0), path.loop.size()};
}

}  // namespace floorproof::explore
