#include "tools/sizing/sizing.hpp"

#include <fmt/format.h>

#include "model/replication/wire.hpp"
#include "spec/format/html.hpp"
#include "spec/format/text.hpp"

namespace floorproof::tools {
namespace {

constexpr std::string_view sizing_style = R"(
table { border-collapse: collapse; margin: 0 0 16px; font-variant-numeric: tabular-nums; }
td, th { padding: 2px 12px 2px 0; text-align: left; border-top: 1px solid var(--line); }
strong { color: var(--ink); } figure { display: inline-block; vertical-align: top; margin: 0 24px 16px 0; }
rect { fill: var(--soft); } rect.chosen { fill: var(--link); } rect.fails { fill: var(--bad); }
.limit { stroke: var(--bad); stroke-dasharray: 4 3; }
)";

std::string plot_html(const BarPlot& plot) {
  constexpr double left = 130;
  constexpr double width = 340;
  constexpr double row = 22;
  double most = plot.limit.value_or(0);
  for (const BarPlot::Bar& bar : plot.bars) most = std::max(most, bar.value);
  if (most <= 0) most = 1;
  const auto x_of = [&](double value) { return left + width * value / most; };
  std::string shapes;
  const double apart = tick_spacing(most / 6);
  for (int tick = 0; tick * apart <= most; ++tick)
    shapes += fmt::format(
        R"(<line x1="{0:.1f}" x2="{0:.1f}" y1="16" y2="100%"/><text x="{0:.1f}" y="8">{1:g}</text>)",
        x_of(tick * apart), tick * apart);
  double y = row;
  for (const auto& [label, value, is_chosen, fails] : plot.bars) {
    shapes += fmt::format(
        R"(<text y="{0}">{1}</text><rect class="{2}" x="{3}" y="{4}" width="{5:.1f}" height="14"/><text x="{6:.1f}" y="{0}">{7:.{8}f}{9}</text>)",
        y + 7, xml_text(label),
        fails       ? "fails"
        : is_chosen ? "chosen"
                    : "",
        left, y, x_of(value) - left, x_of(value) + 4, value, most < 50 ? 2 : 0,
        fails       ? " ✗"
        : is_chosen ? " ← recommended"
                    : "");
    y += row;
  }
  if (plot.limit)
    shapes += fmt::format(
        R"(<line class="limit" x1="{0:.1f}" x2="{0:.1f}" y1="16" y2="100%"/><text x="{1:.1f}" y="{2}">limit</text>)",
        x_of(*plot.limit), x_of(*plot.limit) + 4, y + 4);
  return fmt::format(
      R"(<figure><h2>{0}</h2><svg role="img" aria-label="{0}" width="{1}" height="{2}">{3}</svg></figure>)",
      xml_text(plot.title), left + width + 150, y + 12, shapes);
}

std::string table_html(const TextTable& table) {
  std::string html = "<table>";
  for (const std::vector<std::string>& row : table) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == table.data() ? "th" : "td", xml_text(cell));
    html += "</tr>\n";
  }
  return html + "</table>";
}

}  // namespace

FloorFile running_on(FloorFile floor, std::int64_t frames) {
  std::erase_if(floor.script,
                [](const Line& line) { return !std::holds_alternative<Command>(line.action); });
  if (frames > 0) floor.script.push_back({Step{.frames = frames}});
  return floor;
}

std::string proxies_note(std::size_t most) {
  return fmt::format("at most {} proxies, just after building, while each tile is a section{}",
                     most,
                     most > replication::iris_indexes
                         ? fmt::format(". That is over Iris's {} indexes, and it would abort",
                                       replication::iris_indexes)
                         : "");
}

std::string sizing_text(const Sizing& sizing) {
  std::string report = sizing.subject + '\n';
  for (const TextTable& table : sizing.tables) report += '\n' + aligned(table);
  if (!sizing.notes.empty()) report += '\n';
  for (const std::string& note : sizing.notes) report += "  " + note + '\n';
  return report + "\nrecommendation: " + sizing.recommendation + '\n';
}

std::string sizing_page(const std::string& title, const Sizing& sizing) {
  std::string body = fmt::format("<p>{}</p><p><strong>Recommendation: {}</strong></p>\n",
                                 xml_text(sizing.subject), xml_text(sizing.recommendation));
  for (const BarPlot& plot : sizing.plots) body += plot_html(plot);
  for (const TextTable& table : sizing.tables) body += table_html(table);
  for (const std::string& note : sizing.notes) body += "<p>" + xml_text(note) + "</p>";
  return static_page(title, sizing_style, body);
}

}  // namespace floorproof::tools
