// An engine that is a child process speaking the protocol.
#pragma once

#include "oracle/process/dialogue.hpp"
#include "oracle/protocol/replies.hpp"
#include "oracle/protocol/requests.hpp"

namespace floorproof::oracle {

struct Launch {
  std::string command_line;
  double start_seconds = 600;
  double reply_seconds = 10;
  std::function<bool()> interrupted = [] { return false; };
};

/// Starts the engine when it is first needed, and again after each time that it breaks.
class Connection {
 public:
  explicit Connection(Launch launch) : launch_{std::move(launch)} {}

  const Abilities& hello();

  /// Sends a request, and reads its reply with one of ReplyReader's methods. Throws EngineBroke.
  template <class Result>
  Result ask(std::string_view request, Result (ReplyReader::*read)(std::string_view)) {
    hello();
    return exchange(request, read, patience());
  }

  /// The next of the states that the request brought. Throws EngineBroke.
  const State& next_state(std::string_view request);
  /// Throws EngineBroke unless the reply has a state for each frame. Returns its length.
  std::size_t ask_for_states(std::string_view request, std::int64_t frames);

  ReplyReader reader;

 private:
  template <class Result>
  Result exchange(std::string_view request, Result (ReplyReader::*read)(std::string_view),
                  double seconds) {
    try {
      return (reader.*read)(timed(request, seconds));
    } catch (EngineBroke& broke) {
      blame(broke, request);
      throw;
    }
  }

  std::string_view timed(std::string_view request, double seconds);
  void blame(EngineBroke& broke, std::string_view request);
  double patience() const;

  Launch launch_;
  std::optional<Dialogue> child_;
  std::optional<Abilities> abilities_;
  double slowest_seconds_ = 0;
  bool has_broken_ = false;
};

class ProcessEngine final : public Candidate {
 public:
  explicit ProcessEngine(Connection& connection) : connection_{connection} {}

  Abilities hello() override { return connection_.hello(); }
  void reset(const Catalogue& catalogue, const FloorRules& rules) override;
  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override {
    return watched_ != nullptr ? *watched_ : connection_.ask(observe_request, &ReplyReader::state);
  }
  void observe_into(State& state) const override {
    if (watched_ != nullptr)
      state = *watched_;
    else
      state = observe();
  }
  bool foresee(const Step& step) override;

 private:
  void fetch_batch();

  Connection& connection_;
  const Catalogue* catalogue_ = nullptr;
  /// The frames that were foreseen and have not been asked of the engine.
  Step foreseen_;
  std::int64_t batch_frames_ = 1;
  std::string batch_request_;
  /// How many states of the last batch are still to come.
  std::int64_t fetched_ = 0;
  const State* watched_ = nullptr;
};

class ProcessLane final : public LaneEngine {
 public:
  explicit ProcessLane(Connection& connection) : connection_{connection} {}

  LaneConditions lane_conditions() override { return connection_.hello().lane; }
  void reset(const LaneShape& shape) override;
  bool load(KindId kind) override {
    return send({LaneRequest::Verb::load, static_cast<std::int64_t>(kind)});
  }
  bool insert(KindId kind, Micrometres at) override {
    return send({LaneRequest::Verb::insert, static_cast<std::int64_t>(kind), at});
  }
  void advance(std::int64_t frames) override { send({LaneRequest::Verb::advance, frames}); }
  void block(bool blocked) override { send({LaneRequest::Verb::block, blocked ? 1 : 0}); }
  bool unload() override { return send({LaneRequest::Verb::unload}); }
  bool remove(std::size_t place) override {
    return send({LaneRequest::Verb::remove, static_cast<std::int64_t>(place)});
  }
  [[nodiscard]] LaneState observe() const override {
    return connection_.ask(observe_request, &ReplyReader::lane_state);
  }

 private:
  bool send(const LaneRequest& request) {
    return !connection_.ask(one_line(to_json(request)), &ReplyReader::reply);
  }

  Connection& connection_;
};

}  // namespace floorproof::oracle
