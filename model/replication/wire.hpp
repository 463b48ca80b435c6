// The encoding that the bytes are counted in. docs/replication.md states it.
#pragma once

#include "reference/replication/proxy.hpp"

namespace floorproof::replication {

using Stacks = std::vector<reference::SampledStack>;

/// It has 65,536 by default, and keeps the first for itself.
inline constexpr std::size_t iris_indexes = 65'535;

/// A message has a header, and those parts of its proxy that the client may not have.
enum class ProxyPart : std::uint8_t { build, settings, run, contents, shape, flags, sample, rest };
inline constexpr std::size_t proxy_part_count = number(ProxyPart::rest) + 1;
/// The object's index, and a bit for each part.
inline constexpr std::int64_t header_bytes = 3;

/// With no `before`, all that it has.
EnumSet<ProxyPart> changed_parts(const reference::Proxy* before, const reference::Proxy& after);

/// The size of something, with samples in each of their two encodings.
struct Bytes {
  std::int64_t as_positions = 0;
  std::int64_t as_gaps = 0;
};
/// With the header. `previous` is the sample that the client is known to have.
Bytes message_bytes(const reference::Proxy& proxy, EnumSet<ProxyPart> parts,
                    const Stacks& previous);

/// Every stack's kind and position.
std::string encode_positions(const reference::Sample& sample);

/// How many have left since `previous`, the front's position, and only the stacks whose kind, or
/// gap to the one ahead, is new. It can be read only by one who has `previous`.
std::string encode_gaps(const reference::Sample& sample, const Stacks& previous);

}  // namespace floorproof::replication
