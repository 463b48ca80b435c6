// The graph that Mass logs for each phase, with -LogCmds="LogMass Log". The form of its lines is
// from the engine's source.
#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "model/mass/processors.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"

namespace floorproof::mass {
namespace {

struct LoggedRow {
  std::string name;
  Location where;
  /// The names of all that it waits for, directly or not.
  std::set<std::string> after{};
};

struct LoggedGraph {
  Phase phase{};
  std::vector<LoggedRow> rows{};
};

std::vector<LoggedGraph> graphs_in(const std::string& path) {
  // The library's matcher recurses for each letter.
  constexpr std::size_t longest_line = 2'000;
  const std::regex heading{
      R"((Pre|Start|During|End|Post|Frame) ?(Physics|End) Group flat processing graph)",
      std::regex::icase};
  const std::regex row{
      R"((?:^|LogMass: *(?:Display: *)?)\[ *(\d{1,6})\] *(\w+?)(?:_\d+)?(?: depends on ([\d, ]*))?\s*$)",
      std::regex::icase};
  std::istringstream text{to_utf8(read_file(path), path)};
  std::vector<LoggedGraph> graphs;
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    if (line.size() > longest_line ||
        (line.find("] ") == std::string::npos && line.find(" graph") == std::string::npos &&
         !line.starts_with('[')))
      continue;
    std::smatch found;
    if (std::regex_search(line, found, heading)) {
      if (const auto phase = find_word(found.str(1) + found.str(2), all_words<Phase>()))
        graphs.push_back({id_at<Phase>(*phase)});
    } else if (!graphs.empty() && std::regex_search(line, found, row) &&
               std::stoul(found.str(1)) == graphs.back().rows.size()) {
      std::vector<LoggedRow>& rows = graphs.back().rows;
      LoggedRow added{found.str(2), {printable(path), number}};
      std::istringstream earlier{found.str(3)};
      for (std::size_t index = 0; earlier >> index && index < rows.size(); earlier.ignore()) {
        added.after.insert(rows[index].name);
        added.after.insert(rows[index].after.begin(), rows[index].after.end());
      }
      rows.push_back(std::move(added));
    }
  }
  return graphs;
}

void take_row(const LoggedGraph& graph, const LoggedRow& row, Processor& processor) {
  if (processor.phase != graph.phase && processor.is_known(Aspect::place))
    processor.doubt(Aspect::place, row.where,
                    fmt::format("the engine ran {} in {}, and its source says {}", processor.name(),
                                word(graph.phase), word(processor.phase)));
  processor.phase = graph.phase;
  if (processor.registration == Registration::none) processor.registration = Registration::dynamic;
  for (const Reference& reference : processor.after)
    if (std::ranges::count(graph.rows, reference.name, &LoggedRow::name) > 0 &&
        !row.after.contains(reference.name) && processor.is_known(Aspect::place))
      processor.doubt(Aspect::place, row.where,
                      fmt::format("the engine did not put {} after {}, as its source says",
                                  processor.name(), reference.name));
}

}  // namespace

void read_engine_log(const std::string& path, Project& project) {
  const std::vector<LoggedGraph> graphs = graphs_in(path);
  if (std::ranges::all_of(graphs, [](const LoggedGraph& graph) { return graph.rows.empty(); }))
    throw BadInput{
        printable(path) +
        R"(: it has no "flat processing graph"; run the game with -LogCmds="LogMass Log")"};
  std::size_t place = 0;
  for (const LoggedGraph& graph : graphs)
    for (const LoggedRow& row : graph.rows) {
      // A later graph has more of the processors, so its order wins.
      project.logged[row.name] = place++;
      for (Processor& processor : project.processors)
        if (same_word(processor.name(), row.name)) take_row(graph, row, processor);
    }
}

}  // namespace floorproof::mass
