// One self-contained HTML page that plays recorded states.
#pragma once

#include "spec/data/floor_rules.hpp"
#include "spec/data/state.hpp"
#include "tools/viewer/recording.hpp"

namespace floorproof::tools {

struct PageSide {
  std::string label;
  std::string looks;
  std::string steps;

  PageSide(std::string name, const Recording& recording)
      : label{std::move(name)}, looks{recording.looks()}, steps{recording.steps()} {}
};

struct MachineName {
  std::string name;
};
struct BotName {
  std::string name;
};
/// What the page's inspector can show. With no value, the floor itself.
using Subject = std::variant<std::monostate, MachineName, BotName, Place>;
Json to_json(const Subject& subject);

/// What a JSON Pointer into the state is about.
Subject subject_at(const std::string& path, const State& state);

struct PageFailure {
  /// What happened.
  std::string sentence;
  Subject subject{};
  /// The name of the rule that is broken, if one is.
  std::string rule{};
  /// Each has a label, such as what was done and what was allowed.
  std::vector<std::pair<std::string, std::string>> facts{};
  /// The processor of the last frame that the page opens after. With none, it opens at its end.
  std::string stage{};
  /// So many frames before the end repeat for ever.
  std::int64_t repeating_frames = 0;
};

struct Page {
  std::string title;
  /// What the floor is about.
  std::string note{};
  /// The frames at which the recording starts, and at which the script starts and ends.
  std::int64_t first_frame = 0;
  std::array<std::int64_t, 2> script_frames{};
  /// One floor, or two side by side.
  std::vector<PageSide> sides{};
  std::optional<PageFailure> failure{};
  /// What the second side does not report, and so cannot differ in.
  std::vector<std::string> left_out{};
  /// The two sides may differ a little, so only the failure's subject is marked.
  bool has_tolerance = false;
  /// By machine, how it spent its time, as the command's table has it.
  std::vector<std::pair<std::string, std::string>> uses{};
};

void write_page(const std::string& path, const Page& page, const Catalogue& catalogue,
                const FloorRules& rules);

}  // namespace floorproof::tools
