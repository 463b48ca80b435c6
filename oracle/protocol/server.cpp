#include "oracle/protocol/server.hpp"

#include "oracle/protocol/requests.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::oracle {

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
  node.with_keys({"do", "catalogue", "rules", "schedule"});
  return read_setting(node, profile, reach);
}

Command read_command(const Node& node, const CatalogueNames& names, const FloorRules& rules) {
  Line line = read_line(node, names, rules);
  auto* const command = std::get_if<Command>(&line.action);
  if (command == nullptr) node.fail("this is a line of a script, and no request");
  return std::move(*command);
}

Server::Server(const reference::Mechanics& mechanics, std::optional<Profile> profile)
    : mechanics_{mechanics}, profile_{profile}, lane_{mechanics.kernels} {
  start({.rules = {.choices = choices_of(profile.value_or(Profile::repaired))},
         .catalogue = built_in_catalogue()});
}

void Server::start(const FloorFile& file) {
  floor_ = reference::Floor{file.catalogue, file.rules};
  floor_->use(mechanics_);
  floor_->set_order(precedence_of(file).simulator_order());
  names_.emplace(file.catalogue);
  lane_shape_.reset();
}

std::string Server::answer_lane(const Node& node, bool observes) {
  if (observes) return one_line(Json::object({{"ok", true}, {"state", to_json(lane_.observe())}}));
  return reply_line(perform(lane_, read_lane_request(node, *lane_shape_)));
}

std::string Server::answer(std::string request, Reach reach) {
  try {
    const Document document{"request", std::move(request)};
    const Node node{document};
    const std::string& verb = node.required("do").text();
    const bool observes = same_word(verb, "observe");
    if (same_word(verb, "hello"))
      return one_line(Json::object(
          {{"ok", true}, {"version", "floorproof " FLOORPROOF_VERSION}, {"choices", !profile_}}));
    if (same_word(verb, "reset")) {
      start(read_reset(node, reach, profile_));
    } else if (same_word(verb, "lane")) {
      lane_shape_ = read_lane_shape(node);
      lane_.reset(*lane_shape_);
    } else if (lane_shape_) {
      return answer_lane(node, observes);
    } else if (observes) {
      return state_line(floor_->observe(), floor_->setup().catalogue);
    } else {
      return reply_line(floor_->apply(read_command(node, *names_, floor_->setup().rules)));
    }
    return reply_line({});
  } catch (const BadInput& error) {
    return error_reply(error.what());
  }
}

}  // namespace floorproof::oracle
