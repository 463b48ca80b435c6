#include "model/waits/stoppages.hpp"

#include <fmt/format.h>

#include <set>

#include "model/networks/graphs.hpp"

namespace floorproof::waits {
namespace {

using graphs::Vertex;

/// From each wait to those that it would free.
std::vector<graphs::Arc> freeing_arcs(const WaitGraph& graph) {
  std::vector<graphs::Arc> arcs;
  for (const WaitId id : graph.waits.ids())
    for (const WaitId other : graph.waits[id].waits_for)
      arcs.emplace_back(number(other), number(id));
  return arcs;
}

class StoppageFinder {
 public:
  StoppageFinder(const reference::World& world, const reference::Setup& setup)
      : world_{world}, graph_{find_waits(world, setup)} {}

  std::vector<Stoppage> find() const {
    if (std::ranges::count(prospects_, Prospect::root) == 0) return {};
    const std::vector<graphs::Arc> freeing = freeing_arcs(graph_);
    const graphs::Digraph frees{waits_.size(), freeing};
    const std::vector<std::size_t> component = graphs::strong_components(waits_.size(), freeing);
    std::map<std::size_t, std::vector<Vertex>> roots;
    for (const WaitId id : waits_.ids())
      if (prospects_[id] == Prospect::root) roots[component[number(id)]].push_back(number(id));
    std::vector<Stoppage> found;
    found.reserve(roots.size());
    for (const auto& [unused, root] : roots)
      found.push_back(stoppage_from(root, frees.distances_from(root)));
    return without_repeats(std::move(found));
  }

 private:
  const Wait& at(Vertex vertex) const { return waits_[id_at<WaitId>(vertex)]; }

  std::string cause_of(const std::vector<Vertex>& root) const {
    if (at(root.front()).waits_for.empty()) return at(root.front()).text;
    std::vector<Vertex> walk{root.front()};
    while (std::ranges::count(walk, walk.back()) == 1)
      walk.push_back(number(at(walk.back()).waits_for.front()));
    std::vector<std::string> clauses;
    for (auto step = std::next(std::ranges::find(walk, walk.back())); step != walk.end(); ++step)
      if (at(*step).waiter.sort != Waiter::Sort::run) clauses.push_back(at(*step).text);
    constexpr std::size_t most_clauses = 4;
    if (const std::size_t all = clauses.size(); all > most_clauses) {
      clauses.resize(most_clauses);
      clauses.back() = fmt::format("and {} more", all - most_clauses + 1);
    }
    return fmt::format("a cycle of waiting: {}", fmt::join(clauses, "; "));
  }

  Stoppage stoppage_from(const std::vector<Vertex>& root,
                         const std::vector<std::int32_t>& distance) const {
    Stoppage stoppage{cause_of(root)};
    for (const Vertex vertex : root)
      if (const auto* const machine = std::get_if<reference::MachineId>(&at(vertex).entity))
        stoppage.root = world_.read<reference::Bodies>()[*machine].name;
    std::optional<Vertex> furthest;
    for (Vertex vertex = 0; vertex < waits_.size(); ++vertex) {
      if (distance[vertex] == graphs::unreached ||
          prospects_[id_at<WaitId>(vertex)] == Prospect::may_move)
        continue;
      const Waiter waiter = stoppage.waiters.emplace_back(at(vertex).waiter);
      if (waiter.sort != Waiter::Sort::run) continue;
      stoppage.machines.push_back(
          world_.read<reference::Bodies>()[id_at<reference::MachineId>(waiter.subject)].name);
      if (!furthest || distance[vertex] > distance[*furthest]) furthest = vertex;
    }
    std::ranges::sort(stoppage.machines);
    for (Vertex step = furthest.value_or(root.front());;) {
      if (at(step).waiter.sort != Waiter::Sort::run) stoppage.chain.push_back(at(step).text);
      if (distance[step] == 0) return stoppage;
      step = number(*std::ranges::find(at(step).waits_for, distance[step] - 1,
                                       [&](WaitId id) { return distance[number(id)]; }));
    }
  }

  static std::vector<Stoppage> without_repeats(std::vector<Stoppage> all) {
    std::ranges::stable_sort(all, std::greater{}, [](const Stoppage& stoppage) {
      return std::pair{stoppage.machines.size(), stoppage.waiters.size()};
    });
    std::set<Waiter> named;
    std::erase_if(all, [&](const Stoppage& stoppage) {
      const std::size_t before = named.size();
      for (const Waiter& waiter : stoppage.waiters)
        if (waiter.sort != Waiter::Sort::input && waiter.sort != Waiter::Sort::output)
          named.insert(waiter);
      return named.size() == before;
    });
    return all;
  }

  const reference::World& world_;
  WaitGraph graph_;
  const Column<WaitId, Wait>& waits_ = graph_.waits;
  Column<WaitId, Prospect> prospects_ = prospects_of(graph_);
};

}  // namespace

Column<WaitId, Prospect> prospects_of(const WaitGraph& graph) {
  const std::vector<graphs::Arc> freeing = freeing_arcs(graph);
  std::vector<Vertex> moving;
  for (const WaitId id : graph.waits.ids())
    if (graph.waits[id].is_moving) moving.push_back(number(id));
  const auto from_moving = graphs::Digraph{graph.waits.size(), freeing}.distances_from(moving);
  Column<WaitId, Prospect> prospects(graph.waits.size(), Prospect::may_move);
  if (std::ranges::count(from_moving, graphs::unreached) == 0) return prospects;

  const std::vector<std::size_t> component = graphs::strong_components(prospects.size(), freeing);
  std::set<std::size_t> dependent;
  for (const auto& [other, waiter] : freeing)
    if (component[other] != component[waiter]) dependent.insert(component[waiter]);
  for (const WaitId id : prospects.ids())
    if (from_moving[number(id)] == graphs::unreached)
      prospects[id] =
          dependent.contains(component[number(id)]) ? Prospect::stopped : Prospect::root;
  return prospects;
}

std::vector<Stoppage> find_stoppages(const reference::World& world, const reference::Setup& setup) {
  return StoppageFinder{world, setup}.find();
}

Outlook look_ahead(reference::Floor floor) {
  using namespace reference;
  constexpr std::int64_t seconds_between_looks = 10;
  constexpr std::int64_t most_seconds = 600;
  // In machines and sections, times passes.
  constexpr std::int64_t most_work = 2'000'000;
  floor.watch(nullptr);
  floor.use(true_mechanics());
  std::ignore = floor.apply(Step{.frame_lengths = std::vector<Microseconds>(3)});

  const FloorRules& rules = floor.setup().rules;
  const std::int64_t passes =
      std::max({rules.ticks_per_second, rules.belt_per_second / rules.spacing(),
                rules.rail_per_second / rules.spacing()});
  const std::int64_t pieces =
      std::ssize(floor.world().read<Buffers>()) + std::ssize(floor.world().read<Sections>().all);
  const std::int64_t last = std::min(most_seconds, most_work / passes / (pieces + 1));
  const auto runners = static_cast<std::size_t>(
      std::ranges::count(find_waits(floor.world(), floor.setup()).waits, Waiter::Sort::run,
                         [](const Wait& wait) { return wait.waiter.sort; }));

  Outlook outlook;
  std::set<std::string> stopped;
  for (std::int64_t now = 0;; now += seconds_between_looks) {
    std::vector<Stoppage> found = find_stoppages(floor.world(), floor.setup());
    std::erase_if(found, [](const Stoppage& stoppage) { return stoppage.machines.empty(); });
    const std::size_t before = stopped.size();
    for (const Stoppage& stoppage : found)
      stopped.insert(stoppage.machines.begin(), stoppage.machines.end());
    if (stopped.size() > before) outlook = {std::move(found), seconds(now)};
    if (stopped.size() >= runners || now + seconds_between_looks > last) return outlook;
    std::ignore = floor.apply(Step{.frames = seconds_between_looks * rules.ticks_per_second});
  }
}

}  // namespace floorproof::waits
