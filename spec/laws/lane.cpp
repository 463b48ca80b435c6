#include "spec/laws/lane.hpp"

#include <fmt/format.h>

#include "spec/laws/checks/slack.hpp"

namespace floorproof::laws {
namespace {

Micrometres apart(Micrometres a, Micrometres b) {
  return std::max(scaled(a, 1), scaled(b, 1)) - std::min(scaled(a, 1), scaled(b, 1));
}

std::string count_text(const LaneState& state) {
  return fmt::format("{} stacks, and {} that left", state.stacks.size(), state.left);
}

}  // namespace

Micrometres LaneJudge::slack(std::int64_t frames) const {
  // A stack rounds only while it moves, and it cannot move further than the lane is long.
  const std::int64_t moving =
      shape_.travel > Micrometres{} ? std::min(frames, shape_.length / shape_.travel + 2) : 0;
  return Slack{.frames = moving}.position(shape_.length, {}) +
         scaled(shape_.travel * moving, rate_error);
}

void LaneJudge::accept(const LaneState& after) {
  for (std::size_t i = 1; i < after.stacks.size(); ++i) {
    const Micrometres gap = apart(after.stacks[i - 1].at, after.stacks[i].at);
    findings_.require("law/spacing"_rule, gap >= shape_.spacing - slack(), [&] {
      return Complaint{
          fmt::format("the stack at {} is {} behind the next", text(after.stacks[i].at), text(gap)),
          "at least " + text(shape_.spacing)};
    });
  }
  findings_.has_seen_contents = findings_.has_seen_contents || !after.stacks.empty();
  before_ = after;
}

void LaneJudge::require_state(RuleId rule, const LaneState& due, const LaneState& after) {
  const auto is_same = [&](const LaneStack& a, const LaneStack& b) {
    return a.kind == b.kind && apart(a.at, b.at) <= slack();
  };
  const auto [ours, theirs] = std::ranges::mismatch(due.stacks, after.stacks, is_same);
  const bool has_count = due.stacks.size() == after.stacks.size() && due.left == after.left;
  findings_.require(rule, has_count && ours == due.stacks.end(), [&, a = ours, b = theirs] {
    const auto stack_text = [](const LaneStack& stack) {
      return fmt::format("a stack of kind {} at {}", number(stack.kind), text(stack.at));
    };
    return has_count ? Complaint{"it has " + stack_text(*b), stack_text(*a)}
                     : Complaint{"it has " + count_text(after), count_text(due)};
  });
  accept(after);
}

void LaneJudge::insert(LaneStack stack, bool is_accepted, const LaneState& after) {
  Micrometres gap = unlimited(shape_.spacing);
  for (const LaneStack& other : before_.stacks) gap = std::min(gap, apart(other.at, stack.at));
  const bool is_right =
      is_accepted ? gap >= shape_.spacing - slack() : gap < shape_.spacing + slack();
  findings_.require("law/spacing"_rule, is_right, [&] {
    return Complaint{
        fmt::format(
            "it {} a stack at {}, where {}", is_accepted ? "took" : "refused", text(stack.at),
            before_.stacks.empty() ? "the lane is empty" : "the nearest is " + text(gap) + " away"),
        "a stack wherever no other is nearer than " + text(shape_.spacing)};
  });
  LaneState due = before_;
  if (is_accepted)
    due.stacks.insert(
        std::ranges::upper_bound(due.stacks, stack.at, std::greater{}, &LaneStack::at), stack);
  require_state("law/conservation"_rule, due, after);
}

void LaneJudge::block(bool is_blocked, const LaneState& after) {
  is_blocked_ = is_blocked;
  require_state("law/conservation"_rule, LaneState{before_}, after);
}

void LaneJudge::unload(bool is_accepted, const LaneState& after) {
  const Micrometres to_go =
      before_.stacks.empty() ? unlimited(shape_.length) : shape_.length - before_.stacks.front().at;
  // A float may stop a rounding short of the end, but one that is shown at the end is at it.
  const bool is_right = is_accepted ? to_go <= slack() : to_go > Micrometres{};
  findings_.require("belt/advance"_rule, is_right, [&] {
    return Complaint{is_accepted ? "it unloaded with no stack at the end"
                                 : "it would not unload the stack at the end",
                     "the front stack leaves when it has come to the end"};
  });
  LaneState due = before_;
  if (is_accepted && !due.stacks.empty()) due.stacks.erase(due.stacks.begin());
  require_state("law/conservation"_rule, due, after);
}

void LaneJudge::remove(std::size_t place, bool is_accepted, const LaneState& after) {
  LaneState due = before_;
  if (place < due.stacks.size())
    due.stacks.erase(due.stacks.begin() + static_cast<std::ptrdiff_t>(place));
  findings_.require("section/cut"_rule, is_accepted == (place < before_.stacks.size()), [&] {
    return Complaint{fmt::format("it {} to remove stack {} of {}",
                                 is_accepted ? "agreed" : "refused", place, before_.stacks.size()),
                     "just the stacks that are there"};
  });
  require_state("section/cut"_rule, due, after);
}

/// A stack may wait a frame for the one ahead to move, and a frame at the end before it leaves.
/// So a long queue may be slow to start. Past an open end, it is where the stack would have got to.
Micrometres LaneJudge::least_place(std::size_t stack, std::int64_t frames) const {
  const Micrometres from = before_.stacks[stack].at;
  if (frames <= 0) return from;
  const Micrometres limit =
      stack > 0     ? least_place(stack - 1, frames - (is_blocked_ ? 1 : 2)) - shape_.spacing
      : is_blocked_ ? shape_.length
                    : unlimited(from);
  return std::max(from, std::min(from + scaled(shape_.travel, static_cast<double>(frames)), limit));
}

void LaneJudge::check_travel(std::int64_t frames, std::size_t gone, const LaneState& after) {
  const Micrometres full = scaled(shape_.travel, static_cast<double>(frames));
  const Micrometres end = shape_.length;
  for (std::size_t i = 0; i < before_.stacks.size(); ++i) {
    const Micrometres from = before_.stacks[i].at;
    const Micrometres least = least_place(i, frames);
    const bool must_leave = least > end + shape_.travel + slack(frames);
    const Micrometres most = std::min(from + full, end);
    const bool is_gone = i < gone;
    const Micrometres at = is_gone ? end : after.stacks[i - gone].at;
    const bool fits = is_gone ? !is_blocked_ && frames > 0 && most >= end - slack(frames)
                              : !must_leave && at >= std::min(least, end) - slack(frames) &&
                                    at <= most + slack(frames);
    findings_.require("belt/advance"_rule, fits, [&] {
      return Complaint{fmt::format("in {} frames the stack at {} {}", frames, text(from),
                                   is_gone ? "left the lane" : "went to " + text(at)),
                       must_leave
                           ? "it leaves by the open end"
                           : fmt::format("{} to {}", text(std::min(least, end)), text(most))};
    });
  }
}

void LaneJudge::advance(std::int64_t frames, const LaneState& after) {
  const std::int64_t gone = std::ssize(before_.stacks) - std::ssize(after.stacks);
  const bool has_count = gone >= 0 && after.left >= 0 && after.left - before_.left == gone;
  const bool is_kept =
      has_count &&
      std::ranges::equal(before_.stacks.begin() + gone, before_.stacks.end(), after.stacks.begin(),
                         after.stacks.end(), {}, &LaneStack::kind, &LaneStack::kind);
  if (findings_.require("law/conservation"_rule, is_kept, [&] {
        return Complaint{has_count ? "its stacks changed kind or order as they moved"
                                   : "it had " + count_text(before_) + "; now " + count_text(after),
                         "the same stacks in the same order, less those that left"};
      }))
    check_travel(frames, static_cast<std::size_t>(gone), after);
  accept(after);
}

}  // namespace floorproof::laws
