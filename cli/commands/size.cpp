// `size`: the three decisions that need numbers from the user's own floor.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/network.hpp"
#include "cli/reports/progress.hpp"
#include "spec/format/files.hpp"
#include "tools/sizing/belts.hpp"
#include "tools/sizing/frame.hpp"
#include "tools/sizing/network.hpp"

namespace floorproof::cli {
namespace {

enum class Question : std::uint8_t { belts, network, frame };
constexpr auto words_for(Question) { return word_list("belts", "network", "frame"); }

void refuse_other_flags(const SizeOptions& options, Question question) {
  if (options.draws && question != Question::belts) throw BadInput{"--draws goes with size belts"};
  if (question != Question::network &&
      (!options.rates.empty() || options.network != NetworkOptions{}))
    throw BadInput{
        "--rates, --drop, --delay, --seed, --clients and --max-error go with size network"};
}

tools::Sizing belts_sizing(const SizeOptions& options, tools::Workload workload) {
  if (options.draws) workload.reads_a_frame = 1;
  return size_belts(workload, time_belts(workload));
}

tools::Sizing sizing_for(const Console& console, const SizeOptions& options, Question question) {
  if (folded(options.floor).ends_with(".lane.json")) {
    if (question != Question::belts) throw BadInput{"a lane script goes with size belts"};
    return belts_sizing(options, tools::workload_of_lane(options.floor));
  }
  const FloorFile floor =
      tools::running_on(read_floor(options.floor, profile_named(options.profile)), 0);
  const std::int64_t frames =
      std::llround(options.seconds * static_cast<double>(floor.rules.ticks_per_second));
  if (question == Question::belts) return belts_sizing(options, tools::workload_of(floor, frames));
  if (question == Question::frame) return tools::size_frame(floor, frames);
  Progress progress{console};
  std::int64_t rates = 0;
  replication::TrialOptions trial = trial_options(options.network, options.seconds);
  trial.on_frames = [&](std::int64_t done) {
    rates += done == 1 ? 1 : 0;
    progress.show([&] { return fmt::format("rate number {}, {}", rates, counted(done, "frame")); });
  };
  tools::Sizing sizing = tools::size_network(tools::running_on(floor, frames), options.rates, trial,
                                             error_limit(options.network, floor.rules));
  progress.finish();
  return sizing;
}

}  // namespace

Exit run_size(const Console& console, const SizeOptions& options) {
  const auto question = id_at<Question>(choose("size", options.question, all_words<Question>()));
  refuse_other_flags(options, question);
  tools::Sizing sizing = sizing_for(console, options, question);
  if (!options.html.empty()) {
    write_file(options.html,
               sizing_page(fmt::format("{}: {}", options.floor, word(question)), sizing));
    console.err << "page: " << printable(options.html) << '\n';
  }
  sizing.json.add("verdict", word(sizing.verdict));
  sizing.json.add("recommendation", sizing.recommendation);
  console.out << (console.json ? pretty(sizing.json)
                               : printable(options.floor) + ": " + sizing_text(sizing));
  return exit_for(sizing.verdict);
}

}  // namespace floorproof::cli
