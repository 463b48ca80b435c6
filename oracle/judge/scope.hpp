// What an engine has, and so what it is sent and what is compared.
#pragma once

#include "fuzz/generators/features.hpp"
#include "reference/floor.hpp"
#include "spec/data/candidate.hpp"

namespace floorproof::oracle {

enum class EnginePart : std::uint8_t {
  belts,
  splitters,
  machines,
  pipes,
  rails,
  bots,
  piles,
  saves,
  lane
};
constexpr auto words_for(EnginePart) {
  return word_list("belts", "splitters", "machines", "pipes", "rails", "bots", "piles", "saves",
                   "lane");
}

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

class Scope {
 public:
  /// Throws EngineBroke for a word that it does not know.
  explicit Scope(const Abilities& abilities = {});

  bool has(EnginePart part) const { return parts_.has(part); }
  bool has(Field field) const { return fields_.has(field); }
  bool is_lane() const { return parts_ == EnumSet<EnginePart>{EnginePart::lane}; }
  bool has_machine_fields() const;

  /// Whether the engine can be sent this, on the floor as it stands.
  bool allows(const Command& command, const reference::Floor& floor) const;
  /// Whether it can be expected to refuse the command in this way.
  bool knows(const Command& command, const Refusal& refusal) const;
  /// Empties the fields that are not compared.
  void restrict(State& state) const;

  /// The generator's features that would only make commands that it cannot be sent.
  fuzz::Features useless_features() const;
  std::vector<std::string> left_out() const;

 private:
  EnumSet<EnginePart> parts_;
  EnumSet<Field> fields_;
  bool frame_seconds_;
  bool whole_;
};

}  // namespace floorproof::oracle
