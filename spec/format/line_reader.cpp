#include "spec/format/line_reader.hpp"

#include "spec/format/command_fields.hpp"

namespace floorproof {

Expect read_expect(const Node& node) {
  node.with_keys({"do", "path", "equals", "at_least", "at_most", "since_mark", "rule"});
  const Node path = node.required("path");
  if (!path.text().starts_with('/'))
    path.fail(R"(a path starts with "/", as in "/totals/ore/held")");
  Expect expect{.path = path.text()};
  if (const auto since = node.optional("since_mark")) expect.since_mark = since->boolean();
  if (const auto rule = node.optional("rule"))
    expect.rule = id_at<RuleId>(rule->one_of({rule_names.begin(), rule_names.end()}));
  const auto bound = [&](std::string_view key, bool numeric) -> std::optional<Json> {
    const auto value = node.optional(key);
    if (!value) return std::nullopt;
    if (numeric && !value->json().is(Json::Type::number)) value->fail("expected a number");
    return value->json();
  };
  expect.equals = bound("equals", expect.since_mark);
  expect.at_least = bound("at_least", true);
  expect.at_most = bound("at_most", true);
  if (!expect.equals && !expect.at_least && !expect.at_most)
    node.fail(R"(an expect needs "equals", "at_least" or "at_most")");
  return expect;
}

Line read_line(const Node& node, const CatalogueNames& names, const FloorRules& rules) {
  const std::vector<CommandVerb>& verbs = command_verbs();
  std::vector<std::string_view> words;
  for (const CommandVerb& verb : verbs) words.push_back(verb.word);
  words.insert(words.end(), {"mark", "expect"});
  const std::size_t verb = node.required("do").one_of(words);

  Line line{.action = Mark{}, .where = node.document().where(node.json().offset())};
  if (words[verb] == "mark") {
    node.with_keys({"do"});
  } else if (words[verb] == "expect") {
    line.action = read_expect(node);
  } else {
    line.action = read_command(verbs.at(verb), node, {names, rules});
    if (const auto refused = node.optional("refused"))
      line.refused = refused->keyword<RefusalCode>();
  }
  return line;
}

}  // namespace floorproof
