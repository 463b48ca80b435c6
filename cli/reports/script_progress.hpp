// How far through its frames a script has got.
#pragma once

#include "cli/reports/progress.hpp"
#include "spec/data/engine.hpp"

namespace floorproof::cli {

class ScriptProgress {
 public:
  ScriptProgress(const Console& console, std::string title, const FloorFile& floor);

  void show(std::int64_t frames_done);
  void finish() const { progress_.finish(); }

 private:
  Progress progress_;
  std::string title_;
  std::int64_t frames_ = 0;
};

/// An engine that takes a long step a few frames at a time, and shows progress between them.
class PacedEngine final : public Engine {
 public:
  /// Both must outlive it.
  PacedEngine(Engine& engine, ScriptProgress& progress) : engine_{engine}, progress_{progress} {}

  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override { return engine_.observe(); }

 private:
  Engine& engine_;
  ScriptProgress& progress_;
  std::int64_t frames_done_ = 0;
};

}  // namespace floorproof::cli
