#include "oracle/judge/trace_lines.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <iostream>
#include <utility>

#include "spec/format/node.hpp"

namespace floorproof::oracle {
namespace {

bool holds_an_exchange(const std::string& line) {
  const std::size_t brace = line.find('{');
  if (brace == std::string::npos) return false;
  const std::string rest = folded(std::string_view{line}.substr(brace));
  return rest.find(R"("do")") != std::string::npos || rest.find(R"("ok")") != std::string::npos;
}

}  // namespace

TraceLines::TraceLines(const std::string& path) : path_{path}, in_{path == "-" ? std::cin : file_} {
  if (path != "-") file_.open(path, std::ios::binary);
  if (!in_ || std::filesystem::is_directory(path))
    throw BadInput{printable(path) + ": cannot be read"};
  const int first = in_.get();
  const int second = in_.peek();
  if (first == 0xFF || first == 0xFE) {
    mark_ = {static_cast<char>(first), static_cast<char>(in_.get())};
  } else if (first == 0 || second == 0) {
    mark_ = first == 0 ? "\xFE\xFF" : "\xFF\xFE";
    ahead_ = {static_cast<char>(first), static_cast<char>(in_.get())};
  } else if (in_) {
    in_.unget();
  }
}

std::optional<std::string> TraceLines::next() {
  std::int64_t hidden = 0;
  std::string first_hidden;
  for (std::string line; read(line);) {
    if (++number_ == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (!line.starts_with('{')) {
      if (holds_an_exchange(line) && ++hidden == 1) first_hidden = where();
      continue;
    }
    line.erase(line.find_last_not_of(" \t\r,") + 1);
    return line;
  }
  // An engine may log its last request and its reply. More means that the trace went on unjudged.
  if (hidden > 2)
    throw BadInput{first_hidden +
                   ": from here on, each request and reply has something before its "
                   "{, so it would be passed over as a log line; take that away"};
  return std::nullopt;
}

std::string TraceLines::where() const { return fmt::format("{}:{}", printable(path_), number_); }

bool TraceLines::read(std::string& line) {
  if (mark_.empty()) return static_cast<bool>(std::getline(in_, line));
  const std::string_view end =
      mark_.front() == '\xFF' ? std::string_view{"\n\0", 2} : std::string_view{"\0\n", 2};
  line = mark_ + std::exchange(ahead_, {});
  for (std::array<char, 2> unit{}; !line.ends_with(end) && in_.read(unit.data(), 2);)
    line.append(unit.data(), 2);
  const bool any = line.size() > mark_.size();
  if (line.ends_with(end)) line.resize(line.size() - end.size());
  line = to_utf8(std::move(line), where());
  return any;
}

}  // namespace floorproof::oracle
