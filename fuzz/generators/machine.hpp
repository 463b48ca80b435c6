// The RapidCheck side of generation: a generator of cases, and the state machine behind its
// scripts.
#pragma once

#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include "fuzz/generators/cases.hpp"
#include "fuzz/generators/draft.hpp"

namespace floorproof::fuzz {

/// The state machine's model is the reference itself.
struct Model {
  reference::Floor floor;
  Features features;
};

/// A few edits that share a frame, and the time after them. Any floor can be given any episode,
/// since it may refuse, so there is no precondition.
class Episode final : public rc::state::Command<Model, Engine> {
 public:
  explicit Episode(std::vector<Line> lines) : lines_{std::move(lines)} {}

  const std::vector<Line>& lines() const { return lines_; }
  void apply(Model& model) const override;
  /// The engine must give the model's replies, and end in its state.
  void run(const Model& model, Engine& engine) const override;
  void show(std::ostream& out) const override { out << lines_.size() << " commands"; }

 private:
  std::vector<Line> lines_;
};

/// On an empty floor it builds a factory.
rc::Gen<std::shared_ptr<const Episode::CommandType>> episodes(const Model& model);

rc::Gen<FloorFile> floors(const CaseOptions& options);

}  // namespace floorproof::fuzz
