// What has been built lately. An engine may take a few frames to act on an edit, and until then it
// may go by any floor that stood in those frames.
#pragma once

#include <deque>
#include <memory>

#include "spec/laws/built/networks.hpp"
#include "spec/laws/built/ways.hpp"

namespace floorproof::laws {

/// A request, the deferred tag, the rebuild and a new network each take up to one.
inline constexpr std::int64_t settling_frames = 4;

struct Moment {
  std::int64_t frame = 0;
  Microseconds time{};
};

/// The floor as it stood during some frames.
class Version {
 public:
  Version(Built standing, const Config& config, Moment first);
  Version(const Version&) = delete;
  Version& operator=(const Version&) = delete;
  ~Version() = default;

  bool leads_to(Place rail, const Machine& machine, KindId kind, Certainty certainty) const;

  const Built built;
  const Ways ways;
  const std::vector<Network> networks;
  const Moment since;

 private:
  mutable std::map<std::tuple<Serial, KindId, Certainty>, std::set<Place>> routes_;
};

struct Edit {
  enum class Sort : std::uint8_t { setting, building, removal, flip, wipe };
  Sort sort{};
  Moment when{};
  /// The tiles, or the splitter, that it removed or may have turned.
  std::vector<Place> places{};
  std::optional<Machine> removed_machine{};
};

class History {
 public:
  /// The config must outlive it.
  explicit History(const Config& config) : config_{config} {}

  /// False if the command does not fit what is built, or if what it leaves cannot be known.
  bool take(const Command& command);
  /// Brings the last version up to date.
  void publish();
  /// Forgets the edits that every engine has acted on by now, and the versions before them.
  void settle();
  /// For a floor that was built long before its first state.
  void assume_long_running();

  const Built& built() const { return built_; }
  Moment now() const;
  const std::deque<Edit>& edits() const { return edits_; }
  /// These ask about those edits, without going through them.
  bool has(Edit::Sort sort) const { return counts_[number(sort)] > 0; }
  bool has_removed(const std::string& machine) const { return removed_.contains(machine); }
  const std::deque<Version>& versions() const { return versions_; }

 private:
  bool record(Edit::Sort sort, std::vector<Place> places = {}, std::optional<Machine> gone = {});
  bool remove_machine(const Machine* machine);
  bool take_flip(Place place);
  bool take_reload();
  bool has_aged(Moment moment) const;
  void forget_oldest_edit();

  const Config& config_;
  Built built_;
  bool is_published_ = false;
  std::int64_t frames_ = 0;
  std::int64_t ticks_ = 0;
  Microseconds uneven_time_{};
  std::deque<Edit> edits_;
  std::array<std::size_t, number(Edit::Sort::wipe) + 1> counts_{};
  std::multiset<std::string> removed_;
  std::deque<Version> versions_;
};

}  // namespace floorproof::laws
