// What was found in a Mass project: as a compiler's messages, as JSON and as SARIF.
#pragma once

#include "cli/reports/report.hpp"
#include "model/mass/survey.hpp"

namespace floorproof::cli {

class SourceReport {
 public:
  /// Both must outlive it. `stale` are the accepted entries that match nothing.
  SourceReport(std::string folder, const mass::Project& project, const mass::Survey& survey,
               std::vector<mass::Remark> stale)
      : folder_{std::move(folder)}, project_{project}, survey_{survey}, stale_{std::move(stale)} {}

  /// A row for each finding.
  CheckTable checks() const;
  /// Every failure, and unless `in_full`, the rest cut down to one screen.
  std::string text(bool in_full) const;
  /// Adds `engine`, `findings`, `unread`, `stale` and `processors`.
  void add_to(Json& json) const;
  Json sarif() const;

 private:
  using Findings = std::vector<const mass::Finding*>;

  const mass::Processor& at(EntryId id) const { return project_.processors[number(id)]; }
  Findings open(std::initializer_list<mass::Flaw> flaws) const;
  /// The line that orders a finding's pair.
  std::string line_to_add(const mass::Finding& finding) const;
  std::string message(const mass::Finding& finding) const;
  std::string group_text(const std::string& fragment, const Findings& pairs) const;
  std::string pairs_by_fragment() const;
  std::string totals() const;

  std::string folder_;
  const mass::Project& project_;
  const mass::Survey& survey_;
  std::vector<mass::Remark> stale_;
};

}  // namespace floorproof::cli
