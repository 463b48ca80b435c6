// Changing a machine's settings, and the rows and shares that follow from them.
#pragma once

#include "reference/machines/machine.hpp"

namespace floorproof::reference {

/// All recipes on, in the catalogue's order.
Settings starting_settings(const Setup& setup, TypeId type);

/// Why a machine of the type cannot take this change, if it cannot.
Reply check_change(const Setup& setup, TypeId type, const SettingsChange& change);

/// The shares stay as they are.
void settings_apply(const Setup& setup, TypeId type, const SettingsChange& change,
                    Settings& settings, Buffer& buffer);

/// The kinds that share a stock's room, in order. Empty if it has no list.
std::vector<KindId> stock_list(const Machine& machine, const Supply& supply);

/// Gives out a stock's rows and works out all shares. `piped` is what its input pipes carry.
void share_room(const Machine& machine, Buffer& buffer, const Supply& supply,
                const std::vector<KindId>& piped);

/// Whether every run takes, or makes, a whole number of each of its kinds.
bool has_whole_quantities(const TypeLayout& layout, Flow flow);

}  // namespace floorproof::reference
