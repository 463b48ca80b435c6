// How one entity refers to another.
#pragma once

#include <optional>
#include <variant>

#include "spec/data/catalogue.hpp"
#include "spec/rules/kernels/claim.hpp"
#include "spec/rules/kernels/order.hpp"

namespace floorproof::reference {

// Places in storage. They are reused at once, so no link to a machine holds one.
enum class MachineId : std::uint32_t {};
enum class TileId : std::uint32_t {};
enum class SectionId : std::uint32_t {};
enum class LaneId : std::uint32_t {};
enum class NetworkId : std::uint32_t {};
// Never reused: a lower one is older.
enum class BotId : std::uint32_t {};
enum class PileId : std::uint32_t {};

enum class FloorIndex : std::uint32_t {};
enum class RegionId : std::uint32_t {};

/// A kind whose form is known, so that a processor can be held to the forms it declares.
template <Form F>
struct KindOf {
  KindId id = no_kind;
  auto operator<=>(const KindOf&) const = default;
};
using Solid = KindOf<Form::solid>;
using Fluid = KindOf<Form::fluid>;

constexpr KindId id_of(KindId kind) { return kind; }
template <Form F>
constexpr KindId id_of(KindOf<F> kind) {
  return kind.id;
}

struct PortLink {
  FloorIndex machine{};
  PortId port{};
  bool operator==(const PortLink&) const = default;
};

struct SplitterLink {
  FloorIndex splitter{};
  bool operator==(const SplitterLink&) const = default;
};

/// What one side of a tile or splitter is joined to, and which way things cross it.
struct Link {
  std::variant<std::monostate, TileId, PortLink, SplitterLink> other{};
  Flow flow = Flow::out;
  bool operator==(const Link&) const = default;
};

/// Where a rail route ends. A stock takes through any port, so it has none here.
struct Target {
  FloorIndex machine{};
  std::optional<PortId> port{};
  auto operator<=>(const Target&) const = default;
};

struct Address {
  Target target;
  /// The machine that had the index when this was written. Only the checks read it.
  Serial meant{};
  bool operator==(const Address&) const = default;
};

using Trader = kernel::Trader<std::int64_t>;
using Claim = kernel::Claim<kernel::Concrete>;
using ClaimStep = kernel::ClaimStep<kernel::Concrete>;

/// What a rail stack or a bot job has reserved, and where it is going if `claim.addressed`.
struct Delivery {
  Claim claim{};
  Address to{};
  /// Its source when it was claimed, for a new address. No giving rule binds a pile.
  Trader giver{};
  bool operator==(const Delivery&) const = default;
};

}  // namespace floorproof::reference
