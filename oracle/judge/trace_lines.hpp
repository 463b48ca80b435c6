// The lines of a trace that are no log, one at a time, in UTF-8 whatever the file is in.
#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

namespace floorproof::oracle {

class TraceLines {
 public:
  /// `-` is stdin. These throw BadInput.
  explicit TraceLines(const std::string& path);
  std::optional<std::string> next();

  /// `file:line`
  std::string where() const;

 private:
  bool read(std::string& line);

  std::string path_;
  std::ifstream file_;
  std::istream& in_;
  /// The byte order mark that it has or should have, if it is UTF-16.
  std::string mark_;
  /// What was read to find that out, and is part of the first line.
  std::string ahead_;
  std::int64_t number_ = 0;
};

}  // namespace floorproof::oracle
