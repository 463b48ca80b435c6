// How close stacks may be.
#include <fmt/format.h>

#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

struct StackOnLane {
  std::size_t lane = 0;
  Micrometres position;
  const StackState* stack = nullptr;
  auto operator<=>(const StackOnLane&) const = default;
};

/// Calls `visit` with each stack and the one ahead of it on its lane, and whether they are apart.
template <class Visit>
void each_neighbouring_pair(const Observation& seen, const std::vector<StackState>& stacks,
                            Visit visit) {
  std::vector<StackOnLane> on_lanes;
  for (const StackState& stack : stacks)
    if (const Piece* const piece = seen.latest().ways.piece_at(stack.at))
      on_lanes.push_back({piece->lane, piece->start + stack.offset, &stack});
  std::ranges::sort(on_lanes);
  const Micrometres spacing = seen.config.rules.spacing();
  for (std::size_t i = 1; i < on_lanes.size(); ++i) {
    const StackOnLane& behind = on_lanes[i - 1];
    const StackOnLane& ahead = on_lanes[i];
    if (behind.lane != ahead.lane) continue;
    const Micrometres gap = ahead.position - behind.position;
    visit(ahead.stack->on, gap >= spacing - seen.position_slack(ahead.stack->on), [&] {
      return Complaint{fmt::format("the stacks at {} and {} are {} apart", place_of(*behind.stack),
                                   place_of(*ahead.stack), text(gap)),
                       "at least " + text(spacing) + ", which is twice the stack radius",
                       ahead.stack->at.cell};
    });
  }
}

}  // namespace

std::optional<Complaint> find_close_pair(const Observation& seen,
                                         const std::vector<StackState>& stacks) {
  std::optional<Complaint> found;
  each_neighbouring_pair(seen, stacks, [&](Bearer, bool are_apart, const auto& describe) {
    if (!are_apart && !found) found = describe();
  });
  return found;
}

void check_spacing(const Observation& seen, Findings& findings) {
  each_neighbouring_pair(seen, seen.after.stacks, [&](Bearer on, bool apart, const auto& describe) {
    findings.require(on == Bearer::splitter ? "splitter/hold"_rule : "law/spacing"_rule, apart,
                     describe);
  });
}

}  // namespace floorproof::laws
