// Edits, each with the cut and the rebuild that follow it.
#include "model/steps/any_state.hpp"
#include "model/steps/step_theorem.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::steps {
namespace {

/// Of any tile, machine or bot.
Command any_removal(AnyFloor& floor, const std::string& name) {
  std::vector<Command> removals;
  const Tiles& tiles = floor.world().read<Tiles>();
  for (const TileId tile : tiles) removals.emplace_back(RemoveAt{tiles[tile].place});
  for (const auto& [named, entity] : floor.world().read<Names>())
    removals.emplace_back(RemoveNamed{named});
  return floor.one_of(name, removals);
}

void edit_and_rebuild(AnyFloor& floor, const Command& edit) {
  floor.begin();
  floor.apply(edit);
  floor.rebuild();
}

std::vector<Command> any_belts(AnyFloor& floor) {
  floor.rules.section_tiles = 2;
  if (floor.flag("it is a ring")) return {belt({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, Side::north)};
  return {belt({{0, 0}, {2, 0}}), place(Piece::splitter, "splitter", {3, 0})};
}

void cutting(AnyFloor& floor) {
  any_spacing(floor);
  floor.build(any_belts(floor));
  any_belt_stacks(floor);
  edit_and_rebuild(floor, any_removal(floor, "what is removed"));
}

void flipping(AnyFloor& floor) {
  any_spacing(floor);
  floor.build(any_belts(floor));
  any_belt_stacks(floor);
  edit_and_rebuild(floor, Flip{{floor.one_of<Cell>("tile", {{1, 0}, {0, 0}, {3, 0}, {9, 9}})}});
}

void joining(AnyFloor& floor) {
  any_spacing(floor);
  floor.build({belt({{0, 0}}), belt({{2, 0}}),
               Lay{Carrier::belt, {{1, -2}, {1, 2}}, {}, {{1, -1}, {1, 0}, {1, 1}}}});
  any_belt_stacks(floor);
  edit_and_rebuild(
      floor, floor.one_of<Command>(
                 "edit", {belt({{1, 0}}), belt({{1, 0}}, Side::west), belt({{2, 1}}, Side::north),
                          belt({{2, 0}, {3, 0}}), belt({{4, 0}, {5, 1}}),
                          place(Piece::splitter, "", {1, 0}), place(Piece::mine, "", {2, 0})}));
}

void putting(AnyFloor& floor) {
  any_spacing(floor);
  any_room(floor);
  floor.build({belt({{0, 0}, {1, 0}}), place(Piece::boiler, "machine", {0, 2}),
               place(Piece::mine, "mine", {4, 2}), place(Piece::sink, "stock", {2, 2})});
  const KindId kind = floor.one_of<KindId>("kind", {ore, coal, water});
  const Lot lot{kind, kind == water ? Amount{floor.any("amount", 1, limits::stock_units * million)}
                                    : floor.one_of<Amount>("count", {one_unit, units(2)})};
  Command put = PutAt{lot,
                      {floor.one_of<Cell>("cell", {{0, 0}, {1, 0}, {0, 4}})},
                      Micrometres{floor.any("offset", 0, shown(cell_length.value))}};
  if (const auto name = floor.one_of<std::string>("taker", {"", "machine", "mine", "stock"});
      name.empty()) {
    any_belt_stacks(floor);
  } else {
    any_contents(floor, name, {kind}, kind == water ? 0 : 1);
    put = PutIn{lot, name};
  }
  floor.begin();
  floor.apply(put);
}

void rail_and_bot(AnyFloor& floor) {
  floor.rules.stock_rows = 1;
  floor.build({place(Piece::mine, "from", {-1, 0}), rail({{0, 0}, {1, 0}}),
               rail({{0, 0}}, Side::south), place(Piece::boiler, "machine", {2, 0}),
               place(Piece::sink, "stock", {0, 1}, naming({ore}), Side::south),
               AddBot{"bot", {0, 3}}});
  floor.world().write<Buffers>()[floor.id_of("from")].rows[1].held =
      units(floor.any("ore to give", 1, limits::stock_units));
  any_pile(floor, ore, {3, 3});
  any_rail_stacks(floor, floor.bound());
  any_job(floor, "bot", ore);
}

void recount_and_release(AnyFloor& floor) {
  any_room(floor);
  rail_and_bot(floor);
  edit_and_rebuild(floor, any_removal(floor, "what is removed"));
  Choices releasing = floor.rules.choices;
  releasing.reservations = Reservations::release;
  floor.monitor().check_context().require("claim/release"_rule,
                                          floor.under(releasing) == floor.world(), {},
                                          "releasing and recounting end in different states");
}

/// An index is reused, a row is wanted that a lost stack held, or a way is turned round or built
/// over.
void other_edits(AnyFloor& floor) {
  rail_and_bot(floor);
  floor.begin();
  const std::vector<std::vector<Command>> edits{
      {RemoveNamed{"machine"}, place(Piece::smelter, "new", {2, 0})},
      {SetMachine{"stock", naming({coal})}, RemoveAt{{{0, 0}}}},
      {Flip{{{1, 0}}}},
      {belt({{3, 3}})},
      {place(Piece::splitter, "", {3, 0}), place(Piece::splitter, "", {2, 1}),
       place(Piece::splitter, "", {2, -1}), RemoveAt{{{1, 0}}}, place(Piece::splitter, "", {1, 0})},
      {SetSupply{coal, one_unit}, Reload{}},
      {Clear{}}};
  for (const Command& edit : floor.one_of("edits", edits)) floor.apply(edit);
  floor.rebuild();
}

void touching(AnyFloor& floor) {
  const auto facing = [&](const char* name) {
    return floor.one_of<Side>(name, {all_sides.begin(), all_sides.end()});
  };
  const auto any_piece = [&](const std::string& name, Cell cell, Side side) {
    return floor.one_of<Command>(
        name, {place(Piece::boiler, name, cell, {}, side), place(Piece::splitter, name, cell),
               belt({cell}, side), rail({cell}, side), Lay{Carrier::pipe, {cell}, side}});
  };
  floor.build({belt({{-1, 0}}), any_piece("first", {0, 0}, facing("the first's facing"))});
  edit_and_rebuild(floor, any_piece("second", {1, 0}, facing("the second's facing")));
}

void setting(AnyFloor& floor) {
  floor.rules.stock_rows = 1;
  floor.build({SetSupply{ore, one_unit}, place(Piece::dock, "dock", {0, 0}), rail({{1, 0}, {2, 0}}),
               place(Piece::airlock, "stock", {3, 0}, naming({ore})),
               place(Piece::splitter, "splitter", {0, 2})});
  floor.begin();
  const SetMachine all{
      "stock",
      {.recipes = std::vector<RecipeId>{}, .priority = Priority{3}, .bots = false, .sweep = true}};
  const std::vector<std::vector<Command>> edits{
      {all},
      {all, RemoveNamed{"stock"}},
      {SetMachine{"splitter", {.priority_side = Side::north}}},
      {SetMachine{"stock", naming({coal})}, PutIn{{coal, one_unit}, "stock"}},
      {SetSupply{coal, one_unit}},
      {SetSupply{ore, {}}},
      {rail({{1, 0}}, Side::north)},
      {SetMachine{"nothing", {}}, SetMachine{"splitter", naming({ore})}, RemoveNamed{"nothing"},
       RemoveAt{{{9, 9}}}, AddBot{"dock", {}}, place(Piece::dock, "dock", {9, 9}),
       place(Piece::dock, "", {0, 0})}};
  for (const Command& edit : floor.one_of("edits", edits)) floor.apply(edit);
  floor.rebuild();
}

/// The frame between a removal and its rebuild runs on the old links.
void before_the_rebuild(AnyFloor& floor) {
  floor.rules.rail_per_second = floor.rules.belt_per_second = floor.rules.spacing();
  floor.build({SetSupply{ore, one_unit}, SetSupply{water, one_unit},
               place(Piece::dock, "from", {-1, 0}), rail({{0, 0}, {1, 0}}),
               place(Piece::storage, "stock", {2, 0}, naming({ore})),
               place(Piece::smelter, "beside", {3, 0}), pipe({{-1, 1}}),
               place(Piece::sink, "drain", {-1, 2}), AddBot{"bot", {0, 3}},
               PutIn{{ore, units(2)}, "from"}, PutIn{{water, one_unit}, "from"}});
  any_rail_stacks(floor, floor.bound());
  floor.begin();
  floor.apply(any_removal(floor, "what is removed"));
  floor.apply(Step{.frames = 2});
}

void joining_networks(AnyFloor& floor) {
  const auto carrier = floor.one_of<Carrier>("carrier", {Carrier::pipe, Carrier::rail});
  floor.rules.choices.dirty_tag =
      floor.one_of<DirtyTiming>("timing", {DirtyTiming::next_frame, DirtyTiming::same_frame});
  floor.build({Lay{carrier, {{4, 0}, {5, 0}}}, Lay{carrier, {{0, 0}, {2, 0}}}});
  floor.begin();
  for (std::int64_t edit = 1; edit <= floor.bound(); ++edit) {
    const std::string name = "edit " + std::to_string(edit);
    floor.apply(floor.flag(name + " lays") ? Lay{carrier, {{3, 0}}}
                                           : any_removal(floor, "what " + name + " removes"));
    if (floor.flag("a frame follows " + name)) floor.apply(Step{.frames = 1});
  }
  floor.apply(Step{.frames = 3});
}

}  // namespace

StepTheorems edit_theorems() {
  return {
      {"section/cut"_rule,
       "a-removal-keeps-the-rest",
       "A removal drops just the stacks over its tile. The cut and the rebuild leave every other "
       "where it was.",
       "a ring, or a run into a splitter, with up to {} stacks",
       3,
       cutting,
       {"edit/remove"_rule, "section/cut"_rule, "pile/drop"_rule}},
      {"belt/flip"_rule,
       "a-flip-mirrors-each-stack",
       "A flip turns its run, and keeps each stack on its tile, mirrored and in order.",
       "a ring, or a run into a splitter, with up to {} stacks",
       3,
       flipping,
       {"belt/flip"_rule}},
      {"edit/lay"_rule,
       "building-moves-no-stack",
       "What is built links as it faces, and moves no stack. What does not fit is refused.",
       "a gap between two runs, over an underpass, with up to {} stacks",
       2,
       joining,
       {"edit/lay"_rule, "edit/place"_rule, "edit/refuse"_rule, "belt/underpass"_rule}},
      {"edit/put"_rule,
       "a-put-is-counted",
       "A put adds just what it counts, and keeps stacks in order and buffers sound.",
       "a run with up to {} stacks, a machine and a stock",
       1,
       putting,
       {"edit/put"_rule, "edit/refuse"_rule}},
      {"claim/recount"_rule,
       "equals-release",
       "After any removal, a rebuild that recounts and one that releases leave the same whole "
       "state, if only the settings processor has run since. Another processor that runs "
       "between the two can tell them apart.",
       "a rail with a branch and up to {} stacks, and a bot at either end of any job",
       1,
       recount_and_release,
       {"claim/recount"_rule, "claim/dead-end"_rule, "claim/unreachable"_rule,
        "claim/readdress"_rule, "claim/abandon"_rule}},
      {"law/address"_rule,
       "claims-outlast-other-edits",
       "After a replacement, a setting, a flip, a wall, a reload or a clear, every claim can still "
       "be met and is counted.",
       "a rail with a branch and up to {} stacks, and a bot at either end of any job",
       1,
       other_edits,
       {"claim/dead-end"_rule, "claim/unreachable"_rule, "edit/reload"_rule, "edit/clear"_rule}},
      {"catalogue/ports"_rule,
       "neighbours-link-as-they-face",
       "A rebuild links two neighbours just if their ports or ends meet.",
       "any two of five pieces side by side, each facing any way",
       1,
       touching,
       {"topology/rebuild"_rule}},
      {"settings/apply"_rule,
       "a-request-takes-effect",
       "Each setting, rate and new exit is carried out and rebuilt, and a bad request is refused.",
       "a dock, a rail, a stock and a splitter",
       1,
       setting,
       {"settings/apply"_rule, "edit/supply"_rule, "edit/refuse"_rule}},
      {"topology/stale-link"_rule,
       "frames-after-a-removal",
       "Two whole frames after any removal keep every law, though the first has the old links.",
       "a rail with up to {} stacks, a pipe, a direct connection and a bot",
       1,
       before_the_rebuild,
       {"topology/stale-link"_rule, "claim/dead-end"_rule}},
      {"law/networks"_rule,
       "networks-join-and-part",
       "Through whole frames, networks are the connected tiles, the oldest lives on, and no edit "
       "goes without a rebuild.",
       "two networks of pipes or rails, and {} edits",
       2,
       joining_networks,
       {"network/keep"_rule, "network/spawn"_rule, "network/destroy"_rule}},
  };
}

}  // namespace floorproof::steps
