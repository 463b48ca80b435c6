#include "fuzz/shrinking/floors.hpp"

#include <bit>

#include "spec/format/files.hpp"

namespace floorproof::fuzz {
namespace {

constexpr std::int64_t extra_frames = 300;

void measure(const Json& json, FloorSize& size) {
  ++size.values;
  if (json.is(Json::Type::number))
    size.magnitude += std::abs(json.whole()) + (json.is_whole() ? 0 : 2);
  for (const Json& item : json.items()) measure(item, size);
}

/// A deleted `mark`, say, can leave a floor that no file could hold.
bool reads_back(const FloorFile& floor) {
  try {
    return parse_floor("", one_line(to_json(floor))) == floor;
  } catch (const BadInput&) {
    return false;
  }
}

}  // namespace

FloorSize size_of(const FloorFile& floor) {
  FloorSize size{.commands = std::ssize(floor.script)};
  for (const Line& line : floor.script) {
    const auto* const command = std::get_if<Command>(&line.action);
    if (const auto* const step = std::get_if<Step>(command))
      size.frames += step->frames + std::ssize(step->frame_lengths);
    if (const auto* const lay = std::get_if<Lay>(command))
      for (std::size_t i = 1; i < lay->path.size(); ++i)
        size.tiles += distance(lay->path[i - 1], lay->path[i]);
  }
  measure(to_json(floor), size);
  return size;
}

bool attempt_with_time(FloorShrinker& shrinker, FloorFile candidate) {
  const auto* const last =
      candidate.script.empty() ? nullptr : std::get_if<Command>(&candidate.script.back().action);
  const auto* const step = std::get_if<Step>(last);
  // The check cuts the step short at the failure, so the longer one covers the shorter.
  if (step != nullptr && step->frame_lengths.empty())
    candidate.script.back().action =
        Step{.frames = step->frames + extra_frames, .order = step->order};
  return shrinker.attempt(std::move(candidate));
}

std::optional<Shrunk> shrink(FloorFile floor, const FloorCheck& check) {
  floor.about.clear();
  std::optional<Failure> failure = check(floor);
  if (!failure) return std::nullopt;
  const auto check_valid = [&](FloorFile& candidate) {
    std::optional<Failure> found = check(candidate);
    return found && reads_back(candidate) ? found : std::nullopt;
  };
  FloorShrinker shrinker{std::move(floor), std::move(*failure), check_valid, size_of};
  shrinker.run(std::array{delete_commands, shorten_steps, fold_settings, close_up_grid,
                          shorten_paths, delete_pairs, simplify_values});
  Shrunk shrunk{shrinker.best(), shrinker.failure()};
  shrunk.floor.about = shrunk.failure.text;
  return shrunk;
}

}  // namespace floorproof::fuzz
