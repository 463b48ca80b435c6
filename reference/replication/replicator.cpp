#include "reference/replication/replicator.hpp"

#include <algorithm>
#include <utility>

namespace floorproof::reference {

std::vector<Message> Replicator::after_frame(const World& world, Microseconds length) {
  // The clock is rounded down to a microsecond, which would put off a sample that is just due.
  const auto samples_due = [&] {
    return (now_ + Microseconds{1}) * setup_.rules.samples_per_second / seconds(1);
  };
  const std::int64_t before = samples_due();
  now_ += length;
  looked_ = samples_due() > before;
  return send_changes(world);
}

std::vector<Message> Replicator::look_now(const World& world) {
  looked_ = true;
  return send_changes(world);
}

/// Rule sync/send (step, stated, §8). A sample reaches its proxy a frame after it is taken, since
/// its tag is deferred.
void Replicator::sync_send() {
  for (auto& [id, kept] : sampled_) {
    kept.was_just_copied = std::exchange(kept.tagged, false);
    if (kept.was_just_copied) kept.copied = kept.taken;
  }
}

/// Rule sync/cadence (definition, assumed, §6). The server looks at every belt, rail and splitter
/// `samples_per_second` times a second, at the end of a frame, and samples each that has changed. A
/// sample also holds the time of the look before. One that is new, cut or flipped is sampled at
/// once. So a proxy holds what the server had when it last looked.
void Replicator::sync_cadence(ProxyId id, Proxy seen) {
  const auto [entry, is_new] = sampled_.try_emplace(id);
  Sampled& kept = entry->second;
  kept.exists = true;
  const bool reshaped = is_new || !seen.has_shape_of(kept.taken);
  if (!looked_ && !reshaped) return;
  const Microseconds since = std::exchange(kept.looked_at, now_);
  if (!reshaped && seen.section == kept.taken.section &&
      seen.sample->stacks == kept.taken.sample->stacks)
    return;
  kept.taken = std::move(seen);
  kept.taken.sample->since = reshaped ? now_ : since;
  kept.taken.sample->time = now_;
  kept.tagged = true;
}

/// Rule sync/proxy (definition, stated, §6). The floor and each machine, section, pile and bot has
/// one proxy, which names no other. Runs and networks have none. A machine's carries its state, and
/// a bot's its cargo. The net driver has 65,535 indexes, for these and all other objects. Every
/// client is sent the floor's proxy. The floor rules are not sent, since a client has its own copy.
std::vector<ProxyId> Replicator::sync_proxy(const World& world, const ProxyVisitor& visit) const {
  std::vector<ProxyId> all;
  for (const auto& [id, kept] : sampled_) {
    if (id.sort != ProxySort::section || !kept.copied) continue;
    all.push_back(id);
    if (kept.was_just_copied) visit(id, *kept.copied);
  }
  const ProxyVisitor copy = [&](ProxyId id, Proxy proxy) {
    visit(all.emplace_back(id), std::move(proxy));
  };
  sync_machine({world, setup_}, now_, [&](ProxyId id, Proxy proxy) {
    if (const auto splitter = sampled_.find(id);
        splitter != sampled_.end() && splitter->second.copied)
      proxy.sample = splitter->second.copied->sample;
    copy(id, std::move(proxy));
  });
  sync_pipes({world, setup_}, copy);
  sync_pile({world, setup_}, copy);
  sync_bot({world, setup_}, copy);
  sync_floor({world, setup_}, copy);
  return all;
}

std::vector<Message> Replicator::send_changes(const World& world) {
  sync_send();
  sync_sample({world, setup_}, [&](ProxyId id, Proxy seen) { sync_cadence(id, std::move(seen)); });
  std::size_t unsent = 0;
  for (auto entry = sampled_.begin(); entry != sampled_.end();) {
    const bool exists = std::exchange(entry->second.exists, false);
    unsent += exists && entry->first.sort == ProxySort::section && !entry->second.copied ? 1U : 0U;
    entry = exists ? std::next(entry) : sampled_.erase(entry);
  }

  std::vector<ProxyId> changed;
  std::vector<ProxyId> all = sync_proxy(world, [&](ProxyId id, Proxy proxy) {
    if (Message& last = sent_[id]; last.state != proxy)
      last = {changed.emplace_back(id), 0, std::move(proxy)};
  });
  proxy_count_ = all.size() + unsent;

  std::vector<Message> messages;
  if (all.size() < sent_.size()) {
    std::ranges::sort(all);
    std::erase_if(sent_, [&](const auto& entry) {
      const bool gone = !std::ranges::binary_search(all, entry.first);
      if (gone) messages.push_back({entry.first, ++sequence_});
      return gone;
    });
  }
  std::ranges::sort(changed);
  for (const ProxyId id : changed) {
    Message& last = sent_.at(id);
    last.sequence = ++sequence_;
    messages.push_back(last);
  }
  return messages;
}

}  // namespace floorproof::reference
