// A page with no script, in the system's light or dark colours.
#pragma once

#include <string>
#include <string_view>

namespace floorproof {

/// The title is text. The style and the body are CSS and markup, and may use the colours `--ink`,
/// `--soft`, `--line`, `--paper`, `--bad` and `--link`.
std::string static_page(std::string_view title, std::string_view style, std::string_view body);

/// A distance between an axis's ticks that is 1, 2 or 5 times a power of ten, and at least this.
double tick_spacing(double least);

}  // namespace floorproof
