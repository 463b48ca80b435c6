#include "tools/compare/comparison.hpp"

#include <fmt/format.h>

#include "reference/floor.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::tools {
namespace {

using reference::World;

/// A recipe's slot, and for a stock the kind that it ran on.
using Work = std::pair<RecipeSlot, KindId>;
using RunsByWork = std::map<Work, std::int64_t>;

class RunCounter final : public reference::Observer {
 public:
  explicit RunCounter(const reference::Setup& setup) : setup_{setup} {}

  void on_event(const World& world, const reference::Event& event) override {
    if (event.rule != "run/start"_rule) return;
    const auto id = std::get<reference::MachineId>(event.subject);
    const reference::Body& body = world.read<reference::Bodies>()[id];
    const reference::Run& run = world.read<reference::Runs>()[id].value();
    ++runs[body.name]
          [{run.slot, setup_.layouts[body.type].has_stock() ? run.inputs.front().kind : no_kind}];
  }

  std::map<std::string, RunsByWork> runs;

 private:
  const reference::Setup& setup_;
};

reference::Floor floor_under(const FloorFile& file, const Choices& choices) {
  FloorRules rules = file.rules;
  rules.choices = choices;
  reference::Floor floor{file.catalogue, rules};
  floor.set_order(precedence_of(file).simulator_order());
  return floor;
}

Step step_of(Microseconds time, const FloorRules& rules) {
  return {.frames = (time.value * rules.ticks_per_second + million / 2) / million};
}

/// What a member of a group got under each design.
using Shares = std::array<std::int64_t, 2>;

void add_group(std::vector<Shares> members, Fairness Performance::*sort, Comparison& comparison) {
  std::erase(members, Shares{});
  if (members.size() < 2) return;
  for (const std::size_t side : {0U, 1U}) {
    Fairness& fairness = comparison.sides[side].*sort;
    double sum = 0;
    double squares = 0;
    for (const Shares& member : members) {
      const auto share = static_cast<double>(member[side]);
      sum += share;
      squares += share * share;
      if (member[side] == 0) ++fairness.left_out;
    }
    ++fairness.groups;
    fairness.sum_of_indexes +=
        sum == 0 ? 1 : sum * sum / squares / static_cast<double>(members.size());
  }
}

void judge_fairness(const World& world, std::array<std::map<std::string, RunsByWork>, 2>& runs,
                    Comparison& comparison) {
  using namespace reference;
  std::map<std::tuple<TypeId, Priority, std::vector<RecipeSlot>, KindSetting>, std::vector<Shares>>
      peers;
  for (const MachineId id : world.read<Bodies>()) {
    const Body& body = world.read<Bodies>()[id];
    const Settings& settings = world.read<AllSettings>()[id];
    Shares& total =
        peers[{body.type, settings.priority, settings.order, settings.kinds}].emplace_back();
    std::map<Work, Shares> by_work;
    for (const std::size_t side : {0U, 1U})
      for (const auto& [work, count] : runs[side][body.name]) {
        by_work[work][side] = count;
        total[side] += count;
        comparison.sides[side].runs += count;
        comparison.sides[side].runs_by_machine[body.name] += count;
      }
    std::vector<Shares> works;
    works.reserve(by_work.size());
    for (const auto& [work, shares] : by_work) works.push_back(shares);
    add_group(std::move(works), &Performance::recipes, comparison);
  }
  for (auto& [unused, members] : peers)
    add_group(std::move(members), &Performance::machines, comparison);
}

using Floors = std::array<reference::Floor, 2>;

std::optional<fuzz::Failure> difference_between(const Floors& floors) {
  const std::array states{floors[0].observe(), floors[1].observe()};
  if (states[0] == states[1]) return std::nullopt;
  const Catalogue& catalogue = floors[0].setup().catalogue;
  const Difference difference = with_zeros(
      first_difference(to_json(states[0], catalogue), to_json(states[1], catalogue)).value());
  return fuzz::Failure{
      "differs",
      printable(fmt::format("after frame {}, {} is {} in the base, and {} with the change",
                            states[0].frame, difference.path, one_line(difference.first),
                            one_line(difference.second)))};
}

/// A step of whole ticks is cut short at the frame in which they part.
std::optional<fuzz::Failure> play_on_both(Line& line, Floors& floors) {
  auto& command = std::get<Command>(line.action);
  auto* const step = std::get_if<Step>(&command);
  if (step == nullptr || !step->frame_lengths.empty()) {
    const Reply refusal = floors[0].apply(command);
    line.refused = refusal ? std::optional{refusal->code} : std::nullopt;
    std::ignore = floors[1].apply(command);
    return step == nullptr ? std::nullopt : difference_between(floors);
  }
  for (std::int64_t frames = 1; frames <= step->frames; ++frames) {
    for (reference::Floor& floor : floors)
      std::ignore = floor.apply(Step{.frames = 1, .order = step->order});
    if (auto difference = difference_between(floors)) {
      step->frames = frames;
      return difference;
    }
  }
  return std::nullopt;
}

/// Cuts the script short where the states first differ.
std::optional<fuzz::Failure> first_parting(FloorFile& file, const Designs& designs) {
  file.rules.choices = designs[0];
  std::erase_if(file.script,
                [](const Line& line) { return !std::holds_alternative<Command>(line.action); });
  Floors floors{floor_under(file, designs[0]), floor_under(file, designs[1])};
  for (auto line = file.script.begin(); line != file.script.end(); ++line)
    if (auto difference = play_on_both(*line, floors)) {
      file.script.erase(line + 1, file.script.end());
      return difference;
    }
  return difference_between(floors);
}

}  // namespace

void Performance::add(const Performance& other) {
  runs += other.runs;
  for (const auto sort : {&Performance::machines, &Performance::recipes}) {
    (this->*sort).groups += (other.*sort).groups;
    (this->*sort).sum_of_indexes += (other.*sort).sum_of_indexes;
    (this->*sort).left_out += (other.*sort).left_out;
  }
}

Comparison compare(const FloorFile& floor, const Designs& designs, Microseconds time) {
  Comparison comparison;
  std::array floors{floor_under(floor, designs[0]), floor_under(floor, designs[1])};
  std::array<std::map<std::string, RunsByWork>, 2> runs;
  for (const std::size_t side : {0U, 1U}) {
    reference::Floor& engine = floors[side];
    for (const Line& line : floor.script)
      if (const auto* const command = std::get_if<Command>(&line.action))
        std::ignore = engine.apply(*command);
    const State start = engine.observe();
    RunCounter counter{engine.setup()};
    engine.watch(&counter);
    std::ignore = engine.apply(step_of(time, floor.rules));
    engine.watch(nullptr);
    runs[side] = std::move(counter.runs);
    const State end = engine.observe();
    for (const KindId kind : end.totals.ids())
      for (const Total total : {Total::made, Total::consumed})
        if (const Amount gain = end.totals[kind][total] - start.totals[kind][total];
            gain != Amount{})
          comparison.sides[side]
              .output[fmt::format("{} {}", floor.catalogue.kinds[kind].name, word(total))] = gain;
  }
  judge_fairness(floors[0].world(), runs, comparison);
  comparison.differs = floors[0].observe() != floors[1].observe();
  return comparison;
}

std::optional<fuzz::Shrunk> smallest_difference(FloorFile floor, const Designs& designs,
                                                Microseconds time) {
  floor.script.push_back({Command{step_of(time, floor.rules)}});
  floor.explore = {};
  std::optional<fuzz::Shrunk> shrunk = fuzz::shrink(
      std::move(floor), [&](FloorFile& candidate) { return first_parting(candidate, designs); });
  if (shrunk) shrunk->floor.about = shrunk->failure.text;
  return shrunk;
}

}  // namespace floorproof::tools
