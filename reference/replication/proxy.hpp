// Replicated state: all that a client is ever told. Nothing in it refers to another proxy.
#pragma once

#include "reference/machines/state.hpp"
#include "spec/data/words.hpp"

namespace floorproof::reference {

enum class ProxySort : std::uint8_t { floor, machine, section, pile, bot };
constexpr auto words_for(ProxySort) {
  return word_list("floor", "machine", "section", "pile", "bot");
}

struct ProxyId {
  ProxySort sort = ProxySort::floor;
  /// A machine's serial, that of a section's first tile, or a pile's or a bot's number.
  std::int64_t number = 0;
  auto operator<=>(const ProxyId&) const = default;
};

struct SampledStack {
  KindId kind{};
  /// Along the section.
  Micrometres at;
  bool operator==(const SampledStack&) const = default;
};

struct Sample {
  /// The server's time at its last look before this one, and at this one.
  Microseconds since{};
  Microseconds time{};
  /// Front first.
  std::vector<SampledStack> stacks{};
  bool operator==(const Sample&) const = default;
};

struct TileShape {
  Place place;
  Side facing = Side::east;
  Side from = Side::west;
  EnumSet<Side> branches{};
  EnumSet<Side> ramps{};
  bool operator==(const TileShape&) const = default;
};

struct SectionFacts {
  Carrier carrier = Carrier::belt;
  std::vector<TileShape> tiles{};
  /// These belong to its whole run or network, and are copied to each section.
  bool front_stuck = false;
  std::optional<KindId> fluid{};
  bool mixed = false;
  bool operator==(const SectionFacts&) const = default;
};

struct RunStamp {
  RecipeId recipe{};
  Microseconds started;
  Microseconds length;
  bool operator==(const RunStamp&) const = default;
};

struct MachineFacts {
  std::string name;
  TypeId type{};
  Footprint footprint;
  /// With every field given.
  SettingsChange settings{};
  Status status = Status::idle;
  std::optional<RunStamp> run{};
  Amounts held{};
  bool operator==(const MachineFacts&) const = default;
};

struct BotFacts {
  Cell at;
  std::optional<KindId> cargo{};
  bool operator==(const BotFacts&) const = default;
};

/// An entity's replicated fragments. A splitter has a machine's and a sample.
struct Proxy {
  std::optional<MachineFacts> machine{};
  std::optional<SectionFacts> section{};
  std::optional<Sample> sample{};
  std::optional<PileState> pile{};
  std::optional<BotFacts> bot{};
  /// The floor's, by the minute.
  std::optional<std::vector<Lot>> supply{};
  bool operator==(const Proxy&) const = default;

  /// Whether a sample of one can be slid toward a sample of the other.
  bool has_shape_of(const Proxy& other) const {
    return section ? other.section && section->tiles == other.section->tiles : !other.section;
  }
};

/// A proxy's whole state, so that no message depends on another having arrived.
struct Message {
  ProxyId id;
  /// A later message has a higher one.
  std::int64_t sequence = 0;
  /// None if the entity is gone.
  std::optional<Proxy> state{};
};

}  // namespace floorproof::reference
