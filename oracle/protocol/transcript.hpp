// Judging by the design what an engine was asked and what it answered, as in a game's log. It may
// start in mid-game, and lines may be missing.
#pragma once

#include "oracle/protocol/replies.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"
#include "spec/laws/judge.hpp"

namespace floorproof::oracle {

class Transcript {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_hello(const Abilities&) {}
    virtual void on_reset(const FloorFile&) {}
    /// With no reply if that was lost.
    virtual void on_command(const Command&, const std::optional<Reply>&) {}
    virtual void on_state(const State&) {}
    /// Once for each rule.
    virtual void on_breach(const laws::Breach&) {}
  };

  /// `setting` holds until the first reset, and `profile` stands in for that of each reset.
  explicit Transcript(const FloorFile& setting, std::optional<Profile> profile = {},
                      Listener* listener = nullptr);

  /// A null reply was lost. These throw BadInput for a request, and EngineBroke for a reply.
  void take(const Node& request, const std::string* reply);
  void take_reply_alone(const std::string& reply);
  void lose_request();

  /// Of every floor so far.
  laws::Findings findings() const;
  /// A breach that may only come of a lost request, and so is no failure.
  const std::string& doubt() const { return doubt_; }
  /// As the engine counts them, if it does.
  std::int64_t frame() const;
  std::int64_t frames_judged() const { return frames_judged_; }
  std::int64_t states_judged() const { return states_judged_; }
  bool has_joined_in_mid_game() const { return floor_.is_mid_game; }
  /// The commands so far are not all that has happened on this floor.
  bool has_lost_track() const { return floor_.is_mid_game || floor_.has_gap; }

 private:
  /// What starts again with each floor.
  struct Progress {
    bool has_put = false;
    bool has_uneven_frames = false;
    bool is_mid_game = false;
    bool has_gap = false;
    /// What is built may not be what the engine has.
    bool is_in_doubt = false;
    std::optional<std::int64_t> last_frame{};
    std::size_t breaches_seen = 0;
    // Since the last state.
    std::int64_t frames = 0;
    std::int64_t lost_requests = 0;
    bool has_edit = false;
  };

  void start(const FloorFile& setting);
  void take_command(const Command& command, const std::optional<Reply>& reply);
  void take_state(const std::string& reply);
  void account_for_time(const State& state);
  void report_breaches();

  Listener idle_;
  Listener& listener_;
  std::optional<Profile> profile_;
  laws::Fields promised_{};
  ReplyReader reader_;
  std::optional<laws::Judge> judge_;
  std::optional<CatalogueNames> names_;
  Progress floor_;
  laws::Findings reported_;
  std::string doubt_;
  std::int64_t frames_judged_ = 0;
  std::int64_t states_judged_ = 0;
};

}  // namespace floorproof::oracle
