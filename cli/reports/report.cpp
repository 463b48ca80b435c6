#include "cli/reports/report.hpp"

#include <fmt/format.h>

#include <map>
#include <ostream>
#include <sstream>

#include "cli/reports/interruption.hpp"
#include "spec/format/files.hpp"
#include "spec/format/paths.hpp"
#include "tools/snapshot/encoding.hpp"

namespace floorproof::cli {
namespace {

bool is_all_skipped(const CheckTable& table) {
  return std::ranges::all_of(table.rows, &CheckRow::skipped);
}

/// With its line ends, which `xml_text` would spell out.
std::string xml_lines(const std::string& text) {
  std::istringstream lines{text};
  std::string safe;
  for (std::string line; std::getline(lines, line);) safe += xml_text(line) + '\n';
  return safe;
}

std::string repairs_line(const std::vector<std::string>& repairs) {
  return "repairs in force: " +
         (repairs.empty() ? "none" : fmt::format("{}", fmt::join(repairs, ", ")));
}

/// CI tools tell cases apart by their names, and follow them by name from run to run.
std::string junit_suite(const CheckTable& table, std::map<std::string, int>& names) {
  const std::string subject = xml_text(table.subject.empty() ? table.title : table.subject);
  std::vector<CheckRow> rows = table.rows;
  if (is_all_skipped(table) && !table.is_optional)
    rows.push_back({"any check", {}, "nothing was checked"});
  std::string cases;
  std::array<int, 3> tally{};
  for (const CheckRow& row : rows) {
    constexpr auto tags = word_list("skipped", "error", "failure");
    const std::size_t tag = row.skipped ? 0 : number(row.verdict());
    const bool passed = !row.skipped && row.verdict() == Verdict::holds;
    if (!passed) ++tally[tag];
    std::string name = subject + ": " + xml_text(row.name);
    if (const int times = ++names[name]; times > 1) name += fmt::format(" ({})", times);
    cases +=
        fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", subject, name,
                    passed ? ""
                           : fmt::format("<{0} message=\"{1}\">{2}</{0}>", tags[tag],
                                         xml_text(row.basis.substr(0, row.basis.find('\n'))),
                                         xml_lines(row.basis)));
  }
  if (table.repairs) cases += "    <system-out>" + repairs_line(*table.repairs) + "</system-out>\n";
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" skipped=\"{}\" errors=\"{}\" failures=\"{}\">\n{}"
      "  </testsuite>\n",
      subject, rows.size(), tally[0], tally[1], tally[2], cases);
}

std::string_view verdict_word(const CheckRow& row) {
  return row.skipped ? "skipped" : word(row.verdict());
}

}  // namespace

Exit exit_for(Verdict verdict) {
  constexpr std::array exits{Exit::holds, Exit::unknown, Exit::fails};
  return exits[number(verdict)];
}

std::string Outputs::write(const std::string& name, std::string_view ending,
                           const std::string& text) const {
  const auto path_of = [&](const std::string& stem) {
    return path_in(folder, stem + std::string{ending});
  };
  std::string path = path_of(name);
  if (std::filesystem::exists(native(path)) && read_file(path) != text)
    path = path_of(fmt::format("{}-{:08x}", name, tools::checksum_of(text)));
  write_file(path, text);
  return path;
}

std::string Outputs::save(const std::string& name, const FloorFile& floor,
                          std::int64_t repeating_frames) const {
  saved->push_back({write(name, ".floor.json", pretty(to_json(floor))), repeating_frames});
  return saved->back().path;
}

Verdict CheckTable::verdict() const {
  std::optional<Verdict> all;
  for (const CheckRow& row : rows)
    if (!row.skipped) all = worse(all.value_or(row.verdict()), row.verdict());
  return all.value_or(Verdict::unknown);
}

Verdict verdict_of(const std::vector<CheckTable>& tables) {
  std::optional<Verdict> all;
  for (const CheckTable& table : tables)
    if (!table.is_optional || !is_all_skipped(table))
      all = worse(all.value_or(Verdict::holds), table.verdict());
  return all.value_or(Verdict::unknown);
}

void print(std::ostream& out, const CheckTable& table) {
  std::vector<std::vector<std::string>> cells;
  for (const CheckRow& row : table.rows)
    cells.push_back({std::string{verdict_word(row)}, printable(row.name), printable(row.basis)});
  out << printable(table.title) << '\n';
  // Painted once it is lined up, since colour takes no room.
  std::istringstream lines{aligned(cells)};
  std::string line;
  for (const CheckRow& row : table.rows) {
    std::getline(lines, line);
    if (!row.skipped) line.replace(2, word(row.verdict()).size(), painted(out, row.verdict()));
    out << line << '\n';
  }
  if (is_all_skipped(table) && !table.is_optional) out << "  nothing was checked\n";
  if (table.repairs) out << "  " << repairs_line(*table.repairs) << '\n';
}

void print(std::ostream& out, Verdict verdict) {
  if (Interruption::is_requested())
    out << "\ninterrupted before the end\n";
  else
    out << "\nverdict: " << painted(out, verdict) << '\n';
}

Json to_json(const CheckTable& table) {
  return array_of(table.rows, [](const CheckRow& row) {
    return Json::object({{"name", row.name}, {"verdict", verdict_word(row)}, {"basis", row.basis}});
  });
}

Json texts_json(const std::vector<std::string>& texts) {
  return Json::array({texts.begin(), texts.end()});
}

void write_junit(const std::string& path, const std::vector<CheckTable>& tables) {
  if (path.empty()) return;
  std::string suites;
  std::map<std::string, int> names;
  for (const CheckTable& table : tables) suites += junit_suite(table, names);
  write_file(path, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n" + suites +
                       "</testsuites>\n");
}

std::string stem_of(const std::string& path) {
  const std::string name = path_text(native(path).filename());
  return name.substr(0, name.find('.'));
}

}  // namespace floorproof::cli
