// A campaign's report: printed, written as JSON, and read back so that shards can be added up.
#pragma once

#include "cli/reports/report.hpp"
#include "cli/reports/stoppage_report.hpp"
#include "fuzz/campaign.hpp"

namespace floorproof::cli {

struct SavedFailure {
  std::string signature;
  std::string text;
  std::string floor;
  std::string replay;
  std::int64_t commands = 0;
  std::int64_t index = 0;
  /// Only in the run that found it.
  std::string drawing{};
};

struct FuzzReport {
  /// What shards must have in common: the seed, the profile, the plant and the floor.
  std::string campaign{};
  std::int64_t seed = 0;
  std::vector<std::int64_t> shards{};
  std::int64_t shard_count = 1;
  /// Without its findings.
  fuzz::Tally tally{};
  /// The longest shard's.
  Microseconds time{};
  bool interrupted = false;
  std::vector<SavedFailure> failures{};
  /// An example of the races that catalogues outside the theorem's conditions have.
  std::vector<SavedFailure> known{};
  std::vector<std::string> repairs{};
  /// Of the floor that was damaged, as it stands. Only in the run itself.
  waits::Outlook outlook{};

  /// Unknown if it found nothing and was interrupted, or ran no case.
  Evidence evidence() const;
  Verdict verdict() const { return evidence().verdict(); }
};

Json to_json(const FuzzReport& report);
void print(std::ostream& out, const FuzzReport& report);
CheckTable table_of(const FuzzReport& report);

/// Throws BadInput unless they are all the shards of one campaign, once each.
FuzzReport merge_reports(const std::vector<std::string>& paths);

}  // namespace floorproof::cli
