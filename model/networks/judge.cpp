#include "model/networks/judge.hpp"

#include "model/networks/graphs.hpp"

namespace floorproof::networks {
namespace {

class Judge final : public invariants::Check {
 public:
  using Check::Check;

  void on_event(const World&, const reference::Event& event) override {
    if (event.rule == "edit/clear"_rule || event.rule == "edit/reload"_rule) pipes_ = rails_ = {};
  }

  void before_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::topology) return;
    before_flips_.reset();
    if (!world.read<reference::Requests>().flips.empty())
      before_flips_ = components_of(graph_of(world, check_context().setup, Carrier::rail));
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor == ProcessorId::topology && world.read<reference::DirtyTag>().set)
      law_networks(world);
  }

  /// Rule law/networks (law, assumed, §5.1). After each rebuild the networks, their entities, the
  /// rail routes and the bot regions are those that a separate search of the tiles finds.
  void law_networks(const World& world) {
    const Setup& setup = check_context().setup;
    pipes_ = judge_networks(world, graph_of(world, setup, Carrier::pipe), Carrier::pipe, pipes_);
    const TileGraph rails = graph_of(world, setup, Carrier::rail);
    if (before_flips_ && before_flips_ != components_of(rails))
      throw invariants::Breach{"law/networks"_rule, {}, "a flip joined or cut a rail network"};
    rails_ = judge_networks(world, rails, Carrier::rail, rails_);
    judge_routes(world, setup, rails);
    judge_regions(world, setup);
    check_context().count("law/networks"_rule);
  }

 private:
  static std::vector<std::size_t> components_of(const TileGraph& graph) {
    return graphs::components(graph.tiles.size(), graph.edges);
  }

  std::optional<std::vector<std::size_t>> before_flips_;
  Membership pipes_;
  Membership rails_;
};

}  // namespace

invariants::CheckPointer network_judge(invariants::CheckContext& check_context) {
  return std::make_unique<Judge>(check_context);
}

}  // namespace floorproof::networks
