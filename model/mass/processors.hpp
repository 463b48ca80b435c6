// What a Mass project's processors declare, read from its C++ and its inis.
#pragma once

#include <algorithm>
#include <set>

#include "model/mass/project_files.hpp"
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

/// In the order of their bits in `ExecutionFlags`.
enum class NetMode : std::uint8_t { standalone, server, client, editor, editor_world };
constexpr auto words_for(NetMode) {
  return word_list("Standalone", "Server", "Client", "Editor", "EditorWorld");
}
using NetModes = EnumSet<NetMode>;

constexpr NetModes modes_of(unsigned flags) {
  NetModes modes;
  for (const NetMode mode : every<NetMode>())
    if (((flags >> number(mode)) & 1U) != 0) modes.add(mode);
  return modes;
}

/// A processor or group, as an `ExecuteAfter` or `ExecuteBefore` names it.
struct Reference {
  std::string name;
  Location where;
  /// It is text. A class or a constant must exist somewhere for the project to compile.
  bool may_be_misspelt = false;
  /// The text is a constant's, so it may be a group that has no member yet.
  bool is_declared = false;
};

/// The fragments and tags that an entity must have, and must lack, to match a query.
struct Filter {
  std::set<std::string> required{};
  std::set<std::string> excluded{};

  bool excludes(const Filter& other) const;
};

/// One query's use of a fragment or a subsystem.
struct Requirement {
  bool writes = false;
  Location where;
  /// Empty if the access is not confined to the entities that the query matches.
  Filter filter{};
};

/// What a doubt about a processor is about.
enum class Aspect : std::uint8_t {
  access,
  /// It may have more than were read. Those that were read stand.
  dependencies,
  /// Its phase, group, net modes or registration, or whether its dependencies stand.
  place,
};

struct Doubt {
  Aspect aspect{};
  Remark remark;
};

enum class Registration : std::uint8_t { none, automatic, dynamic };
constexpr auto words_for(Registration) { return word_list("none", "automatic", "dynamic"); }

struct Processor {
  std::string class_name;
  Location where;
  /// With its bases in the folder, the root first; and then the first base that is not there.
  Lineage lineage{};
  std::string outer_base{};
  Phase phase = Phase::pre_physics;
  NetModes modes{NetMode::standalone, NetMode::server};
  std::string group{};
  std::vector<Reference> after{};
  std::vector<Reference> before{};
  Registration registration = Registration::automatic;
  bool prunable = true;
  bool game_thread = false;
  /// By fragment or subsystem. Tags and const shared fragments never conflict, and are left out.
  std::multimap<std::string, Requirement> requirements{};
  std::vector<Doubt> doubts{};

  /// As Mass names it: without the `U`.
  std::string name() const { return class_name.substr(1); }
  bool is_known(Aspect aspect) const {
    return std::ranges::count(doubts, aspect, &Doubt::aspect) == 0;
  }
  bool may_run() const { return registration != Registration::none || !is_known(Aspect::place); }
  void doubt(Aspect aspect, const Location& at, const std::string& why) {
    doubts.push_back({aspect, {at, printable(why)}});
  }
  /// With `writes`, those that any of its queries writes; without, those that it only reads.
  std::vector<std::string> touched(bool writes) const;
};

struct Project {
  /// By class name. Observers and abstract classes are not scheduled, and are left out.
  std::vector<Processor> processors;
  /// What could not be read, and is of no one processor.
  std::vector<Remark> unread;
  std::size_t files = 0;
  std::optional<EngineVersion> engine{};
  /// Whether order against the group `A` reaches `A.B`. None if that is not known.
  std::optional<bool> nests_groups{};
  /// The names, without the `U`, of the classes that no phase runs.
  std::set<std::string> unscheduled{};
  /// From the engine's log: the processors that it ran, each with its place in the order.
  std::map<std::string, std::size_t> logged{};
  std::vector<std::string> outside_plugins{};
};

/// Throws BadInput if the folder has no processor.
Project read_project(const std::string& folder);

/// Only what always runs counts: an order that is set under an `if` or an `#if` is a doubt.
void read_constructors(const Outline& outline, Processor& processor);
/// Follows calls from `ConfigureQueries` to the folder's own functions. A requirement counts even
/// under a condition, and one whose access cannot be read counts as a write.
void read_requirements(const Outline& outline, Processor& processor);
/// Code outside a processor that registers it, or changes its order or its queries.
void read_registrations(const Outline& outline, Project& project);
/// The inis have the last word.
void read_inis(const Outline& outline, const std::vector<std::string>& paths, Project& project);
/// The graphs that Mass logs for its phases. Throws BadInput if the log has none.
void read_engine_log(const std::string& path, Project& project);

}  // namespace floorproof::mass
