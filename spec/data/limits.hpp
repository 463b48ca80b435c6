// Every limit on what a floor may ask for. Together they keep all arithmetic within 64 bits.
#pragma once

#include <cstddef>
#include <cstdint>

namespace floorproof::limits {

// The design's caps.
inline constexpr std::size_t recipes_per_type = 16;
inline constexpr std::size_t buffer_rows = 32;
inline constexpr std::size_t kinds_in_setting = 16;
/// Ids are 16 bits wide, and two are reserved.
inline constexpr std::size_t catalogue_entries = 65'534;

// Ours.
inline constexpr std::size_t ports_per_type = 64;
inline constexpr std::int64_t machine_side_cells = 64;
inline constexpr std::int64_t coordinate = 1'000'000;
inline constexpr std::size_t built_cells = 4'000'000;
inline constexpr std::int64_t recipe_quantity = 50'000;
inline constexpr std::int64_t recipe_seconds = 1'000'000;
inline constexpr std::int64_t speed_factor = 1'000'000;
inline constexpr std::int64_t headroom = 1'000;
inline constexpr std::int64_t stock_units = 1'000'000;
inline constexpr std::int64_t priority = 1'000'000;
inline constexpr std::int64_t supply_per_minute = 1'000'000;
inline constexpr std::int64_t ticks_per_second = 1'000;
inline constexpr std::int64_t cm_per_second = 100'000;
inline constexpr std::int64_t frame_seconds = 3'600;
inline constexpr std::int64_t step_frames = 1'000'000'000;
inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t schedule_entries = 256;
inline constexpr std::int64_t edit_budget = 1'000;

}  // namespace floorproof::limits
