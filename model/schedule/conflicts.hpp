// What can be told of two processors from their declared access and the catalogue alone.
#pragma once

#include <set>

#include "reference/context.hpp"
#include "spec/data/schedule.hpp"
#include "spec/data/verdict.hpp"

namespace floorproof::schedule {

enum class PairVerdict : std::uint8_t { ordered, disjoint, commute, race, unknown };
constexpr auto words_for(PairVerdict) {
  return word_list("ordered", "disjoint", "commute", "race", "unknown");
}

/// The theorem that `commute` rests on.
inline constexpr std::string_view commuting_theorem = "stock/room/solid-and-fluid-commute";

/// Something that the theorem needs of a catalogue.
struct Proviso {
  std::string_view text;
  /// The names of the types that break it.
  std::vector<std::string> broken_by{};
};
std::array<Proviso, 2> provisos_for(const reference::Setup& setup);
bool meets_provisos(const reference::Setup& setup);

/// They share only buffers, which one reaches by operations on solids and the other on fluid.
bool differ_in_form(const Access& a, const Access& b);

struct Judgement {
  /// `disjoint`, `commute` or `unknown`.
  PairVerdict verdict = PairVerdict::unknown;
  std::string reason{};
  /// Our models of the two conflict, so there may be a floor that shows a race.
  bool may_have_witness = false;
};

class Conflicts {
 public:
  /// `theorem` is the prover's verdict on the commuting theorem.
  Conflicts(const Schedule& schedule, const reference::Setup& setup, Verdict theorem);

  /// As if nothing ordered them.
  Judgement judge(EntryId a, EntryId b) const;
  /// Mass keeps such a pair apart, even if they touch different entities.
  bool share_a_fragment(EntryId a, EntryId b) const;
  /// The fragments that the table names and we do not know. They are taken to be apart from ours.
  std::set<std::string> foreign_fragments() const;

 private:
  struct Reach {
    std::string name;
    std::optional<Access> model{};
    std::optional<OutsideId> outside{};
    /// It is not modelled and declares nothing, so it may touch anything.
    bool unbounded = false;
    /// What it declares beyond its model.
    Access beyond{};
    std::set<std::string> foreign_reads{};
    std::set<std::string> foreign_writes{};
    /// Ours that the table leaves out, and that run straight after it on a floor.
    std::vector<ProcessorId> trailing{};
  };

  static Reach reach_of(const ScheduleEntry& entry);
  static std::set<std::string> contested_beyond_models(const Reach& a, const Reach& b);
  Judgement judge_models(const Reach& a, const Reach& b) const;

  std::optional<ProcessorId> unsafe_guest(const Reach& a, const Reach& b) const;

  Column<EntryId, Reach> reaches_;
  /// Why the theorem cannot be used, if it cannot.
  std::string obstacle_;
};

}  // namespace floorproof::schedule
