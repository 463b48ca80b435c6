// The reference, answering the protocol.
#pragma once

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
/// Throws BadInput for a `mark` or an `expect`.
Command read_command(const Node& node, const CatalogueNames& names, const FloorRules& rules);

class Server {
 public:
  /// The mechanics must outlive it. `profile` stands in for that of each reset.
  explicit Server(const reference::Mechanics& mechanics = reference::true_mechanics(),
                  std::optional<Profile> profile = {});

  /// One line, without its end. A request that cannot be read changes nothing.
  std::string answer(std::string request, Reach reach = Reach::other_files);
  const reference::Floor& floor() const { return *floor_; }

 private:
  void start(const FloorFile& file);
  std::string answer_lane(const Node& node, bool observes);

  const reference::Mechanics& mechanics_;
  std::optional<Profile> profile_;
  std::optional<reference::Floor> floor_;
  std::optional<CatalogueNames> names_;
  reference::SingleLane lane_;
  /// From a `lane` until the next `reset`.
  std::optional<LaneShape> lane_shape_;
};

}  // namespace floorproof::oracle
