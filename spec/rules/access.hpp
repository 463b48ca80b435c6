// The vocabulary in which a processor declares what it touches.
#pragma once

#include "spec/data/words.hpp"

namespace floorproof {

/// Each part of the floor's state.
enum class Fragment : std::uint8_t {
  clock,
  grid,
  names,
  bodies,
  settings,
  buffers,
  runs,
  machine_links,
  indexes,
  tiles,
  tile_links,
  sections,
  belt_cargo,
  rail_cargo,
  pipe_networks,
  rail_networks,
  navigation,
  bots,
  piles,
  supply,
  requests,
  dirty_tag,
  deferred,
  counters,
};
inline constexpr std::size_t fragment_count = number(Fragment::counters) + 1;
using Fragments = EnumSet<Fragment>;

constexpr auto words_for(Fragment) {
  return word_list("clock", "grid", "names", "bodies", "settings", "buffers", "runs",
                   "machine-links", "indexes", "tiles", "tile-links", "sections", "belt-cargo",
                   "rail-cargo", "pipe-networks", "rail-networks", "navigation", "bots", "piles",
                   "supply", "requests", "dirty-tag", "deferred", "counters");
}

/// The atomic operations on a machine. Finding a row is part of `reserve`, `deliver` and `fill`.
enum class Operation : std::uint8_t {
  offer,
  room,
  reserve,
  take,
  deliver,
  /// Asks for room as the floor's supply does.
  fill,
  /// Starts and ends runs, and stamps demand.
  run,
};
using Operations = EnumSet<Operation>;

/// Machines fall into two groups for life, by whether the floor's supply fills them.
enum class MachineGroup : std::uint8_t { supplied, unsupplied };
inline constexpr EnumSet<MachineGroup> any_machine{MachineGroup::supplied,
                                                   MachineGroup::unsupplied};
inline constexpr EnumSet<Form> any_form{Form::solid, Form::fluid};

struct Access {
  Fragments reads{};
  Fragments writes{};
  /// Changed at the flush, by deferred commands.
  Fragments defers{};
  Operations operations{};
  EnumSet<Form> forms{};
  EnumSet<MachineGroup> machines{};
  /// Adds to the lifetime counters, which no processor can read.
  bool counts = false;

  constexpr bool may_read(Fragment fragment) const {
    return reads.has(fragment) || writes.has(fragment);
  }

  constexpr bool may(Operation operation, Form form) const {
    return operations.has(operation) && forms.has(form);
  }

  /// With what it learns of the machines that it visits.
  constexpr Fragments all_reads() const {
    using F = Fragment;
    return reads | writes |
           (machines.empty()
                ? Fragments{}
                : Fragments{F::bodies, F::settings, F::buffers, F::machine_links, F::indexes});
  }

  /// With what its operations, deferred commands and counts change.
  constexpr Fragments all_writes() const {
    Fragments all = writes;
    if (!Operations{Operation::offer, Operation::room}.covers(operations))
      all.add(Fragment::buffers);
    if (!defers.empty()) all.add(Fragment::deferred);
    if (counts) all.add(Fragment::counters);
    return all;
  }

  constexpr bool covers(const Access& other) const {
    return (reads | writes).covers(other.reads) && writes.covers(other.writes) &&
           defers.covers(other.defers) && operations.covers(other.operations) &&
           forms.covers(other.forms) && machines.covers(other.machines) &&
           (counts || !other.counts);
  }
};

/// The fragments that one changes and the other touches. A deferred command counts as a write.
/// Adding to the counters does not, nor does work on the buffers of two separate groups.
constexpr Fragments contested(const Access& a, const Access& b) {
  const auto disturbed = [](const Access& writer, const Access& other) {
    return (writer.all_writes() | writer.defers) & (other.all_reads() | other.defers);
  };
  const Fragments both = disturbed(a, b) | disturbed(b, a);
  const bool apart = !a.may_read(Fragment::buffers) && !b.may_read(Fragment::buffers) &&
                     !a.machines.meets(b.machines);
  return apart ? both.without({Fragment::buffers}) : both;
}

constexpr bool disjoint(const Access& a, const Access& b) { return contested(a, b).empty(); }

}  // namespace floorproof
