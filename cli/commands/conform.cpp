// `serve` and `conform`: being an engine, and judging one.
#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/commands/engines.hpp"
#include "cli/reports/progress.hpp"
#include "cli/reports/report.hpp"
#include "engines/lanes/lanes.hpp"
#include "fuzz/ranges.hpp"
#include "oracle/judge/fixtures.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/reference_engine.hpp"
#include "oracle/judge/trace_lines.hpp"
#include "oracle/process/process_engine.hpp"
#include "oracle/protocol/server.hpp"
#include "spec/format/files.hpp"
#include "tools/sizing/sizing.hpp"
#include "tools/sizing/workload.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

Json divergence_json(const Divergence& failure, const std::string& replay) {
  const auto value = [](const std::string& text) {
    return text.empty() ? Json{} : Document{"", text}.root();
  };
  return Json::object({{"floor", failure.file.empty() ? Json{} : Json(failure.file)},
                       {"commands", failure.commands},
                       {"text", failure.text},
                       {"rule", failure.rule},
                       {"section", failure.section},
                       {"did", failure.did},
                       {"allowed", failure.allowed},
                       {"choices", texts_json(failure.choices)},
                       {"frame", failure.frame},
                       {"entity", failure.entity},
                       {"path", failure.path},
                       {"expected", value(failure.expected)},
                       {"actual", value(failure.actual)},
                       {"rules", texts_json(failure.rules)},
                       {"drawing", failure.drawing},
                       {"engine_broke", failure.broke},
                       {"last_request", failure.last_request},
                       {"stderr", failure.errors},
                       {"replay", replay}});
}

bool is_our_engine(const std::string& name) {
  return name == "reference" || name == fast_engine_name || lanes::make_engine(name) != nullptr;
}

/// With the flags that decide what counts as a failure.
Arguments conform_arguments(const ConformCommand& command, const Divergence& failure,
                            bool is_exact) {
  Arguments line{"conform"};
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) line.insert(line.end(), {flag, value});
  };
  const auto add_number = [&](const char* flag, auto value, decltype(value) usual = {}) {
    if (value != usual) add(flag, fmt::format("{}", value));
  };
  if (command.trace.empty()) {
    line.push_back(failure.file);
  } else {
    // A saved floor has its catalogue and choices, and a trace need not.
    add("--trace", command.trace);
    add("--catalogue", command.options.catalogue);
    add("--profile", command.profile);
    for (const std::string& choice : command.options.choices) add("--choice", choice);
  }
  add("--engine", command.engine);
  add("--plant", command.plant);
  add_number("--threads", command.threads.value_or(0));
  add_number("--start-timeout", command.start_seconds, ConformCommand{}.start_seconds);
  add_number("--timeout", command.reply_seconds, ConformCommand{}.reply_seconds);
  const bool by_equality = is_exact && failure.rule.empty();
  if (by_equality != is_our_engine(command.engine))
    line.emplace_back(by_equality ? "--exact" : "--laws");
  if (!by_equality) return line;
  add_number("--position-tolerance", command.position_cm.value_or(0));
  add_number("--fluid-tolerance", command.fluid_units.value_or(0));
  add_number("--time-tolerance", command.time_seconds.value_or(0));
  return line;
}

/// A trace was read twice already, and may be a stream.
std::string conform_replay(const Console& console, const ConformCommand& command,
                           const Divergence& failure, bool is_exact) {
  const Arguments arguments = conform_arguments(command, failure, is_exact);
  if (!command.trace.empty()) return command_text(arguments);
  return failure.file.empty() ? "" : replay_line(console, arguments, failure.rule);
}

Json conformance_json(const ConformCommand& command, const Conformance& result, Microseconds took,
                      Json failures) {
  Json exercised = Json::object();
  for (const auto& [rule, count] : result.exercised) exercised.add(rule, count);
  Json json = Json::object(
      {{"verdict", word(result.verdict())},
       {"judged_by", result.exact ? "equality" : "design"},
       {"version", result.version},
       {"seed", command.options.seed},
       {"probes", result.probes},
       {"probes_left_out", result.probes_left_out},
       {"fixtures", result.fixtures},
       {"fixtures_left_out", result.fixtures_left_out},
       {"cases", result.cases},
       {"set_aside", result.set_aside},
       {"frames", result.frames},
       {"seconds", to_json(took)},
       {"interrupted", result.interrupted},
       {"doubt", result.doubt},
       {"left_out", texts_json(result.left_out)},
       {"exercised", std::move(exercised)},
       {"not_exercised", texts_json(result.not_exercised)},
       {"design_faults",
        array_of(result.design_faults,
                 [](const DesignFault& fault) {
                   return Json::object({{"finding", fault.finding}, {"text", fault.text}});
                 })},
       {"ranges", fuzz::ranges_json(result.ranges)},
       {"failures", std::move(failures)}});
  if (const auto& lines = result.lines)
    json.add("lines", Json::object({{"used", lines->used},
                                    {"passed_over", lines->passed_over},
                                    {"damaged", lines->damaged},
                                    {"lost", lines->lost}}));
  return json;
}

/// While the engine can still be asked for its states.
void show_divergence(const Console& console, const ConformCommand& command,
                     const ConformOptions& options, std::variant<Candidate*, LaneEngine*> engine,
                     const Conformance& result) {
  const Outputs& outputs = command.outputs;
  if (outputs.html.empty()) return;
  if (!result.failure || result.failure->file.empty()) return write_pages(console, outputs, "");
  const std::string& file = result.failure->file;
  const auto* const lane = std::get_if<LaneEngine*>(&engine);
  console.err << (lane != nullptr ? tools::write_lane_page(outputs.html, *lane, *result.failure)
                                  : tools::write_divergence_page(
                                        outputs.html,
                                        {read_floor(file), reference::true_mechanics(), file,
                                         tools::read_frame_range(outputs.frames)},
                                        std::get<Candidate*>(engine), result, options))
              << '\n';
}

Conformance judge_engine(const Console& console, const ConformCommand& command,
                         const ConformOptions& options) {
  const auto judge = [&](auto& engine) {
    Conformance result = conform(engine, options);
    show_divergence(console, command, options, &engine, result);
    return result;
  };
  const bool lane =
      !options.lane_shapes.empty() ||
      (!command.level.empty() && choose("--level", command.level, {"floor", "lane"}) == 1) ||
      (!options.files.empty() && folded(options.files.front()).ends_with(".lane.json"));
  if (const auto fast =
          fast_engine_if_named(command.engine, command.threads, command.plant, true)) {
    if (lane) throw BadInput{"the fast engine is a whole floor, and has no lane level"};
    for (const Choices& choices : oracle::choices_asked(options)) refuse_proposals(choices);
    return judge(*fast);
  }
  if (command.engine == "reference") {
    const reference::Mechanics mechanics = mechanics_with(command.plant);
    oracle::ReferenceEngine floor{mechanics};
    reference::SingleLane single{mechanics.kernels};
    return lane ? judge(single) : judge(floor);
  }
  if (!command.plant.empty())
    throw BadInput{"--plant goes with --engine reference; serve takes it too"};
  if (const std::unique_ptr<LaneEngine> single = lanes::make_engine(command.engine)) {
    if (!lane && (!command.level.empty() || !options.files.empty()))
      throw BadInput{quote(command.engine) +
                     " is one lane: it has no floor level, and runs only *.lane.json"};
    return judge(*single);
  }
  // Bad options are found before an engine takes minutes to start.
  const oracle::Criteria checked{options, {}};
  oracle::Connection connection{
      {command.engine, command.start_seconds, command.reply_seconds, Interruption::is_requested}};
  try {
    if (oracle::ProcessLane single{connection}; oracle::Scope{connection.hello()}.is_lane() || lane)
      return judge(single);
  } catch (const EngineBroke&) {
    if (Interruption::is_requested())
      return {.exact = options.asks_for_equality(), .interrupted = true};
    return {.exact = options.asks_for_equality(), .failure = oracle::breakage()};
  }
  oracle::ProcessEngine floor{connection};
  return judge(floor);
}

std::vector<LaneShape> belt_shapes(const std::string& path) {
  std::vector<LaneShape> shapes;
  for (const auto& group : tools::workload_of(tools::running_on(read_floor(path), 0), 0).groups)
    shapes.push_back(group.shape);
  if (shapes.empty()) throw BadInput{printable(path) + " has no belt"};
  return shapes;
}

Exit export_all(const Console& console, const std::string& folder) {
  const std::vector<RuleId> missing = oracle::export_fixtures(folder);
  const std::int64_t proposals = std::ssize(proposals_in(choices_of(Profile::recommended)));
  const Verdict verdict = missing.empty() ? Verdict::holds : Verdict::unknown;
  console.messages() << fmt::format(
      "{}: {}, for {}\n", printable(folder), counted(std::ssize(oracle::fixtures()), "fixture"),
      counted(std::int64_t{rule_count} - proposals - std::ssize(missing), "rule"));
  if (console.json)
    console.out << pretty(Json::object({{"verdict", word(verdict)},
                                        {"fixtures", oracle::fixtures().size()},
                                        {"rules_without", array_of(missing, name_of)}}));
  return exit_for(verdict);
}

Exit answer_all(const Console& console, const ServeOptions& options, oracle::Server& server) {
  if (options.batches) server.ask_for_batches();
  for (std::string line; std::getline(std::cin, line);)
    if (line.find_first_not_of(" \t\r") != std::string::npos)
      console.out << server.answer(std::move(line)) + '\n' << std::flush;
  return Exit::holds;
}

}  // namespace

Exit serve(const Console& console, const ServeOptions& options) {
  std::vector<std::string_view> names = lanes::engine_names();
  names.insert(names.begin(), {"reference", fast_engine_name});
  const std::string name{names[choose("--engine", options.engine, names)]};
  if (const auto fast = fast_engine_if_named(name, options.threads, options.plant, false)) {
    refuse_proposals(choices_of(profile_named(options.profile).value_or(Profile::repaired)));
    oracle::Server server{*fast, profile_named(options.profile)};
    return answer_all(console, options, server);
  }
  if (const std::unique_ptr<LaneEngine> single = lanes::make_engine(name)) {
    if (!options.plant.empty() || !options.profile.empty())
      throw BadInput{quote(name) + " is one lane: it takes no --plant and no --profile"};
    oracle::Server server{*single, "floorproof " FLOORPROOF_VERSION " " + name};
    return answer_all(console, options, server);
  }
  const reference::Mechanics mechanics = mechanics_with(options.plant);
  oracle::Server server{mechanics, profile_named(options.profile)};
  return answer_all(console, options, server);
}

Exit run_conform(const Console& console, const ConformCommand& command) {
  if (!command.export_folder.empty()) return export_all(console, command.export_folder);
  if (command.engine.empty() == command.trace.empty())
    throw BadInput{"give one of --engine, --trace and --export"};
  if (command.options.laws && (command.position_cm || command.fluid_units || command.time_seconds))
    throw BadInput{"--laws excludes a tolerance, which asks for equality with the reference"};
  const bool shows_trace = !command.trace.empty() && !command.outputs.html.empty();
  if (shows_trace && (command.trace == "-" || is_stream(command.trace)))
    throw BadInput{"--html reads the trace again, so save it to a file first"};
  Progress progress{console};
  Interruption::allow_time_to_report();
  ConformOptions options = command.options;
  options.profile = profile_named(command.profile);
  options.out = command.outputs.folder;
  if (!command.shapes.empty()) options.lane_shapes = belt_shapes(command.shapes);
  options.tolerances = {Micrometres{std::llround(command.position_cm.value_or(0) * 10'000)},
                        Amount{std::llround(command.fluid_units.value_or(0) * million)},
                        Microseconds{std::llround(command.time_seconds.value_or(0) * million)}};
  options.exact = options.exact || command.position_cm || command.fluid_units ||
                  command.time_seconds || is_our_engine(command.engine);
  options.go_on = [&](const Conformance& tally) {
    progress.show([&] {
      return fmt::format("{}, {}, {}, {}", counted(tally.probes, "probe"),
                         counted(tally.fixtures, "fixture"), counted(tally.cases, "case"),
                         counted(tally.frames, "frame"));
    });
    return !Interruption::is_requested();
  };
  const Conformance result = command.trace.empty() ? judge_engine(console, command, options)
                                                   : oracle::conform_trace(command.trace, options);
  progress.finish();
  if (shows_trace)
    console.err << tools::write_trace_page(command.outputs.html, command.trace,
                                           tools::read_frame_range(command.outputs.frames), result,
                                           options)
                << '\n';

  const std::optional<Divergence>& failure = result.failure;
  const std::string title = command.trace.empty() ? command.engine : command.trace;
  Json failures = Json::array();
  std::string replays;
  for (const Divergence& each : result.failures()) {
    const std::string replay = conform_replay(console, command, each, result.exact);
    failures.push(divergence_json(each, replay));
    if (!replay.empty())
      replays +=
          fmt::format("  replay {}: {}\n",
                      result.more_failures.empty() || each.rule.empty() ? "it" : each.rule, replay);
  }
  write_junit(
      command.outputs.junit,
      {{title,
        {{result.exact ? "conformance" : "laws", result.evidence(), result.text() + replays}}}});
  if (console.json) {
    console.out << pretty(
        conformance_json(command, result, progress.elapsed(), std::move(failures)));
    if (failure) console.err << result.text();
  } else {
    console.out << printable(title + (result.version.empty() ? "" : " (" + result.version + ")"))
                << '\n'
                << result.text() << replays;
    print(console.out, result.verdict());
  }
  return failure && failure->broke ? Exit::engine_broke : exit_for(result.verdict());
}

}  // namespace floorproof::cli
