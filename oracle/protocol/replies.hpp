// Reading an engine's replies. There is one for each frame, so this uses simdjson.
#pragma once

#include <memory>

#include "spec/data/candidate.hpp"

namespace floorproof::oracle {

/// Each method throws EngineBroke, naming the place and the cause.
class ReplyReader {
 public:
  ReplyReader();
  ReplyReader(const ReplyReader&) = delete;
  ReplyReader& operator=(const ReplyReader&) = delete;
  ~ReplyReader();

  /// The catalogue that states are read by. It must stay valid while they are.
  void use(const Catalogue& catalogue);

  Reply reply(std::string_view line);
  /// For a request that cannot be refused.
  void acknowledgement(std::string_view line);
  Abilities abilities(std::string_view line);
  /// In the engine's own order. What it leaves out is zero or empty.
  State state(std::string_view line);
  LaneState lane_state(std::string_view line);
  /// Takes the reply to a `watch`, and returns how many states it has. They can be had from
  /// `next_state` until another line is read.
  std::size_t batch(std::string_view line);
  const State& next_state();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace floorproof::oracle
