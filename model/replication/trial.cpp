#include "model/replication/trial.hpp"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <set>

#include "reference/replication/replicator.hpp"

namespace floorproof::replication {
namespace {

using namespace reference;

/// A client, and what it has been sent.
struct Player {
  Link link;
  Client client;
  std::size_t delay_frames = 0;
  ErrorCounts errors{};
  /// What had been sent before each frame of the window.
  std::deque<SentBySort> before{};
};

class Trial final : public Observer {
 public:
  Trial(const Setup& setup, const TrialOptions& options)
      : setup_{setup}, options_{options}, server_{setup} {
    add_player({.drop_percent = 0, .delay_frames = 0});
    LinkOptions link = options.link;
    for (; players_.size() <= options.clients; ++link.seed) add_player(link);
    link.drop_percent = options.harsh_drop_percent.value_or(0);
    if (options.harsh_drop_percent) add_player(link);
  }

  void after_edit(const World&, const Command&, const Reply& reply) override {
    if (!reply) disturb();
  }
  void before_pass(const World& world, const Context& context) override {
    if (!is_settled(world)) disturb();
    frame_length_ += context.pass_budget.time;
  }

  void after_frame(const World& world) override {
    ++outcome_.frames;
    open_frame_of_window(frame_length_);
    broadcast(server_.after_frame(world, std::exchange(frame_length_, {})));
    if (options_.on_frames) options_.on_frames(outcome_.frames);
    check_last_look();
    if (const auto looks = std::exchange(last_two_looks_, std::nullopt))
      find_aliasing(looks->first, looks->second);
    recent_.push_back(truth_of(world, server_.now(), recent_.back(), marks_));
    measure_errors();
    frames_.push_back(recent_.back());
    if (!server_.has_just_looked()) return;
    if (options_.checks_completeness)
      note(outcome_.incomplete, law_complete(world, setup_, lossless(), server_.now()));
    if (std::exchange(disturbed_, false))
      ++outcome_.looks_near_edits;
    else
      look_ = {options_.checks_completeness ? world : World{}, frames_};
    last_two_looks_.emplace(frames_.front(), frames_.back());
    frames_between_looks_ = std::max(frames_between_looks_, frames_.size() - 1);
    forget(frames_.front().time);
    frames_.erase(frames_.begin(), std::prev(frames_.end()));
  }

  /// The floor stops, but the server goes on sending.
  Outcome finish(Floor floor) {
    for (std::size_t nth = 1; nth <= options_.clients; ++nth) {
      const Player& player = players_[nth];
      ClientOutcome& client =
          outcome_.clients.emplace_back(ClientOutcome{player.link.sent(), player.errors});
      for (std::size_t sort = 0; !player.before.empty() && sort < client.sent.size(); ++sort)
        client.sent[sort].add(player.before.front()[sort], -1);
    }
    outcome_.lossless_errors = players_.front().errors;
    constexpr Microseconds millisecond{1'000};
    outcome_.lag = millisecond * ((outcome_.lag + millisecond - Microseconds{2}) / millisecond);
    // Frames of no length let the last edits be cut and rebuilt.
    floor.watch(nullptr);
    std::ignore = floor.apply(Step{.frame_lengths = std::vector<Microseconds>(3)});
    broadcast(server_.look_now(floor.world()));
    broadcast(server_.look_now(floor.world()));
    note(outcome_.incomplete, law_complete(floor.world(), setup_, lossless(), server_.now()));
    note(outcome_.incomplete, check_carriers(floor.world(), setup_, lossless()));
    ++outcome_.looks;

    const Proxies told = lossless().proxies();
    for (const auto& [id, proxy] : told) {
      ++outcome_.proxies[id.sort];
      outcome_.bytes_to_join +=
          message_bytes(proxy, changed_parts(nullptr, proxy), {}).as_positions;
    }
    for (auto player = std::next(players_.begin()); player != players_.end(); ++player) {
      std::int64_t frames = 0;
      for (; !player->link.is_quiet(); ++frames) player->link.carry({}, player->client);
      outcome_.frames_to_converge = std::max(outcome_.frames_to_converge, frames);
      outcome_.sent.add(total_of(player->link.sent()));
      note(outcome_.diverged, law_converge(told, player->client.proxies()));
    }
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

  const Client& lossless() const { return players_.front().client; }

  void add_player(const LinkOptions& link) {
    players_.push_back(
        {Link{link}, Client{setup_.rules}, static_cast<std::size_t>(link.delay_frames)});
  }

  void disturb() {
    disturbed_ = true;
    sample_marks_.note_edit(server_.now());
    if (std::exchange(look_, std::nullopt)) ++outcome_.looks_near_edits;
  }

  /// Its samples have just been sent.
  void check_last_look() {
    const std::optional<Look> look = std::exchange(look_, std::nullopt);
    if (!look) return;
    ++outcome_.looks;
    if (options_.checks_completeness)
      note(outcome_.incomplete, check_carriers(look->world, setup_, lossless()));
    note(outcome_.misdrawn,
         law_drawing(look->frames, lossless(), setup_.rules, outcome_.belts, outcome_.rails));
  }

  /// Once may be chance.
  void find_aliasing(const Truth& first, const Truth& last) {
    std::set<ProxyId> alike;
    for (const auto& [id, stacks] : last.sections) {
      const Proxy* const proxy = lossless().find(id);
      if (proxy == nullptr || !proxy->sample || proxy->sample->time > first.time ||
          std::ranges::equal(stacks, first.on(id), {}, &Truth::Marked::mark, &Truth::Marked::mark))
        continue;
      alike.insert(id);
      outcome_.stacks_moved = true;
      if (!alike_.contains(id) || outcome_.aliased) continue;
      outcome_.aliased = fmt::format(
          "on {}, each stack comes to where the one ahead was by the next look. So no sample is "
          "sent, and the stacks seem to stand",
          proxy->section ? "the section at " + text(proxy->section->tiles.front().place)
                         : "a splitter");
    }
    alike_ = std::move(alike);
  }

  /// To have the sample after its render time, a client must be behind by the frames between two
  /// looks, the frame that a sample waits, and its delay. The sample before may be a look older.
  void measure_errors() {
    if (frames_between_looks_ == 0) return;
    const auto between = static_cast<std::ptrdiff_t>(frames_between_looks_);
    const auto lag_of = [&](const Player& player) {
      return between + 1 + static_cast<std::ptrdiff_t>(player.delay_frames);
    };
    for (std::size_t nth = 0; nth <= options_.clients; ++nth) {
      Player& player = players_[nth];
      if (std::ssize(recent_) <= lag_of(player) + between) continue;
      const auto drawn = recent_.end() - 1 - lag_of(player);
      sample_marks_.measure(player.client, *std::prev(drawn), *drawn, (drawn - between)->time,
                            player.errors);
      outcome_.lag = std::max(outcome_.lag, server_.now() - drawn->time);
    }
    if (std::ssize(recent_) > lag_of(players_.back()) + between) recent_.pop_front();
  }

  void forget(Microseconds look_before) {
    std::vector<const Client*> clients;
    for (Player& player : players_) {
      player.client.forget_before(std::min(recent_.front().time, look_before));
      player.link.forget_gone(player.client);
      clients.push_back(&player.client);
    }
    sample_marks_.forget_unused(clients, recent_.front().time);
  }

  void open_frame_of_window(Microseconds length) {
    window_.push_back(length);
    outcome_.window += length;
    for (Player& player : players_) player.before.push_back(player.link.sent());
    for (; window_.size() > 1 && outcome_.window - window_.front() >= options_.window;
         window_.pop_front()) {
      outcome_.window -= window_.front();
      for (Player& player : players_) player.before.pop_front();
    }
  }

  /// A new sample was taken at the end of the frame before.
  void broadcast(std::vector<Message> messages) {
    for (Message& message : messages) {
      if (options_.tamper) options_.tamper(message);
      const Proxy* const before = lossless().find(message.id);
      const bool keeps_shape =
          before != nullptr && message.state && before->has_shape_of(*message.state);
      if (!keeps_shape) sample_marks_.note_reshaping(message.id, server_.now());
      if (!message.state || !message.state->sample) continue;
      const Sample& sample = *message.state->sample;
      sample_marks_.add(message.id, sample, recent_.back());
      if (keeps_shape && before->sample && !before->sample->stacks.empty() &&
          before->sample->stacks != sample.stacks)
        outcome_.stacks_moved = true;
    }
    for (Player& player : players_) player.link.carry(messages, player.client);
    outcome_.most_proxies = std::max(outcome_.most_proxies, server_.proxy_count());
  }

  const Setup& setup_;
  const TrialOptions& options_;
  Replicator server_;
  /// The first hears everything at once.
  std::vector<Player> players_;
  Outcome outcome_;
  Microseconds frame_length_;
  std::uint32_t marks_ = 0;
  /// Since the last look, that look included.
  std::vector<Truth> frames_ = std::vector<Truth>(1);
  /// As far back as any client draws.
  std::deque<Truth> recent_ = std::deque<Truth>(1);
  SampleMarks sample_marks_;
  /// There has been an edit or a rebuild since the last look, or no look yet.
  bool disturbed_ = true;
  /// The most that there have been.
  std::size_t frames_between_looks_ = 0;
  /// Until the samples of the second have been sent.
  std::optional<std::pair<Truth, Truth>> last_two_looks_;
  std::optional<Look> look_;
  /// The sections whose stacks moved without changing their sample, at the last look.
  std::set<ProxyId> alike_;
  /// The lengths of the window's frames.
  std::deque<Microseconds> window_;
};

}  // namespace

ErrorCounts Outcome::errors() const {
  ErrorCounts all;
  for (const ClientOutcome& client : clients) all.add(client.errors);
  return all;
}

SentBySort Outcome::sent_in_window() const {
  SentBySort all{};
  for (const ClientOutcome& client : clients)
    for (std::size_t sort = 0; sort < all.size(); ++sort) all[sort].add(client.sent[sort]);
  return all;
}

std::int64_t Outcome::each_a_second(std::int64_t count) const {
  if (window == Microseconds{}) return 0;
  return std::llround(static_cast<double>(count) * million / static_cast<double>(window.value) /
                      static_cast<double>(clients.size()));
}

Fault excess_error(const Outcome& outcome, Micrometres limit) {
  if (const Micrometres largest = outcome.lossless_errors.largest(); largest > limit)
    return fmt::format("even with no loss a stack is drawn {} out, and the limit is {}",
                       text(largest), text(limit));
  if (const Micrometres usual = outcome.errors().percentile(judged_percentile); usual > limit)
    return fmt::format("{}% of moving stacks are drawn {} out or more, and the limit is {}",
                       100 - judged_percentile, text(usual), text(limit));
  return std::nullopt;
}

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
