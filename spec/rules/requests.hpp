// What the server checks of a player's request before the floor hears of it.
#pragma once

#include "spec/data/commands.hpp"

namespace floorproof {

/// A client may be lying, and the floor takes these for granted: that each id is in the catalogue
/// and is listed once, and that each number is in its range.
Reply check_request(const SettingsChange& change, const Catalogue& catalogue);

}  // namespace floorproof
