// The answer to one question of size: tables, a recommendation and plots.
#pragma once

#include "spec/data/verdict.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::tools {

/// Its first row is the headings.
using TextTable = std::vector<std::vector<std::string>>;

struct BarPlot {
  struct Bar {
    std::string label;
    double value = 0;
    bool is_chosen = false;
    bool fails = false;
  };
  std::string title;
  std::vector<Bar> bars{};
  std::optional<double> limit{};
};

struct Sizing {
  /// What was measured.
  std::string subject{};
  std::vector<TextTable> tables{};
  std::vector<std::string> notes{};
  /// It fails if nothing will do, and is unknown if the floor has nothing to decide it by.
  Verdict verdict = Verdict::holds;
  std::string recommendation{};
  std::vector<BarPlot> plots{};
  /// The figures.
  Json json = Json::object();
};

/// The floor with only its commands, and so many more frames at their end.
FloorFile running_on(FloorFile floor, std::int64_t frames);

/// With a warning if Iris has too few indexes by default.
std::string proxies_note(std::size_t most);

std::string sizing_text(const Sizing& sizing);
std::string sizing_page(const std::string& title, const Sizing& sizing);

}  // namespace floorproof::tools
