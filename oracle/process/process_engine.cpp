#include "oracle/process/process_engine.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "spec/format/floor_file.hpp"

namespace floorproof::oracle {

const Abilities& Connection::hello() {
  if (!child_) {
    child_.emplace(launch_.command_line);
    abilities_ = exchange(hello_request, &ReplyReader::abilities, launch_.start_seconds);
  }
  return abilities_.value();
}

/// Shrinking a hang waits for many more, so after the first it waits only well past the slowest
/// reply.
double Connection::patience() const {
  constexpr double least_seconds = 0.3;
  constexpr double margin = 20;
  return has_broken_
             ? std::min(launch_.reply_seconds, std::max(least_seconds, margin * slowest_seconds_))
             : launch_.reply_seconds;
}

std::string_view Connection::timed(std::string_view request, double seconds) {
  const auto start = std::chrono::steady_clock::now();
  const std::string_view reply =
      child_.value().ask(request, seconds, launch_.reply_seconds, launch_.interrupted);
  if (request != hello_request)
    slowest_seconds_ =
        std::max(slowest_seconds_,
                 std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return reply;
}

void Connection::blame(EngineBroke& broke, std::string_view request) {
  broke.last_request = request;
  broke.errors = child_.value().errors();
  child_.reset();
  has_broken_ = true;
}

std::size_t Connection::ask_for_states(std::string_view request, std::int64_t frames) {
  try {
    const std::string_view reply = timed(request, patience());
    if (const std::size_t count = reader.batch(reply); std::cmp_not_equal(count, frames))
      throw EngineBroke{
          fmt::format("sent a malformed reply: {} states for {} frames", count, frames)};
    return reply.size();
  } catch (EngineBroke& broke) {
    blame(broke, request);
    throw;
  }
}

const State& Connection::next_state(std::string_view request) {
  try {
    return reader.next_state();
  } catch (EngineBroke& broke) {
    blame(broke, request);
    throw;
  }
}

bool ProcessEngine::foresee(const Step& step) {
  if (!connection_.hello().batches) return false;
  foreseen_ = {step.frames, step.frame_lengths};
  return true;
}

void ProcessEngine::fetch_batch() {
  constexpr std::int64_t most_frames = 256;
  constexpr std::int64_t bytes_a_batch = 1 << 20;
  std::vector<Microseconds>& lengths = foreseen_.frame_lengths;
  fetched_ = std::min(batch_frames_, foreseen_.frames + std::ssize(lengths));
  const Step batch = lengths.empty()
                         ? Step{.frames = fetched_}
                         : Step{.frame_lengths = {lengths.begin(), lengths.begin() + fetched_}};
  foreseen_.frames -= batch.frames;
  lengths.erase(lengths.begin(), lengths.begin() + std::ssize(batch.frame_lengths));
  batch_request_ =
      one_line(Json::object({{"do", "watch"}, {"step", to_json(Line{batch}, *catalogue_)}}));
  const auto bytes =
      static_cast<std::int64_t>(connection_.ask_for_states(batch_request_, fetched_));
  batch_frames_ = std::clamp<std::int64_t>(bytes_a_batch * fetched_ / bytes, 1, most_frames);
}

void ProcessEngine::reset(const Catalogue& catalogue, const FloorRules& rules) {
  foreseen_ = {};
  batch_frames_ = 1;
  fetched_ = 0;
  watched_ = nullptr;
  catalogue_ = &catalogue;
  connection_.reader.use(catalogue);
  connection_.ask(one_line(reset_request(catalogue, rules)), &ReplyReader::acknowledgement);
}

Reply ProcessEngine::apply(const Command& command) {
  watched_ = nullptr;
  if (fetched_ == 0 && foreseen_ != Step{}) fetch_batch();
  if (fetched_ > 0) {
    --fetched_;
    watched_ = &connection_.next_state(batch_request_);
    return std::nullopt;
  }
  return connection_.ask(one_line(to_json(Line{command}, *catalogue_)), &ReplyReader::reply);
}

void ProcessLane::reset(const LaneShape& shape) {
  connection_.ask(one_line(to_json(shape)), &ReplyReader::acknowledgement);
}

}  // namespace floorproof::oracle
