// What every command shares: where its output goes, how it ends, and its table of verdicts.
#pragma once

#include <iosfwd>
#include <memory>
#include <optional>

#include "cli/reports/shell.hpp"
#include "spec/data/floor_rules.hpp"
#include "spec/data/verdict.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/text.hpp"

namespace floorproof::cli {

enum class Exit : std::uint8_t {
  holds = 0,
  fails = 1,
  bad_input = 2,
  unknown = 3,
  engine_broke = 4
};

Exit exit_for(Verdict verdict);

struct Console {
  std::ostream& out;
  std::ostream& err;
  /// One JSON document goes to `out`, and everything else to `err`.
  bool json = false;
  /// Whether `err` is a terminal.
  bool terminal = false;
  /// The command is a replay line that is being tried, so its own are not.
  bool is_replay = false;
  /// As it was started, so that it can start itself.
  std::string_view program = "floorproof";

  std::ostream& messages() const { return json ? err : out; }
};

/// Where a checking command leaves its files.
struct Outputs {
  std::string junit;
  std::string folder = "floorproof-out";
  std::string html{};
  /// Those that a page records, as `--frames` gives them.
  std::string frames{};
  struct Saved {
    std::string path;
    /// If it is a lasso: how many of its last frames repeat for ever.
    std::int64_t repeating_frames = 0;
  };
  /// Each floor that has been saved. Copies share it.
  std::shared_ptr<std::vector<Saved>> saved = std::make_shared<std::vector<Saved>>();

  /// Writes a file in the folder, and returns its path. If another of that name is there, which may
  /// be another floor's counterexample, the name gets a checksum.
  std::string write(const std::string& name, std::string_view ending,
                    const std::string& text) const;
  /// The same for a floor.
  std::string save(const std::string& name, const FloorFile& floor,
                   std::int64_t repeating_frames = 0) const;
};

struct CheckRow {
  std::string name;
  Evidence evidence;
  /// What the verdict rests on, or what went wrong.
  std::string basis;
  /// It was left out, or stopped before the end, so it has no verdict.
  bool skipped = false;

  Verdict verdict() const { return evidence.verdict(); }
};

struct CheckTable {
  std::string title{};
  std::vector<CheckRow> rows{};
  /// What is checked, if the title has figures that change from run to run.
  std::string subject{};
  /// The user may leave all of it out, and still get a verdict from the other tables.
  bool is_optional = false;
  /// Those of ours that were in force, if it is about floors or orders that ran.
  std::optional<std::vector<std::string>> repairs{};

  /// Unknown if no row has a verdict.
  Verdict verdict() const;
};

Verdict verdict_of(const std::vector<CheckTable>& tables);

void print(std::ostream& out, const CheckTable& table);
/// A report's last line, after an empty one. After an interruption it gives no verdict.
void print(std::ostream& out, Verdict verdict);
Json to_json(const CheckTable& table);
Json texts_json(const std::vector<std::string>& texts);
/// Does nothing if the path is empty.
void write_junit(const std::string& path, const std::vector<CheckTable>& tables);

/// A file's name, up to its first dot.
std::string stem_of(const std::string& path);

/// The first is the file that was asked for. Each other has `name` added to that file's.
std::string page_path(const Outputs& outputs, std::size_t place, const std::string& name);

/// One for each floor that the command has saved, read back from its file.
void write_pages(const Console& console, const Outputs& outputs, const std::string& plant);

/// Does nothing if NO_COLOR is set, or the terminal is dumb.
void allow_colour(std::ostream& terminal);

/// The verdict's word, in its colour if the stream allows that.
std::string painted(std::ostream& out, Verdict verdict);

/// If the command does not fail, with `phrase` in its report, a comment after it says so.
std::string replay_line(const Console& console, const Arguments& arguments,
                        std::string_view phrase);

/// That of `verify` or `run` on a floor. `verify` leaves out checks only if one would fail first.
std::string floor_replay_line(const Console& console, const std::string& command,
                              const std::string& floor, const std::string& plant,
                              std::string_view phrase);

}  // namespace floorproof::cli
