#include "oracle/protocol/server.hpp"

#include "oracle/protocol/requests.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/ordered_maps.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::oracle {
namespace {

std::string hello_line(const Abilities& abilities) {
  Json json =
      Json::object({{"ok", true}, {"version", abilities.version}, {"choices", abilities.choices}});
  for (const auto& [key, words] : {std::pair{"parts", &abilities.parts},
                                   {"fields", &abilities.fields},
                                   {"without", &abilities.without}})
    if (!words->empty()) json.add(key, Json::array({words->begin(), words->end()}));
  if (!abilities.frame_seconds) json.add("frame_seconds", false);
  if (abilities.batches) json.add("batches", true);
  if (abilities.lane.travel_is_spacing) json.add("travel_is_spacing", true);
  if (abilities.lane.whole_spacings) json.add("whole_spacings", true);
  return one_line(json);
}

}  // namespace

std::string reply_line(const Reply& reply) {
  return reply ? one_line(Json::object({{"ok", false}, {"refused", word(reply->code)}}))
               : R"({"ok": true})";
}

std::string state_line(const State& state, const Catalogue& catalogue) {
  std::string line = R"({"ok": true, "state": )";
  append_json(line, state, catalogue);
  return line += '}';
}

std::string error_reply(std::string_view cause) {
  return one_line(Json::object({{"ok", false}, {"error", cause}}));
}

FloorFile read_reset(const Node& node, Reach reach, std::optional<Profile> profile) {
  node.with_keys({"do", "format", "catalogue", "rules", "schedule"});
  // What we recorded in format 1 does not say so. It spells out the built-in recipes, as every
  // later recording does, but lists no order.
  const Json* const catalogue = node.json().find("catalogue");
  const Json* const recipes = catalogue != nullptr ? catalogue->find("recipes") : nullptr;
  const bool is_first_recording = recipes != nullptr && recipes->find("r-supply") != nullptr &&
                                  !node.required("catalogue").optional("in_order");
  return read_setting(node, profile, reach, is_first_recording ? Format::one : current_format);
}

Command read_command(const Node& node, const CatalogueNames& names, const Catalogue& catalogue,
                     const FloorRules& rules) {
  Line line = read_line(node, names, catalogue, rules);
  auto* const command = std::get_if<Command>(&line.action);
  if (command == nullptr || line.is_request)
    node.fail("this is a line of a script, and no request");
  return std::move(*command);
}

Server::Server(const reference::Mechanics& mechanics, std::optional<Profile> profile)
    : mechanics_{mechanics}, profile_{profile}, lane_{mechanics.kernels} {
  start_empty();
}

Server::Server(Candidate& engine, std::optional<Profile> profile)
    : mechanics_{reference::true_mechanics()}, profile_{profile}, given_floor_{&engine} {
  start_empty();
}

Server::Server(LaneEngine& engine, std::string version)
    : mechanics_{reference::true_mechanics()},
      given_lane_{&engine},
      lane_version_{std::move(version)} {}

void Server::start_empty() {
  start({.rules = {.choices = choices_of(profile_.value_or(Profile::repaired))},
         .catalogue = built_in_catalogue()});
}

void Server::start(FloorFile file) {
  if (given_floor_ != nullptr) {
    if (file.schedule) throw BadInput{"only the reference can follow a schedule"};
    auto setting = std::make_shared<const FloorFile>(std::move(file));
    given_floor_->reset(setting->catalogue, setting->rules);
    names_.emplace(setting->catalogue);
    setting_ = std::move(setting);
    return;
  }
  floor_ = reference::Floor{file.catalogue, file.rules};
  floor_->use(mechanics_);
  floor_->set_order(precedence_of(file).simulator_order());
  names_.emplace(file.catalogue);
  lane_shape_.reset();
}

void Server::start_lane(const Node& node) {
  if (given_floor_ != nullptr) node.fail("this engine is a whole floor, and has no single lane");
  const LaneShape shape = read_lane_shape(node, lane().lane_conditions());
  lane().reset(shape);
  lane_shape_ = shape;
}

Abilities Server::abilities() {
  if (given_lane_ != nullptr)
    return {.version = lane_version_, .parts = {"lane"}, .lane = given_lane_->lane_conditions()};
  Abilities served = given_floor_ != nullptr
                         ? given_floor_->hello()
                         : Abilities{.version = "floorproof " FLOORPROOF_VERSION, .choices = true};
  served.choices = served.choices && !profile_;
  served.batches = asks_for_batches_;
  return served;
}

std::string Server::answer_lane(const Node& node, bool observes) {
  if (observes) return one_line(Json::object({{"ok", true}, {"state", to_json(lane().observe())}}));
  return reply_line(
      perform(lane(), read_lane_request(node, *lane_shape_, lane().lane_conditions())));
}

Command Server::command_in(const Node& node) const {
  return read_command(node, *names_, catalogue(),
                      given_floor_ != nullptr ? setting_->rules : floor_->setup().rules);
}

std::string Server::answer_watch(const Node& node) {
  constexpr std::int64_t most_frames = 10'000;
  node.with_keys({"do", "step"});
  const Command command = command_in(node.required("step"));
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr || step->frames > most_frames)
    node.required("step").fail("expected a step of at most 10,000 frames");
  std::string line = R"({"ok": true, "states": [)";
  State before;
  State state;
  for (std::int64_t done = 0; done < step->frames + std::ssize(step->frame_lengths); ++done) {
    Step frame{.frames = step->frame_lengths.empty() ? 1 : 0, .order = step->order};
    if (frame.frames == 0)
      frame.frame_lengths = {step->frame_lengths[static_cast<std::size_t>(done)]};
    std::ignore = engine().apply(frame);
    std::swap(before, state);
    engine().observe_into(state);
    if (done == 0)
      append_json(line, state, catalogue());
    else
      append_changes(line += ", ", state, before, catalogue());
  }
  return line += "]}";
}

std::string Server::answer(std::string request, Reach reach) {
  try {
    const Document document{"request", std::move(request)};
    const Node node{document};
    const std::string& verb = node.required("do").text();
    const bool observes = same_word(verb, "observe");
    const bool resets = same_word(verb, "reset");
    if (same_word(verb, "hello")) return hello_line(abilities());
    if (same_word(verb, "lane")) {
      start_lane(node);
    } else if (lane_shape_ && !resets) {
      return answer_lane(node, observes);
    } else if (given_lane_ != nullptr) {
      node.fail(R"(this engine is one lane, which starts with {"do": "lane"})");
    } else if (resets) {
      FloorFile setting = read_reset(node, reach, profile_);
      // Its hello has said that it keeps its own choices.
      if (profile_) setting.rules.choices = choices_of(*profile_);
      start(std::move(setting));
    } else if (same_word(verb, "watch")) {
      return answer_watch(node);
    } else {
      return observes ? state_line(engine().observe(), catalogue())
                      : reply_line(engine().apply(command_in(node)));
    }
    return reply_line({});
  } catch (const BadInput& error) {
    return error_reply(error.what());
  } catch (const std::invalid_argument& error) {
    return error_reply(error.what());
  }
}

}  // namespace floorproof::oracle
