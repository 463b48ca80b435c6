// The files of an Unreal project that bear on Mass, and its engine version.
#pragma once

#include "model/mass/outline.hpp"

namespace floorproof::mass {

struct EngineVersion {
  int major = 0;
  int minor = 0;
  auto operator<=>(const EngineVersion&) const = default;
};

struct ProjectFiles {
  /// Without what Unreal generates, and the plugins that the project turns off.
  std::vector<std::string> sources;
  std::vector<std::string> inis;
  /// None for a build from source, or if there is no `.uproject`.
  std::optional<EngineVersion> engine;
  /// Those that the project enables, and that are not in its folder.
  std::vector<std::string> outside_plugins{};
};

/// A project's `Source` stands for the whole project, since its plugins run in the same phases. For
/// a folder deeper in, the inis and the version are still the project's. Throws BadInput.
ProjectFiles files_of(const std::string& folder);

}  // namespace floorproof::mass
