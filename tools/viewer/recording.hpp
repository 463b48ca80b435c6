// A recording that a page can play both ways without knowing a rule.
//
// A floor is a set of things. Each has a look, which is a JSON text, and one number that changes
// often. A step is the changes to them. page/recording.js reads what this writes.
#pragma once

#include <map>
#include <unordered_map>

#include "spec/data/catalogue.hpp"
#include "spec/format/json.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof::tools {

enum class ThingId : std::uint32_t {};
/// The first is that of a thing that is not there.
enum class LookId : std::uint32_t {};

/// What a step is part of. The processors come first, in their own numbering.
enum class Stage : std::uint8_t { start = processor_count, edit, cut, flush, end };
inline constexpr auto other_stages = word_list("start", "edit", "cut", "flush", "end");

struct Caption {
  Stage stage = Stage::start;
  std::optional<RuleId> rule{};
  std::optional<ThingId> subject{};
  std::optional<ThingId> object{};
  Lot lot{};
};

class Recording {
 public:
  LookId look(const std::string& json);
  LookId look(const Json& json) { return look(one_line(json)); }

  ThingId add();
  void set(ThingId id, LookId look, std::int64_t value = 0);
  void remove(ThingId id);
  std::size_t size() const { return things_.size(); }

  /// Makes a step of the changes so far. With no rule and no change, only a frame's flush or end is
  /// one.
  void end_step(const Caption& caption);

  /// A JSON array.
  std::string looks() const { return looks_ + "]"; }
  const std::string& steps() const { return steps_; }

 private:
  struct Thing {
    LookId look{};
    std::int64_t value = 0;
  };

  Column<ThingId, Thing> things_;
  std::vector<ThingId> vacant_;
  /// Those removed in this step, whose ids its caption may still name.
  std::vector<ThingId> leaving_;
  std::unordered_map<std::string, LookId> known_looks_;
  std::string looks_ = "[null";
  std::string steps_;
  std::string changes_;
  std::size_t change_count_ = 0;
  ThingId last_changed_{};
};

/// The things of one sort, by a key of the recorder's own.
template <std::totally_ordered Key, std::default_initializable Memory = bool>
class EntityTracker {
 public:
  struct Member {
    ThingId id{};
    bool seen = true;
    /// What the recorder keeps, to tell whether it has changed.
    Memory memory{};
  };

  explicit EntityTracker(Recording& recording) : recording_{recording} {}

  Member& operator[](const Key& key) {
    const auto [entry, is_new] = members_.try_emplace(key);
    if (is_new) entry->second.id = recording_.add();
    entry->second.seen = true;
    return entry->second;
  }
  std::optional<ThingId> find(const Key& key) const {
    const auto entry = members_.find(key);
    return entry == members_.end() ? std::nullopt : std::optional{entry->second.id};
  }
  void remove(const Key& key) {
    if (const auto entry = members_.extract(key)) recording_.remove(entry.mapped().id);
  }

  /// Removes each that `call_roll` does not name.
  void keep_only(std::invocable auto call_roll) {
    for (auto& [key, member] : members_) member.seen = false;
    call_roll();
    std::erase_if(members_, [&](const auto& entry) {
      if (!entry.second.seen) recording_.remove(entry.second.id);
      return !entry.second.seen;
    });
  }

 private:
  Recording& recording_;
  std::map<Key, Member> members_;
};

}  // namespace floorproof::tools
