// The reference, with one fault.
#include "fuzz/mutants/mutants.hpp"
#include "properties/faults/fault.hpp"
#include "reference/machines/configure.hpp"

namespace floorproof::faults {
namespace {

Mechanics mechanics_with(const Fault& fault) {
  Mechanics mechanics = true_mechanics();
  if (!fault.plant.empty()) {
    const auto plant = std::ranges::find(fuzz::mutants(), fault.plant, &fuzz::Mutant::name);
    if (plant == fuzz::mutants().end()) throw std::logic_error{"no such plant"};
    plant->install(mechanics);
  }
  if (fault.kernels) fault.kernels(mechanics.kernels);
  return mechanics;
}

std::shared_ptr<Setup> setup_with(const Fault& fault, Catalogue catalogue, FloorRules rules) {
  if (fault.rules) fault.rules(rules);
  if (fault.catalogue) fault.catalogue(catalogue);
  if (fault.type) std::ranges::for_each(catalogue.types, fault.type);
  auto setup = std::make_shared<Setup>(std::move(catalogue), rules);
  if (fault.layout) std::ranges::for_each(setup->layouts, fault.layout);
  return setup;
}

class FaultyEngine final : public Candidate, private Observer {
 public:
  explicit FaultyEngine(const Fault& fault) : fault_{fault}, mechanics_{mechanics_with(fault)} {}

  Abilities hello() override {
    Abilities abilities{.version = std::string{fault_.name}, .choices = true};
    if (fault_.has_no_totals)
      abilities.fields = {"frame", "machines", "stacks", "piles", "bots", "networks"};
    return abilities;
  }

  void reset(const Catalogue& catalogue, const FloorRules& rules) override {
    floor_.emplace(setup_with(fault_, catalogue, rules)).use(mechanics_);
    if (!fault_.in.empty()) floor_->watch(this);
    is_resting_ = fault_.is_fitful && !is_resting_;
    if (!fault_.order.empty() && !is_resting_)
      floor_->set_order(reordered(fault_.order, chain_order));
    last_ = {};
  }

  Reply apply(const Command& sent) override {
    if (std::holds_alternative<Step>(sent)) return floor_->apply(sent);
    const Command command = rewritten(sent);
    World& world = floor_->world();
    if (fault_.refuses && fault_.refuses(world, command)) return Refusal{RefusalCode::occupied, ""};
    if (fault_.edited) old_ = world;
    if (Reply refusal = floor_->apply(command)) return refusal;
    if (fault_.edited) fault_.edited({world, old_, context()}, command);
    if (fault_.reloaded && std::holds_alternative<Reload>(command))
      for (const MachineId id : world.read<Bodies>())
        fault_.reloaded(world.write<AllSettings>()[id],
                        starting_settings(floor_->setup(), world.read<Bodies>()[id].type));
    return std::nullopt;
  }

  State observe() const override {
    State state;
    observe_into(state);
    return state;
  }

  void observe_into(State& state) const override {
    floor_->observe_into(state);
    if (fault_.has_no_totals) std::ranges::fill(state.totals, KindTotals{});
    if (!fault_.state) return;
    fault_.state(state, last_);
    last_ = state;
  }

 private:
  Context context() const { return {floor_->setup(), mechanics_.kernels}; }

  Command rewritten(Command command) const {
    if (fault_.command) fault_.command(command);
    if (!fault_.request) return command;
    if (auto* const place = std::get_if<PlaceMachine>(&command)) fault_.request(place->settings);
    if (auto* const set = std::get_if<SetMachine>(&command)) fault_.request(set->settings);
    return command;
  }

  void before_processor(const World&, ProcessorId processor) override {
    if (!fault_.in.has(processor)) return;
    World& world = floor_->world();
    old_ = world;
    if (fault_.misread)
      for (const MachineId id : old_.read<Bodies>())
        fault_.misread(world.write<AllSettings>()[id], machine_of(old_, context(), id));
    if (fault_.before) fault_.before({world, old_, context()});
  }

  void after_processor(const World&, ProcessorId processor) override {
    if (!fault_.in.has(processor)) return;
    World& world = floor_->world();
    if (fault_.misread) world.share(old_, {Fragment::settings});
    world.share(old_, fault_.restored);
    if (fault_.after) fault_.after({world, old_, context()});
  }

  const Fault& fault_;
  Mechanics mechanics_;
  std::optional<Floor> floor_;
  World old_;
  mutable State last_;
  bool is_resting_ = false;
};

}  // namespace

std::unique_ptr<Candidate> engine_with(const Fault& fault) {
  return std::make_unique<FaultyEngine>(fault);
}

std::vector<std::pair<MachineId, Lot>> gains(const CheckContext& scene) {
  std::vector<std::pair<MachineId, Lot>> found;
  for (const MachineId id : scene.world.read<Bodies>())
    for (const KindId kind : scene.context.setup.catalogue.kinds.ids())
      if (const Amount more =
              scene.machine(id).held(kind) - machine_of(scene.old, scene.context, id).held(kind);
          more > Amount{})
        found.emplace_back(id, Lot{kind, more});
  return found;
}

}  // namespace floorproof::faults
