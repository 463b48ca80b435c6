#include "reference/replication/client.hpp"

#include <algorithm>

#include "spec/rules/kernels/slide.hpp"

namespace floorproof::reference {
namespace {

/// Longer times are counted in milliseconds, so that a distance times a time fits.
constexpr Microseconds longest_exact_slide = seconds(60);

Micrometres slid(Micrometres from, Micrometres to, Microseconds elapsed, Microseconds duration) {
  const std::int64_t unit = duration > longest_exact_slide ? 1'000 : 1;
  return Micrometres{
      kernel::slide(from.value, to.value, elapsed.value / unit, duration.value / unit)};
}

std::vector<DrawnStack> standing(const Sample& sample) {
  std::vector<DrawnStack> drawn;
  drawn.reserve(sample.stacks.size());
  for (const auto& [kind, at] : sample.stacks)
    drawn.push_back({kind, at, true, drawn.size(), drawn.size()});
  return drawn;
}

/// Rule client/slide (step, assumed, §6). Between two samples each stack slides at a steady pace.
/// From the front, each takes as its own the furthest stack of its kind in the later sample that it
/// could have reached. One with no match slides off the section, or on to it, at full speed. With
/// no later sample, stacks stand.
std::vector<DrawnStack> client_slide(const Sample& earlier, const Sample& later, Microseconds time,
                                     Micrometres speed, Micrometres length) {
  const Microseconds elapsed = time - later.since;
  const Microseconds duration = later.time - later.since;
  const Micrometres reach = longest_travel(speed, duration);
  std::vector<DrawnStack> drawn;
  const auto add = [&](KindId kind, Micrometres at) -> DrawnStack& {
    const Micrometres on_section = std::clamp(at, Micrometres{}, length);
    return drawn.emplace_back(DrawnStack{kind, on_section, at == on_section});
  };
  std::size_t next = 0;
  // One that only the later sample has is slid back from there at full speed.
  const auto add_newcomers_before = [&](std::size_t end) {
    for (; next < end; ++next)
      add(later.stacks[next].kind,
          slid(later.stacks[next].at - reach, later.stacks[next].at, elapsed, duration))
          .later = next;
  };
  for (std::size_t place = 0; place < earlier.stacks.size(); ++place) {
    const auto [kind, from] = earlier.stacks[place];
    std::optional<std::size_t> match;
    for (std::size_t i = next; !match && i < later.stacks.size() && later.stacks[i].at >= from; ++i)
      if (later.stacks[i].kind == kind && later.stacks[i].at <= from + reach) match = i;
    add_newcomers_before(match.value_or(next));
    DrawnStack& stack =
        add(kind, slid(from, match ? later.stacks[next++].at : from + reach, elapsed, duration));
    stack.earlier = place;
    stack.later = match;
  }
  add_newcomers_before(later.stacks.size());
  return drawn;
}

}  // namespace

Micrometres longest_travel(Micrometres per_second, Microseconds time) {
  return Micrometres{per_second.value * (time.value + 1) / million + 1};
}

/// Rule client/receive (step, assumed, §6). A client keeps the latest state of each proxy, in
/// whatever order messages arrive. It keeps a section's earlier samples until the section changes
/// shape.
void Client::client_receive(const Message& message) {
  auto& [latest, samples] = known_[message.id];
  const bool same_shape =
      latest.state && message.state && message.state->has_shape_of(*latest.state);
  const bool is_newer = message.sequence > latest.sequence;
  if (is_newer && !same_shape) samples.clear();
  if (is_newer) latest = message;
  if ((is_newer || same_shape) && message.state && message.state->sample) {
    const Sample& sample = *message.state->sample;
    if (is_newer || !samples.contains(sample.time)) samples[sample.time] = sample;
  }
}

void Client::forget_before(Microseconds render_time) {
  for (auto& [id, known] : known_)
    while (known.samples.size() > 1 && std::next(known.samples.begin())->first <= render_time)
      known.samples.erase(known.samples.begin());
}

void Client::forget_gone(std::int64_t sequence) {
  std::erase_if(known_, [&](const auto& entry) {
    return !entry.second.latest.state && entry.second.latest.sequence < sequence;
  });
}

std::map<ProxyId, Proxy> Client::proxies() const {
  std::map<ProxyId, Proxy> all;
  each_proxy([&](ProxyId id, const Proxy& proxy) { all.emplace_hint(all.end(), id, proxy); });
  return all;
}

const Proxy* Client::find(ProxyId id) const {
  const auto known = known_.find(id);
  return known == known_.end() || !known->second.latest.state ? nullptr
                                                              : &*known->second.latest.state;
}

std::pair<const Sample&, const Sample&> Client::samples_at(ProxyId id,
                                                           Microseconds render_time) const {
  const auto& samples = known_.at(id).samples;
  const auto later = samples.upper_bound(render_time);
  if (later == samples.begin()) return {later->second, later->second};
  const Sample& earlier = std::prev(later)->second;
  // Nothing is sent while nothing changes, so until the look before the later sample it stood.
  const bool stands = later == samples.end() || render_time <= later->second.since;
  return {earlier, stands ? earlier : later->second};
}

std::vector<DrawnStack> Client::stacks(ProxyId id, Microseconds render_time) const {
  const Proxy* const proxy = find(id);
  if (proxy == nullptr || !proxy->sample) return {};
  const auto [earlier, later] = samples_at(id, render_time);
  if (&earlier == &later) return standing(earlier);
  const std::optional<SectionFacts>& section = proxy->section;
  const bool is_rail = section && section->carrier == Carrier::rail;
  return client_slide(earlier, later, render_time,
                      is_rail ? rules_.rail_per_second : rules_.belt_per_second,
                      cell_length * (section ? std::ssize(section->tiles) : 1));
}

std::optional<Microseconds> Client::run_left(ProxyId id, Microseconds render_time) const {
  const Proxy* const proxy = find(id);
  if (proxy == nullptr || !proxy->machine || !proxy->machine->run) return std::nullopt;
  const RunStamp& run = *proxy->machine->run;
  return std::clamp(run.started + run.length - render_time, Microseconds{}, run.length);
}

}  // namespace floorproof::reference
