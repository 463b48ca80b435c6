#include "reference/replication/replicator.hpp"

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
  for (auto& [id, kept] : sampled_)
    if (std::exchange(kept.tagged, false)) kept.copied = kept.taken;
}

/// Rule sync/cadence (definition, assumed, §6). The server looks at every belt, rail and splitter
/// `samples_per_second` times a second, at the end of a frame, and samples each that has changed. A
/// sample also holds the time of the look before. One that is new, cut or flipped is sampled at
/// once. So a proxy holds what the server had when it last looked.
void Replicator::sync_cadence(const Proxies& current) {
  std::erase_if(sampled_, [&](const auto& entry) { return !current.contains(entry.first); });
  for (const auto& [id, seen] : current) {
    const auto [entry, is_new] = sampled_.try_emplace(id);
    Sampled& kept = entry->second;
    const bool reshaped = is_new || !seen.has_shape_of(kept.taken);
    if (!looked_ && !reshaped) continue;
    const Microseconds since = std::exchange(kept.looked_at, now_);
    if (!reshaped && seen.section == kept.taken.section &&
        seen.sample->stacks == kept.taken.sample->stacks)
      continue;
    kept.taken = seen;
    kept.taken.sample->since = reshaped ? now_ : since;
    kept.taken.sample->time = now_;
    kept.tagged = true;
  }
}

/// Rule sync/proxy (definition, stated, §6). The floor and each machine, section, pile and bot has
/// one proxy, which names no other. Runs and networks have none. A machine's carries its state, and
/// a bot's its cargo. The net driver allows 65,536 proxies unless that is raised. Every client is
/// sent the floor's proxy. The floor rules are not sent, since a client has its own copy.
Proxies Replicator::sync_proxy(const World& world) const {
  Proxies proxies;
  for (const auto& [id, kept] : sampled_)
    if (kept.copied) proxies.emplace_hint(proxies.end(), id, *kept.copied);
  sync_machine({world, setup_}, now_, proxies);
  sync_pipes({world, setup_}, proxies);
  sync_pile({world, setup_}, proxies);
  sync_bot({world, setup_}, proxies);
  sync_floor({world, setup_}, proxies);
  return proxies;
}

std::vector<Message> Replicator::send_changes(const World& world) {
  Proxies carriers;
  sync_sample({world, setup_}, carriers);
  sync_send();
  sync_cadence(carriers);
  Proxies proxies = sync_proxy(world);
  proxy_count_ = proxies.size();
  for (const auto& [id, kept] : sampled_) proxy_count_ += proxies.contains(id) ? 0U : 1U;

  std::vector<Message> messages;
  std::erase_if(sent_, [&](const auto& entry) {
    const bool gone = !proxies.contains(entry.first);
    if (gone) messages.push_back({entry.first, ++sequence_});
    return gone;
  });
  for (auto& [id, proxy] : proxies)
    if (Message& last = sent_[id]; last.state != proxy)
      messages.push_back(last = {id, ++sequence_, std::move(proxy)});
  return messages;
}

}  // namespace floorproof::reference
