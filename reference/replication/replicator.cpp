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
  return run(world, samples_due() > before);
}

/// sync/sample: a carrier that is new, or has been cut or turned, does not wait for the next look.
void Replicator::take_samples(const Proxies& current, bool looks) {
  std::erase_if(sampled_, [&](const auto& entry) { return !current.contains(entry.first); });
  for (const auto& [id, seen] : current) {
    const auto [entry, is_new] = sampled_.try_emplace(id);
    Sampled& kept = entry->second;
    // sync/send: the tag is deferred, so only last frame's samples are copied.
    if (std::exchange(kept.tagged, false)) kept.copied = kept.taken;
    const bool reshaped = is_new || !seen.has_shape_of(kept.taken);
    if (!looks && !reshaped) continue;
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

std::vector<Message> Replicator::run(const World& world, bool looks) {
  looked_ = looks;
  Proxies carriers;
  sync_carriers({world, setup_}, carriers);
  take_samples(carriers, looks);

  Proxies proxies;
  for (const auto& [id, kept] : sampled_)
    if (kept.copied) proxies.emplace_hint(proxies.end(), id, *kept.copied);
  sync_machines({world, setup_}, now_, proxies);
  sync_pipes({world, setup_}, proxies);
  sync_piles({world, setup_}, proxies);
  sync_bots({world, setup_}, proxies);
  sync_floor({world, setup_}, proxies);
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
