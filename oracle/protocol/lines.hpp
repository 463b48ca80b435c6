// Telling requests and replies from the log around them, on an engine's stdout or in a trace.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace floorproof::oracle {

struct SortedLine {
  enum class Sort : std::uint8_t {
    log,
    request,
    reply,
    /// It stands where a reply would, and is cut short or not JSON.
    damaged,
    /// It has a key of the protocol, but may be the log's mention of a request or a reply.
    doubtful
  };
  Sort sort = Sort::log;
  /// The bare object, or what there is of it. Of a doubtful line, all; of a log line, nothing.
  std::string text{};
};

class LineSorter {
 public:
  LineSorter();
  LineSorter(const LineSorter&) = delete;
  LineSorter& operator=(const LineSorter&) = delete;
  ~LineSorter();

  /// Looks behind Unreal's log prefix, and in the message of its JSON log. Takes UTF-8.
  SortedLine sort(std::string_view line);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

/// Whether the text, which need not be JSON, has the key in any case. The key is in lower case.
bool mentions_key(std::string_view text, std::string_view key);

}  // namespace floorproof::oracle
