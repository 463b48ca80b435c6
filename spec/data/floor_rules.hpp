// The numbers and choices that hold for a whole floor.
#pragma once

#include <cstdint>

#include "spec/data/units.hpp"

namespace floorproof {

enum class Reservations : std::uint8_t { recount, release };
enum class RailOrder : std::uint8_t { by_network, whole_floor };
enum class DirtyTiming : std::uint8_t { next_frame, same_frame };
enum class TagFlush : std::uint8_t { add_wins, remove_wins };
enum class Readdress : std::uint8_t { unreachable_too, dead_only };
enum class QueueCounts : std::uint8_t { coming_too, held_only };
enum class RailAdmission : std::uint8_t { any, below_loop_limit };
enum class Waiting : std::uint8_t { until_full, until_served };
enum class RecipeOrder : std::uint8_t { first_ready, in_turn };
enum class Merging : std::uint8_t { gaps_only, in_turn };

/// Each place where the design as written, its simulator and our repairs differ.
struct Choices {
  Reservations reservations = Reservations::recount;
  RailOrder rail_order = RailOrder::by_network;
  DirtyTiming dirty_tag = DirtyTiming::next_frame;
  TagFlush tag_flush = TagFlush::add_wins;
  Readdress readdress = Readdress::unreachable_too;
  QueueCounts queue_counts = QueueCounts::coming_too;
  // The proposals. Each changes the game, so it is off until the design's author adopts it.
  RailAdmission rail_admission = RailAdmission::any;
  Waiting waiting = Waiting::until_full;
  RecipeOrder recipe_order = RecipeOrder::first_ready;
  Merging merging = Merging::gaps_only;
  constexpr bool operator==(const Choices&) const = default;
};

enum class Profile : std::uint8_t { repaired, as_written, simulator, recommended };

constexpr Choices choices_of(Profile profile) {
  switch (profile) {
    case Profile::as_written:
      return {.tag_flush = TagFlush::remove_wins,
              .readdress = Readdress::dead_only,
              .queue_counts = QueueCounts::held_only};
    case Profile::simulator:
      return {.reservations = Reservations::release,
              .rail_order = RailOrder::whole_floor,
              .dirty_tag = DirtyTiming::same_frame};
    case Profile::recommended:
      return {.rail_order = RailOrder::whole_floor,
              .dirty_tag = DirtyTiming::same_frame,
              .rail_admission = RailAdmission::below_loop_limit,
              .waiting = Waiting::until_served,
              .recipe_order = RecipeOrder::in_turn,
              .merging = Merging::in_turn};
    case Profile::repaired: break;
  }
  return {};
}

struct FloorRules {
  std::int64_t ticks_per_second = 30;
  Micrometres stack_radius = centimetres(30);
  Micrometres belt_per_second = centimetres(120);
  Micrometres rail_per_second = centimetres(300);
  Micrometres bot_per_second = centimetres(400);
  Microseconds pick_up_time{500'000};
  Amount pipe_per_second = units(20);
  Count headroom = 2;
  Amount space = units(12);
  std::int64_t stock_rows = 24;
  Amount stock_queue = units(64);
  Amount fluid_tolerance{1'000};
  std::int64_t section_tiles = 16;
  std::int64_t samples_per_second = 4;
  Choices choices{};

  constexpr Micrometres spacing() const { return stack_radius * 2; }
  constexpr bool operator==(const FloorRules&) const = default;
};

}  // namespace floorproof
