#include "oracle/judge/recorder.hpp"

#include <utility>

#include "oracle/protocol/requests.hpp"
#include "oracle/protocol/server.hpp"

namespace floorproof::oracle {

Recorder::Recorder(reference::Floor& floor, bool each_frame, Sink sink, const Json* schedule)
    : Recorder{floor,      floor.setup().catalogue, floor.setup().rules,
               each_frame, std::move(sink),         schedule} {}

Recorder::Recorder(Engine& floor, const Catalogue& catalogue, const FloorRules& rules,
                   bool each_frame, Sink sink, const Json* schedule)
    : floor_{floor}, catalogue_{catalogue}, each_frame_{each_frame}, sink_{std::move(sink)} {
  Json reset = reset_request(catalogue, rules);
  if (schedule != nullptr) reset.add("schedule", *schedule);
  sink_(one_line(reset), reply_line({}));
}

Reply Recorder::exchange(const Command& command) {
  Reply reply = floor_.apply(command);
  sink_(one_line(to_json(Line{command}, catalogue_)), reply_line(reply));
  observed_ = false;
  if (std::holds_alternative<Step>(command)) finish();
  return reply;
}

Reply Recorder::apply(const Command& command) {
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr || !each_frame_) return exchange(command);
  for (const Microseconds length : step->frame_lengths)
    exchange(Step{.frame_lengths = {length}, .order = step->order});
  for (std::int64_t done = 0; done < step->frames; ++done)
    exchange(Step{.frames = 1, .order = step->order});
  return std::nullopt;
}

void Recorder::finish() {
  if (!std::exchange(observed_, true))
    sink_(observe_request, state_line(floor_.observe(), catalogue_));
}

}  // namespace floorproof::oracle
