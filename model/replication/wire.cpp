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

}  // namespace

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
