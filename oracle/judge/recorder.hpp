// Writing a trace.
#pragma once

#include <functional>

#include "reference/floor.hpp"
#include "spec/format/json.hpp"

namespace floorproof::oracle {

/// Passes commands on to an empty floor, and reports each exchange of the protocol.
class Recorder final : public Engine {
 public:
  using Sink = std::function<void(std::string_view request, std::string_view reply)>;
  /// The state is recorded after each step, or after each frame of it.
  Recorder(reference::Floor& floor, bool each_frame, Sink sink, const Json* schedule = nullptr);
  /// For any engine that has just been reset with these. The catalogue must outlive it.
  Recorder(Engine& floor, const Catalogue& catalogue, const FloorRules& rules, bool each_frame,
           Sink sink, const Json* schedule = nullptr);

  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override { return floor_.observe(); }
  /// Records the last state, unless that is done.
  void finish();

 private:
  Reply exchange(const Command& command);

  Engine& floor_;
  const Catalogue& catalogue_;
  bool each_frame_;
  Sink sink_;
  bool observed_ = false;
};

}  // namespace floorproof::oracle
