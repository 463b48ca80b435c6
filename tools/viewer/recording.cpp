#include "tools/viewer/recording.hpp"

#include <utility>

#include "reference/state/packing.hpp"

namespace floorproof::tools {
namespace {

using reference::pack_number;

/// The sign goes in the lowest bit.
std::uint64_t folded(std::int64_t value) {
  return static_cast<std::uint64_t>((value << 1) ^ (value >> 63));
}

std::uint64_t one_more(std::optional<ThingId> id) { return id ? number(*id) + 1 : 0; }

}  // namespace

LookId Recording::look(const std::string& json) {
  const auto [entry, is_new] =
      known_looks_.try_emplace(json, id_at<LookId>(known_looks_.size() + 1));
  if (is_new) looks_ += ',' + json;
  return entry->second;
}

ThingId Recording::add() {
  if (vacant_.empty()) return things_.add({});
  const ThingId id = vacant_.back();
  vacant_.pop_back();
  return id;
}

void Recording::set(ThingId id, LookId look, std::int64_t value) {
  const Thing before = std::exchange(things_[id], {look, value});
  if (before.look == look && before.value == value) return;
  const std::int64_t stride =
      static_cast<std::int64_t>(id) - static_cast<std::int64_t>(std::exchange(last_changed_, id));
  pack_number(folded(stride) * 2 + (before.look == look ? 0 : 1), changes_);
  if (before.look != look) pack_number(number(look), changes_);
  pack_number(folded(value - before.value), changes_);
  ++change_count_;
}

void Recording::remove(ThingId id) {
  set(id, {});
  leaving_.push_back(id);
}

void Recording::end_step(const Caption& caption) {
  if (change_count_ == 0 && !caption.rule && caption.stage != Stage::end &&
      caption.stage != Stage::start && caption.stage != Stage::flush)
    return;
  const bool has_lot = caption.lot.kind != no_kind;
  for (const std::uint64_t field : std::initializer_list<std::uint64_t>{
           number(caption.stage), caption.rule ? number(*caption.rule) + 1 : 0,
           one_more(caption.subject), one_more(caption.object),
           has_lot ? number(caption.lot.kind) + 1 : 0})
    pack_number(field, steps_);
  if (has_lot) pack_number(folded(caption.lot.amount.value), steps_);
  pack_number(std::exchange(change_count_, 0), steps_);
  steps_ += std::exchange(changes_, {});
  vacant_.insert(vacant_.end(), leaving_.begin(), leaving_.end());
  leaving_.clear();
}

}  // namespace floorproof::tools
