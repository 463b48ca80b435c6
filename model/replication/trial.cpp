#include "model/replication/trial.hpp"

#include <deque>

#include "model/replication/wire.hpp"
#include "reference/replication/replicator.hpp"

namespace floorproof::replication {
namespace {

using namespace reference;

class Trial final : public Observer {
 public:
  Trial(const Setup& setup, const TrialOptions& options)
      : setup_{setup},
        options_{options},
        server_{setup},
        link_{options.link},
        near_{setup.rules},
        far_{setup.rules} {}

  void after_edit(const World&, const Command&, const Reply& reply) override {
    if (!reply) disturb();
  }
  void before_pass(const World& world, const Context& context) override {
    if (!is_settled(world)) disturb();
    frame_length_ += context.pass_budget.time;
  }

  void after_frame(const World& world) override {
    ++outcome_.frames;
    broadcast(server_.after_frame(world, std::exchange(frame_length_, {})));
    if (options_.on_frames) options_.on_frames(outcome_.frames);
    check_last_look();
    frames_.push_back(truth_of(world, server_.now(), frames_.back(), marks_));
    if (!server_.has_just_looked()) return;
    note(outcome_.incomplete, law_complete(world, setup_, near_, server_.now()));
    if (std::exchange(disturbed_, false))
      ++outcome_.looks_near_edits;
    else
      look_ = {world, frames_};
    frames_.erase(frames_.begin(), std::prev(frames_.end()));
  }

  /// The floor stops, but the server goes on sending.
  Outcome finish(Floor floor) {
    for (const Traffic& frame : traffic_) {
      outcome_.traffic.time += frame.time;
      outcome_.traffic.samples += frame.samples;
      outcome_.traffic.position_bytes += frame.position_bytes;
      outcome_.traffic.gap_bytes += frame.gap_bytes;
    }
    // Frames of no length let the last edits be cut and rebuilt.
    floor.watch(nullptr);
    std::ignore = floor.apply(Step{.frame_lengths = std::vector<Microseconds>(3)});
    broadcast(server_.look_now(floor.world()));
    broadcast(server_.look_now(floor.world()));
    note(outcome_.incomplete, law_complete(floor.world(), setup_, near_, server_.now()));
    note(outcome_.incomplete, check_carriers(floor.world(), setup_, near_));
    ++outcome_.looks;

    for (; !link_.is_quiet(); ++outcome_.frames_to_converge) link_.carry({}, far_);
    outcome_.dropped = link_.dropped();
    outcome_.resent = link_.resent();
    outcome_.messages = link_.sent();
    const Proxies told = near_.proxies();
    for (const auto& [id, proxy] : told) ++outcome_.proxies[id.sort];
    outcome_.diverged = law_converge(told, far_.proxies());
    return outcome_;
  }

 private:
  struct Look {
    World world;
    /// From the look before it.
    std::vector<Truth> frames;
  };

  static void note(Fault& first, const Fault& fault) {
    if (!first) first = fault;
  }

  /// Rule law/converge (law, assumed, §6). Once the floor stops changing, a client comes to hold
  /// the server's state of every proxy, however messages were delayed or dropped.
  static Fault law_converge(const Proxies& told, Proxies heard) {
    if (heard == told) return std::nullopt;
    std::size_t wrong = 0;
    for (const auto& [id, proxy] : told)
      if (const auto mine = heard.extract(id); !mine || mine.mapped() != proxy) ++wrong;
    return "the client is left with " + std::to_string(wrong + heard.size()) +
           " wrong or missing, of " + std::to_string(told.size()) + " proxies";
  }

  void disturb() {
    disturbed_ = true;
    if (std::exchange(look_, std::nullopt)) ++outcome_.looks_near_edits;
  }

  /// Its samples have just been sent.
  void check_last_look() {
    const std::optional<Look> look = std::exchange(look_, std::nullopt);
    if (!look) return;
    ++outcome_.looks;
    note(outcome_.incomplete, check_carriers(look->world, setup_, near_));
    note(outcome_.misdrawn,
         law_drawing(look->frames, near_, setup_.rules, outcome_.belts, outcome_.rails));
    for (Client* const client : {&near_, &far_}) client->forget_before(look->frames.back().time);
  }

  void broadcast(std::vector<Message> messages) {
    Traffic frame{server_.now() - std::exchange(counted_to_, server_.now())};
    for (Message& message : messages) {
      if (options_.tamper) options_.tamper(message);
      count_bytes(message, frame);
      near_.client_receive(message);
    }
    link_.carry(messages, far_);
    outcome_.most_proxies = std::max(outcome_.most_proxies, server_.proxy_count());
    traffic_.push_back(frame);
    for (kept_time_ += frame.time;
         traffic_.size() > 1 && kept_time_ - traffic_.front().time >= options_.window;
         traffic_.pop_front())
      kept_time_ -= traffic_.front().time;
  }

  void count_bytes(const Message& message, Traffic& frame) {
    if (!message.state || !message.state->sample) return;
    const Proxy* const before = near_.find(message.id);
    const bool follows =
        before != nullptr && before->sample && before->has_shape_of(*message.state);
    const Sample& sample = *message.state->sample;
    if (follows && before->sample == sample) return;
    ++frame.samples;
    if (follows && !before->sample->stacks.empty() && before->sample->stacks != sample.stacks)
      outcome_.stacks_moved = true;
    frame.position_bytes += std::ssize(encode_positions(sample));
    frame.gap_bytes += std::ssize(encode_gaps(sample, follows ? before->sample->stacks : Stacks{}));
  }

  const Setup& setup_;
  const TrialOptions& options_;
  Replicator server_;
  Link link_;
  Client near_;
  Client far_;
  Outcome outcome_;
  Microseconds frame_length_;
  std::uint32_t marks_ = 0;
  /// Since the last look, that look included.
  std::vector<Truth> frames_ = std::vector<Truth>(1);
  /// There has been an edit or a rebuild since the last look, or no look yet.
  bool disturbed_ = true;
  std::optional<Look> look_;
  /// The frames of the window, and how long they come to.
  std::deque<Traffic> traffic_;
  Microseconds kept_time_;
  Microseconds counted_to_;
};

}  // namespace

Outcome replicate(const FloorFile& file, const TrialOptions& options) {
  Floor floor{file.catalogue, file.rules};
  floor.set_order(precedence_of(file).simulator_order());
  Trial trial{floor.setup(), options};
  floor.watch(&trial);
  Playback playback = play(file, floor);
  Outcome outcome = trial.finish(floor);
  outcome.playback = std::move(playback);
  return outcome;
}

}  // namespace floorproof::replication
