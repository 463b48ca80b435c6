// The fields of the observable state, of which an engine may report only some.
#pragma once

#include "spec/data/candidate.hpp"
#include "spec/data/words.hpp"

namespace floorproof::laws {

/// The totals come last, in the order of `Total`.
enum class Field : std::uint8_t {
  frame,
  stacks,
  piles,
  bots,
  networks,
  type,
  at,
  status,
  held,
  consumed,
  inbound,
  outbound,
  shares,
  stock_shares,
  rows,
  run,
  first_total
};
constexpr auto words_for(Field) {
  return word_list("frame", "stacks", "piles", "bots", "networks", "machines/type", "machines/at",
                   "machines/status", "machines/held", "machines/consumed", "machines/inbound",
                   "machines/outbound", "machines/shares", "machines/stock_shares", "machines/rows",
                   "machines/run", "totals/supplied", "totals/put", "totals/made", "totals/held",
                   "totals/running", "totals/carried", "totals/piled", "totals/used",
                   "totals/consumed", "totals/lost");
}
constexpr Field field_of(Total total) {
  return id_at<Field>(number(Field::first_total) + number(total));
}
constexpr std::string_view family_of(Field field) {
  return word(field).substr(0, word(field).find('/'));
}

using Fields = EnumSet<Field>;

/// A field, or a family such as `machines`. Empty if the name is unknown.
Fields fields_named(std::string name);

/// Those that the laws rely on before they have seen them: what the hello lists, or else those
/// that show where the components of the engine's parts are.
Fields promised_fields(const Abilities& abilities);

/// Those that have something in them, which shows that the engine reports them.
Fields fields_in(const State& state);

/// Whether it shows a component, a share or a network. The laws can say nothing of other states.
bool has_contents(const State& state);

}  // namespace floorproof::laws
