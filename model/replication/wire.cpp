#include "model/replication/wire.hpp"

#include "reference/state/packing.hpp"

namespace floorproof::replication {
namespace {

using reference::pack_number;
using reference::unpack_number;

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

Micrometres take_length(std::string_view& bytes) {
  return millimetre * static_cast<std::int64_t>(unpack_number(bytes));
}

void put_stack(const reference::SampledStack& stack, std::string& bytes) {
  put_fixed(number(stack.kind), kind_bytes, bytes);
  put_length(stack.at, bytes);
}

reference::SampledStack take_stack(std::string_view& bytes) {
  const auto kind =
      id_at<KindId>(static_cast<std::uint8_t>(bytes[0]) | static_cast<std::uint8_t>(bytes[1]) << 8);
  bytes.remove_prefix(kind_bytes);
  return {kind, take_length(bytes)};
}

std::string header_of(const reference::Sample& sample) {
  std::string bytes;
  put_fixed(static_cast<std::uint64_t>(sample.time.value / 1'000), time_bytes, bytes);
  pack_number(static_cast<std::uint64_t>((sample.time - sample.since).value / 1'000), bytes);
  pack_number(sample.stacks.size(), bytes);
  return bytes;
}

std::size_t take_header(std::string_view& bytes) {
  bytes.remove_prefix(time_bytes);
  unpack_number(bytes);
  return unpack_number(bytes);
}

/// Each with its gap to the one ahead in place of its position. The front's is zero.
Stacks gaps_of(const Stacks& stacks, std::size_t departed) {
  Stacks gaps = to_the_millimetre(stacks);
  gaps.erase(gaps.begin(), gaps.begin() + static_cast<std::ptrdiff_t>(departed));
  for (std::size_t i = gaps.size(); i-- > 0;) gaps[i].at = gaps[i == 0 ? 0 : i - 1].at - gaps[i].at;
  return gaps;
}

}  // namespace

Stacks to_the_millimetre(Stacks stacks) {
  for (reference::SampledStack& stack : stacks) stack.at -= stack.at % millimetre;
  return stacks;
}

std::string encode_positions(const reference::Sample& sample) {
  std::string bytes = header_of(sample);
  for (const reference::SampledStack& stack : sample.stacks) put_stack(stack, bytes);
  return bytes;
}

Stacks decode_positions(std::string_view bytes) {
  Stacks stacks(take_header(bytes));
  for (reference::SampledStack& stack : stacks) stack = take_stack(bytes);
  return stacks;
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

Stacks decode_gaps(std::string_view bytes, const Stacks& previous) {
  const std::size_t count = take_header(bytes);
  if (count == 0) return {};
  Stacks stacks = gaps_of(previous, unpack_number(bytes));
  stacks.resize(count);
  Micrometres at = take_length(bytes);
  for (std::uint64_t changes = unpack_number(bytes); changes > 0; --changes) {
    const std::size_t place = unpack_number(bytes);
    stacks.at(place) = take_stack(bytes);
  }
  for (reference::SampledStack& stack : stacks) stack.at = at -= stack.at;
  return stacks;
}

}  // namespace floorproof::replication
