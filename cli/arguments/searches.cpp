// The commands that search: through cases, states, orders or numbers.
#include "cli/arguments/flags.hpp"
#include "cli/arguments/parser.hpp"
#include "cli/commands/orders.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::cli {
namespace {

void add_fuzz(Parser& parser) {
  auto [app, options] = parser.command("fuzz", "Build, damage and check random floors", run_fuzz);
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  app.add_option("--seed", options.seed, "The same seed gives the same cases")
      ->check(CLI::Range(std::int64_t{0}, largest).description(""));
  app.add_option("--cases", options.cases, "Stop after this many cases")
      ->check(CLI::Range(std::int64_t{1}, largest).description(""));
  app.add_option("--seconds", options.seconds,
                 "Stop after this long; 10 if there is no other limit")
      ->check(between(0.001, 1e9));
  app.add_option("--jobs", options.jobs, "Threads; one for each core by default")
      ->check(CLI::Range(1, 1024).description(""));
  app.add_option("--shard", options.shard, "I/N: take every Nth case, starting at the Ith");
  app.add_option("--merge", options.merge, "Add up these JSON reports instead");
  app.add_option("--from", options.from, "Damage this floor, instead of generated ones");
  app.add_flag("--list-plants", options.list_plants, "List the faults that can be planted");
  add_plant(app, options.plant);
  add_profile(app, options.profile);
  add_html(app, options.outputs);
  add_outputs(app, options.outputs);
  exclude(app, "--merge",
          {"--seed", "--cases", "--seconds", "--jobs", "--shard", "--from", "--plant", "--profile",
           "--html"});
  exclude_all_others(app, "--list-plants");
  add_examples(app, {"fuzz --seconds 60", "fuzz --seed 1 --cases 500 --from starter.floor.json",
                     "fuzz --plant merge-cuts-in"});
}

void add_shrink(Parser& parser) {
  auto [app, options] =
      parser.command("shrink", "Make a failing floor as small as it will go", shrink);
  app.add_option("FLOOR", options.floor, "A floor file that fails verify")->required();
  add_plant(app, options.plant);
  add_profile(app, options.profile);
  add_html(app, options.outputs);
  add_outputs(app, options.outputs);
  add_examples(app, {"shrink failing.floor.json --html failure.html"});
}

void add_prove(Parser& parser) {
  auto [app, options] = parser.command("prove", "Prove the theorems with Z3", prove);
  app.add_option("WORD", options.word, "Only the theorems whose id holds this");
  app.add_option("--export", options.export_folder, "Write each lemma to this folder as SMT-LIB");
  app.add_flag("--broken", options.broken, "Show how each theorem's broken variant is refuted");
  app.add_flag("--kernels", options.kernels, "Only the theorems about kernels, which take seconds");
  app.add_flag("--no-floors", options.no_floors, "Do not search for a floor that shows a failure");
  app.add_flag("--deep", options.deep, "Raise each layout's bound by one, which takes far longer");
  add_plant(app, options.plant);
  add_html(app, options.outputs);
  add_outputs(app, options.outputs);
  add_examples(
      app, {"prove", "prove belt/merge --broken", "prove belts-at-a-merge --plant merge-cuts-in"});
}

void add_explore(Parser& parser) {
  auto [app, options] =
      parser.command("explore", "Visit every state that a small floor can reach", run_explore);
  app.add_option("FLOOR", options.floor, "A floor file; the search starts where its script ends")
      ->required();
  add_list(app, "--skip", options.skip,
           "Leave out: invariants, orders, starvation, jams, reservations, circling");
  add_list(app, "--pause", options.pause, "These machines may stop and start again at any time");
  app.add_option("--frame-seconds", options.frame_seconds, "A frame may take any of these times")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(between(1e-6, static_cast<double>(limits::frame_seconds)));
  app.add_option("--budget", options.budget,
                 "How many edits a run may have, in place of the file's")
      ->check(CLI::Range(std::int64_t{0}, limits::edit_budget).description(""));
  app.add_option("--max-states", options.max_states,
                 "Stop at this many states; 20 million by default")
      ->check(between(1.0, 2e9));
  app.add_option("--max-memory", options.max_megabytes, "Stop at this many MB; 2048 by default")
      ->check(between(1.0, 1e7));
  CLI::Option* const random = app.add_option("--random", options.random_runs,
                                             "Try so many random runs, in place of every one")
                                  ->check(between(1.0, 1e12));
  add_number(app, "--seed", options.seed, 0, 9e18, "The same seed gives the same runs")
      ->needs(random);
  app.add_option("--shard", options.shard, "I/N: take every Nth run, starting at the Ith")
      ->needs(random);
  app.add_flag("--keep-going", options.keeps_going,
               "Finish a large search after something has failed")
      ->excludes(random);
  add_plant(app, options.plant);
  add_profile(app, options.profile);
  add_html(app, options.outputs);
  add_outputs(app, options.outputs);
  add_examples(app, {"explore small.floor.json --max-states 100000",
                     "explore small.floor.json --random 20 --seed 1"});
}

void add_compare(Parser& parser) {
  auto [app, options] = parser.command(
      "compare", "Measure a floor, or generated floors, under two sets of choices", run_compare);
  CLI::Option* const floor =
      app.add_option("FLOOR", options.floor, "A floor file; generated floors by default");
  add_list(app, "--base", options.base,
           "A profile, or choices as KEY=VALUE; the floor's own by default");
  add_list(app, "--with", options.with, "The same, as changes to the base; recommended by default");
  add_number(app, "--seconds", options.seconds, 0, 1e6, "How long to measure, after the script");
  add_number(app, "--cases", options.cases, 1, 1e12, "How many floors to generate")
      ->excludes(floor);
  add_number(app, "--seed", options.seed, 0, 9e18, "The same seed gives the same floors")
      ->excludes(floor);
  app.add_option("--out", options.outputs.folder, "The folder for the smallest floor")
      ->capture_default_str();
  add_examples(app, {"compare starter.floor.json", "compare --with merging=in_turn --cases 20"});
}

void add_study(Parser& parser) {
  auto [app, options] =
      parser.command("study", "Answer one of the design's open questions", run_study);
  app.add_option("NAME", options.name, "With none, the studies are listed");
  add_outputs(app, options.outputs);
  add_examples(app, {"study", "study stacks"});
}

void add_schedule(Parser& parser) {
  auto [app, options] = parser.command(
      "schedule", "Prove that every legal order gives the simulator's result, or show the race",
      run_schedule);
  app.add_option("FILE", options.file,
                 "A schedule file, or a floor that holds one; the built-in table by default");
  app.add_option("--catalogue", options.catalogue,
                 "A catalogue, or a floor for its catalogue and rules");
  CLI::Option* const source =
      app.add_option("--from-source", options.from_source,
                     "Read the table from the C++ of the Mass project in this folder");
  app.add_option("--mass-log", options.mass_log, "Also read the order that Mass wrote to this log")
      ->needs(source);
  app.add_flag("--listen-server", options.listen_server,
               "The server's processors and the client's may run together")
      ->needs(source);
  app.add_flag("--all", options.lists_all, "List each finding, and not one screen of them")
      ->needs(source);
  CLI::Option* const accept =
      app.add_option("--accept", options.accept, "Set aside the findings that this file accepts")
          ->needs(source);
  app.add_option("--accept-new", options.accept_reason,
                 "REASON: add each open finding to that file")
      ->needs(accept);
  app.add_option("--sarif", options.sarif, "Write the findings to this file as SARIF")
      ->needs(source);
  app.add_option("--cut", options.cut, "FIRST:SECOND: check the table without this dependency")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->excludes(source);
  app.add_flag("--print", options.print, "Write the table as a schedule file, and stop");
  app.add_flag("--no-edge-witnesses", options.no_edges,
               "Do not look for a witness that each dependency is needed");
  app.add_option("--cases", options.cases, "How many floors to try for witnesses")
      ->check(between(0.0, 1e12));
  app.add_option("--dot", options.dot, "Draw the table in this file, for Graphviz");
  app.add_option("--mermaid", options.mermaid, "Draw the table in this file, for Mermaid");
  app.add_option("--profile", options.profile,
                 "The profile of the witnesses: repaired, as-written, simulator or recommended");
  add_html(app, options.outputs);
  add_outputs(app, options.outputs);
  add_examples(app, {"schedule", "schedule --cut direct:rail-advance --html race.html",
                     "schedule --from-source MyGame/Source"});
}

void add_orders(Parser& parser) {
  auto [app, options] =
      parser.command("orders", "Schedule an order book or a job shop", run_orders);
  app.add_option("FILE", options.file, "An order book, or a file of job shops");
  app.add_option("--instance", options.instance,
                 "The name or number of one of the file's job shops")
      ->needs("FILE");
  app.add_option("--layout", options.layout,
                 "or-library, taillard or flexible, if the file could be two of them")
      ->needs("FILE");
  app.add_option("--profile", options.profile, "repaired or as-written, in place of the file's");
  app.add_option("--html", options.outputs.html, "Draw a Gantt chart in this file");
  CLI::Option* const explores =
      app.add_flag("--explore", options.explore, "Try destruction at every moment");
  add_number(app, "--budget", options.budget, 0, 100,
             "How many things a run may destroy or switch off")
      ->needs(explores);
  add_number(app, "--tick", options.tick_seconds, 1e-6, 1e6, "The most seconds between moments")
      ->needs(explores);
  add_number(app, "--max-states", options.max_states, 1, 2e9, "Stop at this many states")
      ->needs(explores);
  CLI::Option* const fuzzes =
      app.add_flag("--fuzz", options.fuzz, "Fill random books, with destruction")
          ->excludes(explores);
  add_number(app, "--seed", options.seed, 0, 9e18, "The same seed gives the same books")
      ->needs(fuzzes);
  add_number(app, "--cases", options.cases, 1, 9e18, "How many books")->needs(fuzzes);
  add_outputs(app, options.outputs);
  add_examples(app,
               {"orders shop.orders.json --html gantt.html", "orders --fuzz --profile as-written"});
}

}  // namespace

void add_search_commands(Parser& parser) {
  add_fuzz(parser);
  add_shrink(parser);
  add_prove(parser);
  add_explore(parser);
  add_compare(parser);
  add_study(parser);
  add_schedule(parser);
  add_orders(parser);
}

}  // namespace floorproof::cli
