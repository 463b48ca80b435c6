// A floor file: rules, a catalogue and a script.
#pragma once

#include "spec/data/commands.hpp"
#include "spec/data/floor_rules.hpp"
#include "spec/format/json.hpp"

namespace floorproof {

struct Mark {
  bool operator==(const Mark&) const = default;
};

struct Expect {
  /// A JSON Pointer into the state.
  std::string path;
  std::optional<Json> equals{};
  std::optional<Json> at_least{};
  std::optional<Json> at_most{};
  bool since_mark = false;
  bool operator==(const Expect&) const = default;
};

struct Line {
  std::variant<Command, Mark, Expect> action;
  /// The script says that the floor will refuse this command.
  std::optional<RefusalCode> refused{};
  /// `file:line:column`, if it was read from a file.
  std::string where{};

  bool operator==(const Line& other) const {
    return action == other.action && refused == other.refused;
  }
};

struct FloorFile {
  std::string about{};
  FloorRules rules{};
  Catalogue catalogue{};
  std::vector<Line> script{};
  bool operator==(const FloorFile&) const = default;
};

/// Whether a floor may name a catalogue file.
enum class Reach : std::uint8_t { other_files, this_text };

/// These throw BadInput. `profile` stands in for the file's own.
FloorFile read_floor(const std::string& path, std::optional<Profile> profile = {});
FloorFile parse_floor(const std::string& file_name, std::string bytes,
                      std::optional<Profile> profile = {}, Reach reach = Reach::other_files);

Json to_json(const Line& line, const Catalogue& catalogue);
Json to_json(const FloorFile& floor);

}  // namespace floorproof
