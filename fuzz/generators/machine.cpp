#include "fuzz/generators/machine.hpp"

#include "fuzz/generators/random.hpp"
#include "fuzz/generators/setups.hpp"

namespace floorproof::fuzz {
namespace {

/// Scripts get up to this many episodes after the first.
constexpr int most_episodes = 12;

thread_local rc::Random* stream = nullptr;

/// A generator whose body can call `roll`. RapidCheck's own `exec` keeps its state in a global, so
/// it cannot run on several threads. There is no shrink tree: scripts are shrunk whole.
template <std::invocable Body>
rc::Gen<std::invoke_result_t<Body>> with_random(Body body) {
  return [body](rc::Random random, int) {
    stream = &random;
    auto value = body();
    stream = nullptr;
    return rc::shrinkable::just(std::move(value));
  };
}

void write_episode(Draft& draft) {
  const bool empty = draft.world().read<reference::Grid>().cells.empty();
  if (empty) build_factory(draft);
  for (int edits = empty ? 0 : any_of({1, 1, 1, 2, 4}); edits > 0; --edits) disturb(draft);
  pass_time(draft, empty ? 200 : any_of({1, 3, 60, 200}));
}

/// The user's own commands, with long waits cut short so that many cases fit in a campaign.
void replay_part_of(const FloorFile& floor, Draft& draft) {
  for (const Line& line : floor.script) {
    const auto* const command = std::get_if<Command>(&line.action);
    if (command == nullptr) continue;
    const auto* const step = std::get_if<Step>(command);
    if (step == nullptr) {
      draft.add(*command);
      continue;
    }
    Step shorter = *step;
    shorter.frames = std::min<std::int64_t>(shorter.frames, roll(1, 1500));
    draft.add(shorter);
    if (one_in(3)) disturb(draft);
  }
}

}  // namespace

int roll(int lowest, int highest) {
  return lowest +
         static_cast<int>(stream->next() % static_cast<std::uint64_t>(highest - lowest + 1));
}

void with_seed(std::uint64_t seed, std::uint64_t index, const std::function<void()>& body) {
  with_random([&] {
    body();
    return true;
  })(rc::Random{rc::Random::Key{seed, index, 0, 0}}, rc::kNominalSize);
}

void Episode::apply(Model& model) const {
  Draft draft{model.floor, model.features};
  for (const Line& line : lines_) draft.add(std::get<floorproof::Command>(line.action));
  model.floor = draft.floor();
}

void Episode::run(const Model& model, Engine& engine) const {
  reference::Floor floor = model.floor;
  const auto code = [](const Reply& reply) { return reply ? word(reply->code) : "accepted"; };
  for (const Line& line : lines_) {
    const auto& command = std::get<floorproof::Command>(line.action);
    const bool same_reply = code(engine.apply(command)) == code(floor.apply(command));
    RC_ASSERT(same_reply);
  }
  const bool same_state = engine.observe() == floor.observe();
  RC_ASSERT(same_state);
}

rc::Gen<std::shared_ptr<const Episode::CommandType>> episodes(const Model& model) {
  return with_random([model] {
    Draft draft{model.floor, model.features};
    write_episode(draft);
    return std::shared_ptr<const Episode::CommandType>{std::make_shared<Episode>(draft.lines())};
  });
}

rc::Gen<FloorFile> floors(const CaseOptions& options) {
  return with_random([options] {
    const Features features = (any_features() | options.required).without(options.excluded);
    FloorFile file;
    file.rules = options.from != nullptr    ? options.from->rules
                 : options.rules != nullptr ? *options.rules
                                            : any_rules(features, options.profile);
    const Catalogue* const given =
        options.from != nullptr ? &options.from->catalogue : options.catalogue;
    file.catalogue = given != nullptr ? *given : any_catalogue(features);
    if (options.from != nullptr) file.schedule = options.from->schedule;
    // One draft for all the episodes, so that each frame is run only once.
    reference::Floor floor{file.catalogue, file.rules};
    floor.set_order(precedence_of(file).simulator_order());
    Draft draft{std::move(floor), features};
    if (options.from != nullptr) replay_part_of(*options.from, draft);
    for (int left = roll(2, most_episodes); left >= 0 && !draft.is_broken(); --left)
      write_episode(draft);
    file.script = draft.lines();
    return file;
  });
}

FloorFile generate_case(std::uint64_t seed, std::uint64_t index, const CaseOptions& options) {
  return floors(options)(rc::Random{rc::Random::Key{seed, index, 0, 0}}, rc::kNominalSize).value();
}

}  // namespace floorproof::fuzz
