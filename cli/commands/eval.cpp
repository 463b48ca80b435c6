// `eval`: one kernel, on arguments given as JSON.
#include <ostream>

#include "cli/commands/commands.hpp"
#include "reference/kernels.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {
namespace {

using Count = std::int64_t;

/// A room and a weight of this size have a product that fits in 64 bits.
constexpr Count largest_count = Count{1} << 31;
constexpr std::size_t longest_list = 4096;
constexpr Micrometres longest = centimetres(1'000'000'000);

Micrometres length(const Node& in, std::string_view key) {
  return in.required(key).length({}, longest);
}

Json share(const Node& in) {
  in.with_keys({"room", "weights"});
  std::vector<Count> weights;
  for (const Node& weight : in.required("weights").items()) {
    if (weights.size() == longest_list) weight.fail("more than 4096 weights");
    weights.push_back(weight.whole(0, largest_count));
  }
  const std::vector<Count> shares =
      kernel::share(in.required("room").whole(0, largest_count), weights);
  return Json::array({shares.begin(), shares.end()});
}

Json equal_share(const Node& in) {
  in.with_keys({"room", "kinds"});
  const Count room = in.required("room").whole(0, largest_count);
  const Count kinds = in.required("kinds").whole(0, longest_list);
  Json shares = Json::array();
  for (Count position = 0; position < kinds; ++position)
    shares.push(kernel::equal_share(room, kinds, position));
  return shares;
}

Json motion_json(const kernel::Motion<Micrometres>& motion) {
  return Json::object(
      {{"position_cm", to_json(motion.position)}, {"budget_cm", to_json(motion.budget)}});
}

Json advance(const Node& in) {
  in.with_keys({"position_cm", "budget_cm", "ahead_cm", "spacing_cm"});
  return motion_json(
      kernel::advance<Micrometres>({length(in, "position_cm"), length(in, "budget_cm")},
                                   length(in, "ahead_cm"), length(in, "spacing_cm")));
}

Json land(const Node& in) {
  in.with_keys({"gate_cm", "budget_cm", "ahead_cm", "behind_cm", "spacing_cm"});
  const Micrometres spacing = length(in, "spacing_cm");
  const kernel::Neighbours<Micrometres> near{
      length(in, "ahead_cm"), in.optional("behind_cm") ? length(in, "behind_cm") : -spacing};
  const auto landed = kernel::land(length(in, "gate_cm"), length(in, "budget_cm"), near, spacing);
  return landed.accepted ? motion_json(landed.motion) : Json{};
}

Json next_in_turn(const Node& in) {
  in.with_keys({"last", "waiting"});
  std::array<bool, 4> waiting{};
  for (const Node& side : in.required("waiting").items())
    waiting[number(side.keyword<Side>())] = true;
  const Count next =
      kernel::next_in_turn(static_cast<Count>(in.required("last").keyword<Side>()), waiting);
  return next < 0 ? Json{} : Json(word(id_at<Side>(next)));
}

Json travel(const Node& in) {
  in.with_keys({"cm_per_second", "ticks_per_second", "frame"});
  const Micrometres rate =
      in.required("cm_per_second").length({}, centimetres(limits::cm_per_second));
  const Count ticks = in.required("ticks_per_second").whole(1, limits::ticks_per_second);
  const Count phase = in.required("frame").whole(0, limits::step_frames) % ticks * million;
  return to_json(
      Micrometres{kernel::yield_between(rate.value, phase, phase + million, ticks * million)});
}

}  // namespace

Exit eval(const Console& console, const EvalOptions& options) {
  constexpr std::array kernels{share, equal_share, advance, land, next_in_turn, travel};
  const std::size_t chosen =
      choose("kernel", options.kernel,
             {"share", "equal-share", "advance", "land", "next-in-turn", "travel"});
  const Document arguments{"arguments", options.arguments};
  std::string answer = one_line(kernels.at(chosen)(Node{arguments}));
  std::erase(answer, ' ');
  console.out << answer << '\n';
  return Exit::holds;
}

}  // namespace floorproof::cli
