// What an engine has, and so what it is sent and what is compared.
#pragma once

#include "fuzz/generators/features.hpp"
#include "reference/floor.hpp"
#include "spec/laws/fields.hpp"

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

/// What a part may lack.
enum class Lack : std::uint8_t { underpasses, flips, put };
constexpr auto words_for(Lack) { return word_list("underpasses", "flips", "put"); }

using laws::Field;

class Scope {
 public:
  /// Throws EngineBroke for a word that it does not know.
  explicit Scope(const Abilities& abilities = {});

  bool has(EnginePart part) const { return parts_.has(part); }
  bool has(Field field) const { return fields_.has(field); }
  bool has_all(laws::Fields fields) const { return fields_.covers(fields); }
  bool follows_choices() const { return follows_choices_; }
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
  EnumSet<Lack> lacks_;
  bool frame_seconds_;
  bool follows_choices_;
  bool whole_;
};

}  // namespace floorproof::oracle
