// `replicate`: what a client sees of a floor, and what it costs to tell it.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/network.hpp"
#include "cli/reports/repairs.hpp"
#include "cli/reports/script_progress.hpp"
#include "model/replication/trial.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {
namespace {

using replication::DrawingErrors;
using replication::Outcome;

CheckRow row_for(std::string name, const replication::Fault& fault, std::int64_t checked,
                 std::string basis) {
  return {std::move(name), Evidence::of(fault.has_value(), checked),
          fault.value_or(std::move(basis))};
}

/// Convergence is worth testing on a worse network than players will have.
constexpr std::int64_t harsh_drop_percent = 20;

/// A check on moving stacks is left out if none moves.
CheckRow moving_row(CheckRow row, const Outcome& outcome) {
  if (row.verdict() != Verdict::unknown) return row;
  row.skipped = !outcome.stacks_moved;
  row.basis = row.skipped
                  ? "no stack moved"
                  : "stacks moved only near edits, or for less than the delay; step for longer";
  return row;
}

CheckRow limit_row(const Outcome& outcome, Micrometres limit) {
  const replication::ErrorCounts errors = outcome.errors();
  const replication::Fault excess = excess_error(outcome, limit);
  return moving_row(
      row_for("error limit", excess ? *excess + "; `size network` tries other rates" : excess,
              errors.count(),
              fmt::format("within {}: all with no loss, and {}% of {} with the loss asked for",
                          text(limit), replication::judged_percentile,
                          counted(errors.count(), "position"))),
      outcome);
}

CheckRow proxies_row(const ReplicateOptions& options, const Outcome& outcome) {
  return {"proxies",
          Evidence::of(outcome.most_proxies + options.other_objects > options.max_proxies,
                       outcome.most_proxies),
          fmt::format("at most {}, with {}, against a limit of {}", outcome.most_proxies,
                      counted(static_cast<std::int64_t>(options.other_objects), "other object"),
                      options.max_proxies)};
}

CheckTable checks_of(const ReplicateOptions& options, const Outcome& outcome, Micrometres limit) {
  const std::int64_t positions = outcome.belts.checked + outcome.rails.checked;
  const bool is_mostly_seen = outcome.frames > 0 && outcome.looks > outcome.looks_near_edits;
  CheckTable table{
      options.floor,
      {row_for("complete in itself", outcome.incomplete, is_mostly_seen ? outcome.looks : 0,
               fmt::format("checked at {}; {} near edits left out", counted(outcome.looks, "look"),
                           outcome.looks_near_edits)),
       moving_row(row_for("drawing error", outcome.misdrawn, positions,
                          "within its bound at " + counted(positions, "position")),
                  outcome),
       row_for("converges", outcome.diverged, outcome.sent.messages,
               fmt::format("tested: {} dropped of {} sent; right {} after the floor stopped",
                           outcome.sent.dropped, counted(outcome.sent.messages, "message"),
                           counted(outcome.frames_to_converge, "frame"))),
       proxies_row(options, outcome),
       moving_row(row_for("motion shows", outcome.aliased, outcome.lossless_errors.count(),
                          "no section's samples stay alike while its stacks move"),
                  outcome),
       limit_row(outcome, limit)}};
  if (!outcome.incomplete && !is_mostly_seen)
    table.rows[0].basis += "; step for longer after each edit";
  if (CheckRow& drawing = table.rows[1]; drawing.verdict() == Verdict::unknown && is_mostly_seen &&
                                         outcome.looks >= outcome.frames / 2)
    drawing = {drawing.name, {}, "no stack was between two samples", true};
  for (const Unmet& unmet : outcome.playback.unmet)
    table.rows.push_back({"expectation", Evidence::of_failure(), unmet.where + ": " + unmet.cause});
  return table;
}

std::string centimetres_text(Micrometres length) {
  return fmt::format("{:.1f} cm", static_cast<double>(length.value) / 10'000);
}

std::string traffic_text(const Outcome& outcome) {
  const double window =
      static_cast<double>(std::max(outcome.window, Microseconds{1}).value) / million;
  std::vector<std::vector<std::string>> rows{
      {"a second", "messages", "resends", "bytes as positions", "as gaps"}};
  const auto add_row = [&](std::string name, const replication::Sent& sent, std::size_t clients) {
    const auto rate = [&](std::int64_t count) {
      return static_cast<double>(count) / window / static_cast<double>(clients);
    };
    rows.push_back({std::move(name), fmt::format("{:.1f}", rate(sent.messages)),
                    fmt::format("{:.1f}", rate(sent.resends)),
                    fmt::format("{:.0f}", rate(sent.bytes.as_positions)),
                    fmt::format("{:.0f}", rate(sent.bytes.as_gaps))});
  };
  const replication::SentBySort sent = outcome.sent_in_window();
  const std::size_t clients = outcome.clients.size();
  for (const auto sort : every<reference::ProxySort>())
    if (sent[number(sort)].messages > 0)
      add_row(std::string{word(sort)}, sent[number(sort)], clients);
  add_row("each client", total_of(sent), clients);
  for (std::size_t nth = 0; clients > 1 && nth < clients; ++nth)
    add_row(fmt::format("client {}", nth + 1), total_of(outcome.clients[nth].sent), 1);
  if (clients > 1) add_row("the server", total_of(sent), 1);
  const replication::ErrorCounts errors = outcome.errors();
  return (errors.count() == 0
              ? ""
              : fmt::format("\n  a client draws {} behind: {}% of moving stacks within {}, and all "
                            "within {}; with no loss, {}\n",
                            text(outcome.lag), replication::judged_percentile,
                            text(errors.percentile(replication::judged_percentile)),
                            text(errors.largest()), text(outcome.lossless_errors.largest()))) +
         fmt::format(
             "\n  over the last {}, with a header of {} bytes and the parts that changed; packets' "
             "headers are left out\n{}",
             text(outcome.window), replication::header_bytes, aligned(rows));
}

std::string figures_text(const Outcome& outcome) {
  std::vector<std::vector<std::string>> errors{
      {"largest error", "travel between samples", "in both samples", "in one", "never drawn"}};
  for (const auto& [name, each] : {std::pair{"belts", &outcome.belts}, {"rails", &outcome.rails}})
    if (each->checked + each->unseen > 0)
      errors.push_back({name, centimetres_text(each->travel), centimetres_text(each->in_both),
                        centimetres_text(each->in_one), counted(each->unseen, "position")});
  std::string proxies;
  for (const auto& [sort, count] : outcome.proxies)
    proxies += (proxies.empty() ? "" : ", ") + counted(count, word(sort));
  return (errors.size() > 1 ? '\n' + aligned(errors) : "") + traffic_text(outcome) +
         fmt::format("  proxies: {}; a client that joins is sent {}\n", proxies,
                     counted(outcome.bytes_to_join, "byte"));
}

Json sent_json(const replication::Sent& sent) {
  return Json::object({{"messages", sent.messages},
                       {"resends", sent.resends},
                       {"dropped", sent.dropped},
                       {"position_bytes", sent.bytes.as_positions},
                       {"gap_bytes", sent.bytes.as_gaps}});
}

Json seen_json(const replication::ErrorCounts& errors) {
  return Json::object(
      {{"percentile_95_cm", to_json(errors.percentile(replication::judged_percentile))},
       {"largest_cm", to_json(errors.largest())},
       {"positions", errors.count()}});
}

Json client_json(const replication::ClientOutcome& client) {
  Json json = sent_json(total_of(client.sent));
  Json& sorts = json.add("by_sort", Json::object());
  for (const auto sort : every<reference::ProxySort>())
    sorts.add(word(sort), sent_json(client.sent[number(sort)]));
  json.add("error", seen_json(client.errors));
  return json;
}

Json errors_json(const DrawingErrors& errors) {
  return Json::object({{"travel_cm", to_json(errors.travel)},
                       {"in_both_cm", to_json(errors.in_both)},
                       {"in_one_cm", to_json(errors.in_one)},
                       {"checked", errors.checked},
                       {"never_drawn", errors.unseen}});
}

}  // namespace

Exit replicate(const Console& console, const ReplicateOptions& options) {
  const FloorFile floor = read_floor(options.floor, profile_named(options.profile));
  ScriptProgress progress{console, options.floor, floor};
  replication::TrialOptions trial = trial_options(options.network, options.window_seconds);
  trial.link.resends = !options.no_resend;
  if (!options.network.drop_percent) trial.harsh_drop_percent = harsh_drop_percent;
  trial.on_frames = [&](std::int64_t frames) { progress.show(frames); };
  const Outcome outcome = replication::replicate(floor, trial);
  progress.finish();
  CheckTable table = checks_of(options, outcome, error_limit(options.network, floor.rules));
  table.repairs = repairs_in_force(floor.rules.choices);
  write_junit(options.junit, {table});
  if (!console.json) {
    print(console.out, table);
    print(console.out << figures_text(outcome), table.verdict());
    return exit_for(table.verdict());
  }
  const replication::Sent sent = total_of(outcome.sent_in_window());
  console.out << pretty(
      Json::object({{"verdict", word(table.verdict())},
                    {"checks", to_json(table)},
                    {"repairs", texts_json(table.repairs.value())},
                    {"frames", outcome.frames},
                    {"belts", errors_json(outcome.belts)},
                    {"rails", errors_json(outcome.rails)},
                    {"seconds", to_json(outcome.window)},
                    {"messages_per_second", outcome.each_a_second(sent.messages)},
                    {"samples_per_second", outcome.each_a_second(sent.samples)},
                    {"position_bytes_per_second", outcome.each_a_second(sent.bytes.as_positions)},
                    {"gap_bytes_per_second", outcome.each_a_second(sent.bytes.as_gaps)},
                    {"clients", array_of(outcome.clients, client_json)},
                    {"error", seen_json(outcome.errors())},
                    {"lossless_error", seen_json(outcome.lossless_errors)},
                    {"bytes_to_join", outcome.bytes_to_join},
                    {"proxies", outcome.most_proxies}}));
  return exit_for(table.verdict());
}

}  // namespace floorproof::cli
