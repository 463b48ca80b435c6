#include "oracle/process/process_engine.hpp"

#include <chrono>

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

void ProcessEngine::reset(const Catalogue& catalogue, const FloorRules& rules) {
  catalogue_ = &catalogue;
  connection_.reader.use(catalogue);
  connection_.ask(one_line(reset_request(catalogue, rules)), &ReplyReader::acknowledgement);
}

Reply ProcessEngine::apply(const Command& command) {
  return connection_.ask(one_line(to_json(Line{command}, *catalogue_)), &ReplyReader::reply);
}

void ProcessLane::reset(const LaneShape& shape) {
  connection_.ask(one_line(to_json(shape)), &ReplyReader::acknowledgement);
}

}  // namespace floorproof::oracle
