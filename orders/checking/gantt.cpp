#include "orders/checking/trial.hpp"

#include <fmt/format.h>

#include <cmath>

#include "spec/format/text.hpp"

namespace floorproof::orders {
namespace {

constexpr double row_height = 26;
constexpr double axis_height = 22;
constexpr double letter_width = 6.6;
/// In pixels. The chart grows, and scrolls, so that a interval of the mean length has room for a
/// name.
constexpr double narrowest = 1'100;
constexpr double widest = 30'000;
constexpr double mean_bar = 48;

constexpr std::string_view gantt_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 14px/1.4 system-ui, sans-serif; color: #1d2530; margin: 16px; }
h1 { font-size: 16px; margin: 0; } p { color: #5b6675; margin: 4px 0 12px; } .fails { color: #b3261e; }
main { display: flex; } main div { overflow-x: auto; } main > svg { flex: none; }
text { font-size: 11px; dominant-baseline: middle; pointer-events: none; fill: #1d2530; }
line { stroke: #e3e7ec; } rect { stroke: #1d2530; stroke-width: .6; fill: #fff; }
.c0 { fill: #f5d28c; } .c1 { fill: #b3ddf5; } .c2 { fill: #8cd3c0; } .c3 { fill: #e8c3d7; }
.c4 { fill: #8cc0dc; } .c5 { fill: #ecb78c; } .c6 { fill: #f8f3aa; } .c7 { fill: #ccc; }
.lost { fill: url(#lost); } .unpowered { stroke-dasharray: 3 2; } .exporting { fill: #5b6675; }
</style>
)";

constexpr auto activities =
    word_list("free", "waiting for its parts", "working", "without power", "awaiting export");

class Gantt {
 public:
  explicit Gantt(const Outcome& outcome)
      : outcome_{outcome}, plan_{*outcome.plan}, end_{std::max(outcome.end, Microseconds{1})} {
    double worked = 0;
    for (const WorkInterval& interval : outcome.journal.intervals)
      if (interval.activity == Activity::working) worked += in_seconds(interval.to - interval.from);
    const double mean =
        worked / static_cast<double>(std::max<std::size_t>(plan_.book.operations.size(), 1));
    width_ = std::clamp(mean > 0 ? mean_bar * in_seconds(end_) / mean : 0, narrowest, widest);
  }

  std::string labels() const {
    std::string texts;
    std::size_t longest = 0;
    for (const MachineId id : plan_.book.machines.ids()) {
      const std::string& name = plan_.book.machines[id].name;
      longest = std::max(longest, std::min<std::size_t>(name.size(), 30));
      texts += fmt::format(R"(<text y="{}">{}</text>)",
                           top_of(plan_.first_slot[id]) + row_height / 2, xml_text(name));
    }
    return svg(static_cast<double>(longest) * letter_width + 12, texts);
  }

  std::string chart() const {
    std::string shapes =
        R"(<pattern id="lost" width="6" height="6" patternUnits="userSpaceOnUse"><path d="M0 6L6 0" stroke="#b3261e"/></pattern>)";
    // Ticks are 1, 2 or 5 times a power of ten apart.
    const double least = 80 * in_seconds(end_) / width_;
    double apart = std::pow(10, std::floor(std::log10(least)));
    apart *= apart >= least ? 1 : 2 * apart >= least ? 2 : 5 * apart >= least ? 5 : 10;
    for (int tick = 0; tick * apart <= in_seconds(end_); ++tick)
      shapes += fmt::format(
          R"(<line x1="{0:.1f}" x2="{0:.1f}" y2="100%"/><text x="{1:.1f}" y="9">{2:g} s</text>)",
          x_of(tick * apart), x_of(tick * apart) + 3, tick * apart);
    for (const MachineId id : plan_.book.machines.ids())
      shapes += fmt::format(R"(<line x2="100%" y1="{0}" y2="{0}"/>)", top_of(plan_.first_slot[id]));
    for (const WorkInterval& interval : outcome_.journal.intervals) shapes += bar(interval);
    return svg(width_ + 50, shapes);
  }

 private:
  static double in_seconds(Microseconds time) { return static_cast<double>(time.value) / million; }
  static double top_of(SlotId slot) {
    return axis_height + row_height * static_cast<double>(number(slot));
  }
  double x_of(double seconds) const { return 1 + width_ * seconds / in_seconds(end_); }

  std::string svg(double width, const std::string& shapes) const {
    return fmt::format(R"(<svg width="{:.0f}" height="{}">{}</svg>)", width,
                       top_of(id_at<SlotId>(plan_.machine_of.size())), shapes);
  }

  std::string bar(const WorkInterval& interval) const {
    const bool is_work = interval.activity == Activity::working;
    const double x = x_of(in_seconds(interval.from));
    const double width = x_of(in_seconds(interval.to)) - x;
    const double height = is_work ? row_height - 6 : 6;
    const double middle = top_of(interval.slot) + row_height / 2;
    const OrderId order = plan_.book.operations[interval.operation].order;
    const std::string name = full_name(plan_.book, interval.operation);
    const std::string style = is_work
                                  ? (interval.lost ? "lost" : fmt::format("c{}", number(order) % 8))
                              : interval.activity == Activity::unpowered ? "unpowered"
                              : interval.activity == Activity::exporting ? "exporting"
                                                                         : "";
    std::string shape = fmt::format(
        R"(<rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{}: {}{}, {} to {}</title></rect>)",
        style, x, middle - height / 2, std::max(width, 0.5), height, xml_text(name),
        activities[number(interval.activity)], interval.lost ? " (lost)" : "", text(interval.from),
        text(interval.to));
    // As much as fits: the whole name, the order's, or the order's number.
    for (const std::string& label :
         {name, plan_.book.orders[order].name, std::to_string(number(order))})
      if (is_work && static_cast<double>(label.size()) * letter_width + 3 <= width)
        return shape +
               fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", x + 2, middle, xml_text(label));
    return shape;
  }

  const Outcome& outcome_;
  const Plan& plan_;
  Microseconds end_;
  double width_ = narrowest;
};

}  // namespace

std::string gantt_page(const std::string& title, const Outcome& outcome) {
  const Gantt gantt{outcome};
  const std::optional<std::string> trouble = outcome.fault ? outcome.fault->text : outcome.lack;
  return fmt::format(
      "{0}<title>{1}</title><h1>{1}</h1><p class=\"{2}\">{3}</p><main>{4}<div>{5}</div></main>\n"
      "<p>Each row is a slot. A tall bar is work, coloured by its order; a hatched one was lost "
      "with its machine. "
      "A thin bar waits: for parts if it is white, for export if it is dark, for power if it is "
      "dashed. "
      "Point at a bar for its name and times.</p></html>\n",
      gantt_head, xml_text(title), trouble ? "fails" : "",
      trouble ? "✗ " + xml_text(*trouble) : "Makespan: " + text(outcome.journal.makespan),
      gantt.labels(), gantt.chart());
}

}  // namespace floorproof::orders
