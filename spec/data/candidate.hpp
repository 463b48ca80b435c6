// An engine that the oracle can judge: a whole floor, or one lane.
#pragma once

#include <stdexcept>

#include "spec/data/engine.hpp"
#include "spec/data/floor_rules.hpp"

namespace floorproof {

/// The lanes that an engine stands for. With none of these set, it stands for all.
struct LaneConditions {
  /// A stack travels exactly one spacing in a frame.
  bool travel_is_spacing = false;
  /// The length, and each place where a stack is inserted, is a whole number of spacings.
  bool whole_spacings = false;
  bool operator==(const LaneConditions&) const = default;
};

/// What an engine has, in the words of the protocol's `hello`. An empty list means all.
struct Abilities {
  std::string version{};
  std::vector<std::string> parts{};
  std::vector<std::string> fields{};
  /// Whether it can run a frame of any length.
  bool frame_seconds = true;
  /// Whether it follows the choices that a reset makes, rather than those of one profile.
  bool choices = false;
  LaneConditions lane{};
  /// What its parts lack: `underpasses`, `flips` or `put`.
  std::vector<std::string> without{};
  /// Whether it answers `watch`, which asks for many frames' states at once.
  bool batches = false;
};

enum class Breakage : std::uint8_t { bad_output, crashed, hung, flooded, threw };

/// The engine crashed, hung or broke the protocol. Any exception from an engine counts as this.
class EngineBroke : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  Breakage how = Breakage::bad_output;
  std::string last_request;
  /// The end of what it wrote to stderr.
  std::string errors;
};

class Candidate : public Engine {
 public:
  virtual Abilities hello() { return {}; }
  /// Starts an empty floor. Both arguments stay valid until the next reset.
  virtual void reset(const Catalogue& catalogue, const FloorRules& rules) = 0;
  /// The step is about to be applied a frame at a time, with a look after each. Returns whether the
  /// engine may then run ahead of what it has been asked for.
  virtual bool foresee(const Step& /*step*/) { return false; }
};

struct LaneShape {
  Micrometres length;
  Micrometres spacing;
  /// In one frame; at most the spacing.
  Micrometres travel;
  bool operator==(const LaneShape&) const = default;
};

struct LaneStack {
  KindId kind{};
  Micrometres at;
  bool operator==(const LaneStack&) const = default;
};

struct LaneState {
  /// Front first.
  std::vector<LaneStack> stacks{};
  /// How many have left by the open end.
  std::int64_t left = 0;
  bool operator==(const LaneState&) const = default;
};

/// One belt, whatever a game's other rules. What returns false has changed nothing.
class LaneEngine {
 public:
  virtual ~LaneEngine() = default;

  /// It is sent no other lanes, and the report says which were left out.
  virtual LaneConditions lane_conditions() { return {}; }
  /// Starts an empty lane whose end is blocked.
  virtual void reset(const LaneShape& shape) = 0;
  /// Adds a stack at the start, unless another is less than a spacing away.
  virtual bool load(KindId kind) = 0;
  /// The same, anywhere from 0 to the length.
  virtual bool insert(KindId kind, Micrometres at) = 0;
  /// While the end is open a stack that is at it or comes to it leaves, and the others go on in
  /// that frame. So two can leave in one frame, and none in no frames.
  virtual void advance(std::int64_t frames) = 0;
  virtual void block(bool blocked) = 0;
  /// Takes the front stack, if it is at the end.
  virtual bool unload() = 0;
  /// Takes the stack that is so many from the front, if there is one.
  virtual bool remove(std::size_t place) = 0;
  [[nodiscard]] virtual LaneState observe() const = 0;
};

}  // namespace floorproof
