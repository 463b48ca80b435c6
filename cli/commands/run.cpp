// `run`: plays a script and its expectations, with no other checks.
#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/commands/engines.hpp"
#include "cli/commands/outside_engine.hpp"
#include "cli/reports/repairs.hpp"
#include "cli/reports/script_progress.hpp"
#include "cli/reports/stoppage_report.hpp"
#include "oracle/judge/recorder.hpp"
#include "reference/floor.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "spec/format/schedule_file.hpp"
#include "spec/format/state_json.hpp"
#include "tools/snapshot/snapshot.hpp"
#include "tools/throughput/meter.hpp"
#include "tools/throughput/rate_caps.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

std::vector<ProcessorId> processors_named(const std::vector<std::string>& names) {
  std::vector<ProcessorId> wanted;
  for (const std::string& name : names) {
    const auto processor = id_at<ProcessorId>(choose("--order", name, all_words<ProcessorId>()));
    if (std::ranges::count(wanted, processor) > 0)
      throw BadInput{"--order: " + quote(name) + " is listed twice"};
    wanted.push_back(processor);
  }
  return wanted;
}

Playback play_and_record(FloorFile file, Engine& floor, const std::vector<ProcessorId>& order,
                         const std::string& path) {
  for (Line& line : file.script)
    if (auto* const step = std::get_if<Step>(std::get_if<Command>(&line.action));
        step && step->order.empty())
      step->order = order;
  const std::optional<Json> schedule =
      file.schedule ? std::optional{to_json(*file.schedule)} : std::nullopt;
  Playback playback;
  write_file(path, [&](std::ostream& out) {
    oracle::Recorder recorder{floor,
                              file.catalogue,
                              file.rules,
                              true,
                              [&](std::string_view request, std::string_view reply) {
                                out << request << '\n' << reply << '\n';
                              },
                              schedule ? &*schedule : nullptr};
    playback = play(file, recorder);
    recorder.finish();
  });
  return playback;
}

void require_chain_order(const FloorFile& file, const Order& order) {
  const std::string only = "the fast engine runs the processors in the simulator's order only";
  if (order != chain_order)
    throw BadInput{only + ", and --order or the floor's schedule gives another"};
  for (std::size_t line = 0; line < file.script.size(); ++line)
    if (const auto* const step = std::get_if<Step>(std::get_if<Command>(&file.script[line].action));
        step && !step->order.empty())
      throw BadInput{place_of_line(file, line) + ": " + only};
}

void check_flags(const RunOptions& options, bool is_fast) {
  for (const auto& [flag, file] :
       {std::pair{"--snapshot", &options.snapshot}, {"--resume", &options.resume}})
    if (is_fast && !file->empty())
      throw BadInput{std::string{flag} +
                     " goes with --engine reference, whose states are the same"};
  if (options.resume.empty()) return;
  if (!options.profile.empty())
    throw BadInput{"--resume takes no --profile: a snapshot has its rules"};
  if (!options.trace.empty())
    throw BadInput{"--resume takes no --trace: a trace starts from an empty floor"};
}

/// The kinds that the floor has ever had.
std::string totals_table(const State& state, const Catalogue& catalogue) {
  std::vector<std::vector<std::string>> rows{{"kind"}};
  for (const Total total : every<Total>()) rows.back().emplace_back(word(total));
  for (const KindId kind : state.totals.ids()) {
    if (state.totals[kind] == KindTotals{}) continue;
    rows.push_back({printable(catalogue.kinds[kind].name)});
    for (const Amount amount : state.totals[kind].amounts) rows.back().push_back(text(amount));
  }
  return rows.size() > 1 ? aligned(rows) : "";
}

/// Only the reference can say what waits for what. False if it would take long to catch up.
bool replay_if_small(const FloorFile& file, const State& end, reference::Floor& reference) {
  constexpr std::int64_t most_work = 2'000'000;
  if (end.frame > most_work / (std::ssize(file.script) + 1)) return false;
  play(file, reference);
  return true;
}

Exit report_playback(const Console& console, const std::string& path, std::int64_t frames,
                     const Playback& playback) {
  console.messages() << fmt::format(
      "{}: {}; {} of {} met\n", printable(path), counted(frames, "frame"),
      playback.expectations - playback.unmet.size(),
      counted(static_cast<std::int64_t>(playback.expectations), "expectation"));
  for (const Unmet& unmet : playback.unmet)
    console.err << unmet.where << ": " << unmet.cause << '\n';
  return playback.unmet.empty() ? Exit::holds : Exit::fails;
}

void write_page(const Console& console, const RunOptions& options, tools::Replay replay,
                const tools::RunSetting& setting, const Playback& playback) {
  replay.frames = tools::read_frame_range(options.frames);
  console.err << tools::write_run_page(options.html, replay, setting, playback.unmet) << '\n';
}

Exit run_on_outside_engine(const Console& console, const RunOptions& options) {
  if (options.threads || !options.order.empty() ||
      !(options.plant + options.throughput + options.snapshot + options.resume).empty())
    throw BadInput{
        "an engine that is a command line takes only --trace, --html, --profile and --json"};
  const FloorFile file = read_floor(options.floor, profile_named(options.profile));
  // What is wrong with the floor itself is found first, so that the rest is the engine's doing.
  reference::Floor alone{file.catalogue, file.rules};
  play(file, alone);
  try {
    OutsideEngine engine{options.engine, file};
    Playback playback;
    try {
      playback = options.trace.empty() ? play(file, engine)
                                       : play_and_record(file, engine, {}, options.trace);
    } catch (const BadInput& error) {
      console.err << error.what() << ", on this engine\n";
      return Exit::fails;
    }
    const State state = engine.observe();
    if (!options.html.empty()) {
      OutsideEngine again{options.engine, file};
      write_page(console, options, {file, reference::true_mechanics(), options.floor},
                 {.engine = &again}, playback);
    }
    console.out << (console.json ? pretty(to_json(state, file.catalogue))
                                 : totals_table(state, file.catalogue));
    return report_playback(console, options.floor, engine.frames(), playback);
  } catch (const EngineBroke& broke) {
    console.err << "the engine " << broke.what()
                << "\n  last request: " << printable(broke.last_request.substr(0, 400))
                << (broke.errors.empty() ? "" : "\n  stderr: " + printable(broke.errors)) << '\n';
    return Exit::engine_broke;
  }
}

}  // namespace

Exit run(const Console& console, const RunOptions& options) {
  const std::vector<std::string_view> ours{"reference", fast_engine_name};
  const bool is_one_word = options.engine.find_first_of(" ./\\") == std::string::npos;
  if (!is_one_word || (!near_miss(options.engine, ours, 2) && !find_word(options.engine, ours)))
    return run_on_outside_engine(console, options);
  choose("--engine", options.engine, ours);
  const auto fast = fast_engine_if_named(options.engine, options.threads, options.plant, false);
  check_flags(options, fast != nullptr);
  std::vector<ProcessorId> wanted = processors_named(options.order);
  const reference::Mechanics mechanics = mechanics_with(options.plant);
  std::optional<tools::Snapshot> start;
  if (!options.resume.empty()) start = tools::read_snapshot(options.resume);
  if (start && wanted.empty()) wanted = start->order;
  const FloorFile file = start ? tools::read_sequel(options.floor, start->setting)
                               : read_floor(options.floor, profile_named(options.profile));
  const Order order = reordered(wanted, precedence_of(file).simulator_order());
  reference::Floor reference{file.catalogue, file.rules};
  const auto prepare = [&](reference::Floor& each) {
    each.use(mechanics);
    each.set_order(order);
    if (start) each.world() = start->world;
  };
  prepare(reference);
  tools::ReferenceGauges reference_gauges{reference};
  tools::ReadGauges gauges = std::ref(reference_gauges);
  if (fast) {
    refuse_proposals(file.rules.choices);
    require_chain_order(file, order);
    wanted.clear();
    fast->reset(file.catalogue, file.rules);
    gauges = [&](std::vector<Gauge>& all) { fast->read_gauges(all); };
  }

  const bool measures = !console.json || !options.throughput.empty() || !options.html.empty();
  ScriptProgress progress{console, options.floor, file};
  PacedEngine paced{fast ? static_cast<Engine&>(*fast) : reference, progress};
  tools::Meter floor{paced, gauges, file,
                     Microseconds{measures ? std::llround(options.window_seconds * million) : 0}};
  const Playback playback = options.trace.empty()
                                ? play(file, floor)
                                : play_and_record(file, floor, wanted, options.trace);
  progress.finish();
  tools::Throughput throughput = floor.result();
  std::string caps;
  if (measures && (!fast || replay_if_small(file, floor.observe(), reference))) {
    throughput.outlook = waits::look_ahead(reference);
    for (const tools::RateCap& cap : tools::find_rate_caps(reference.world(), reference.setup()))
      caps += "  " + cap_text(cap, reference.setup()) + '\n';
  }
  if (!options.throughput.empty())
    write_file(options.throughput, pretty(to_json(throughput, file.catalogue)));
  if (!options.snapshot.empty())
    tools::write_snapshot(options.snapshot, file, reference.world(), wanted);

  const State state = floor.observe();
  if (!options.html.empty()) {
    if (fast) fast->reset(file.catalogue, file.rules);
    write_page(console, options, {file, mechanics, options.floor},
               {order, start ? &start->world : nullptr, &throughput, fast.get()}, playback);
  }
  const auto is_same_under = [&](const FloorRules& rules) {
    reference::Floor other{file.catalogue, rules};
    prepare(other);
    if (fast) fast->reset(file.catalogue, rules);
    Engine& engine = fast ? static_cast<Engine&>(*fast) : other;
    try {
      return play(file, engine).unmet.size() == playback.unmet.size() && engine.observe() == state;
    } catch (const BadInput&) {
      return false;
    }
  };
  const std::vector<std::string> repairs = start || may_need_repairs(file)
                                               ? repairs_needed(file.rules, is_same_under)
                                               : std::vector<std::string>{};
  Json json = to_json(state, file.catalogue);
  if (!repairs.empty()) json.add("repairs", texts_json(repairs));
  console.out << (console.json ? pretty(json)
                               : totals_table(state, file.catalogue) +
                                     tools::throughput_table(throughput, file.catalogue) +
                                     outlook_text(throughput.outlook) + caps +
                                     (throughput.machines.empty() ? "" : "\n"));
  if (!repairs.empty())
    console.messages() << fmt::format(
        "the design as written gives another result; this one needed {}\n",
        fmt::join(repairs, ", "));
  return report_playback(console, options.floor, state.frame, playback);
}

}  // namespace floorproof::cli
