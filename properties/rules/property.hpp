// Properties of the rules, over generated floors.
//
// A case in which no HOLDS is reached has not met the property's premise. It is discarded, and a
// property that cannot find enough of the others fails.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "fuzz/generators/floors.hpp"
#include "reference/floor.hpp"

/// The suite is the rule's id, with underscores.
#define PROPERTY(rule, name) TEST(rule, property_##name)
#define HOLDS(...) ::floorproof::properties::claim((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace floorproof::properties {

using namespace reference;
using fuzz::Feature;
using P = ProcessorId;

void claim(bool holds, const char* text, const char* file, int line);

/// Draws cases with RapidCheck until enough have met the premise, and shrinks one that fails.
rc::detail::TestResult try_cases(const std::function<void()>& one_case);
void for_all(const std::function<void()>& one_case);
/// The floors have the features that the test's rule needs, and these.
void for_all_floors(const std::function<void(const FloorFile&)>& check,
                    fuzz::Features features = {});

struct Placed {
  Micrometres position;
  Stack stack;
};

/// A floor at one moment.
struct Moment {
  const World& world;
  const Context& context;

  template <FragmentType F>
  const F& get() const {
    return world.read<F>();
  }
  Machine machine(const Entity& id) const {
    return machine_of(world, context, std::get<MachineId>(id));
  }
  std::vector<MachineId> machines() const;
  std::vector<MachineId> stocks() const;
  std::vector<TileId> tiles(Carrier carrier) const;
  State state() const { return observe(world, context.setup); }
  /// One column of a machine's rows for a kind, added up.
  Amount sum(const Entity& machine, KindId kind, Amount Row::*column) const;
  const Lane& lane_of(const Entity& tile_or_splitter) const;
  /// Front first.
  std::vector<Placed> stacks_on(const Lane& lane) const;
  /// Those of rail stacks and of bots' jobs.
  std::vector<Delivery> deliveries() const;
  const Job& job_of(const Entity& bot) const {
    return get<Bots>().all.at(std::get<BotId>(bot)).job.value();
  }
};

/// What one processor, one pass of the chain or one edit did.
struct Change {
  Moment before;
  Moment after;
  const std::vector<Event>& events;
  const std::vector<RuleId>& notes;
  const std::vector<ProcessorId>& processors;
  const Command* command = nullptr;
  bool refused = false;

  const Setup& setup() const { return after.context.setup; }
  const FloorRules& rules() const { return setup().rules; }
  const PassBudget& budget() const { return after.context.pass_budget; }
  std::vector<Event> of(std::initializer_list<RuleId> rules) const;
  bool fired(RuleId rule) const;
  /// All that the rule's events moved of that event's kind into its object.
  Amount moved_like(const Event& event) const;
  template <class C>
  const C* accepted() const {
    return refused ? nullptr : std::get_if<C>(command);
  }
};

using ChangeCheck = std::function<void(const Change&)>;
void check_changes(const FloorFile& floor, ProcessorId processor, const ChangeCheck& check);

void across(ProcessorId processor, const ChangeCheck& check, fuzz::Features features = {});
void across_passes(const ChangeCheck& check, fuzz::Features features = {});
void across_edits(const ChangeCheck& check, fuzz::Features features = {});

}  // namespace floorproof::properties
