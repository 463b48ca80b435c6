// Trying a proposal on families of floors, with a complete search of each floor.
#pragma once

#include "model/studies/study.hpp"

namespace floorproof::studies {

/// A floor file, written a line at a time. Its kinds are ore, coal, sand and water.
class Sketch {
 public:
  /// Both are members of a JSON object, without its braces.
  explicit Sketch(std::string rules = {}, std::string catalogue = {})
      : rules_{std::move(rules)}, catalogue_{std::move(catalogue)} {}

  Sketch& supply(std::string_view kind, std::int64_t per_minute);
  /// With a kind, a stock takes no other.
  Sketch& place(std::string_view type, std::string_view name, Cell at, Side facing = Side::east,
                std::string_view kind = {});
  Sketch& lay(Carrier carrier, const std::vector<Cell>& path, std::optional<Side> facing = {});
  Sketch& line(std::string_view json);

  FloorFile floor() const;

 private:
  std::string rules_;
  std::string catalogue_;
  std::vector<std::string> lines_;
};

struct Family {
  std::string name;
  std::vector<FloorFile> floors{};
};

/// Searches each floor as designed, and with the choice, which is `KEY=VALUE`.
Answer try_proposal(std::string_view choice, const std::vector<Family>& families,
                    std::string_view bounds);

}  // namespace floorproof::studies
