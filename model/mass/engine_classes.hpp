// What the engine's own Mass classes declare. It was read from the source of 5.5 to 5.8, and not
// run.
#pragma once

#include "model/mass/processors.hpp"

namespace floorproof::mass {

struct EngineProcessor {
  /// Without the `U`.
  std::string_view name;
  std::string_view base;
  /// The bits of `ExecutionFlags`.
  unsigned modes = 3;
  bool registers = true;
  std::string_view group{};
  std::string_view after{};
  std::string_view before{};
  Phase phase = Phase::pre_physics;
};

/// These take a name without the `U`, in any case.
const EngineProcessor* engine_processor(std::string_view name);
bool is_engine_observer(std::string_view name);
/// Whether the engine has a group of this name. All its members are in PrePhysics.
bool is_engine_group(std::string_view name);

/// Whether its own `ConfigureQueries` adds nothing. What the others add differs by version.
bool has_no_requirements(std::string_view class_name);

/// The text that a constant of `UE::Mass::ProcessorGroupNames` holds.
std::string group_text(const std::string& constant);

}  // namespace floorproof::mass
