// What a Mass project's processors declare, read from its C++.
#pragma once

#include <optional>

#include <set>
#include "model/mass/outline.hpp"
#include "spec/data/words.hpp"

namespace floorproof::mass {

enum class Phase : std::uint8_t {
  pre_physics,
  start_physics,
  during_physics,
  end_physics,
  post_physics,
  frame_end
};
constexpr auto words_for(Phase) {
  return word_list("PrePhysics", "StartPhysics", "DuringPhysics", "EndPhysics", "PostPhysics",
                   "FrameEnd");
}

enum class NetMode : std::uint8_t { standalone, server, client, editor };
constexpr auto words_for(NetMode) { return word_list("Standalone", "Server", "Client", "Editor"); }

/// A processor or group, as an `ExecuteAfter` or `ExecuteBefore` names it.
struct Reference {
  std::string name;
  Location where;
  /// It is text. A class or a constant must exist somewhere for the project to compile.
  bool may_be_misspelt = false;
};

struct Requirement {
  bool writes = false;
  Location where;
};

struct Processor {
  std::string class_name;
  Location where;
  Phase phase = Phase::pre_physics;
  EnumSet<NetMode> modes{NetMode::standalone, NetMode::server};
  std::string group{};
  std::vector<Reference> after{};
  std::vector<Reference> before{};
  bool registered = true;
  bool prunable = true;
  bool game_thread = false;
  /// By fragment or subsystem. Tags and const shared fragments never conflict, and are left out.
  std::map<std::string, Requirement> requirements{};
  /// False if it may have requirements that could not be read.
  bool fully_read = true;

  /// As Mass names it: without the `U`.
  std::string name() const { return class_name.substr(1); }
};

struct Project {
  /// By class name. Observers and abstract classes are not scheduled, and are left out.
  std::vector<Processor> processors;
  std::vector<Remark> unread;
  /// The names, without the `U`, of the classes that no phase runs.
  std::set<std::string> unscheduled{};
};

/// Throws BadInput if the folder has no processor.
Project read_project(const std::string& folder);

/// Only what always runs counts: an order that is set under an `if` or an `#if` is listed as
/// unread.
void read_constructors(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread);

/// Follows calls from `ConfigureQueries` to the folder's own functions. A requirement counts even
/// under a condition, and one whose access cannot be read counts as a write.
void read_requirements(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread);

}  // namespace floorproof::mass
