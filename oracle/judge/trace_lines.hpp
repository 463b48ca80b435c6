// The lines of a trace that are no log, one at a time, in UTF-8 whatever the file is in.
#pragma once

#include <deque>
#include <fstream>
#include <optional>
#include <string>

#include <floorproof/conform.hpp>
#include "oracle/protocol/lines.hpp"
#include "oracle/protocol/transcript.hpp"

namespace floorproof::oracle {

struct TraceLine {
  /// A `damaged` line looks like a request or a reply, but is cut short, is not JSON, or stands
  /// behind other words than Unreal's prefix.
  enum class Sort { request, reply, damaged };
  Sort sort;
  /// The bare JSON object. A request is in the protocol's own spelling.
  std::string text;
};

class TraceLines {
 public:
  /// `-` is stdin. These throw BadInput.
  explicit TraceLines(const std::string& path);
  std::optional<TraceLine> next();

  /// `file:line`
  std::string where() const;
  /// Every line of the file so far, log lines included, blank lines not.
  std::size_t lines_read() const { return given_.not_blank; }

 private:
  struct Position {
    std::size_t number = 0;
    std::size_t not_blank = 0;
  };
  struct Waiting {
    TraceLine line;
    Position position;
  };

  bool read(std::string& line);
  /// Adds the next line that is no log to those that wait.
  bool fetch();
  /// Whether the next state has something that is really called None.
  bool none_is_a_name();

  std::string path_;
  std::ifstream file_;
  std::istream& in_;
  /// The byte order mark that it has, if it is UTF-16.
  std::string mark_;
  LineSorter sorter_;
  std::deque<Waiting> waiting_;
  Position fetched_;
  Position given_;
  /// Holds while lines are waiting, since the last of them is that state.
  bool none_is_a_name_ = false;
};

/// `-` is stdin. Throws BadInput if the file or a request in it cannot be read.
Conformance conform_trace(const std::string& path, const ConformOptions& options);
/// Tells of each floor, command and state, up to the failure that `conform_trace` puts first.
void watch_trace(const std::string& path, const ConformOptions& options,
                 Transcript::Listener& watcher);

}  // namespace floorproof::oracle
