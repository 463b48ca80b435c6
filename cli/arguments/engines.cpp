// The commands that judge, serve or time an engine, and those that look a rule up.
#include "cli/arguments/flags.hpp"
#include "cli/arguments/parser.hpp"

namespace floorproof::cli {
namespace {

void add_conform(Parser& parser) {
  auto [app, given] = parser.command(
      "conform", "Judge an engine by the design, or against the reference", run_conform);
  ConformOptions& options = given.options;
  app.add_option("FLOOR", options.files, "Run only these floors, or lane scripts");
  app.add_option(
      "--engine", given.engine,
      "reference, fast, a lane engine such as gaps, or a command line that speaks the protocol");
  add_threads(app, given.threads);
  app.add_option("--trace", given.trace, "Judge this recorded trace instead; - is stdin");
  app.add_option("--export", given.export_folder, "Write the fixtures to this folder, and stop");
  app.add_option("--level", given.level, "floor or lane; by default, as the engine's hello says");
  app.add_option("--shapes", given.shapes,
                 "Judge one lane, on the lengths, speed and spacing of this floor's belts");
  add_number(app, "--seed", options.seed, 0, 9e18, "The same seed gives the same cases");
  app.add_option("--cases", options.cases, "Stop after this many generated cases")
      ->check(between(0, 9e18));
  app.add_option("--seconds", options.seconds,
                 "Stop after this long; 10 if there is no other limit")
      ->check(between(0, 1e9));
  add_number(app, "--shrink-seconds", options.shrink_seconds, 0, 1e9,
             "Shrink the failures for this long, in all");
  app.add_option("--catalogue", options.catalogue,
                 "Build only with these types; a floor also fixes the rules");
  CLI::Option* const exact = app.add_flag(
      "--exact", options.exact, "Ask for equality with the reference, as any tolerance also does");
  app.add_flag("--laws", options.laws, "Judge by the design; the default, but for our own engines")
      ->excludes(exact);
  add_list(app, "--waive", options.waive,
           "Leave out these rules; with --exact, set a case aside once one fires");
  add_list(app, "--choice", options.choices, "KEY=VALUE: a single choice that the engine makes");
  app.add_option("--position-tolerance", given.position_cm, "In cm, along the run")
      ->check(between(0, 50));
  app.add_option("--fluid-tolerance", given.fluid_units, "In units")->check(between(0, 1e6));
  app.add_option("--time-tolerance", given.time_seconds, "In seconds, for a run's time left")
      ->check(between(0, 1e6));
  add_number(app, "--start-timeout", given.start_seconds, 0.001, 1e6, "Seconds to answer hello");
  add_number(app, "--timeout", given.reply_seconds, 0.001, 1e6,
             "Seconds to answer any other request");
  add_plant(app, given.plant);
  add_profile(app, given.profile);
  add_html(app, given.outputs);
  add_outputs(app, given.outputs);
  exclude(app, "--trace",
          {"FLOOR", "--engine", "--threads", "--level", "--seed", "--cases", "--seconds", "--plant",
           "--start-timeout", "--timeout"});
  exclude(app, "--shapes", {"FLOOR", "--trace", "--level"});
  exclude(app, "FLOOR", {"--seed", "--cases", "--seconds", "--catalogue"});
  exclude_all_others(app, "--export");
  add_examples(app, {"conform --engine './my-engine' --seconds 60", "conform --trace game.trace"});
}

void add_serve(Parser& parser) {
  auto [app, options] =
      parser.command("serve", "Be an engine: answer the protocol on stdin and stdout", serve);
  app.add_option("--engine", options.engine, "reference, fast, or a lane engine such as gaps")
      ->capture_default_str();
  app.add_flag("--batches", options.batches, "Ask in hello for many frames at a time");
  add_threads(app, options.threads);
  add_plant(app, options.plant);
  add_profile(app, options.profile);
  add_examples(app, {"serve --engine fast"});
}

void add_bench(Parser& parser) {
  auto [app, options] = parser.command("bench", "Run the benchmarks", bench);
  app.add_option("WORD", options.word, "Only the benchmarks whose name matches this");
  app.add_option("--save-floor", options.save_floor, "Write the benchmark floor here, and stop");
  add_examples(app, {"bench lanes"});
}

void add_rules(Parser& parser) {
  auto [app, options] = parser.command("rules", "Read the rulebook", rules);
  app.add_option("ID", options.id,
                 "One rule, or a family such as belt, with its example and evidence");
  app.add_flag("--assumed", options.assumed, "Only the rules that the design does not state");
  CLI::Option* const save = app.add_option(
      "--save", options.save, "Write the rule's example to this file, to run or to change");
  app.add_option("--write", options.write_folder,
                 "Write the whole rulebook to this folder, as Markdown")
      ->excludes(save);
  add_examples(app,
               {"rules belt/merge", "rules --assumed", "rules rail/turn --save turn.floor.json"});
}

void add_eval(Parser& parser) {
  auto [app, options] = parser.command("eval", "Evaluate one kernel", eval);
  app.add_option("KERNEL", options.kernel,
                 "share, equal-share, advance, land, next-in-turn or travel")
      ->required();
  app.add_option("JSON", options.arguments, "Its arguments")->required();
  add_examples(app, {R"(eval share '{"room":10,"weights":[1,1,1]}')"});
}

}  // namespace

void add_engine_commands(Parser& parser) {
  add_conform(parser);
  add_serve(parser);
  add_bench(parser);
  add_rules(parser);
  add_eval(parser);
}

}  // namespace floorproof::cli
