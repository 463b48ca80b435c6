#include "spec/format/play.hpp"

#include <fmt/format.h>

#include "spec/data/words.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof {
namespace {

class Player {
 public:
  Player(const Catalogue& catalogue, Engine& engine) : catalogue_{catalogue}, engine_{engine} {}

  /// Why the line's expectation is unmet, if it has one and it is.
  std::optional<std::string> play(const Line& line) {
    if (const auto* command = std::get_if<Command>(&line.action))
      return apply(*command, line.refused);
    if (!state_) state_ = to_json(engine_.observe(), catalogue_);
    if (const auto* expect = std::get_if<Expect>(&line.action))
      return unmet(*expect, *state_, mark_, catalogue_);
    mark_ = *state_;
    return std::nullopt;
  }

 private:
  std::optional<std::string> apply(const Command& command, std::optional<RefusalCode> expected) {
    state_.reset();
    const Reply refusal = engine_.apply(command);
    const std::string outcome =
        refusal ? fmt::format("refused ({}): {}", word(refusal->code), refusal->cause) : "accepted";
    if (!expected && refusal) throw BadInput{outcome};
    if (!expected || (refusal && refusal->code == *expected)) return std::nullopt;
    return fmt::format("expected the refusal {}, but the command was {}", word(*expected), outcome);
  }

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
  Player player{floor.catalogue, engine};
  for (std::size_t i = 0; i < floor.script.size(); ++i) {
    const Line& line = floor.script[i];
    if (line.refused || std::holds_alternative<Expect>(line.action)) ++playback.expectations;
    try {
      if (const auto why = player.play(line))
        playback.unmet.push_back({place_of_line(floor, i), *why});
    } catch (const BadInput& error) {
      throw BadInput{place_of_line(floor, i) + ": " + error.what()};
    }
  }
  return playback;
}

}  // namespace floorproof
