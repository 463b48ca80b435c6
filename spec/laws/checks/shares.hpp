// How much room the design gives each row of a machine, and each kind in a stock.
#pragma once

#include "spec/laws/checks/interval.hpp"

namespace floorproof::laws {

struct Range {
  Amount least;
  Amount most;
  Range& operator+=(Range other) { return *this = {least + other.least, most + other.most}; }
};

/// machine/shares, under every reading of how the leftovers fall.
Range share_of(const Config& config, const Machine& machine, Flow flow, const RowSpec& row);

/// stock/room
Amount stock_size(const Config& config, const Machine& machine);
/// stock/shares: whether it gives each kind a share.
bool has_list(const Machine& machine);
Range stock_share_of(const Config& config, const Built& built, const Machine& machine, KindId kind);

/// A row's entry in a machine's `rows` or `shares`.
Amount amount_in(const std::vector<RecipeAmounts>& all, RecipeId recipe, Flow flow, KindId kind);

}  // namespace floorproof::laws
