#include "oracle/judge/trace_lines.hpp"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "oracle/protocol/requests.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/node.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::oracle {

TraceLines::TraceLines(const std::string& path) : path_{path}, in_{path == "-" ? std::cin : file_} {
  if (path != "-") file_.open(native(path), std::ios::binary);
  if (!in_ || std::filesystem::is_directory(native(path)))
    throw BadInput{printable(path) + ": cannot be read"};
  const int first = in_.get();
  if (first == 0xFF || first == 0xFE) {
    mark_ = {static_cast<char>(first), static_cast<char>(in_.get())};
  } else if (first == 0 || in_.peek() == 0) {
    throw BadInput{printable(path) +
                   ": a zero byte; is this a text file? UTF-16 needs a byte order mark"};
  } else if (in_) {
    in_.unget();
  }
}

std::optional<TraceLine> TraceLines::next() {
  if (waiting_.empty() && !fetch()) {
    given_ = fetched_;
    return std::nullopt;
  }
  TraceLine line = std::move(waiting_.front().line);
  given_ = waiting_.front().position;
  waiting_.pop_front();
  if (line.sort == TraceLine::Sort::request)
    line.text = plain_request(std::move(line.text), [this] { return none_is_a_name(); });
  return line;
}

std::string TraceLines::where() const {
  return fmt::format("{}:{}", printable(path_), given_.number);
}

bool TraceLines::fetch() {
  for (std::string line; read(line);) {
    if (++fetched_.number == 1) line = to_utf8(std::move(line), path_);
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    ++fetched_.not_blank;
    auto [sort, text] = sorter_.sort(line);
    if (sort == SortedLine::Sort::log) continue;
    waiting_.push_back({{sort == SortedLine::Sort::request ? TraceLine::Sort::request
                         : sort == SortedLine::Sort::reply ? TraceLine::Sort::reply
                                                           : TraceLine::Sort::damaged,
                         std::move(text)},
                        fetched_});
    return true;
  }
  return false;
}

bool TraceLines::none_is_a_name() {
  if (!waiting_.empty()) return none_is_a_name_;
  for (bool observes = false; fetch();) {
    const TraceLine& line = waiting_.back().line;
    if (observes && line.sort == TraceLine::Sort::reply)
      return none_is_a_name_ = mentions_key(line.text, "none");
    observes = line.sort == TraceLine::Sort::request &&
               folded(line.text).find("observe\"") != std::string::npos;
  }
  return none_is_a_name_ = false;
}

bool TraceLines::read(std::string& line) {
  const std::string_view end = mark_.empty()             ? "\n"
                               : mark_.front() == '\xFF' ? std::string_view{"\n\0", 2}
                                                         : std::string_view{"\0\n", 2};
  line = mark_;
  std::streambuf& bytes = *in_.rdbuf();
  while (line.size() % end.size() != 0 || !line.ends_with(end)) {
    const int byte = bytes.sbumpc();
    if (byte == std::streambuf::traits_type::eof()) break;
    if (line.size() >= limits::file_bytes)
      throw BadInput{fmt::format("{}:{}: this line is longer than the limit of {} MiB",
                                 printable(path_), fetched_.number + 1, limits::file_bytes >> 20U)};
    line += static_cast<char>(byte);
  }
  const bool any = line.size() > mark_.size();
  if (line.ends_with(end)) line.resize(line.size() - end.size());
  if (mark_.empty()) return any;
  // A log that was cut off may end in half a character.
  line.resize(line.size() / 2 * 2);
  line = to_utf8(std::move(line), fmt::format("{}:{}", path_, fetched_.number + 1));
  return any;
}

}  // namespace floorproof::oracle
