// The reference, or an engine that is given, answering the protocol.
#pragma once

#include <memory>

#include "reference/floor.hpp"
#include "reference/single_lane.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"

namespace floorproof::oracle {

std::string reply_line(const Reply& reply);
std::string state_line(const State& state, const Catalogue& catalogue);
std::string error_reply(std::string_view cause);

/// A `reset`'s catalogue and rules, as a floor with no script. Throws BadInput.
FloorFile read_reset(const Node& node, Reach reach, std::optional<Profile> profile = {});
/// Throws BadInput for a `mark`, an `expect` or a `request`.
Command read_command(const Node& node, const CatalogueNames& names, const Catalogue& catalogue,
                     const FloorRules& rules);

class Server {
 public:
  /// The mechanics must outlive it. `profile` stands in for that of each reset.
  explicit Server(const reference::Mechanics& mechanics = reference::true_mechanics(),
                  std::optional<Profile> profile = {});
  /// These serve an engine in place of the reference, at its own level only. It must outlive them.
  /// A std::invalid_argument from it is answered as an error, and any other exception passes.
  explicit Server(Candidate& engine, std::optional<Profile> profile = {});
  explicit Server(LaneEngine& engine, std::string version = {});

  /// From now on its `hello` asks for batches.
  void ask_for_batches() { asks_for_batches_ = true; }
  /// One line, without its end. A request that cannot be read changes nothing.
  std::string answer(std::string request, Reach reach = Reach::other_files);
  /// Only while the reference is served.
  const reference::Floor& floor() const { return floor_.value(); }

 private:
  void start_empty();
  void start(FloorFile file);
  void start_lane(const Node& node);
  Abilities abilities();
  LaneEngine& lane() { return given_lane_ != nullptr ? *given_lane_ : lane_; }
  Engine& engine() {
    return given_floor_ != nullptr ? static_cast<Engine&>(*given_floor_) : floor_.value();
  }
  const Catalogue& catalogue() const {
    return given_floor_ != nullptr ? setting_->catalogue : floor_->setup().catalogue;
  }
  Command command_in(const Node& node) const;
  std::string answer_watch(const Node& node);
  std::string answer_lane(const Node& node, bool observes);

  const reference::Mechanics& mechanics_;
  std::optional<Profile> profile_;
  Candidate* given_floor_ = nullptr;
  LaneEngine* given_lane_ = nullptr;
  std::string lane_version_;
  bool asks_for_batches_ = false;
  /// What the given floor was last reset with, which it may go on reading.
  std::shared_ptr<const FloorFile> setting_;
  std::optional<reference::Floor> floor_;
  std::optional<CatalogueNames> names_;
  reference::SingleLane lane_;
  /// From a `lane` until the next `reset`.
  std::optional<LaneShape> lane_shape_;
};

}  // namespace floorproof::oracle
