// Writing a probe's floor. All its machines are one cell, so that the floor can be turned.
#pragma once

#include "spec/laws/probes/probes.hpp"

namespace floorproof::laws {

/// How a component gets from one machine to another, in the order of §3.1.
enum class Way : std::uint8_t { direct, rail, belt, bot, pipe };

using Seconds = double;

/// A supply, by the minute, that is faster than any machine of a probe can use it.
inline constexpr std::int64_t ample = 1200;

/// What a fixed catalogue or fixed rules lack.
struct Unfit {};

class ProbeFloor {
 public:
  ProbeFloor(const Probe& probe, const Draw& draw, Fixed fixed);

  int draw(int lowest, int highest) const { return draw_(lowest, highest); }
  bool either() const { return draw(0, 1) == 1; }
  template <class T>
  T one_of(std::initializer_list<T> values) const {
    return values.begin()[draw(0, static_cast<int>(values.size()) - 1)];
  }

  /// The first, second and so on of each form.
  KindId solid(std::size_t position = 0) { return kind(Form::solid, position); }
  KindId fluid(std::size_t position = 0) { return kind(Form::fluid, position); }
  KindId kind_for(Way way) { return way == Way::pipe ? fluid() : solid(); }
  RecipeId recipe(std::string_view name) const;

  const FloorRules& rules() const { return floor_.rules; }
  /// For a probe that needs a rule of its own.
  FloorRules& change_rules();
  /// The type can run the recipes, and no others. Its ports go on as they are given.
  void add_type(MachineType type, std::vector<Recipe> recipes, Speed base_speed = normal_speed,
                Speed own_speed = normal_speed);

  /// Besides the built-in types there are these, of which only `valve` runs:
  ///   depot, hub, spring  a dock, a storage and a well, with three outputs and priority 0
  ///   bin, tank, cellar   they only take: solids, fluid, and both
  ///   vat                 a storage for 8, which also takes fluid from the north and gives it
  ///   south valve               a drain that refuses the floor's supply
  void place(std::string_view type, std::string name, Cell at, SettingsChange settings = {},
             Side facing = Side::east);
  void lay(Carrier carrier, std::vector<Cell> path, std::optional<Side> facing = {});
  /// Places a machine on that side of the first, which is at [0, 0], and builds the way to it.
  void connect(Way way, Side side, std::string_view type, std::string name,
               SettingsChange settings = {});
  void supply(KindId kind, std::int64_t per_minute);
  void add(Command command) { floor_.script.push_back({std::move(command)}); }
  /// For two commands whose order no rule should notice.
  void swap_last_two_at_random();

  /// Ten frames: time to act on an edit, and for a frame's delay at each hand-over.
  Seconds lag() const;
  /// The longest that a stack can take over so many tiles, with its hand-overs.
  Seconds time_along(Carrier carrier, int tiles) const;
  /// The longest that one component can take by a way that `connect` built.
  Seconds time_by(Way way) const;
  /// The longest that a dock can take to pass on so many, at one a frame or at an ample supply.
  Seconds time_to_pass(std::int64_t count) const;
  void step(Seconds time);
  void settle() { step(lag()); }
  /// One floor in four is saved and loaded here, and so tests that its settings are kept.
  void settle_or_reload();

  void expect(std::string path, std::optional<double> least, std::optional<double> most);
  void expect_equal(std::string path, Json value);
  void expect_held(const std::string& machine, KindId kind, std::optional<double> least,
                   std::optional<double> most);
  void expect_held(const std::string& machine, KindId kind, double exactly) {
    expect_held(machine, kind, exactly, exactly);
  }
  void expect_consumed(const std::string& machine, KindId kind, double least, double most);
  std::string name_of(KindId kind) const { return floor_.catalogue.kinds[kind].name; }

  /// For a probe whose expectations name cells, or count stacks from the north-west.
  void keep_upright() { is_upright_ = true; }
  FloorFile finish() &&;

 private:
  KindId kind(Form form, std::size_t position);
  TypeId type(std::string_view name);

  const Draw& draw_;
  Fixed fixed_;
  RuleId rule_;
  FloorFile floor_;
  bool is_upright_ = false;
  bool has_bot_ = false;
};

/// A stock's setting that names these.
SettingsChange naming(std::vector<KindId> kinds, std::optional<int> priority = {});
inline const SettingsChange served_by_bots{.bots = true};

Port belt_port(Flow flow, Side side, std::vector<KindId> kinds = {});
Port pipe_port(Flow flow, Side side);
Recipe turning(std::string name, Lot takes, Lot makes, Microseconds time = seconds(1));

}  // namespace floorproof::laws
