#include "spec/format/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/data/limits.hpp"

namespace floorproof {
namespace {

struct Reading {
  const Node& node;
  const CatalogueNames& names;
  const FloorRules& rules;

  void allow(std::vector<std::string_view> keys) const {
    keys.insert(keys.end(), {"do", "refused"});
    node.with_keys(keys);
  }

  void allow_with_settings(std::vector<std::string_view> keys) const {
    keys.insert(keys.end(), {"recipes", "kinds", "priority", "bots", "sweep", "priority_side"});
    allow(std::move(keys));
  }

  /// Which of the keys is there, when exactly one must be.
  std::string_view choice(const std::vector<std::string_view>& keys) const {
    std::vector<std::string_view> present;
    std::string list;
    for (const std::string_view key : keys) {
      if (node.optional(key)) present.push_back(key);
      list += (list.empty() ? "" : ", ") + quote(key);
    }
    if (present.size() != 1) node.fail("give exactly one of " + list);
    return present.front();
  }

  void forbid(std::string_view key, std::string_view beside) const {
    if (const auto extra = node.optional(key))
      extra->fail("this does not go with " + quote(beside));
  }

  Place place() const {
    const auto level = node.optional("level");
    return {node.required("at").cell(), level ? id_at<Level>(level->whole(-1, 0)) : Level::ground};
  }
};

std::vector<Cell> read_cells(const Node& list) {
  std::vector<Cell> cells;
  for (const Node& item : list.items()) cells.push_back(item.cell());
  return cells;
}

SettingsChange read_settings(const Reading& in) {
  SettingsChange change;
  if (const auto recipes = in.node.optional("recipes"))
    change.recipes = in.names.recipes.get_all(*recipes);
  if (const auto kinds = in.node.optional("kinds"))
    change.kinds.emplace(kinds->is_null() ? KindSetting{} : in.names.kinds.get_all(*kinds));
  if (const auto priority = in.node.optional("priority"))
    change.priority = id_at<Priority>(priority->whole(-limits::priority, limits::priority));
  if (const auto bots = in.node.optional("bots")) change.bots = bots->boolean();
  if (const auto sweep = in.node.optional("sweep")) change.sweep = sweep->boolean();
  if (const auto side = in.node.optional("priority_side"))
    change.priority_side.emplace(side->is_null() ? std::optional<Side>{} : side->keyword<Side>());
  return change;
}

Command read_place(const Reading& in) {
  in.allow_with_settings({"type", "at", "name", "facing"});
  PlaceMachine place{.type = in.names.types.get(in.node.required("type")),
                     .at = in.node.required("at").cell(),
                     .settings = read_settings(in)};
  if (const auto name = in.node.optional("name")) place.name = name->name();
  if (const auto facing = in.node.optional("facing")) place.facing = facing->keyword<Side>();
  return place;
}

Command read_lay(const Reading& in) {
  in.allow({"carrier", "path", "facing", "under"});
  Lay lay{.carrier = in.node.required("carrier").keyword<Carrier>(),
          .path = read_cells(in.node.required("path"))};
  if (const auto facing = in.node.optional("facing")) lay.facing = facing->keyword<Side>();
  if (const auto under = in.node.optional("under")) lay.under = read_cells(*under);
  return lay;
}

Command read_bot(const Reading& in) {
  in.allow({"name", "at"});
  return AddBot{in.node.required("name").name(), in.node.required("at").cell()};
}

Command read_remove(const Reading& in) {
  in.allow({"name", "at", "level"});
  if (in.choice({"name", "at"}) == "at") return RemoveAt{in.place()};
  in.forbid("level", "name");
  return RemoveNamed{in.node.required("name").name()};
}

Command read_flip(const Reading& in) {
  in.allow({"at", "level"});
  return Flip{in.place()};
}

Command read_set(const Reading& in) {
  in.allow_with_settings({"name"});
  return SetMachine{in.node.required("name").name(), read_settings(in)};
}

Command read_supply(const Reading& in) {
  in.allow({"kind", "per_minute"});
  return SetSupply{in.names.kinds.get(in.node.required("kind")),
                   in.node.required("per_minute").amount({}, units(limits::supply_per_minute))};
}

Command read_put(const Reading& in) {
  in.allow({"kind", "count", "in", "at", "level", "offset_cm"});
  const auto count = in.node.optional("count");
  const Lot lot{in.names.kinds.get(in.node.required("kind")),
                count ? count->amount(Amount{1}, units(limits::stock_units)) : one_unit};
  if (in.choice({"in", "at"}) == "in") {
    in.forbid("level", "in");
    in.forbid("offset_cm", "in");
    return PutIn{lot, in.node.required("in").name()};
  }
  PutAt put{lot, in.place()};
  if (const auto offset = in.node.optional("offset_cm"))
    put.offset = offset->length({}, cell_length);
  return put;
}

template <class Plain>
Command read_plain(const Reading& in) {
  in.allow({});
  return Plain{};
}

Command read_step(const Reading& in) {
  in.allow({"frames", "seconds", "frame_seconds", "order"});
  Step step;
  const std::string_view key = in.choice({"frames", "seconds", "frame_seconds"});
  const Node length = in.node.required(key);
  if (key == "frames") step.frames = length.whole(0, limits::step_frames);
  if (key == "seconds") {
    const std::int64_t ticks = in.rules.ticks_per_second;
    const Microseconds time = length.time({}, seconds(limits::step_frames / ticks));
    step.frames = (time.value * ticks + million / 2) / million;
    // The time would vanish, so it passes as one short frame.
    if (step.frames == 0 && time > Microseconds{}) step.frame_lengths = {time};
  }
  if (key == "frame_seconds")
    for (const Node& item : length.items())
      step.frame_lengths.push_back(item.time({}, seconds(limits::frame_seconds)));
  if (const auto order = in.node.optional("order"))
    for (const Node& item : order->items()) {
      const auto processor = item.keyword<ProcessorId>();
      if (std::ranges::count(step.order, processor) > 0)
        item.fail(quote(word(processor)) + " is listed twice");
      step.order.push_back(processor);
    }
  return step;
}

struct Verb {
  std::string_view word;
  Command (*read)(const Reading&);
};

constexpr std::array verbs{
    Verb{"place", read_place},          Verb{"lay", read_lay},   Verb{"bot", read_bot},
    Verb{"remove", read_remove},        Verb{"flip", read_flip}, Verb{"set", read_set},
    Verb{"supply", read_supply},        Verb{"put", read_put},   Verb{"clear", read_plain<Clear>},
    Verb{"reload", read_plain<Reload>}, Verb{"step", read_step}};

}  // namespace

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
  std::vector<std::string_view> words;
  words.reserve(verbs.size() + 2);
  for (const Verb& verb : verbs) words.push_back(verb.word);
  words.insert(words.end(), {"mark", "expect"});
  const std::size_t verb = node.required("do").one_of(words);

  Line line{.action = Mark{}, .where = node.document().where(node.json().offset())};
  if (words[verb] == "mark") {
    node.with_keys({"do"});
  } else if (words[verb] == "expect") {
    line.action = read_expect(node);
  } else {
    line.action = verbs.at(verb).read({node, names, rules});
    if (const auto refused = node.optional("refused"))
      line.refused = refused->keyword<RefusalCode>();
  }
  return line;
}

}  // namespace floorproof
