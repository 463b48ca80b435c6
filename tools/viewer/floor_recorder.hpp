// Watches the reference, and records each step that it takes.
#pragma once

#include "tools/viewer/scene_writer.hpp"

namespace floorproof::tools {

/// From the first frame up to, and not including, the last.
struct FrameRange {
  std::int64_t from = 0;
  std::int64_t to = 0;
};

/// A recording that ends within a frame: at its last flush, or else with one pass that is its own.
struct Halt {
  struct Pass {
    std::int64_t number = 0;
    const reference::Mechanics* mechanics = nullptr;
    /// If these are not the whole chain, there is no flush.
    std::vector<ProcessorId> processors;
  };
  std::int64_t frame = 0;
  std::optional<Pass> pass{};
};

/// It follows stacks by their trace marks, so no check may watch the same floor.
class FloorRecorder final : public reference::Observer {
 public:
  FloorRecorder(const reference::Setup& setup, FrameRange frames, std::optional<Halt> halt = {})
      : writer_{setup}, frames_{frames}, halt_{std::move(halt)} {}

  /// Records the world as it stands, if nothing else has been, and closes the last frame.
  Recording& finish(const reference::World& world);

  void on_event(const reference::World& world, const reference::Event& event) override;
  void before_edit(const reference::World& world, const Command& command) override;
  void after_edit(const reference::World& world, const Command&, const Reply& reply) override;
  void before_frame(const reference::World& world, std::optional<Microseconds>) override;
  void before_pass(const reference::World& world, const reference::Context& context) override;
  void before_processor(const reference::World& world, ProcessorId processor) override;
  void after_processor(const reference::World& world, ProcessorId processor) override;
  void after_frame(const reference::World& world) override;

 private:
  /// Starts or stops as the range says.
  void follow_range(const reference::World& world);
  void end_with(const Halt::Pass& pass, reference::World world, const reference::Context& context);
  void everything(const reference::World& world);
  void follow_stacks(const reference::World& world, const reference::Event& event);

  SceneWriter writer_;
  FrameRange frames_;
  std::optional<Halt> halt_;
  bool started_ = false;
  bool rolling_ = false;
  Stage stage_ = Stage::start;
  Microseconds now_;
  /// The event of the edit that is being made, and whether edits have gone unrecorded.
  std::optional<reference::Event> edit_;
  bool behind_ = false;
  std::map<reference::MachineId, reference::LaneId> splitter_lanes_;
};

}  // namespace floorproof::tools
