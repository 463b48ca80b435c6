#include "spec/rules/rulebook.hpp"

#include <algorithm>

#include "spec/rules/statements/building_rules.hpp"
#include "spec/rules/statements/carrier_rules.hpp"
#include "spec/rules/statements/law_rules.hpp"
#include "spec/rules/statements/machine_rules.hpp"
#include "spec/rules/statements/order_rules.hpp"
#include "spec/rules/statements/replication_rules.hpp"

namespace floorproof {
namespace {

template <std::size_t... Counts>
consteval std::array<Rule, (Counts + ...)> joined(const std::array<Rule, Counts>&... tables) {
  std::array<Rule, (Counts + ...)> all{};
  auto next = all.begin();
  ((next = std::copy(tables.begin(), tables.end(), next)), ...);
  return all;
}

constexpr std::array registry =
    joined(building_rules, machine_rules, carrier_rules, law_rules, replication_rules, order_rules);

consteval bool is_in_the_order_of_the_names() {
  for (std::size_t place = 0; place < registry.size(); ++place)
    if (number(registry[place].id) != place) return false;
  return true;
}
static_assert(registry.size() == rule_names.size() && is_in_the_order_of_the_names());

}  // namespace

const Rule& rule_of(RuleId id) { return registry.at(number(id)); }

}  // namespace floorproof
