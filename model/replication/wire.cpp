#include "model/replication/wire.hpp"

#include "reference/state/packing.hpp"

namespace floorproof::replication {
namespace {

using reference::pack_number;

constexpr Micrometres millimetre{1'000};
constexpr std::size_t time_bytes = 4;
constexpr std::size_t kind_bytes = 2;
/// More than this seldom leave between two samples. If they do, more gaps are sent.
constexpr std::size_t most_departures = 8;

void put_fixed(std::uint64_t value, std::size_t width, std::string& bytes) {
  for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
}

void put_length(Micrometres length, std::string& bytes) {
  pack_number(static_cast<std::uint64_t>(length / millimetre), bytes);
}

void put_stack(const reference::SampledStack& stack, std::string& bytes) {
  put_fixed(number(stack.kind), kind_bytes, bytes);
  put_length(stack.at, bytes);
}

std::string header_of(const reference::Sample& sample) {
  std::string bytes;
  put_fixed(static_cast<std::uint64_t>(sample.time.value / 1'000), time_bytes, bytes);
  pack_number(static_cast<std::uint64_t>((sample.time - sample.since).value / 1'000), bytes);
  pack_number(sample.stacks.size(), bytes);
  return bytes;
}

/// Each with its gap to the one ahead in place of its position. The front's is zero.
Stacks gaps_of(Stacks gaps, std::size_t departed) {
  for (reference::SampledStack& stack : gaps) stack.at -= stack.at % millimetre;
  gaps.erase(gaps.begin(), gaps.begin() + static_cast<std::ptrdiff_t>(departed));
  for (std::size_t i = gaps.size(); i-- > 0;) gaps[i].at = gaps[i == 0 ? 0 : i - 1].at - gaps[i].at;
  return gaps;
}

constexpr std::size_t id_bytes = 2;
constexpr std::size_t cell_bytes = 6;
constexpr std::size_t amount_bytes = 4;

std::size_t list_bytes(std::size_t items, std::size_t each) {
  std::string count;
  pack_number(items, count);
  return count.size() + items * each;
}

/// Of any part but the sample. The proxy must have it.
std::size_t part_bytes(const reference::Proxy& proxy, ProxyPart part) {
  switch (part) {
    case ProxyPart::build: return id_bytes + cell_bytes + 1;
    case ProxyPart::settings: {
      const SettingsChange& settings = proxy.machine.value().settings;
      const std::size_t kinds = settings.kinds && *settings.kinds ? (*settings.kinds)->size() : 0;
      return list_bytes(settings.recipes.value().size(), id_bytes) + list_bytes(kinds, kind_bytes) +
             amount_bytes + 1;
    }
    case ProxyPart::run: return 1 + (proxy.machine.value().run ? id_bytes + 2 * time_bytes : 0);
    case ProxyPart::contents:
      return list_bytes(proxy.machine.value().held.size(), kind_bytes + amount_bytes);
    case ProxyPart::shape:
      return 1 + cell_bytes + list_bytes(proxy.section.value().tiles.size(), 2);
    case ProxyPart::flags: return 1 + (proxy.section.value().fluid ? kind_bytes : 0);
    case ProxyPart::sample: return 0;
    case ProxyPart::rest: break;
  }
  if (proxy.supply) return list_bytes(proxy.supply->size(), kind_bytes + amount_bytes);
  return (proxy.pile || proxy.bot ? cell_bytes + kind_bytes : 0) + (proxy.pile ? amount_bytes : 0);
}

}  // namespace

EnumSet<ProxyPart> changed_parts(const reference::Proxy* before, const reference::Proxy& after) {
  static const reference::Proxy nothing;
  const reference::Proxy& old = before != nullptr ? *before : nothing;
  EnumSet<ProxyPart> parts;
  const auto compare = [&](ProxyPart part, const auto& was, const auto& is, auto... members) {
    if (is && (!was || (... || ((*was).*members != (*is).*members)))) parts.add(part);
  };
  using Machine = reference::MachineFacts;
  using Section = reference::SectionFacts;
  compare(ProxyPart::build, old.machine, after.machine, &Machine::type, &Machine::footprint);
  compare(ProxyPart::settings, old.machine, after.machine, &Machine::settings);
  compare(ProxyPart::run, old.machine, after.machine, &Machine::status, &Machine::run);
  compare(ProxyPart::contents, old.machine, after.machine, &Machine::held);
  compare(ProxyPart::shape, old.section, after.section, &Section::tiles);
  compare(ProxyPart::flags, old.section, after.section, &Section::front_stuck, &Section::fluid,
          &Section::mixed);
  if (after.sample && old.sample != after.sample) parts.add(ProxyPart::sample);
  if (old.pile != after.pile || old.bot != after.bot || old.supply != after.supply)
    parts.add(ProxyPart::rest);
  return parts;
}

Bytes message_bytes(const reference::Proxy& proxy, EnumSet<ProxyPart> parts,
                    const Stacks& previous) {
  parts = parts & changed_parts(nullptr, proxy);
  std::int64_t plain = header_bytes;
  for (const ProxyPart part : IdRange<ProxyPart>{proxy_part_count})
    if (parts.has(part)) plain += static_cast<std::int64_t>(part_bytes(proxy, part));
  if (!parts.has(ProxyPart::sample)) return {plain, plain};
  return {plain + std::ssize(encode_positions(proxy.sample.value())),
          plain + std::ssize(encode_gaps(proxy.sample.value(), previous))};
}

std::string encode_positions(const reference::Sample& sample) {
  std::string bytes = header_of(sample);
  for (const reference::SampledStack& stack : sample.stacks) put_stack(stack, bytes);
  return bytes;
}

std::string encode_gaps(const reference::Sample& sample, const Stacks& previous) {
  if (sample.stacks.empty()) return header_of(sample);
  const Stacks gaps = gaps_of(sample.stacks, 0);
  std::string shortest;
  for (std::size_t departed = 0; departed <= std::min(previous.size(), most_departures);
       ++departed) {
    const Stacks known = gaps_of(previous, departed);
    std::size_t count = 0;
    std::string changes;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      if (i < known.size() && known[i] == gaps[i]) continue;
      ++count;
      pack_number(i, changes);
      put_stack(gaps[i], changes);
    }
    std::string bytes = header_of(sample);
    pack_number(departed, bytes);
    put_length(sample.stacks.front().at, bytes);
    pack_number(count, bytes);
    if (shortest.empty() || bytes.size() + changes.size() < shortest.size())
      shortest = bytes + changes;
  }
  return shortest;
}

}  // namespace floorproof::replication
