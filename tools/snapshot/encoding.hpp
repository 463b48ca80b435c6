// Bytes as compact text, for a page or a snapshot of format 1 to hold.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace floorproof::tools {

/// zlib's format, in Base64.
std::string deflated_text(std::string_view bytes);
/// None if the text is damaged, or does not come to `size` bytes.
std::optional<std::string> inflated_text(std::string_view text, std::size_t size);

std::uint32_t checksum_of(std::string_view bytes);

}  // namespace floorproof::tools
