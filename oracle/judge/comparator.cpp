#include "oracle/judge/comparator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/judge/drawing.hpp"
#include "spec/data/cells.hpp"
#include "spec/format/document.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::oracle {
namespace {

using namespace reference;

/// Whether the entity is at the place, or is a tile of the run through it.
bool is_there(const World& world, Entity entity, Place place) {
  if (const auto* const machine = std::get_if<MachineId>(&entity))
    return world.read<Grid>().find<MachineId>(place) == *machine;
  if (const auto* const pile = std::get_if<PileId>(&entity))
    return world.read<Piles>().all.contains(*pile) &&
           world.read<Piles>().all.at(*pile).cell == place.cell;
  const auto* const tile = std::get_if<TileId>(&entity);
  const auto here = world.read<Grid>().find<TileId>(place);
  if (tile == nullptr || !here || !world.read<Tiles>().has(*tile)) return false;
  const auto& tile_positions = world.read<Sections>().tile_positions;
  return *tile == *here ||
         (tile_positions[*here].lane && tile_positions[*here].lane == tile_positions[*tile].lane &&
          world.read<Tiles>()[*here].carrier == world.read<Tiles>()[*tile].carrier);
}

std::string outcome_of(const Reply& reply) {
  return reply ? "refused as " + std::string{word(reply->code)} : "accepted";
}

}  // namespace

std::vector<std::string> choices_behind(const Divergence& difference) {
  const auto figure = [](const std::string& json) {
    return Document{"", json}.root().millionths();
  };
  const bool is_measure =
      difference.path.ends_with("_cm") || difference.path.ends_with("seconds_left");
  if (constexpr std::int64_t rounding = million / 100;
      is_measure && std::abs(figure(difference.expected) - figure(difference.actual)) < rounding)
    return {std::string{name_of("frame/clock"_rule)}};
  std::vector<std::string> fired;
  std::vector<std::string> related;
  for (const RuleId rule : all_rules()) {
    const std::string name{name_of(rule)};
    const auto is_of_family = [&](const std::string& other) {
      return other.starts_with(name.substr(0, name.find('/') + 1));
    };
    if (rule_of(rule).basis != Basis::assumed) continue;
    if (std::ranges::count(difference.rules, name) > 0) fired.push_back(name);
    if (rule_of(rule).sort == RuleSort::definition &&
        std::ranges::any_of(difference.rules, is_of_family))
      related.push_back(name);
  }
  // The clock ticks in every frame, so it is named only when nothing else can be.
  std::erase(fired, name_of("frame/clock"_rule));
  if (!fired.empty()) return fired;
  return related.empty() ? std::vector{std::string{name_of("frame/chain"_rule)}} : related;
}

Comparator::Comparator(const FloorFile& setting, const Criteria& criteria)
    : criteria_{criteria}, floor_{setting.catalogue, setting.rules} {
  floor_.set_order(precedence_of(setting).simulator_order());
  floor_.watch(this);
}

void Comparator::on_event(const World&, const Event& event) {
  fired_.emplace_back(event.rule, event.subject, event.object);
  given_up_ = given_up_ || criteria_.is_waived(event.rule);
}

Reply Comparator::apply(const Command& command) {
  fired_.clear();
  return floor_.apply(command);
}

Divergence Comparator::located(Divergence divergence, std::optional<Place> place,
                               const std::string& bot) const {
  const World& world = floor_.world();
  const auto is_meant = [&](Entity entity) {
    const auto* const id = std::get_if<BotId>(&entity);
    if (id != nullptr)
      return world.read<Bots>().all.contains(*id) && world.read<Bots>().all.at(*id).name == bot;
    return bot.empty() && place && is_there(world, entity, *place);
  };
  for (const bool anywhere : {false, true}) {
    if (!divergence.rules.empty()) break;
    for (const auto& [rule, subject, object] : fired_)
      if ((anywhere || is_meant(subject) || is_meant(object)) &&
          std::ranges::count(divergence.rules, name_of(rule)) == 0)
        divergence.rules.emplace_back(name_of(rule));
  }
  divergence.frame = frame();
  if (place) divergence.cell = place->cell;
  divergence.drawing = draw(floor_, divergence.cell);
  return divergence;
}

std::optional<Divergence> Comparator::judge_reply(const Command& command, const Reply& expected,
                                                  const Reply& actual) {
  if (outcome_of(expected) == outcome_of(actual)) return std::nullopt;
  std::optional<Place> place;
  Command aimed = command;
  each_cell(aimed, [&](Cell cell) { place = place.value_or(Place{cell}); });
  const std::string request = printable(one_line(to_json(Line{command}, floor_.setup().catalogue)));
  return located({.text = fmt::format("{} is {} by the engine, and {} by the reference{}", request,
                                      outcome_of(actual), outcome_of(expected),
                                      expected ? ": " + expected->cause : ""),
                  .entity = "the reply",
                  .expected = one_line(Json(outcome_of(expected))),
                  .actual = one_line(Json(outcome_of(actual)))},
                 place);
}

Divergence Comparator::explain(const State& expected, const State& actual) const {
  const Catalogue& catalogue = floor_.setup().catalogue;
  const Json ours = to_json(expected, catalogue);
  const Json theirs = to_json(actual, catalogue);
  Difference difference =
      with_zeros(first_difference(ours, theirs)
                     .value_or(Difference{"/machines", "each name once", "a name twice"}));
  const std::vector<std::string> keys = split_pointer(difference.path);
  const auto entry_of = [&](const Json& state) {
    return keys.size() < 2 ? nullptr : state.find(keys[0])->find(keys[1]);
  };
  // In a list that is sorted by place, another place most often means one too many or too few.
  if (keys.size() > 2 && (keys[0] == "stacks" || keys[0] == "piles") &&
      (keys[2] == "at" || keys[2] == "level"))
    difference = {"/" + keys[0] + "/" + keys[1], *entry_of(ours), *entry_of(theirs)};
  Divergence found{.entity = "the floor",
                   .path = difference.path,
                   .expected = one_line(difference.first),
                   .actual = one_line(difference.second)};
  const Json* const entry = entry_of(ours) != nullptr ? entry_of(ours) : entry_of(theirs);
  std::optional<Place> place;
  if (const Json* const at =
          entry == nullptr || keys[0] == "totals" ? nullptr : entry->find("at")) {
    const Json* const level = entry->find("level");
    place = {{static_cast<std::int32_t>(at->items()[0].whole()),
              static_cast<std::int32_t>(at->items()[1].whole())},
             id_at<Level>(level == nullptr ? 0 : level->whole())};
  }
  if (entry != nullptr) {
    const std::string noun = keys[0].substr(0, keys[0].size() - 1);
    found.entity = keys[0] == "totals"     ? "the totals of " + quote(keys[1])
                   : keys[0] == "networks" ? "network " + keys[1]
                   : keys[0] == "machines" || keys[0] == "bots"
                       ? noun + " " + quote(keys[1])
                       : fmt::format("the {} at {}", noun, text(place.value()));
  }
  // The engine may not report where a machine is.
  const Names& names = floor_.world().read<Names>();
  if (const auto named =
          entry != nullptr && keys[0] == "machines" ? names.find(keys[1]) : names.end();
      named != names.end())
    if (const auto* const machine = std::get_if<MachineId>(&named->second))
      place = Place{floor_.world().read<Bodies>()[*machine].footprint.at};
  found.text = printable(fmt::format("{}: {} is {} in the engine, and {} in the reference",
                                     found.entity, found.path, found.actual, found.expected));
  return located(std::move(found), place, entry != nullptr && keys[0] == "bots" ? keys[1] : "");
}

std::optional<Divergence> Comparator::judge_state(State& actual) {
  floor_.observe_into(expected_);
  if (actual == expected_) return std::nullopt;
  const Catalogue& catalogue = floor_.setup().catalogue;
  respell_names(actual, expected_);
  for (State* state : {&expected_, &actual}) {
    criteria_.scope.restrict(*state);
    make_canonical(*state, catalogue);
  }
  if (actual != expected_) absorb(actual, expected_, criteria_.tolerances, floor_);
  return actual == expected_ ? std::nullopt : std::optional{explain(expected_, actual)};
}

}  // namespace floorproof::oracle
