// A script being written, beside the floor that it has made so far. Generators look at that floor,
// so that they can connect what they build and aim damage at what is loaded.
#pragma once

#include "fuzz/generators/features.hpp"
#include "reference/floor.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::fuzz {

class Draft {
 public:
  Draft(reference::Floor floor, Features features)
      : floor_{std::move(floor)}, features_{features} {}

  bool has(Feature feature) const { return features_.has(feature); }
  const reference::Floor& floor() const { return floor_; }
  const reference::World& world() const { return floor_.world(); }
  const reference::Setup& setup() const { return floor_.setup(); }
  const std::vector<Line>& lines() const { return lines_; }
  /// The reference threw, so the floor says nothing more. Playing the lines will show why.
  bool is_broken() const { return broken_; }

  /// Adds the command, marked if it is refused.
  void add(const Command& command) { add_line({command}); }
  void add_line(Line line);
  /// Adds the command only if the floor takes it.
  bool attempt(const Command& command);

  std::vector<KindId> kinds(std::optional<Form> form = {}) const;
  std::vector<reference::Body> machines() const;
  std::vector<reference::Tile> tiles(std::optional<Carrier> carrier = {}) const;
  bool is_built(Cell cell) const { return world().read<reference::Grid>().cells.contains({cell}); }
  /// Near something that is built.
  Cell any_cell(int reach) const;
  std::string fresh_name(std::string_view stem) const;

 private:
  Reply apply(const Command& command);

  reference::Floor floor_;
  Features features_;
  std::vector<Line> lines_;
  bool broken_ = false;
};

/// Random settings that the type can take.
SettingsChange any_settings(const Draft& draft, TypeId type);

/// Builds something that works: sources, carriers and takers that connect.
void build_factory(Draft& draft);
/// Adds to what stands: a line from an open port, a branch, a ring, bots or a sweeper.
void extend_factory(Draft& draft);
/// A few belts that may join, merge or split, and stacks on what is there.
void add_bare_belts(Draft& draft);
void add_ring(Draft& draft);
/// One removal, flip, change of settings, `put`, save or aimless edit, as the features allow.
void disturb(Draft& draft);
/// What a player's client sends at one time.
void send_requests(Draft& draft);
void pass_time(Draft& draft, int most_frames);

}  // namespace floorproof::fuzz
