#include "model/replication/visible_error.hpp"

namespace floorproof::replication {

void ErrorCounts::add(const ErrorCounts& other) {
  for (const auto& [error, count] : other.counts_) counts_[error] += count;
}

std::int64_t ErrorCounts::count() const {
  std::int64_t all = 0;
  for (const auto& [error, count] : counts_) all += count;
  return all;
}

Micrometres ErrorCounts::percentile(std::int64_t percent) const {
  std::int64_t left = count() * percent;
  for (const auto& [error, count] : counts_)
    if (left -= 100 * count; left <= 0) return error;
  return {};
}

void SampleMarks::add(reference::ProxyId id, const reference::Sample& sample, const Truth& taken) {
  const auto [entry, is_new] = marks_[id].try_emplace(sample.time);
  if (!is_new) return;
  for (const Truth::Marked& stack : taken.on(id)) entry->second.push_back(stack.mark);
}

void SampleMarks::forget_unused(const std::vector<const reference::Client*>& clients,
                                Microseconds render_time) {
  std::erase_if(reshaped_, [&](const auto& entry) { return entry.second < render_time; });
  for (auto entry = marks_.begin(); entry != marks_.end();) {
    auto& [id, by_time] = *entry;
    Microseconds oldest = render_time;
    bool is_known = false;
    for (const reference::Client* const client : clients)
      if (const reference::Proxy* const proxy = client->find(id);
          proxy != nullptr && proxy->sample) {
        oldest = std::min(oldest, client->samples_at(id, render_time).first.time);
        is_known = true;
      }
    by_time.erase(by_time.begin(), by_time.lower_bound(oldest));
    entry = is_known ? std::next(entry) : marks_.erase(entry);
  }
}

std::optional<std::uint32_t> SampleMarks::mark_of(reference::ProxyId id, Microseconds time,
                                                  std::optional<std::size_t> place) const {
  const auto by_time = marks_.find(id);
  if (!place || by_time == marks_.end()) return std::nullopt;
  const auto marks = by_time->second.find(time);
  if (marks == by_time->second.end() || *place >= marks->second.size()) return std::nullopt;
  return marks->second[*place];
}

void SampleMarks::measure(const reference::Client& client, reference::ProxyId id,
                          const Truth& before, const Truth& truth, bool may_lose_stacks,
                          ErrorCounts& errors) const {
  const std::vector<Truth::Marked>& stacks = truth.on(id);
  std::vector<std::optional<Micrometres>> off(stacks.size());
  for (const reference::DrawnStack& drawn : client.stacks(id, truth.time)) {
    const auto [earlier, later] = client.samples_at(id, truth.time);
    bool is_there = false;
    for (const auto mark :
         {mark_of(id, earlier.time, drawn.earlier), mark_of(id, later.time, drawn.later)}) {
      const auto stack = std::ranges::find(stacks, mark.value_or(0), &Truth::Marked::mark);
      if (stack == stacks.end()) continue;
      const Micrometres error = std::max(drawn.at - stack->at, stack->at - drawn.at);
      std::optional<Micrometres>& least = off[static_cast<std::size_t>(stack - stacks.begin())];
      least = std::min(least.value_or(error), error);
      is_there = true;
    }
    if (is_there || !drawn.visible || may_lose_stacks) continue;
    const auto& section = client.find(id)->section;
    const Micrometres length = cell_length * (section ? std::ssize(section->tiles) : 1);
    // One that only the later sample has may be about to come on from the side.
    if (drawn.earlier) errors.add(length - drawn.at);
  }
  const std::vector<Truth::Marked>& were = before.on(id);
  for (std::size_t place = 0; place < stacks.size(); ++place) {
    const Truth::Marked& stack = stacks[place];
    const auto was = std::ranges::find(were, stack.mark, &Truth::Marked::mark);
    const Micrometres error = off[place].value_or(stack.ridden);
    if (was == were.end() || was->at != stack.at || error >= centimetres(1)) errors.add(error);
  }
}

void SampleMarks::measure(const reference::Client& client, const Truth& before, const Truth& truth,
                          Microseconds calm_since, ErrorCounts& errors) const {
  for (const auto& [id, by_time] : marks_)
    if (const auto reshaped = reshaped_.find(id);
        reshaped == reshaped_.end() || reshaped->second < calm_since)
      measure(client, id, before, truth, edited_ >= calm_since, errors);
}

}  // namespace floorproof::replication
