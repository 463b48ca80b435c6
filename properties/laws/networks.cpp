// The network judge: on every short history of a small grid, and on a floor that is wrong.
#include "model/networks/judge.hpp"
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"
#include "spec/data/distances.hpp"

using namespace reference;

namespace {

/// Tries every sequence of up to `length` moves. A move builds one tile, removes one, or runs a
/// frame.
class Histories {
 public:
  explicit Histories(Carrier carrier) : carrier_{carrier} {}

  /// Returns how many histories there were.
  std::int64_t from(const TestFloor& test_floor, int length) {
    Node start{test_floor.floor(), {}};
    start.floor.watch(nullptr);
    explore(start, length);
    EXPECT_GE(judged_, count_ / 2 + 1) << "the judge missed rebuilds";
    return count_;
  }

 private:
  struct Node {
    Floor floor;
    networks::Membership membership;
  };

  /// Judges each rebuild before the flush, while new networks are still spawning.
  struct Judge : Observer {
    Judge(Node& judged, Carrier of) : node{judged}, carrier{of} {}
    void on_event(const World& world, const Event& event) override {
      if (event.rule != "topology/rebuild"_rule) return;
      const networks::TileGraph graph = networks::graph_of(world, node.floor.setup(), carrier);
      node.membership = networks::judge_networks(world, graph, carrier, node.membership);
      if (carrier == Carrier::rail) networks::judge_routes(world, node.floor.setup(), graph);
      ++rebuilds;
    }
    Node& node;
    Carrier carrier;
    int rebuilds = 0;
  };

  Node after(Node node, const Command& command) {
    Judge judge{node, carrier_};
    node.floor.watch(&judge);
    if (node.floor.apply(command)) throw std::logic_error{"a move was refused"};
    judged_ += judge.rebuilds;
    return node;
  }

  void explore(const Node& node, int length) {
    ++count_;
    after(node, Step{.frames = 2});
    if (length == 0) return;
    if (!is_settled(node.floor.world())) explore(after(node, Step{.frames = 1}), length - 1);
    for (const Cell cell : Footprint{{3, 3}, {0, 0}}.cells()) {
      if (node.floor.world().read<Grid>().cells.contains({cell})) {
        explore(after(node, RemoveAt{{cell}}), length - 1);
        continue;
      }
      for (const Side facing : all_sides)
        if (carrier_ == Carrier::rail || facing == Side::east)
          explore(after(node, Lay{carrier_, {cell}, facing}), length - 1);
    }
  }

  Carrier carrier_;
  std::int64_t count_ = 0;
  std::int64_t judged_ = 0;
};

constexpr int shorter = FLOORPROOF_SANITIZE ? 2 : 0;

}  // namespace

TEST(law_networks, hold_on_every_short_history_of_pipes_on_a_3_by_3_grid) {
  TestFloor test_floor;
  RecordProperty("from_empty",
                 std::to_string(Histories{Carrier::pipe}.from(test_floor.settle(), 5 - shorter)));
  test_floor.pipe({{0, 0}, {2, 0}, {2, 1}, {0, 1}, {0, 2}, {2, 2}});
  RecordProperty("from_full",
                 std::to_string(Histories{Carrier::pipe}.from(test_floor, 5 - shorter)));
  EXPECT_EQ(test_floor.settle()["/networks/0/tiles"], 9);
}

TEST(law_networks, hold_on_every_short_history_of_rails_on_a_3_by_3_grid) {
  TestFloor floor;
  floor.place("void", "east", {3, 0}).place("void", "west", {-1, 2}, "'facing': 'west'");
  RecordProperty("from_empty", std::to_string(Histories{Carrier::rail}.from(floor, 3 - shorter)));
  floor.rail({{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}})
      .rail({{2, 0}})
      .rail({{0, 2}}, "'facing': 'west'")
      .rail({{1, 0}, {1, 1}});
  RecordProperty("from_loop", std::to_string(Histories{Carrier::rail}.from(floor, 4 - shorter)));
  EXPECT_EQ(floor.settle()["/networks/0/tiles"], 9);
}

TEST(law_networks, reject_an_identity_rule_that_lets_the_younger_network_survive) {
  Mechanics wrong = true_mechanics();
  wrong[ProcessorId::topology] = [](World& world, const Context& context) {
    // Forgetting the oldest network's tiles leaves only the younger one to be kept.
    const std::vector<NetworkId>& networks = world.read<PipeNetworks>().oldest_first;
    if (world.read<DirtyTag>().set && networks.size() == 2)
      for (TileLink& link : world.write<TileLinks>())
        if (link.network == networks.front()) link.network = networks.back();
    true_mechanics().run(ProcessorId::topology, world, context);
  };
  TestFloor floor{"", &wrong};
  floor.pipe({{0, 0}}).settle().pipe({{2, 0}}).frames(1).pipe({{1, 0}}).remove(Cell{1, 0});
  EXPECT_THAT(
      error_of([&] {
        floor.frames(1).pipe({{1, 0}}).settle();
      }),
      HasSubstr("topology: law/networks broken by the pipe at [0, 0]: its network did not keep"));
}

RC_GTEST_PROP(distances, are_those_of_relaxing_every_arc, ()) {
  using Vertex = Distances::Vertex;
  const std::size_t count = *rc::gen::inRange<std::size_t>(1, 30);
  const auto any_vertex = [&] {
    return id_at<Vertex>(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)));
  };
  std::vector<Distances::Arc> arcs(*rc::gen::inRange<std::size_t>(0, 3 * count));
  for (Distances::Arc& arc : arcs) arc = {any_vertex(), any_vertex(), *rc::gen::inRange(0, 9)};
  const Distances distances = Distances::of(count, arcs);
  for (const Vertex from : IdRange<Vertex>{count}) {
    Column<Vertex, std::optional<std::int32_t>> least(count);
    least[from] = 0;
    for (std::size_t round = 0; round < count; ++round)
      for (const auto& [tail, head, length] : arcs)
        if (least[tail]) least[head] = std::min(least[head].value_or(1'000), *least[tail] + length);
    for (const Vertex to : least.ids()) RC_ASSERT(distances.between(from, to) == least[to]);
  }
}
