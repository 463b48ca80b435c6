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

/// Each place where the design as written, its simulator and our repairs differ.
struct Choices {
  Reservations reservations = Reservations::recount;
  RailOrder rail_order = RailOrder::by_network;
  DirtyTiming dirty_tag = DirtyTiming::next_frame;
  TagFlush tag_flush = TagFlush::add_wins;
  Readdress readdress = Readdress::unreachable_too;
  QueueCounts queue_counts = QueueCounts::coming_too;
  constexpr bool operator==(const Choices&) const = default;
};

enum class Profile : std::uint8_t { repaired, as_written, simulator };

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
