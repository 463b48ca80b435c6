#include "engines/lanes/lanes.hpp"

#include <algorithm>

#include "engines/lanes/bitmap.hpp"
#include "engines/lanes/chain.hpp"
#include "engines/lanes/gaps.hpp"
#include "engines/lanes/plain.hpp"
#include "engines/lanes/timestamps.hpp"

namespace floorproof::lanes {
namespace {

/// One belt of a representation. `Options` follow the shape and the count in its constructor.
template <Belts B, class... Options>
class OneBelt final : public LaneEngine {
 public:
  explicit OneBelt(Options... options)
      : make_{[=](const LaneShape& shape) {
          return B{shape, 1, options...};
        }} {}

  LaneConditions lane_conditions() override {
    if constexpr (requires { B::conditions; }) return B::conditions;
    return {};
  }
  void reset(const LaneShape& shape) override { belts_ = make_(shape); }
  bool load(KindId kind) override { return belts_.value().load({}, kind); }
  bool insert(KindId kind, Micrometres at) override { return belts_.value().insert({}, kind, at); }
  void advance(std::int64_t frames) override { belts_.value().advance(frames); }
  void block(bool blocked) override { belts_.value().block({}, blocked); }
  bool unload() override { return belts_.value().unload({}); }
  bool remove(std::size_t place) override { return belts_.value().remove({}, place); }
  [[nodiscard]] LaneState observe() const override { return belts_.value().observe({}); }

 private:
  std::function<B(const LaneShape&)> make_;
  std::optional<B> belts_;
};

class OneChain final : public LaneEngine {
 public:
  explicit OneChain(ChainFlaw flaw) : flaw_{flaw} {}

  void reset(const LaneShape& shape) override { chain_ = Chain{shape, flaw_}; }
  bool load(KindId kind) override { return chain_.value().load(kind); }
  bool insert(KindId kind, Micrometres at) override { return chain_.value().insert(kind, at); }
  void advance(std::int64_t frames) override { chain_.value().advance(frames); }
  void block(bool blocked) override { chain_.value().block(blocked); }
  bool unload() override { return chain_.value().unload(); }
  bool remove(std::size_t place) override { return chain_.value().remove(place); }
  /// A copy catches up, or a judge that looks after every frame would never see a coarse update.
  [[nodiscard]] LaneState observe() const override { return Chain{chain_.value()}.observe(); }

 private:
  ChainFlaw flaw_;
  std::optional<Chain> chain_;
};

struct NamedEngine {
  std::string name;
  std::function<std::unique_ptr<LaneEngine>()> make;
  bool flawed = false;
};

template <Belts B, class... Options>
auto belt_maker(Options... options) {
  return [=] { return std::make_unique<OneBelt<B, Options...>>(options...); };
}

auto chain_maker(ChainFlaw flaw) {
  return [=] { return std::make_unique<OneChain>(flaw); };
}

std::vector<NamedEngine> list_engines() {
  std::vector<NamedEngine> engines{
      {"plain", belt_maker<PlainBelts>()},
      {"gaps", belt_maker<GapBelts>(GapFlaw::none)},
      {"timestamps", belt_maker<StampBelts>(StampOptions{})},
      {"bitmap", belt_maker<BitmapBelts>(sweep_for(cpu_paths().back()))},
      {"chained", chain_maker(ChainFlaw::none)},
      {"gaps-as-written", belt_maker<GapBelts>(GapFlaw::index_moves_one_way), true},
      {"gaps-without-carry", belt_maker<GapBelts>(GapFlaw::leftover_dropped), true},
      {"timestamps-as-written", belt_maker<StampBelts>(StampOptions{.as_written = true}), true},
      {"bitmap-as-written", belt_maker<BitmapBelts>(Sweep{sweep_as_written}), true},
      {"chained-as-written", chain_maker(ChainFlaw::one_hand_over), true},
      {"chained-without-carry", chain_maker(ChainFlaw::leftover_dropped), true}};
  for (const CpuPath path : cpu_paths())
    engines.push_back(
        {"bitmap-" + std::string{word(path)}, belt_maker<BitmapBelts>(sweep_for(path))});
  return engines;
}

const std::vector<NamedEngine>& named_engines() {
  static const std::vector<NamedEngine> engines = list_engines();
  return engines;
}

const NamedEngine* engine_named(std::string_view name) {
  const auto found = std::ranges::find(named_engines(), name, &NamedEngine::name);
  return found == named_engines().end() ? nullptr : &*found;
}

}  // namespace

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  for (const NamedEngine& engine : named_engines()) names.emplace_back(engine.name);
  return names;
}

std::unique_ptr<LaneEngine> make_engine(std::string_view name) {
  const NamedEngine* const engine = engine_named(name);
  return engine == nullptr ? nullptr : engine->make();
}

bool is_flawed(std::string_view name) {
  const NamedEngine* const engine = engine_named(name);
  return engine != nullptr && engine->flawed;
}

}  // namespace floorproof::lanes
