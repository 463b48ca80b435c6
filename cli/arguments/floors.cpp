// The commands that write or play a floor.
#include "cli/arguments/flags.hpp"
#include "cli/arguments/parser.hpp"
#include "model/replication/wire.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::cli {
namespace {

void add_init(Parser& parser) {
  auto [app, options] =
      parser.command("init", "Write a starter floor, and the schemas for editors", init);
  app.add_option("PATH", options.path,
                 "A folder, or a file that ends in .json; starter.floor.json by default");
  app.add_flag("--schemas", options.schemas_only, "Write only the schemas");
  add_examples(app, {"init", "init floors/smelting.floor.json"});
}

void add_verify(Parser& parser) {
  auto [app, options] = parser.command("verify", "Run floors with every check", verify);
  app.add_option("FLOOR", options.floors, "Floor files")->required();
  add_list(app, "--skip", options.skip,
           "Leave out: invariants, networks, orders, independence, theorems");
  add_profile(app, options.profile);
  add_plant(app, options.plant);
  add_html(app, options.outputs.html, options.outputs.frames, "each floor, or its failure");
  add_outputs(app, options.outputs);
  add_examples(app, {"verify starter.floor.json", "verify floors/*.floor.json --junit verify.xml",
                     "verify starter.floor.json --profile as-written --skip orders"});
}

void add_run(Parser& parser) {
  auto [app, options] =
      parser.command("run", "Run a floor's script and its expect lines", cli::run);
  app.add_option("FLOOR", options.floor, "A floor file")->required();
  app.add_option("--engine", options.engine,
                 "reference, fast, or a command line that speaks the protocol")
      ->capture_default_str();
  add_threads(app, options.threads);
  add_list(app, "--order", options.order,
           "Processors that trade places so as to run in this order");
  app.add_option("--trace", options.trace,
                 "Record the requests, and the state after each frame, in this file");
  add_html(app, options.html, options.frames, "the run");
  add_window(app, options.window_seconds);
  app.add_option("--throughput", options.throughput,
                 "Write each machine's use to this file, as JSON");
  app.add_option("--snapshot", options.snapshot, "Write the whole state at the end to this file");
  app.add_option("--resume", options.resume,
                 "Start from this snapshot, and not from an empty floor");
  add_plant(app, options.plant);
  add_profile(app, options.profile);
  add_examples(app, {"run starter.floor.json --html replay.html",
                     "run starter.floor.json --engine fast --json"});
}

void add_show(Parser& parser) {
  auto [app, options] = parser.command("show", "Draw a floor in the terminal", show);
  app.add_option("FLOOR", options.floor, "A floor file")->required();
  app.add_option("--frame", options.frame, "Draw it after this many frames, and not at the end")
      ->check(between(0.0, 1e15));
  app.add_option("--around", options.around, "X,Y: draw the part around this cell")
      ->delimiter(',')
      ->expected(2)
      ->check(CLI::Range(-limits::coordinate, limits::coordinate).description(""));
  add_profile(app, options.profile);
  add_examples(app, {"show starter.floor.json --frame 90"});
}

void add_network(CLI::App& app, NetworkOptions& network) {
  app.add_option("--drop", network.drop_percent,
                 "The percentage of messages that are lost; 1 by default")
      ->check(between(0, 99));
  add_number(app, "--delay", network.delay_frames, 0, 1e4, "The most frames that a message takes");
  add_number(app, "--seed", network.seed, 0, 9e18,
             "The same seed gives the same losses and delays");
  add_number(app, "--clients", network.clients, 1, 256, "Each has losses and delays of its own");
  app.add_option("--max-error", network.max_error_cm,
                 "In cm: how far out a stack may be drawn; its own width by default")
      ->check(between(0, 1e8));
}

void add_size(Parser& parser) {
  auto [app, options] = parser.command(
      "size", "Decide how to store belts, how often to replicate, or how to spread the work",
      run_size);
  app.add_option("WHAT", options.question, "belts, network or frame")->required();
  app.add_option("FLOOR", options.floor, "A floor file; for belts, a lane script too")->required();
  add_number(app, "--seconds", options.seconds, 1, 1e6, "How long to measure, after the script");
  add_network(app, options.network);
  app.add_option("--rates", options.rates, "For network: the samples a second to try")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(between(1, 1000));
  app.add_flag("--draws", options.draws,
               "For belts: the server draws every stack in every frame, as a listen host does");
  app.add_option("--html", options.html, "Write a page with the table and its plots");
  add_profile(app, options.profile);
  add_examples(app, {"size belts starter.floor.json",
                     "size network starter.floor.json --drop 5 --html network.html",
                     "size frame starter.floor.json --json"});
}

void add_replicate(Parser& parser) {
  auto [app, options] = parser.command(
      "replicate", "Check what a client sees of a floor, and count the bytes", replicate);
  app.add_option("FLOOR", options.floor, "A floor file")->required();
  add_network(app, options.network);
  options.max_proxies = replication::iris_indexes;
  add_number(app, "--max-proxies", options.max_proxies, 0, 1e12,
             "The most objects that may be replicated");
  add_number(app, "--other-objects", options.other_objects, 0, 1e12,
             "How many of those the rest of the game takes");
  app.add_flag("--no-resend", options.no_resend, "Never send a lost message again");
  add_window(app, options.window_seconds);
  add_profile(app, options.profile);
  app.add_option("--junit", options.junit, "Write a JUnit report to this file");
  add_examples(app, {"replicate starter.floor.json --drop 30"});
}

}  // namespace

void add_floor_commands(Parser& parser) {
  add_init(parser);
  add_verify(parser);
  add_run(parser);
  add_show(parser);
  add_replicate(parser);
  add_size(parser);
}

}  // namespace floorproof::cli
