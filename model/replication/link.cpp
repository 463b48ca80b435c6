#include "model/replication/link.hpp"

namespace floorproof::replication {

void Sent::add(const Sent& other, std::int64_t times) {
  messages += times * other.messages;
  resends += times * other.resends;
  dropped += times * other.dropped;
  samples += times * other.samples;
  bytes.as_positions += times * other.bytes.as_positions;
  bytes.as_gaps += times * other.bytes.as_gaps;
}

Sent total_of(const SentBySort& sent) {
  Sent total;
  for (const Sent& sort : sent) total.add(sort);
  return total;
}

void Link::send(const Channel& channel) {
  const reference::Message& message = channel.latest;
  EnumSet<ProxyPart> parts;
  for (const ProxyPart part : IdRange<ProxyPart>{proxy_part_count})
    if (channel.changed_in[number(part)] > channel.acknowledged) parts.add(part);
  const bool is_lost = roll(100) < options_.drop_percent;
  sent_[number(message.id.sort)].add(
      {.messages = 1,
       .dropped = is_lost ? 1 : 0,
       .samples = message.state && parts.has(ProxyPart::sample) ? 1 : 0,
       .bytes = message.state ? message_bytes(*message.state, parts, channel.acknowledged_stacks)
                              : Bytes{header_bytes, header_bytes}});
  if (!is_lost)
    in_flight_.emplace(frame_ + roll(options_.delay_frames + 1), message);
  else if (options_.resends)
    losses_.emplace(frame_ + 2 * options_.delay_frames + 1,
                    std::pair{message.id, message.sequence});
}

/// Rule sync/resend (step, assumed, §6). A message holds a proxy's whole state. The server learns
/// of each lost message. Unless a later one for that proxy has been sent, it sends it again.
void Link::sync_resend() {
  while (!losses_.empty() && losses_.begin()->first <= frame_) {
    // A later message makes up for it, and is looked after in its turn.
    const auto [id, sequence] = losses_.extract(losses_.begin()).mapped();
    const auto channel = channels_.find(id);
    if (channel == channels_.end() || channel->second.latest.sequence != sequence) continue;
    ++sent_[number(id.sort)].resends;
    send(channel->second);
  }
}

void Link::take_acknowledgements() {
  while (!arrivals_.empty() && arrivals_.begin()->first <= frame_) {
    const reference::Message message = std::move(arrivals_.extract(arrivals_.begin()).mapped());
    const auto entry = channels_.find(message.id);
    if (entry == channels_.end() || message.sequence < entry->second.acknowledged) continue;
    Channel& channel = entry->second;
    channel.acknowledged = message.sequence;
    if (message.state && message.state->sample)
      channel.acknowledged_stacks = message.state->sample->stacks;
    if (!message.state && message.sequence == channel.latest.sequence) channels_.erase(entry);
  }
}

void Link::carry(const std::vector<reference::Message>& messages, reference::Client& client) {
  ++frame_;
  for (const reference::Message& message : messages) {
    Channel& channel = channels_[message.id];
    const std::optional<reference::Proxy>& before = channel.latest.state;
    const EnumSet<ProxyPart> changed =
        message.state ? changed_parts(before ? &*before : nullptr, *message.state)
                      : EnumSet<ProxyPart>{};
    for (const ProxyPart part : IdRange<ProxyPart>{proxy_part_count})
      if (changed.has(part)) channel.changed_in[number(part)] = message.sequence;
    channel.latest = message;
    last_sequence_ = message.sequence;
    send(channel);
  }
  sync_resend();
  while (!in_flight_.empty() && in_flight_.begin()->first <= frame_) {
    auto arrived = in_flight_.extract(in_flight_.begin());
    client.client_receive(arrived.mapped());
    arrived.key() = frame_ + options_.delay_frames;
    arrivals_.insert(std::move(arrived));
  }
  take_acknowledgements();
}

void Link::forget_gone(reference::Client& client) const {
  std::int64_t earliest = last_sequence_ + 1;
  for (const auto& [frame, message] : in_flight_) earliest = std::min(earliest, message.sequence);
  client.forget_gone(earliest);
}

}  // namespace floorproof::replication
