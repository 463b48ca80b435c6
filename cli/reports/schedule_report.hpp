// A table's analysis: as text, as JSON, and as the witnesses' files.
#pragma once

#include "cli/reports/report.hpp"
#include "model/schedule/analysis.hpp"

namespace floorproof::cli {

/// A table that a user wrote stands for the whole chain. One that was read from a project's source
/// has just the processors that the project has.
enum class Coverage : std::uint8_t { whole_chain, one_project };

class ScheduleReport {
 public:
  /// Saves the witnesses. The table and its analysis must outlive the report.
  ScheduleReport(const Console& console, const Schedule& table, const schedule::Analysis& analysis,
                 const reference::Setup& setup, const Outputs& outputs, Coverage coverage);

  Verdict verdict() const;

  /// A row for each pair that is not ordered, and for each dependency that pruning loses.
  CheckTable checks(const std::string& title) const;
  /// All that follows the rows: the conclusion, the repair, the dependencies and the shape.
  std::string remarks() const;

  Json json() const;

 private:
  std::string name_of(EntryId entry) const { return printable(table_.entries[entry].name); }
  std::string names_of(const std::vector<EntryId>& entries, std::string_view between) const;
  bool is_around_chain(Dependency pair) const;
  /// Whether the reference has it.
  bool is_run(EntryId entry) const;
  std::string class_of(EntryId entry) const;
  Json json_of(const schedule::PairReport& report) const;
  void add_witness(Json& json, const std::optional<schedule::Witness>& witness) const;
  std::vector<std::string> lines_to_paste() const;
  std::string conclusion() const;
  std::string edge_lines() const;

  const Schedule& table_;
  const schedule::Analysis& analysis_;
  std::array<schedule::Proviso, 2> provisos_;
  std::optional<std::int64_t> orders_;
  /// Our processors that the table should have and lacks, and those that the project lacks.
  std::vector<ProcessorId> missing_;
  std::vector<ProcessorId> absent_;
  std::map<const schedule::Witness*, std::string> saved_;
  std::map<const schedule::Witness*, std::string> replays_;
};

}  // namespace floorproof::cli
