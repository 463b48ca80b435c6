#include "spec/format/line_reader.hpp"

#include "spec/format/command_fields.hpp"
#include "spec/format/request_line.hpp"

namespace floorproof {

Expect read_expect(const Node& node) {
  node.with_keys(
      {"do", "path", "minus", "equals", "at_least", "at_most", "within", "since_mark", "rule"});
  const auto pointer = [](const Node& path) {
    if (!path.text().starts_with('/'))
      path.fail(R"(a path starts with "/", as in "/totals/ore/held")");
    return path.text();
  };
  Expect expect{.path = pointer(node.required("path"))};
  if (const auto minus = node.optional("minus")) expect.minus = pointer(*minus);
  if (const auto since = node.optional("since_mark")) expect.since_mark = since->boolean();
  if (const auto rule = node.optional("rule"))
    expect.rule = id_at<RuleId>(rule->one_of({rule_names.begin(), rule_names.end()}));
  const auto bound = [&](std::string_view key, bool numeric) -> std::optional<Json> {
    const auto value = node.optional(key);
    if (!value) return std::nullopt;
    if (numeric && !value->json().is(Json::Type::number)) value->fail("expected a number");
    return value->json();
  };
  expect.equals = bound("equals", expect.since_mark || !expect.minus.empty());
  expect.at_least = bound("at_least", true);
  expect.at_most = bound("at_most", true);
  if (const auto within = node.optional("within")) {
    if (expect.minus.empty() || expect.at_least || expect.at_most)
      within->fail(R"("within" goes with "minus", in place of "at_least" and "at_most")");
    const std::int64_t most = within->millionths(0, million * million);
    expect.at_least = Json::decimal(-most);
    expect.at_most = Json::decimal(most);
  }
  if (!expect.equals && !expect.at_least && !expect.at_most)
    node.fail(R"(an expect needs "equals", "at_least" or "at_most")");
  return expect;
}

Line read_line(const Node& node, const CatalogueNames& names, const Catalogue& catalogue,
               const FloorRules& rules) {
  const std::vector<CommandVerb>& verbs = command_verbs();
  std::vector<std::string_view> words;
  for (const CommandVerb& verb : verbs) words.push_back(verb.word);
  words.insert(words.end(), {"mark", "expect", "request"});
  const std::size_t verb = node.required("do").one_of(words);

  Line line{Mark{}};
  if (words[verb] == "mark")
    node.with_keys({"do"});
  else if (words[verb] == "expect")
    line.action = read_expect(node);
  else if (words[verb] == "request")
    line = read_request(node, names, catalogue);
  else
    line.action = read_command(verbs.at(verb), node, {names, rules});
  if (const auto refused = node.optional("refused")) line.refused = refused->keyword<RefusalCode>();
  line.where = node.document().where(node.json().offset());
  return line;
}

}  // namespace floorproof
