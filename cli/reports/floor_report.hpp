// One floor's verification, as a table, as notes for its designer and as JSON.
#pragma once

#include "cli/reports/report.hpp"
#include "model/checking/verification.hpp"

namespace floorproof::cli {

/// The checks that `--skip` can leave out.
enum class Part : std::uint8_t { invariants, networks, orders, independence, theorems };
constexpr auto words_for(Part) {
  return word_list("invariants", "networks", "orders", "independence", "theorems");
}

/// It lists only the checks that were really made, and those that were asked to be left out.
CheckTable floor_table(const std::string& path, const FloorFile& floor,
                       const checking::Verification& result, EnumSet<Part> skipped);

std::string designer_notes(const FloorFile& floor, const checking::Verification& result);
void add_designer_notes(Json& json, const checking::Verification& result);

Json to_json(const checking::Violation& violation);

/// Of a floor whose table has processors that no floor can run, a row that says so.
std::optional<CheckRow> unmodelled_row(const FloorFile& floor);

}  // namespace floorproof::cli
