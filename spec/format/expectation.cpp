#include "spec/format/expectation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "spec/data/state.hpp"
#include "spec/format/node.hpp"
#include "spec/rules/layout.hpp"

namespace floorproof {
namespace {

using Tokens = std::vector<std::string>;
using Words = std::vector<std::string_view>;

/// The state's shape. A key in angle brackets stands for any name of that sort. Text says what
/// sort of word a value is, unless it is the name of a machine.
const Json& state_shape() {
  static const Document shape{"state shape", R"({
    "frame": 0,
    "machines": {"<machine>": {
      "type": "type", "at": {"<number>": 0}, "status": "status",
      "held": {"<kind>": 0}, "consumed": {"<kind>": 0}, "inbound": {"<kind>": 0},
      "outbound": {"<kind>": 0}, "stock_shares": {"<kind>": 0},
      "shares": {"<recipe>": {"takes": {"<kind>": 0}, "makes": {"<kind>": 0}}},
      "rows": {"<recipe>": {"takes": {"<kind>": 0}, "makes": {"<kind>": 0}}},
      "run": {"recipe": "recipe", "seconds_left": 0}}},
    "stacks": {"<number>": {"kind": "kind", "on": "bearer", "at": {"<number>": 0},
                            "level": 0, "offset_cm": 0, "to": ""}},
    "piles": {"<number>": {"kind": "kind", "count": 0, "at": {"<number>": 0}, "placed": false}},
    "bots": {"<bot>": {"at": {"<number>": 0}, "cargo": "kind", "to": ""}},
    "networks": {"<number>": {"carrier": "carrier", "oldest": 0, "tiles": 0, "fluid": "fluid"}},
    "totals": {"<kind>": {"supplied": 0, "put": 0, "made": 0, "held": 0, "running": 0,
                          "carried": 0, "piled": 0, "used": 0, "consumed": 0, "lost": 0}}
  })"};
  return shape.root();
}

template <class Entries>
Words names_in(const Entries& entries) {
  Words names;
  for (const auto& entry : entries) names.emplace_back(entry.name);
  return names;
}

Words keys_of(const Json* object) {
  return object == nullptr ? Words{} : Words{object->keys().begin(), object->keys().end()};
}

/// That name, or else the only one that differs from it in case alone.
std::optional<std::string_view> spelling_among(std::string_view name, Words known) {
  if (std::ranges::find(known, name) != known.end()) return name;
  std::erase_if(known, [&](std::string_view each) { return folded(each) != folded(name); });
  return known.size() == 1 ? std::optional{known.front()} : std::nullopt;
}

/// The name as the state spells it.
std::string known_name(const std::string& token, std::string_view sort, const Json* here,
                       const Catalogue& catalogue) {
  if (sort == "number") {
    if (token.empty() || token.find_first_not_of("0123456789") != std::string::npos)
      throw BadInput{quote(token) + " is not a place in a list; those count from 0"};
    return token;
  }
  const Words known = sort == "kind"     ? names_in(catalogue.kinds)
                      : sort == "recipe" ? names_in(catalogue.recipes)
                                         : keys_of(here);
  // A machine that has been removed must not be taken for another that differs in case.
  const bool is_exact = sort == "machine" || sort == "bot";
  if (const auto name = spelling_among(token, known); name && (!is_exact || *name == token))
    return std::string{*name};
  throw BadInput{fmt::format("unknown {} {}{}", sort, quote(token), suggestion(token, known))};
}

/// A key as the state spells it, and the shape of what is under it.
std::pair<std::string, const Json*> known_key(const std::string& token, const Json& shape,
                                              const Json* here, const Catalogue& catalogue) {
  const Words keys = keys_of(&shape);
  if (keys.empty()) throw BadInput{"the path goes on past a plain value, at " + quote(token)};
  if (const std::string_view sort = keys.front(); sort.starts_with('<'))
    return {known_name(token, sort.substr(1, sort.size() - 2), here, catalogue),
            &shape.items().front()};
  const std::optional<std::size_t> position = find_word(token, keys);
  if (!position) throw BadInput{"the state has no " + quote(token) + suggestion(token, keys)};
  return {std::string{keys[*position]}, &shape.items()[*position]};
}

struct Path {
  Tokens tokens;
  /// It ends at an amount of one kind, which reads 0 if a map leaves it out.
  bool is_amount = false;
  const Json* shape = &state_shape();
};

/// A machine has rows and shares only for its own recipes, and each of those for its own kinds.
void check_recipe_rows(const Tokens& tokens, const Json& state, const Catalogue& catalogue) {
  if (tokens.size() < 4 || tokens[0] != "machines" ||
      (tokens[2] != "rows" && tokens[2] != "shares"))
    return;
  const Json* const type_name = state.find("machines")->find(tokens[1])->find("type");
  if (type_name == nullptr) return;
  const auto type = std::ranges::find(catalogue.types, type_name->text(), &MachineType::name);
  if (type == catalogue.types.end()) return;
  for (const RecipeId id : recipes_of(catalogue, *type)) {
    const Recipe& recipe = catalogue.recipes[id];
    if (recipe.name != tokens[3] || uses_wildcard(recipe)) continue;
    const auto is_named = [&](const Lot& lot) {
      return catalogue.kinds[lot.kind].name == tokens[5];
    };
    if (tokens.size() < 6 ||
        std::ranges::any_of(tokens[4] == "takes" ? recipe.takes : recipe.makes, is_named))
      return;
    throw BadInput{fmt::format("{} never {} {}", quote(recipe.name), tokens[4], quote(tokens[5]))};
  }
  throw BadInput{fmt::format("a {} has no rows for {}", quote(type->name), quote(tokens[3]))};
}

/// Checks each name on the way, and respells keys as the state does.
Path check_path(const std::string& pointer, const Json& state, const Catalogue& catalogue) {
  Path path{split_pointer(pointer)};
  const Json* here = &state;
  for (std::string& token : path.tokens) {
    const bool is_by_kind = path.shape->find("<kind>") != nullptr;
    std::tie(token, path.shape) = known_key(token, *path.shape, here, catalogue);
    path.is_amount = is_by_kind && path.shape->is(Json::Type::number);
    here = here == nullptr ? nullptr : here->find(token);
  }
  check_recipe_rows(path.tokens, state, catalogue);
  return path;
}

Json value_at(const Path& path, const Json& state) {
  const Json* here = &state;
  for (const std::string& token : path.tokens)
    if (here = here->find(token); here == nullptr) return path.is_amount ? Json(0) : Json{};
  return *here;
}

/// The word as the state spells it.
std::string known_word(const std::string& word, const std::string& sort,
                       const Catalogue& catalogue) {
  Words known = sort == "status"    ? all_words<Status>()
                : sort == "bearer"  ? all_words<Bearer>()
                : sort == "carrier" ? all_words<Carrier>()
                : sort == "type"    ? names_in(catalogue.types)
                : sort == "recipe"  ? names_in(catalogue.recipes)
                                    : names_in(catalogue.kinds);
  if (sort == "fluid") known.emplace_back("mixed");
  if (const auto spelling = spelling_among(word, known)) return std::string{*spelling};
  throw BadInput{fmt::format("unknown {} {}{}", sort == "bearer" ? "carrier" : sort, quote(word),
                             suggestion(word, known))};
}

/// An expected value, with its keys, keywords and kinds as the state spells them. Its keys are
/// checked as a path's are, since a misspelt one with a zero under it would always be met.
Json respelt(const Json& value, const Json& shape, const Catalogue& catalogue) {
  if (value.is(Json::Type::string) && !shape.text().empty())
    return known_word(value.text(), shape.text(), catalogue);
  for (const Json::Type type : {Json::Type::number, Json::Type::string})
    if (!value.is(Json::Type::null) && value.is(type) != shape.is(type))
      throw BadInput{"the state never has " + printable(one_line(value)) + " there"};
  if (value.items().empty() || shape.items().empty()) return value;
  if (value.is(Json::Type::array))
    return array_of(value.items(), [&](const Json& item) {
      return respelt(item, shape.items().front(), catalogue);
    });
  Json object = Json::object();
  for (std::size_t i = 0; i < value.keys().size(); ++i) {
    // A machine or a bot that is described need not be there: then the value is unmet.
    const Json* const described = value.items()[i].is(Json::Type::object) ? &value : nullptr;
    const auto [key, inner] = known_key(value.keys()[i], shape, described, catalogue);
    object.add(key, respelt(value.items()[i], *inner, catalogue));
  }
  return object;
}

/// Equal, where an amount of zero that one map has and the other leaves out makes no difference.
bool same_value(const Json& a, const Json& b) {
  if (!a.is(Json::Type::object) || !b.is(Json::Type::object)) return a == b;
  const auto covered_by = [](const Json& one, const Json& other) {
    for (std::size_t i = 0; i < one.keys().size(); ++i) {
      const Json* const twin = other.find(one.keys()[i]);
      if (!same_value(one.items()[i], twin != nullptr ? *twin : Json(0))) return false;
    }
    return true;
  };
  return covered_by(a, b) && covered_by(b, a);
}

}  // namespace

std::string subject_of(const Expect& expect) {
  return expect.minus.empty() ? expect.path : expect.path + " minus " + expect.minus;
}

std::optional<std::string> unmet(const Expect& expect, const Json& state, const Json& mark,
                                 const Catalogue& catalogue) {
  const Path path = check_path(expect.path, state, catalogue);
  if ((expect.at_least || expect.at_most || !expect.minus.empty()) &&
      !path.shape->is(Json::Type::number))
    throw BadInput{quote(expect.path) + " is never a number, so it has no bounds"};
  const auto read = [&](const Path& from) {
    const Json now = value_at(from, state);
    return expect.since_mark && now.is(Json::Type::number)
               ? Json::decimal(now.millionths() - value_at(from, mark).millionths())
               : now;
  };
  Json value = read(path);
  if (!expect.minus.empty()) {
    const Path other_path = check_path(expect.minus, state, catalogue);
    if (!other_path.shape->is(Json::Type::number))
      throw BadInput{quote(expect.minus) + " is never a number, so it cannot be taken away"};
    const Json other = read(other_path);
    value = value.is(Json::Type::number) && other.is(Json::Type::number)
                ? Json::decimal(value.millionths() - other.millionths())
                : Json{};
  }
  const bool numeric = value.is(Json::Type::number);

  const auto complaint = [&](std::string_view relation, const Json& bound) {
    return printable(fmt::format("{} {} {}, expected {}{}", subject_of(expect),
                                 expect.since_mark && numeric ? "gained" : "is", one_line(value),
                                 relation, one_line(bound)));
  };
  if (expect.equals && !same_value(value, respelt(*expect.equals, *path.shape, catalogue)))
    return complaint("", *expect.equals);
  if (expect.at_least && (!numeric || value.millionths() < expect.at_least->millionths()))
    return complaint("at least ", *expect.at_least);
  if (expect.at_most && (!numeric || value.millionths() > expect.at_most->millionths()))
    return complaint("at most ", *expect.at_most);
  return std::nullopt;
}

void check_names(const Expect& expect, const Catalogue& catalogue, const Node& node) {
  Json named = Json::object();
  for (const std::string& path : {expect.path, expect.minus})
    if (const Tokens tokens = split_pointer(path);
        tokens.size() > 1 && named.find(tokens[1]) == nullptr)
      named.add(tokens[1], Json::object());
  const Json state = Json::object({{"machines", named}, {"bots", named}});
  try {
    unmet(expect, state, state, catalogue);
  } catch (const BadInput& error) {
    node.fail(error.what());
  }
}

std::vector<std::string> split_pointer(std::string_view path) {
  Tokens tokens;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const std::string_view next = path.substr(at, 2);
    if (path[at] == '/') {
      tokens.emplace_back();
    } else if (next == "~0" || next == "~1") {
      tokens.back() += path[++at] == '0' ? '~' : '/';
    } else {
      tokens.back() += path[at];
    }
  }
  return tokens;
}

}  // namespace floorproof
