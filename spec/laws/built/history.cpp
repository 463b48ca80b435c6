#include "spec/laws/built/history.hpp"

#include <algorithm>
#include <utility>

namespace floorproof::laws {

using Sort = Edit::Sort;

Version::Version(Built standing, const Config& config, Moment first)
    : built{std::move(standing)}, ways{built}, networks{networks_of(built, config)}, since{first} {}

bool Version::leads_to(Place rail, const Machine& machine, KindId kind, Certainty certainty) const {
  const auto [route, is_new] = routes_.try_emplace({machine.serial, kind, certainty});
  if (is_new) route->second = rails_toward(built, ways, machine, kind, certainty);
  return route->second.contains(rail);
}

Moment History::now() const {
  const std::int64_t rate = config_.rules.ticks_per_second;
  return {frames_,
          seconds(ticks_ / rate) + Microseconds{ticks_ % rate * million / rate} + uneven_time_};
}

bool History::has_aged(Moment moment) const {
  const Microseconds ticks{settling_frames * million / config_.rules.ticks_per_second};
  return frames_ - moment.frame >= settling_frames && now().time - moment.time >= ticks;
}

bool History::record(Sort sort, std::vector<Place> places, std::optional<Machine> gone) {
  ++counts_[number(sort)];
  if (gone) removed_.insert(gone->name);
  edits_.push_back({sort, now(), std::move(places), std::move(gone)});
  is_published_ = false;
  if (sort == Sort::setting || !has(Sort::flip)) return true;
  // A flip is a request, so it may find the floor as it was or as this edit leaves it.
  bool is_crossed = false;
  for (Edit& edit : edits_) {
    const bool is_this = &edit == &edits_.back();
    if (edit.sort != Sort::flip || has_aged(edit.when) || (is_this && !is_crossed)) continue;
    lose_direction(built_, edit.places);
    is_crossed = true;
  }
  return true;
}

bool History::remove_machine(const Machine* machine) {
  if (machine == nullptr) return false;
  const Machine gone = *machine;
  built_.remove_machine(gone.name);
  return record(Sort::removal,
                gone.type->splits ? std::vector<Place>{{gone.footprint.at}} : std::vector<Place>{},
                gone);
}

bool History::take_flip(Place place) {
  const Tile* const tile = built_.tile_at(place);
  return tile != nullptr && tile->carrier != Carrier::pipe &&
         record(Sort::flip, flip(built_, place));
}

/// A save may miss a request that is still waiting.
bool History::take_reload() {
  return std::ranges::all_of(
             edits_,
             [&](const Edit& edit) { return edit.sort == Sort::wipe || has_aged(edit.when); }) &&
         record(Sort::wipe);
}

bool History::take(const Command& command) {
  return std::visit(
      Overloaded{
          [&](const PlaceMachine& place) {
            return built_.place(place, config_) && record(Sort::building);
          },
          [&](const Lay& lay) { return built_.lay(lay) && record(Sort::building); },
          [&](const AddBot& bot) {
            built_.bots.insert(bot.name);
            return true;
          },
          [&](const RemoveNamed& remove) {
            return remove_machine(built_.machine_named(remove.name)) ||
                   (built_.bots.erase(remove.name) > 0 && record(Sort::setting));
          },
          [&](const RemoveAt& remove) {
            if (built_.tiles.erase(remove.at) > 0) return record(Sort::removal, {remove.at});
            return remove.at.level == Level::ground &&
                   remove_machine(built_.machine_at(remove.at.cell));
          },
          [&](const Flip& flip) { return take_flip(flip.at); },
          [&](const SetMachine& set) { return built_.set(set, config_) && record(Sort::setting); },
          [&](const SetSupply& supply) {
            built_.supply[supply.kind] = supply.per_minute;
            return record(Sort::setting);
          },
          [&](const PutIn& put) {
            const auto machine = built_.machines.find(put.name);
            if (machine == built_.machines.end()) return false;
            machine->second.was_altered = true;
            is_published_ = false;
            return true;
          },
          [&](const PutAt&) { return true; },
          [&](const Clear&) {
            built_ = {.bots = built_.bots,
                      .supply = built_.supply,
                      .has_known_supply = built_.supply.empty(),
                      .next_serial = built_.next_serial};
            return record(Sort::wipe);
          },
          [&](const Reload&) { return take_reload(); },
          [&](const Step& step) {
            publish();
            frames_ += step.frames + std::ssize(step.frame_lengths);
            ticks_ += step.frames;
            for (const Microseconds length : step.frame_lengths) uneven_time_ += length;
            return true;
          }},
      command);
}

void History::publish() {
  if (!std::exchange(is_published_, true)) versions_.emplace_back(built_, config_, now());
}

void History::forget_oldest_edit() {
  const Edit& edit = edits_.front();
  --counts_[number(edit.sort)];
  if (edit.removed_machine) removed_.erase(removed_.find(edit.removed_machine->name));
  edits_.pop_front();
}

void History::settle() {
  while (!edits_.empty() && has_aged(edits_.front().when)) forget_oldest_edit();
  while (versions_.size() > 1 && (edits_.empty() || has_aged(versions_[1].since)))
    versions_.pop_front();
}

void History::assume_long_running() {
  for (auto& [name, machine] : built_.machines) machine.was_altered = true;
  while (!edits_.empty()) forget_oldest_edit();
  is_published_ = false;
  publish();
  settle();
}

}  // namespace floorproof::laws
