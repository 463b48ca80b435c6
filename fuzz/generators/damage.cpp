// What is done to a factory while it runs.
#include "fuzz/generators/draft.hpp"
#include "fuzz/generators/random.hpp"
#include "reference/census.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;

/// A tile with a stack on it, as often as not.
std::optional<Tile> any_tile(const Draft& draft) {
  std::vector<Tile> tiles;
  const auto add = [&](const Stack& stack) {
    tiles.push_back(draft.world().read<Tiles>()[stack.tile]);
  };
  each_stack(draft.world().read<RailCargo>(), add);
  if (tiles.empty() || one_in(2)) each_stack(draft.world().read<BeltCargo>(), add);
  if (tiles.empty() || one_in(2)) tiles = draft.tiles();
  return tiles.empty() ? std::nullopt : std::optional{any_of(tiles)};
}

/// One that something is on its way to or from, as often as not.
std::optional<Body> any_machine_body(const Draft& draft) {
  std::vector<Body> bodies;
  for (const MachineId id : draft.world().read<Bodies>())
    for (const Row& row : draft.world().read<Buffers>()[id].rows)
      if (row.inbound + row.outbound > Amount{}) bodies.push_back(draft.world().read<Bodies>()[id]);
  if (bodies.empty() || one_in(2)) bodies = draft.machines();
  return bodies.empty() ? std::nullopt : std::optional{any_of(bodies)};
}

TypeId any_type(const Draft& draft) {
  return id_at<TypeId>(roll(0, static_cast<int>(draft.setup().catalogue.types.size()) - 1));
}

void maybe_wait(Draft& draft) {
  if (one_in(2)) pass_time(draft, any_of({2, 20}));
}

void remove_tile(Draft& draft) {
  const std::optional<Tile> tile = any_tile(draft);
  if (!tile) return;
  draft.add(RemoveAt{tile->place});
  if (one_in(2)) return;
  maybe_wait(draft);
  Lay lay{tile->carrier, {tile->place.cell}, one_in(4) ? any_of(all_sides) : tile->facing};
  if (tile->place.level == Level::under) lay.under = lay.path;
  draft.add(lay);
}

void remove_machine(Draft& draft) {
  const std::optional<Body> body = any_machine_body(draft);
  if (!body) return;
  draft.add(RemoveNamed{body->name});
  if (one_in(3)) return;
  maybe_wait(draft);
  const TypeId type = one_in(3) ? any_type(draft) : body->type;
  draft.add(PlaceMachine{type, body->footprint.at, draft.fresh_name("m"), body->footprint.facing,
                         any_settings(draft, type)});
}

void remove_bot(Draft& draft) {
  if (const auto& bots = draft.world().read<Bots>().all; !bots.empty())
    draft.add(RemoveNamed{any_of(bots).second.name});
}

void flip(Draft& draft) {
  const std::optional<Tile> tile = any_tile(draft);
  if (!tile) return;
  draft.add(Flip{tile->place});
  if (!one_in(3)) return;
  // Another edit comes while the flip is only a request.
  if (one_in(2)) pass_time(draft, 1);
  if (draft.has(Feature::saves) && one_in(2))
    draft.add(Reload{});
  else if (draft.has(Feature::removals) && one_in(3))
    draft.add(RemoveAt{tile->place});
  else if (tile->carrier == Carrier::rail && one_in(2))
    draft.attempt(Lay{Carrier::rail, {tile->place.cell}, any_of(all_sides)});
  else
    draft.add(Flip{tile->place});
}

/// Two loaded belts that face each other, and then one is flipped: the way to a pair that is too
/// close.
void join_head_on(Draft& draft) {
  const Cell west = draft.any_cell(4);
  const Cell east = beside(west, Side::east);
  const std::vector<KindId> solids = draft.kinds(Form::solid);
  if (solids.empty() || !draft.attempt(Lay{Carrier::belt, {west}}) ||
      !draft.attempt(Lay{Carrier::belt, {east}, Side::west}))
    return;
  for (const Cell cell : {west, east})
    draft.add(PutAt{{any_of(solids), one_unit}, {cell}, centimetres(any_of({100, roll(80, 100)}))});
  maybe_wait(draft);
  draft.add(Flip{{any_of({west, east})}});
  if (one_in(2)) return;
  maybe_wait(draft);
  draft.add(Flip{{west}});
}

/// Fills a machine with as much of some kind as it will take.
void stuff(Draft& draft) {
  const std::vector<Body> bodies = draft.machines();
  if (bodies.empty() || draft.kinds().empty()) return;
  const Body body = any_of(bodies);
  const TypeLayout& layout = draft.setup().layouts[body.type];
  const KindId kind = layout.makes.empty() ? any_of(draft.kinds()) : any_of(layout.makes).kind;
  for (int count = 12; count > 0 && !draft.attempt(PutIn{{kind, units(count)}, body.name});)
    --count;
}

void change_settings(Draft& draft) {
  if (const std::optional<Body> body = any_machine_body(draft))
    draft.add(SetMachine{body->name, any_settings(draft, body->type)});
}

void change_supply(Draft& draft) {
  if (!draft.kinds().empty())
    draft.add(SetSupply{any_of(draft.kinds()), Amount{any_of({0, 33'300'000, 900'000'000})}});
}

void put(Draft& draft) {
  if (draft.kinds().empty()) return;
  const KindId kind = any_of(draft.kinds());
  const std::optional<Body> body = any_machine_body(draft);
  const std::optional<Tile> tile = any_tile(draft);
  if (draft.setup().form_of(kind) == Form::fluid) {
    if (body) draft.add(PutIn{{kind, Amount{any_of({999'500, 1'950'000, 2'999'999})}}, body->name});
  } else if (body && one_in(2)) {
    draft.add(PutIn{{kind, units(roll(1, 3))}, body->name});
  } else if (tile && one_in(2)) {
    draft.add(PutAt{{kind, one_unit}, tile->place, centimetres(any_of({0, 50, 100, roll(1, 99)}))});
  } else {
    draft.add(PutAt{{kind, units(roll(1, 3))}, {draft.any_cell(2)}});
  }
}

/// Builds on a bot, a pile or a bot's next cell, or walls one in.
void obstruct(Draft& draft) {
  std::vector<Cell> cells{draft.any_cell(0)};
  for (const auto& [id, pile] : draft.world().read<Piles>().all) cells.push_back(pile.cell);
  for (const auto& [id, bot] : draft.world().read<Bots>().all) {
    cells.push_back(bot.cell);
    if (!bot.path.empty()) cells.push_back(any_of(bot.path));
  }
  const auto& layouts = draft.setup().layouts;
  const auto wall = std::ranges::find(layouts, false, &TypeLayout::has_bot_port);
  if (wall == layouts.end()) return;
  const auto build = [&](Cell at) {
    draft.attempt(PlaceMachine{id_at<TypeId>(wall - layouts.begin()), at});
  };
  const Cell cell = any_of(cells);
  if (one_in(2)) return build(cell);
  for (const Side side : all_sides) build(beside(cell, side));
}

void save_or_clear(Draft& draft) {
  if (!one_in(3)) return draft.add(Reload{});
  draft.add(Clear{});
  build_factory(draft);
}

/// An edit with no aim, which is often refused.
void make_noise(Draft& draft) {
  const Cell cell = draft.any_cell(2);
  const auto carrier = id_at<Carrier>(roll(0, 2));
  const Cell end = cell + (one_in(8)   ? Cell{1, 1}
                           : one_in(2) ? Cell{roll(-3, 3), 0}
                                       : Cell{0, roll(-3, 3)});
  switch (roll(0, 5)) {
    case 0:
      return draft.add(PlaceMachine{any_type(draft), cell, "", any_of(all_sides),
                                    any_settings(draft, any_type(draft))});
    case 1: return draft.add(RemoveAt{{cell, one_in(5) ? Level::under : Level::ground}});
    case 2: return draft.add(Flip{{cell}});
    case 3:
      return draft.add(Lay{carrier, {cell, end}, any_of(all_sides), {one_in(2) ? cell : end}});
    default: return draft.add(Lay{carrier, {cell, end}});
  }
}

}  // namespace

void disturb(Draft& draft) {
  using enum Feature;
  using Action = void (*)(Draft&);
  constexpr std::array<std::pair<Feature, Action>, 19> repertoire{{{removals, remove_tile},
                                                                   {removals, remove_tile},
                                                                   {removals, remove_machine},
                                                                   {removals, remove_machine},
                                                                   {removals, remove_bot},
                                                                   {flips, flip},
                                                                   {flips, flip},
                                                                   {flips, join_head_on},
                                                                   {puts, stuff},
                                                                   {puts, put},
                                                                   {settings, change_settings},
                                                                   {settings, change_settings},
                                                                   {settings, change_supply},
                                                                   {puts, put},
                                                                   {walls, obstruct},
                                                                   {saves, save_or_clear},
                                                                   {noise, make_noise},
                                                                   {requests, send_requests},
                                                                   {requests, send_requests}}};
  std::vector<Action> allowed{extend_factory};
  for (const auto& [feature, action] : repertoire)
    if (draft.has(feature)) allowed.push_back(action);
  any_of(allowed)(draft);
}

}  // namespace floorproof::fuzz
