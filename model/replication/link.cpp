#include "model/replication/link.hpp"

namespace floorproof::replication {

void Link::send(const reference::Message& message) {
  ++sent_;
  if (roll(100) >= options_.drop_percent) {
    in_flight_.emplace(frame_ + roll(options_.delay_frames + 1), message);
    return;
  }
  ++dropped_;
  if (options_.resends)
    losses_.emplace(frame_ + 2 * options_.delay_frames + 1,
                    std::pair{message.id, message.sequence});
}

/// Rule sync/resend (step, assumed, §6). A message holds a proxy's whole state. The server learns
/// of each lost message. Unless a later one for that proxy has been sent, it sends it again.
void Link::sync_resend() {
  while (!losses_.empty() && losses_.begin()->first <= frame_) {
    // A later message makes up for it, and is looked after in its turn.
    const auto [id, sequence] = losses_.extract(losses_.begin()).mapped();
    if (latest_.at(id).sequence != sequence) continue;
    ++resent_;
    send(latest_.at(id));
  }
}

void Link::carry(const std::vector<reference::Message>& messages, reference::Client& client) {
  ++frame_;
  for (const reference::Message& message : messages) send(latest_[message.id] = message);
  sync_resend();
  while (!in_flight_.empty() && in_flight_.begin()->first <= frame_)
    client.client_receive(in_flight_.extract(in_flight_.begin()).mapped());
}

}  // namespace floorproof::replication
