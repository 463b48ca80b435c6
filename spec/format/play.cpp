#include "spec/format/play.hpp"

#include <fmt/format.h>

#include "spec/data/words.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/mistakes.hpp"
#include "spec/format/state_json.hpp"
#include "spec/rules/requests.hpp"

namespace floorproof {
namespace {

class Player {
 public:
  Player(const FloorFile& floor, Engine& engine)
      : floor_{floor}, catalogue_{floor.catalogue}, engine_{engine} {}

  /// Why the line's expectation is unmet, if it has one and it is.
  std::optional<std::string> play(const Line& line) {
    if (const auto* command = std::get_if<Command>(&line.action)) {
      state_.reset();
      return judge_reply(engine_.apply(*command), line.refused);
    }
    if (const auto* invalid = std::get_if<InvalidRequest>(&line.action))
      return judge_reply(check_request(invalid->asked.settings, catalogue_), line.refused);
    if (!state_) state_ = to_json(engine_.observe(), catalogue_);
    if (const auto* expect = std::get_if<Expect>(&line.action)) {
      for (const std::string& path : {expect->path, expect->minus})
        if (auto absent = absence_in(path, *state_)) return absent;
      return unmet(*expect, *state_, mark_, catalogue_);
    }
    mark_ = *state_;
    return std::nullopt;
  }

 private:
  /// A name that the file gives is no slip, though its machine or bot is not there now.
  std::optional<std::string> absence_in(const std::string& path, const Json& state) const {
    const std::vector<std::string> keys = split_pointer(path);
    if (keys.size() < 2 || (keys[0] != "machines" && keys[0] != "bots") ||
        state.find(keys[0])->find(keys[1]) != nullptr)
      return std::nullopt;
    const auto gives_name = [&](const Line& line) {
      const auto* const command = std::get_if<Command>(&line.action);
      const auto* const place = std::get_if<PlaceMachine>(command);
      const auto* const bot = std::get_if<AddBot>(command);
      return keys[0] == "bots" ? bot != nullptr && bot->name == keys[1]
                               : place != nullptr && place->name == keys[1];
    };
    if (std::ranges::none_of(floor_.script, gives_name) &&
        std::ranges::none_of(floor_.explore.edits, gives_name))
      return std::nullopt;
    return fmt::format("{} is unmet, since {} is not on the floor", printable(path),
                       quote(keys[1]));
  }

  static std::optional<std::string> judge_reply(const Reply& refusal,
                                                std::optional<RefusalCode> expected) {
    const std::string outcome =
        refusal ? fmt::format("refused ({}): {}", word(refusal->code), refusal->cause) : "accepted";
    if (!expected && refusal) throw BadInput{outcome};
    if (!expected || (refusal && refusal->code == *expected)) return std::nullopt;
    return fmt::format("expected the refusal {}, but the command was {}", word(*expected), outcome);
  }

  const FloorFile& floor_;
  const Catalogue& catalogue_;
  Engine& engine_;
  std::optional<Json> state_;
  Json mark_;
};

}  // namespace

std::string place_of_line(const FloorFile& floor, std::size_t line) {
  const std::string& where = floor.script[line].where;
  return fmt::format("{}{}script[{}]", where, where.empty() ? "" : ": ", line);
}

Playback play(const FloorFile& floor, Engine& engine) {
  Playback playback;
  Player player{floor, engine};
  Mistakes mistakes;
  bool was_refused = false;
  for (std::size_t i = 0; i < floor.script.size(); ++i) {
    const Line& line = floor.script[i];
    const auto* const command = std::get_if<Command>(&line.action);
    // The floor is no longer the one that was meant, so no time is spent on it.
    if (was_refused && (command == nullptr || std::holds_alternative<Step>(*command))) break;
    if (line.refused || std::holds_alternative<Expect>(line.action)) ++playback.expectations;
    const bool is_sound = mistakes.collect([&] {
      try {
        if (const auto why = player.play(line))
          playback.unmet.push_back({place_of_line(floor, i), *why});
      } catch (const BadInput& error) {
        throw BadInput{place_of_line(floor, i) + ": " + error.what()};
      }
    });
    was_refused = was_refused || (!is_sound && command != nullptr);
  }
  mistakes.raise();
  return playback;
}

}  // namespace floorproof
