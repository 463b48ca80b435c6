#include "model/networks/judge.hpp"

namespace floorproof::networks {
namespace {

class Judge final : public reference::Check {
 public:
  using Check::Check;

  void on_event(const World&, const reference::Event& event) override {
    if (event.rule == "edit/clear"_rule || event.rule == "edit/reload"_rule) pipes_ = rails_ = {};
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::topology || !world.read<reference::DirtyTag>().set) return;
    const Setup& setup = scene().setup;
    pipes_ = judge_networks(world, graph_of(world, setup, Carrier::pipe), Carrier::pipe, pipes_);
    const TileGraph rails = graph_of(world, setup, Carrier::rail);
    rails_ = judge_networks(world, rails, Carrier::rail, rails_);
    judge_routes(world, setup, rails);
    judge_regions(world, setup);
    scene().count("law/networks"_rule);
  }

 private:
  Membership pipes_;
  Membership rails_;
};

}  // namespace

reference::CheckPointer network_judge(reference::Scene& scene) {
  return std::make_unique<Judge>(scene);
}

}  // namespace floorproof::networks
