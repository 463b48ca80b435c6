#include "orders/checking/trial.hpp"

#include <fmt/format.h>

#include <cmath>

#include "spec/format/html.hpp"
#include "spec/format/text.hpp"

namespace floorproof::orders {
namespace {

constexpr double row_height = 26;
constexpr double axis_height = 22;
constexpr double letter_width = 6.6;
/// In pixels. The chart grows, and scrolls, so that a bar of the mean length has room for a
/// name.
constexpr double narrowest = 950;
constexpr double widest = 30'000;
constexpr double mean_bar = 48;

constexpr std::size_t most_orders_in_key = 200;

constexpr std::string_view gantt_style = R"(
main { display: flex; } main div { overflow-x: auto; } main > svg { flex: none; }
rect { stroke: var(--ink); stroke-width: .6; } .waiting, .unpowered { fill: var(--paper); }
.lost { fill: url(#lost); } .unpowered { stroke-dasharray: 3 2; } .exporting { fill: var(--soft); }
.on-work { fill: #1d2530; } #lost path { stroke: var(--bad); }
.makespan { stroke: var(--link); stroke-width: 2; } .makespan-text { fill: var(--link); font-weight: 700; }
.destroyed { stroke: var(--bad); stroke-width: 3; fill: none; } .rebuilt { stroke: var(--link); stroke-width: 3; fill: none; }
ul { display: flex; flex-wrap: wrap; gap: 2px 16px; list-style: none; padding: 0; font-size: 12px; }
li svg { vertical-align: middle; margin-right: 4px; }
)";

/// Hues a golden angle apart never come round to the same one, and neighbours differ most.
std::string fill_of(OrderId order) {
  const auto nth = static_cast<double>(number(order));
  return fmt::format(R"svg(fill="hsl({:.1f} 70% {}%)")svg", std::fmod(40 + 137.508 * nth, 360),
                     82 - 10 * (number(order) / 5 % 3));
}

std::string cross(double x, double y) {
  return fmt::format(R"(class="destroyed" d="M{:.1f} {}l14 14m0 -14l-14 14")", x - 7, y - 7);
}
std::string plus(double x, double y) {
  return fmt::format(R"(class="rebuilt" d="M{:.1f} {}h14m-7 -7v14")", x - 7, y);
}

std::string gantt_key(const Book& book) {
  std::string items;
  const auto add = [&](const std::string& shape, std::string_view label) {
    items +=
        fmt::format(R"(<li><svg width="22" height="16">{}</svg>{}</li>)", shape, xml_text(label));
  };
  const auto box = [](std::string_view look, int height) {
    return fmt::format(R"(<rect {} x="1" y="{}" width="20" height="{}"/>)", look, 8 - height / 2,
                       height);
  };
  for (std::size_t nth = 0; nth < std::min(book.orders.size(), most_orders_in_key); ++nth)
    add(box(fill_of(id_at<OrderId>(nth)), 14), book.orders[id_at<OrderId>(nth)].name);
  if (book.orders.size() > most_orders_in_key)
    add("", fmt::format("and {} more", book.orders.size() - most_orders_in_key));
  items += "</ul><ul>";
  add(box(R"(class="lost")", 14), "work that was lost");
  add(box(R"(class="waiting")", 6), "waiting for parts");
  add(box(R"(class="exporting")", 6), "awaiting export");
  add(box(R"(class="unpowered")", 6), "without power");
  add("<path " + cross(11, 8) + "/>", "destroyed");
  add("<path " + plus(11, 8) + "/>", "rebuilt");
  return R"(<section aria-label="Key"><ul>)" + items + "</ul></section>";
}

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
        R"(<pattern id="lost" width="6" height="6" patternUnits="userSpaceOnUse"><path d="M0 6L6 0"/></pattern>)";
    const double apart = tick_spacing(80 * in_seconds(end_) / width_);
    for (int tick = 0; tick * apart <= in_seconds(end_); ++tick)
      shapes += fmt::format(
          R"(<line x1="{0:.1f}" x2="{0:.1f}" y2="100%"/><text x="{1:.1f}" y="9">{2:g} s</text>)",
          x_of(tick * apart), x_of(tick * apart) + 3, tick * apart);
    for (const MachineId id : plan_.book.machines.ids())
      shapes += fmt::format(R"(<line x2="100%" y1="{0}" y2="{0}"/>)", top_of(plan_.first_slot[id]));
    for (const WorkInterval& interval : outcome_.journal.intervals) shapes += bar(interval);
    for (const Event& event : plan_.book.events) shapes += mark(event);
    if (!has_stopped())
      shapes += fmt::format(
          R"(<line class="makespan" x1="{0:.1f}" x2="{0:.1f}" y2="100%"/><text class="makespan-text" x="{1:.1f}" y="{2}">makespan</text>)",
          x_of(in_seconds(outcome_.journal.makespan)),
          x_of(in_seconds(outcome_.journal.makespan)) + 4, axis_height + 8);
    else
      shapes += fmt::format(
          R"(<path class="destroyed" d="M{0:.1f} 0v999999"/><text x="{1:.1f}" y="9">it stops here</text>)",
          x_of(in_seconds(end_)), x_of(in_seconds(end_)) + 40);
    return svg(width_ + (has_stopped() ? 330 : 80), shapes);
  }

 private:
  bool has_stopped() const { return outcome_.fault || outcome_.lack; }
  static double in_seconds(Microseconds time) { return static_cast<double>(time.value) / million; }
  static double top_of(SlotId slot) {
    return axis_height + row_height * static_cast<double>(number(slot));
  }
  double x_of(double seconds) const { return 1 + width_ * seconds / in_seconds(end_); }

  std::string svg(double width, const std::string& shapes) const {
    return fmt::format(R"(<svg width="{:.0f}" height="{}">{}</svg>)", width,
                       top_of(id_at<SlotId>(plan_.machine_of.size())), shapes);
  }

  bool is_last_in_slot(const WorkInterval& interval) const {
    const std::vector<WorkInterval>& all = outcome_.journal.intervals;
    return &*std::ranges::find(all.rbegin(), all.rend(), interval.slot, &WorkInterval::slot) ==
           &interval;
  }

  std::string mark(const Event& event) const {
    const auto* const machine = std::get_if<MachineId>(&event.target);
    if (machine == nullptr || event.verb > Verb::rebuild || event.time > end_) return "";
    const bool destroys = event.verb == Verb::destroy;
    return fmt::format(
        "<path {}><title>{} is {} at {}</title></path>",
        (destroys ? cross : plus)(x_of(in_seconds(event.time)),
                                  top_of(plan_.first_slot[*machine]) + row_height / 2),
        xml_text(plan_.book.machines[*machine].name), destroys ? "destroyed" : "rebuilt",
        text(event.time));
  }

  std::string bar(const WorkInterval& interval) const {
    const bool is_work = interval.activity == Activity::working;
    const double x = x_of(in_seconds(interval.from));
    const double width = x_of(in_seconds(interval.to)) - x;
    const double height = is_work ? row_height - 6 : 6;
    const double middle = top_of(interval.slot) + row_height / 2;
    const OrderId order = plan_.book.operations[interval.operation].order;
    const std::string name = full_name(plan_.book, interval.operation);
    constexpr auto classes = word_list("", "waiting", "lost", "unpowered", "exporting");
    const std::string style =
        is_work && !interval.lost
            ? fill_of(order)
            : fmt::format(R"(class="{}")", classes[number(interval.activity)]);
    std::string shape = fmt::format(
        R"(<rect {} x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{}: {}{}, {} to {}</title></rect>)",
        style, x, middle - height / 2, std::max(width, 0.5), height, xml_text(name),
        activities[number(interval.activity)], interval.lost ? " (lost)" : "", text(interval.from),
        text(interval.to));
    if (has_stopped() && interval.to == outcome_.end && is_last_in_slot(interval))
      shape += fmt::format(R"(<text x="{:.1f}" y="{}">{}: {}</text>)", x + width + 8, middle,
                           xml_text(name), activities[number(interval.activity)]);
    if (!is_work && static_cast<double>(name.size()) * letter_width + 3 <= width)
      return shape +
             fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", x + 2, middle - 9, xml_text(name));
    // As much as fits: the whole name, the order's, or the order's number.
    for (const std::string& label :
         {name, plan_.book.orders[order].name, std::to_string(number(order))})
      if (is_work && static_cast<double>(label.size()) * letter_width + 3 <= width)
        return shape + fmt::format(R"(<text class="{}" x="{:.1f}" y="{}">{}</text>)",
                                   interval.lost ? "" : "on-work", x + 2, middle, xml_text(label));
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
  return static_page(title, gantt_style,
                     fmt::format("<p class=\"{}\">{}</p><main>{}<div>{}</div></main>\n{}\n"
                                 "<p>Each row is a slot, and a tall bar is work. Point at a bar "
                                 "for its name and times.</p>",
                                 trouble ? "fails" : "",
                                 trouble ? "✗ " + xml_text(*trouble)
                                         : "Makespan: " + text(outcome.journal.makespan),
                                 gantt.labels(), gantt.chart(), gantt_key(outcome.plan->book)));
}

}  // namespace floorproof::orders
