// Laying out text for reports and pages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace floorproof {

/// Safe as text or as an attribute's value, in XML or HTML.
std::string xml_text(std::string_view text);
/// Columns padded to line up, each line indented by two.
std::string aligned(const std::vector<std::vector<std::string>>& rows);
/// "1 frame", "1,800 frames"
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace floorproof
