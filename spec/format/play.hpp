// Playing a floor file's script on an engine.
#pragma once

#include "spec/data/engine.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof {

struct Unmet {
  /// The line's place in its file.
  std::string where;
  std::string cause;
};

struct Playback {
  /// `expect` lines, and commands that say they will be refused.
  std::size_t expectations = 0;
  std::vector<Unmet> unmet;
};

/// Throws BadInput if the floor refuses a command that does not say so, or a path is unknown.
Playback play(const FloorFile& floor, Engine& engine);

/// The line's place in its file, or else its number in the script.
std::string place_of_line(const FloorFile& floor, std::size_t line);

}  // namespace floorproof
