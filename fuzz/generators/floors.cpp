#include "fuzz/generators/floors.hpp"

#include "fuzz/generators/draft.hpp"
#include "fuzz/generators/features.hpp"
#include "fuzz/generators/random.hpp"

namespace floorproof::fuzz {
namespace {

/// Scripts get up to this many episodes after the first.
constexpr int most_episodes = 12;

thread_local rc::Random* stream = nullptr;

/// A generator whose body can call `roll`. RapidCheck's own `exec` keeps its state in a global, so
/// it cannot run on several threads.
template <std::invocable Body>
rc::Gen<std::invoke_result_t<Body>> with_random(Body body) {
  return [body](rc::Random random, int) {
    stream = &random;
    auto value = body();
    stream = nullptr;
    return rc::shrinkable::just(std::move(value));
  };
}

/// A few edits that share a frame, and the time after them. On an empty floor it builds a factory.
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

rc::Seq<FloorFile> smaller_floors(const FloorFile& floor) {
  std::vector<std::vector<Line>> halved;
  for (std::size_t i = 0; i < floor.script.size(); ++i)
    if (const auto* const step = std::get_if<Step>(std::get_if<Command>(&floor.script[i].action));
        step != nullptr && step->frames > 1)
      std::get<Step>(std::get<Command>(halved.emplace_back(floor.script)[i].action)).frames /= 2;
  return rc::seq::map(rc::seq::concat(rc::shrink::removeChunks(floor.script),
                                      rc::seq::fromContainer(std::move(halved))),
                      [floor](std::vector<Line> script) {
                        FloorFile smaller = floor;
                        smaller.script = std::move(script);
                        return smaller;
                      });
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

rc::Gen<FloorFile> floors(const CaseOptions& options) {
  const auto whole = with_random([options] {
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
  return rc::gen::shrink(whole, &smaller_floors);
}

FloorFile generate_case(std::uint64_t seed, std::uint64_t index, const CaseOptions& options) {
  return floors(options)(rc::Random{rc::Random::Key{seed, index, 0, 0}}, rc::kNominalSize).value();
}

}  // namespace floorproof::fuzz
