#include "oracle/judge/lane_scripts.hpp"

#include "fuzz/generators/random.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/mistakes.hpp"

namespace floorproof::oracle {
namespace {

/// With lengths about the ends of a machine word, and now and then a lane that stands still or is
/// shorter than a spacing.
LaneShape any_lane_shape(const LaneConditions& conditions) {
  using namespace fuzz;
  const int spacing = any_of({600'000, 250'000, 1'000'000, roll(20'000, 1'000'000)});
  int travel = any_of({spacing, spacing / 2, spacing / 15, roll(spacing / 20, spacing)});
  if (one_in(40)) travel = 0;
  int length = spacing * any_of({1, 2, 5, roll(3, 12), 62, 63, 64, 70, roll(124, 127)});
  if (!conditions.whole_spacings && one_in(2)) length = roll(spacing / 2, spacing * 12);
  return {Micrometres{length}, Micrometres{spacing},
          Micrometres{conditions.travel_is_spacing ? spacing : travel}};
}

using LaneSize = std::pair<std::size_t, std::int64_t>;
using LaneShrinker = fuzz::Shrinker<LaneScript, LaneSize>;

LaneSize lane_size(const LaneScript& script) {
  std::int64_t magnitude = script.shape.length.value;
  for (const LaneRequest& request : script.requests) magnitude += request.number + request.at.value;
  return {script.requests.size(), magnitude};
}

/// Deleting one `advance` and giving its frames to the next keeps the time the same.
void merge_advances(LaneShrinker& shrinker) {
  for (std::size_t i = shrinker.best().requests.size(); i-- > 0;) {
    LaneScript candidate = shrinker.best();
    if (i >= candidate.requests.size() || candidate.requests[i].verb != LaneVerb::advance) continue;
    const auto here = candidate.requests.begin() + static_cast<std::ptrdiff_t>(i);
    const auto next = std::ranges::find(here + 1, candidate.requests.end(), LaneVerb::advance,
                                        &LaneRequest::verb);
    if (next == candidate.requests.end()) continue;
    next->number += here->number;
    candidate.requests.erase(here);
    shrinker.attempt(std::move(candidate));
  }
}

/// It keeps whole spacings whole, and so a script within its engine's conditions.
void lower_numbers(LaneShrinker& shrinker) {
  LaneScript shorter = shrinker.best();
  shorter.shape.length =
      shorter.shape.spacing *
      std::max<std::int64_t>(1, shorter.shape.length / shorter.shape.spacing / 2);
  for (LaneRequest& request : shorter.requests)
    request.at =
        std::max(Micrometres{}, request.at + shorter.shape.length - shrinker.best().shape.length);
  shrinker.attempt(std::move(shorter));
  for (std::size_t i = 0; i < shrinker.best().requests.size(); ++i) {
    LaneScript candidate = shrinker.best();
    candidate.requests[i].number /= 2;
    shrinker.attempt(std::move(candidate));
  }
}

}  // namespace

Json script_json(const LaneScript& script) {
  Json json = Json::array({to_json(script.shape)});
  for (const LaneRequest& request : script.requests) json.push(to_json(request));
  return json;
}

LaneScript read_lane_script(const std::string& path, const LaneConditions& conditions) {
  const Document document{path, read_file(path)};
  const std::vector<Node> nodes = Node{document}.items();
  if (nodes.empty()) Node{document}.fail(R"(a lane's script starts with {"do": "lane"})");
  LaneScript script{read_lane_shape(nodes.front(), conditions)};
  read_each(std::span{nodes}.subspan(1), [&](const Node& node) {
    script.requests.push_back(read_lane_request(node, script.shape, conditions));
  });
  return script;
}

std::vector<LaneShape> shapes_within(const LaneConditions& conditions,
                                     std::vector<LaneShape> shapes) {
  // A script's places are picked as 32-bit numbers.
  constexpr Micrometres longest{std::numeric_limits<int>::max()};
  if (shapes.empty()) return shapes;
  std::erase_if(shapes, [&](const LaneShape& shape) {
    return (conditions.travel_is_spacing && shape.travel != shape.spacing) ||
           (conditions.whole_spacings && shape.length % shape.spacing != Micrometres{});
  });
  if (shapes.empty())
    throw BadInput{
        "the engine stands for none of these belts: it needs lengths or a travel of whole "
        "spacings"};
  for (LaneShape& shape : shapes)
    shape.length = std::min(shape.length, longest - longest % shape.spacing - shape.spacing);
  return shapes;
}

/// Phases of feeding, blocking and meddling, since a lane's faults show as it backs up and clears.
LaneScript any_lane_script(const LaneConditions& conditions, const std::vector<LaneShape>& shapes) {
  using namespace fuzz;
  LaneScript script{
      shapes.empty()
          ? any_lane_shape(conditions)
          : shapes[static_cast<std::size_t>(roll(0, static_cast<int>(shapes.size()) - 1))]};
  const int length = static_cast<int>(script.shape.length.value);
  const int spacing = static_cast<int>(script.shape.spacing.value);
  const int travel = static_cast<int>(script.shape.travel.value);
  const auto insert = [&](int at) {
    script.requests.push_back({LaneVerb::insert, roll(0, 3),
                               Micrometres{conditions.whole_spacings ? at - at % spacing : at}});
  };
  // Feeding alone would hardly ever fill a long lane.
  if (one_in(8))
    for (int at = length; at >= 0; at -= spacing) insert(at);
  for (int phases = roll(2, 8); phases > 0; --phases) {
    script.requests.push_back({LaneVerb::block, roll(0, 1)});
    const int feeding = roll(1, 4);
    for (int rounds = any_of({3, 20, 80}); rounds > 0; --rounds) {
      if (one_in(feeding)) script.requests.push_back({LaneVerb::load, roll(0, 3)});
      if (one_in(8)) script.requests.push_back({LaneVerb::unload});
      if (one_in(12)) insert(any_of({length, std::max(0, length - spacing), roll(0, length)}));
      if (one_in(20))
        script.requests.push_back({LaneVerb::remove, roll(0, one_in(4) ? length / spacing : 5)});
      script.requests.push_back(
          {LaneVerb::advance, any_of({1, 1, 2, travel > 0 ? spacing / travel : 0, roll(1, 30)})});
    }
  }
  return script;
}

std::vector<LaneScript> lane_scripts_at_limits() {
  // Every request is followed by a whole state, so the time grows with the square of this.
  constexpr std::int64_t stacks = 1'100;
  const auto lane = [](Micrometres spacing, std::int64_t places) {
    return LaneScript{{spacing * places, spacing, spacing}, {}, true};
  };
  const auto drain = [](LaneScript& script, std::int64_t frames) {
    script.requests.insert(script.requests.end(), {{LaneVerb::advance, 2},
                                                   {LaneVerb::block, 0},
                                                   {LaneVerb::advance, frames},
                                                   {LaneVerb::advance, 4 * frames}});
  };
  LaneScript longest = lane(cell_length * (limits::coordinate / 100), 100);
  Micrometres at = longest.shape.length;
  for (const std::int64_t kind :
       {std::int64_t{limits::catalogue_entries} - 1, std::int64_t{1} << 15, std::int64_t{1} << 8,
        std::int64_t{1} << 7})
    longest.requests.push_back({LaneVerb::insert, kind, at -= longest.shape.spacing * 2});
  drain(longest, 5);

  LaneScript fullest = lane(centimetres(64), stacks + 1);
  for (std::int64_t place = stacks; place > 0; --place)
    fullest.requests.push_back({LaneVerb::insert, place % 4, fullest.shape.spacing * place});
  fullest.requests.push_back({LaneVerb::remove, stacks - 2});
  drain(fullest, stacks);
  return {std::move(longest), std::move(fullest)};
}

LaneScript long_advance(std::int64_t frames) {
  const Micrometres travel = centimetres(std::int64_t{1} << 16);
  return {{travel * 3, travel, travel},
          {{LaneVerb::load, 1},
           {LaneVerb::advance, frames},
           {LaneVerb::load, 2},
           {LaneVerb::block, 0},
           {LaneVerb::advance, frames}},
          true};
}

LaneScript shrink(const LaneScript& script, const fuzz::Failure& failure,
                  const fuzz::CheckOf<LaneScript>& check) {
  LaneShrinker shrinker{script, failure, check, lane_size};
  shrinker.run(std::array<LaneShrinker::Pass, 3>{
      [](LaneShrinker& each) { each.delete_from(&LaneScript::requests); }, merge_advances,
      lower_numbers});
  return shrinker.best();
}

}  // namespace floorproof::oracle
