#include "oracle/judge/criteria.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::oracle {
namespace {

RuleId waivable_rule(const std::string& name, bool is_exact) {
  const auto known = std::ranges::find(rule_names, name);
  if (known == rule_names.end())
    throw BadInput{"cannot waive the unknown rule " + quote(name) +
                   suggestion(name, {rule_names.begin(), rule_names.end()})};
  const auto rule = id_at<RuleId>(known - rule_names.begin());
  if (number(rule) >= rule_count) throw BadInput{"cannot waive " + name + ": no floor fires it"};
  if (is_exact && rule_of(rule).sort != RuleSort::step)
    throw BadInput{fmt::format("cannot waive {}: it is a {}, with no moment at which it fires",
                               name, word(rule_of(rule).sort))};
  return rule;
}

}  // namespace

Criteria::Criteria(const ConformOptions& options, const Abilities& abilities)
    : scope{abilities},
      promised{laws::promised_fields(abilities)},
      tolerances{options.tolerances},
      stated_choices{options.choices} {
  for (const std::string& name : options.waive)
    waived.push_back(waivable_rule(name, options.asks_for_equality()));
  with_stated({});
}

Choices Criteria::with_stated(Choices choices) const {
  for (const std::string& stated : stated_choices) make_choice(choices, stated);
  return choices;
}

bool Criteria::is_waived(RuleId rule) const { return std::ranges::count(waived, rule) > 0; }

std::pair<FloorFile, bool> setting_for(const ConformOptions& options) {
  const FloorRules plain{.choices = choices_of(options.profile.value_or(Profile::repaired))};
  if (options.catalogue.empty())
    return {{.rules = plain, .catalogue = built_in_catalogue()}, false};
  const Document document{options.catalogue, read_file(options.catalogue)};
  const Node root{document};
  if (!root.optional("script")) return {{.rules = plain, .catalogue = read_catalogue(root)}, false};
  return {read_setting(root, options.profile), true};
}

bool is_replaced(RuleId rule, const Choices& choices) {
  return rule == "belt/merge"_rule && choices.merging == Merging::in_turn;
}

std::vector<Choices> choices_asked(const ConformOptions& options) {
  const Criteria criteria{options, {}};
  std::vector<Choices> asked{criteria.with_stated(setting_for(options).first.rules.choices)};
  for (const std::string& path : options.files)
    asked.push_back(criteria.with_stated(read_floor(path, options.profile).rules.choices));
  return asked;
}

}  // namespace floorproof::oracle
