// Passes that shrink a script's commands and frames.
#include "fuzz/shrinking/floors.hpp"
#include "reference/floor.hpp"
#include "spec/format/files.hpp"

namespace floorproof::fuzz {
namespace {

/// Pairs cost the square of the script's length.
constexpr std::size_t longest_for_pairs = 24;

template <class C>
C* command_at(FloorFile& floor, std::size_t line) {
  return line < floor.script.size()
             ? std::get_if<C>(std::get_if<Command>(&floor.script[line].action))
             : nullptr;
}

FloorFile without(FloorFile floor, std::size_t line) {
  floor.script.erase(floor.script.begin() + static_cast<std::ptrdiff_t>(line));
  return floor;
}

std::int64_t frames_of(const Step& step) { return step.frames + std::ssize(step.frame_lengths); }

/// Deletes a step, and gives its frames to the step before it or after it.
bool merge_step(FloorShrinker& shrinker, std::size_t line, std::int64_t frames) {
  for (const std::ptrdiff_t direction : {-1, 1}) {
    FloorFile candidate = shrinker.best();
    for (auto other = static_cast<std::ptrdiff_t>(line) + direction;
         other >= 0 && other < std::ssize(candidate.script); other += direction)
      if (Step* const step = command_at<Step>(candidate, static_cast<std::size_t>(other))) {
        *step = {.frames = frames_of(*step) + frames, .order = step->order};
        if (attempt_with_time(shrinker, without(candidate, line))) return true;
        break;
      }
  }
  return false;
}

void shorten_step(FloorShrinker& shrinker, std::size_t line, const Step& step) {
  const auto attempt = [&](const Step& instead) {
    FloorFile candidate = shrinker.best();
    Step* const target = command_at<Step>(candidate, line);
    if (target != nullptr) *target = instead;
    return target != nullptr && attempt_with_time(shrinker, std::move(candidate));
  };
  if (!step.frame_lengths.empty()) {
    // Even frames, or one long one, for the same time.
    Microseconds time;
    for (const Microseconds length : step.frame_lengths) time += length;
    if (!attempt({.frames = time.value * shrinker.best().rules.ticks_per_second / million + 1}))
      attempt({.frame_lengths = {time}});
    return;
  }
  for (std::int64_t frames = 1; frames < step.frames; frames += frames / 2 + 1)
    if (attempt({.frames = frames, .order = step.order})) return;
}

void overlay(SettingsChange& under, const SettingsChange& over) {
  each_setting([&](std::string_view, auto member, std::string_view) {
    if (over.*member) under.*member = over.*member;
  });
}

/// A machine with no name is known by its serial, which changes when an earlier build is deleted.
FloorFile with_names_fixed(FloorFile floor) {
  const std::string text = one_line(to_json(floor));
  if (text.find('#') == std::string::npos) return floor;
  reference::Floor built{floor.catalogue, floor.rules};
  for (Line& line : floor.script) {
    auto* const command = std::get_if<Command>(&line.action);
    if (command == nullptr || std::holds_alternative<Step>(*command)) continue;
    const bool refused = built.apply(*command).has_value();
    auto* const place = std::get_if<PlaceMachine>(command);
    if (refused || place == nullptr) continue;
    const reference::World& world = built.world();
    const auto id = world.read<reference::Grid>().find<reference::MachineId>({place->at});
    const std::string& name = world.read<reference::Bodies>()[id.value()].name;
    if (text.find(name) != std::string::npos) place->name = name;
  }
  return floor;
}

}  // namespace

void delete_commands(FloorShrinker& shrinker) {
  shrinker.delete_from(&FloorFile::script);
  for (std::size_t line = shrinker.best().script.size(); line-- > 0;)
    if (line < shrinker.best().script.size())
      attempt_with_time(shrinker, without(with_names_fixed(shrinker.best()), line));
}

void delete_pairs(FloorShrinker& shrinker) {
  const auto length = [&] { return shrinker.best().script.size(); };
  for (std::size_t second = 1; second < length() && length() <= longest_for_pairs; ++second)
    for (std::size_t first = 0; first < second && second < length(); ++first)
      attempt_with_time(shrinker, without(without(shrinker.best(), second), first));
}

void shorten_steps(FloorShrinker& shrinker) {
  for (std::size_t line = shrinker.best().script.size(); line-- > 0;) {
    FloorFile floor = shrinker.best();
    if (const Step* const step = command_at<Step>(floor, line);
        step && !merge_step(shrinker, line, frames_of(*step)))
      shorten_step(shrinker, line, *step);
  }
}

void fold_settings(FloorShrinker& shrinker) {
  for (std::size_t line = shrinker.best().script.size(); line-- > 0;) {
    FloorFile candidate = shrinker.best();
    const SetMachine* const set = command_at<SetMachine>(candidate, line);
    for (std::size_t earlier = 0; set != nullptr && earlier < line; ++earlier)
      if (auto* const place = command_at<PlaceMachine>(candidate, earlier);
          place && place->name == set->name)
        overlay(place->settings, set->settings);
    if (set != nullptr) attempt_with_time(shrinker, without(candidate, line));
  }
}

}  // namespace floorproof::fuzz
