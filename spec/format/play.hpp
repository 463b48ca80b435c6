// Playing a floor file's script on an engine.
#pragma once

#include "spec/data/engine.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof {

struct Playback {
  /// `expect` lines, and commands that say they will be refused.
  std::size_t expectations = 0;
  /// Each starts with its place in the file.
  std::vector<std::string> unmet;
};

/// Throws BadInput if the floor refuses a command that does not say so, or a path is unknown.
Playback play(const FloorFile& floor, Engine& engine);

/// The line's place in its file, or else its number in the script.
std::string place_of_line(const FloorFile& floor, std::size_t line);

}  // namespace floorproof
