#include "reference/replication/sync.hpp"

namespace floorproof::reference {
namespace {

SectionFacts shape_of(const Tiles& tiles, const Section& section) {
  SectionFacts facts{tiles[section.tiles.front()].carrier};
  facts.tiles.reserve(section.tiles.size());
  for (const TileId id : section.tiles) {
    const Tile& tile = tiles[id];
    facts.tiles.push_back({tile.place, tile.facing, tile.from, tile.branches, tile.ramps});
  }
  return facts;
}

SettingsChange every_setting(const Settings& settings, const TypeLayout& layout) {
  std::vector<RecipeId> recipes;
  recipes.reserve(settings.order.size());
  for (const RecipeSlot slot : settings.order) recipes.push_back(layout.recipes[slot].recipe);
  return {recipes,       settings.kinds, settings.priority,
          settings.bots, settings.sweep, settings.priority_side};
}

Amounts held_in(const Buffer& buffer) {
  std::map<KindId, Amount> by_kind;
  for (const Row& row : buffer.rows)
    if (row.held > Amount{}) by_kind[row.kind] += row.held;
  Amounts held;
  for (const auto& [kind, amount] : by_kind) held.push_back({kind, amount});
  return held;
}

/// Rule sync/section (step, stated, §6). A fact of a whole run or network is copied to each of its
/// sections: whether the run's front is stuck, and a pipe's fluid or that it is mixed.
bool sync_section(const Lane& lane, const Cargo& cargo) {
  // Whether the run's front is stuck. `sync_pipes` copies a network's fluid in the same way.
  const std::vector<Stack>& last = cargo.on_section[lane.sections.back()];
  return !lane.ring && !last.empty() && last.front().tile == lane.tiles.back() &&
         last.front().offset == cell_length;
}

/// Rule sync/run (definition, stated, §6). A machine's run is sent as its length and the server
/// time of its start. From those a client works out how far it has come.
RunStamp sync_run(const RecipeLayout& recipe, const Run& run, Microseconds now) {
  return {recipe.recipe, now + run.left - recipe.run_length, recipe.run_length};
}

}  // namespace

/// Rule sync/machine (step, assumed, §6). A machine's settings, status and contents are sent in the
/// frame in which they change.
void sync_machine(SyncView<OutsideId::sync_machines> view, Microseconds now,
                  const ProxyVisitor& copy) {
  for (const MachineId id : view.read<Bodies>()) {
    const Body& body = view.read<Bodies>()[id];
    const TypeLayout& layout = view.setup().layouts[body.type];
    MachineFacts facts{.name = body.name,
                       .type = body.type,
                       .footprint = body.footprint,
                       .settings = every_setting(view.read<AllSettings>()[id], layout),
                       .status = view.status(id),
                       .held = held_in(view.read<Buffers>()[id])};
    if (const std::optional<Run>& run = view.read<Runs>()[id])
      facts.run = sync_run(layout.recipes[run->slot], *run, now);
    copy(proxy_id(body), {.machine = std::move(facts)});
  }
}

/// Rule sync/sample (step, stated, §6). While its stacks change, a section sends a sample a few
/// times a second: each stack's kind and place, and the server time. A client draws each stack
/// sliding from one sample to the next.
void sync_sample(SyncView<OutsideId::sync_carriers> view, const ProxyVisitor& copy) {
  const Tiles& tiles = view.read<Tiles>();
  const Sections& sections = view.read<Sections>();
  for (const SectionId id : sections.all.ids()) {
    const Section& section = sections.all[id];
    SectionFacts facts = shape_of(tiles, section);
    if (facts.carrier == Carrier::pipe) continue;
    const bool is_rail = facts.carrier == Carrier::rail;
    const Cargo& cargo =
        is_rail ? static_cast<const Cargo&>(view.read<RailCargo>()) : view.read<BeltCargo>();
    const TilePosition& first = sections.tile_positions[section.tiles.front()];
    if (first.lane)
      facts.front_stuck =
          sync_section((is_rail ? sections.rails : sections.belts).lanes[*first.lane], cargo);
    Sample sample;
    for (const Stack& stack : cargo.on_section[id])
      sample.stacks.push_back(
          {stack.kind.id, sections.tile_positions[stack.tile].start - first.start + stack.offset});
    copy(proxy_id(tiles, section), {.section = std::move(facts), .sample = std::move(sample)});
  }
  for (const MachineId id : view.read<Bodies>()) {
    const Body& body = view.read<Bodies>()[id];
    if (!view.setup().catalogue.types[body.type].splits) continue;
    Sample sample;
    for (const Stack& stack : view.read<BeltCargo>().splitters[id].stacks)
      sample.stacks.push_back({stack.kind.id, stack.offset});
    copy(proxy_id(body), {.sample = std::move(sample)});
  }
}

void sync_pipes(SyncView<OutsideId::sync_pipes> view, const ProxyVisitor& copy) {
  const Tiles& tiles = view.read<Tiles>();
  for (const Section& section : view.read<Sections>().all) {
    if (tiles[section.tiles.front()].carrier != Carrier::pipe) continue;
    SectionFacts facts = shape_of(tiles, section);
    if (const auto id = view.read<TileLinks>()[section.tiles.front()].network) {
      const PipeNetwork& network = view.read<PipeNetworks>().all[*id];
      if (network.fluid) facts.fluid = network.fluid->id;
      facts.mixed = network.mixed;
    }
    copy(proxy_id(tiles, section), {.section = std::move(facts)});
  }
}

/// Rule sync/pile (step, assumed, §8). A pile is not sent until it has a cell.
void sync_pile(SyncView<OutsideId::sync_piles> view, const ProxyVisitor& copy) {
  for (const auto& [id, pile] : view.read<Piles>().all)
    if (pile.placed)
      copy({ProxySort::pile, static_cast<std::int64_t>(id)},
           {.pile = PileState{pile.cell, {pile.kind.id, pile.count}}});
}

/// Rule sync/bot (step, assumed, §3.1). A bot's cell and the kind of its cargo are sent when either
/// changes. Its job is not sent.
void sync_bot(SyncView<OutsideId::sync_bots> view, const ProxyVisitor& copy) {
  for (const auto& [id, bot] : view.read<Bots>().all)
    copy({ProxySort::bot, static_cast<std::int64_t>(id)},
         {.bot = BotFacts{bot.cell, bot.job && bot.job->loaded() ? std::optional{bot.job->kind.id}
                                                                 : std::nullopt}});
}

/// Rule sync/floor (step, assumed, §4.11). The floor's proxy holds the supply rates.
void sync_floor(SyncView<OutsideId::sync_floor> view, const ProxyVisitor& copy) {
  std::vector<Lot> rates;
  for (const SupplyLine& line : view.read<Supply>()) rates.push_back({line.kind, line.per_minute});
  copy({}, {.supply = std::move(rates)});
}

Proxies copied_by(OutsideId sync, const World& world, const Setup& setup) {
  Proxies proxies;
  const ProxyVisitor copy = [&](ProxyId id, Proxy proxy) { proxies[id] = std::move(proxy); };
  if (sync == OutsideId::sync_machines) sync_machine({world, setup}, {}, copy);
  if (sync == OutsideId::sync_carriers) sync_sample({world, setup}, copy);
  if (sync == OutsideId::sync_pipes) sync_pipes({world, setup}, copy);
  if (sync == OutsideId::sync_piles) sync_pile({world, setup}, copy);
  if (sync == OutsideId::sync_bots) sync_bot({world, setup}, copy);
  if (sync == OutsideId::sync_floor) sync_floor({world, setup}, copy);
  return proxies;
}

}  // namespace floorproof::reference
