#include "tools/sizing/network.hpp"

#include <fmt/format.h>

#include <set>

#include "spec/format/node.hpp"
#include "spec/format/text.hpp"

namespace floorproof::tools {
namespace {

struct RateCost {
  std::int64_t rate = 0;
  std::int64_t messages = 0;
  replication::Bytes bytes{};
  Microseconds lag{};
  Micrometres lossless_error{};
  Micrometres usual_error{};
  Micrometres largest_error{};
  bool is_aliased = false;
  bool is_over_limit = false;
  bool is_measured = false;
  /// While the bytes were counted.
  bool stacks_moved = false;
  std::size_t most_proxies = 0;

  bool will_do() const { return !is_aliased && !is_over_limit && (is_measured || !stacks_moved); }
  std::string_view result() const {
    if (is_aliased) return "fails: samples look alike";
    if (is_over_limit) return "fails: over the limit";
    return will_do() ? "meets the limit" : "unknown: not measured";
  }
};

RateCost cost_of(std::int64_t rate, const replication::Outcome& outcome, Micrometres limit) {
  const replication::Sent sent = total_of(outcome.sent_in_window());
  const replication::ErrorCounts errors = outcome.errors();
  return {
      rate,
      outcome.each_a_second(sent.messages),
      {outcome.each_a_second(sent.bytes.as_positions), outcome.each_a_second(sent.bytes.as_gaps)},
      outcome.lag,
      outcome.lossless_errors.largest(),
      errors.percentile(replication::judged_percentile),
      errors.largest(),
      outcome.aliased.has_value(),
      excess_error(outcome, limit).has_value(),
      errors.count() > 0,
      outcome.stacks_moved && (sent.samples > 0 || outcome.aliased.has_value()),
      outcome.most_proxies};
}

std::set<std::int64_t> usual_rates(const FloorRules& rules) {
  std::set<std::int64_t> rates{1,  2,  3,  4,  5,  6,  8,
                               10, 12, 15, 20, 30, 60, rules.samples_per_second};
  rates.erase(rates.lower_bound(rules.ticks_per_second), rates.end());
  rates.insert(rules.ticks_per_second);
  return rates;
}

double in_centimetres(Micrometres length) { return static_cast<double>(length.value) / 10'000; }

void add_rate(Sizing& sizing, Json& rows, const RateCost& cost, bool is_chosen) {
  sizing.tables[0].push_back({std::to_string(cost.rate), std::to_string(cost.messages),
                              std::to_string(cost.bytes.as_positions),
                              std::to_string(cost.bytes.as_gaps), text(cost.lossless_error),
                              text(cost.usual_error), text(cost.largest_error),
                              std::string{cost.result()}});
  const std::string label = fmt::format("{} a second", cost.rate);
  sizing.plots[0].bars.push_back(
      {label, static_cast<double>(cost.bytes.as_positions), is_chosen, !cost.will_do()});
  sizing.plots[1].bars.push_back({label,
                                  in_centimetres(std::max(cost.lossless_error, cost.usual_error)),
                                  is_chosen, !cost.will_do()});
  rows.push(Json::object({{"samples_per_second", cost.rate},
                          {"messages_per_second", cost.messages},
                          {"position_bytes_per_second", cost.bytes.as_positions},
                          {"gap_bytes_per_second", cost.bytes.as_gaps},
                          {"lag_seconds", to_json(cost.lag)},
                          {"lossless_error_cm", to_json(cost.lossless_error)},
                          {"percentile_95_cm", to_json(cost.usual_error)},
                          {"largest_error_cm", to_json(cost.largest_error)},
                          {"aliased", cost.is_aliased},
                          {"meets_limit", cost.will_do()}}));
}

}  // namespace

Sizing size_network(FloorFile floor, std::vector<std::int64_t> rates,
                    replication::TrialOptions options, Micrometres limit) {
  options.checks_completeness = false;
  std::vector<RateCost> costs;
  for (const std::int64_t rate : rates.empty()
                                     ? usual_rates(floor.rules)
                                     : std::set<std::int64_t>{rates.begin(), rates.end()}) {
    floor.rules.samples_per_second = rate;
    costs.push_back(cost_of(rate, replication::replicate(floor, options), limit));
  }
  const RateCost best = std::ranges::min(costs, {}, [](const RateCost& cost) {
    return std::pair{!cost.will_do(), cost.bytes.as_positions};
  });
  Sizing sizing{
      .subject = fmt::format(
          "for each client, with {}% lost and a delay of up to {}; a stack may be drawn {} out",
          options.link.drop_percent, counted(options.link.delay_frames, "frame"), text(limit)),
      .tables = {{{"samples/s", "messages/s", "bytes/s", "as gaps", "error, no loss", "95% within",
                   "largest", ""}}},
      .plots = {{"Bytes a second, for each client"},
                {"Drawing error, in cm", {}, in_centimetres(limit)}}};
  const bool any_moved = std::ranges::any_of(costs, &RateCost::stacks_moved);
  Json rows = Json::array();
  for (const RateCost& cost : costs)
    add_rate(sizing, rows, cost, any_moved && cost.will_do() && cost.rate == best.rate);
  if (!any_moved) {
    sizing.verdict = Verdict::unknown;
    sizing.recommendation =
        "none, since no stack moves on a belt or a rail after the script. Give the floor somewhere "
        "to deliver";
  } else if (best.will_do()) {
    sizing.recommendation = fmt::format(
        "sample {} a second, and draw {} behind the server. It costs each client {} a second, or "
        "{} as gaps",
        counted(best.rate, "time"), text(best.lag), counted(best.bytes.as_positions, "byte"),
        best.bytes.as_gaps);
  } else if (std::ranges::all_of(costs, &RateCost::is_measured)) {
    sizing.verdict = Verdict::fails;
    sizing.recommendation =
        "none of these rates meets the limit. Slow the fastest carrier, or raise --max-error";
  } else {
    sizing.verdict = Verdict::unknown;
    sizing.recommendation =
        "none, since the floor ran too briefly after its last edit. Raise --seconds";
  }
  sizing.notes.push_back(proxies_note(best.most_proxies));
  sizing.json = Json::object(
      {{"samples_per_second", sizing.verdict == Verdict::holds ? Json(best.rate) : Json{}},
       {"most_proxies", best.most_proxies},
       {"limit_cm", to_json(limit)},
       {"rates", std::move(rows)}});
  return sizing;
}

}  // namespace floorproof::tools
