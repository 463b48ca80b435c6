#include "spec/rules/requests.hpp"

#include <set>

#include "spec/data/limits.hpp"

namespace floorproof {
namespace {

Refusal bad_request(std::string cause) { return {RefusalCode::bad_setting, std::move(cause)}; }

template <Id I>
Reply check_ids(const std::vector<I>& ids, std::size_t known, const std::string& noun) {
  std::set<I> seen;
  for (const I id : ids) {
    const std::string name = noun + " " + std::to_string(number(id));
    if (number(id) >= known) return bad_request("the catalogue has no " + name);
    if (!seen.insert(id).second) return bad_request(name + " is listed twice");
  }
  return std::nullopt;
}

}  // namespace

Reply check_request(const SettingsChange& change, const Catalogue& catalogue) {
  if (change.recipes) return check_ids(*change.recipes, catalogue.recipes.size(), "recipe");
  if (change.kinds && *change.kinds)
    return check_ids(**change.kinds, catalogue.kinds.size(), "kind");
  if (change.priority && std::abs(static_cast<std::int64_t>(*change.priority)) > limits::priority)
    return bad_request("the priority is out of range");
  if (change.priority_side && *change.priority_side &&
      number(**change.priority_side) >= all_sides.size())
    return bad_request("there is no such side");
  return std::nullopt;
}

}  // namespace floorproof
