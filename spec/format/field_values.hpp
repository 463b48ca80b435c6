// How a value of each type is read, written and described in a schema.
#pragma once

#include "spec/data/limits.hpp"
#include "spec/format/command_fields.hpp"

namespace floorproof {

template <class T>
struct FieldValue {
  Json schema;
  std::function<T(const Node&, const Reading&)> read;
  std::function<Json(const T&, const Catalogue&)> write;
};

/// A number that `read` takes from `least` to `most`.
template <class T>
FieldValue<T> number_value(T (Node::*read)(T, T) const, T least, T most) {
  return {
      Json::object({{"type", "number"}, {"minimum", to_json(least)}, {"maximum", to_json(most)}}),
      [=](const Node& node, const Reading&) { return (node.*read)(least, most); },
      [](T value, const Catalogue&) { return to_json(value); }};
}

template <class T>
FieldValue<T> whole_value(std::int64_t least, std::int64_t most) {
  return {Json::object({{"type", "integer"}, {"minimum", least}, {"maximum", most}}),
          [=](const Node& node, const Reading&) { return static_cast<T>(node.whole(least, most)); },
          [](T value, const Catalogue&) { return Json(static_cast<std::int64_t>(value)); }};
}

/// A list of ids or words names none twice.
template <class T>
FieldValue<std::vector<T>> list_value(const FieldValue<T>& item) {
  Json schema = Json::object({{"type", "array"}, {"items", item.schema}});
  if constexpr (Id<T>) schema.add("uniqueItems", true);
  return {schema,
          [=](const Node& node, const Reading& reading) {
            std::vector<T> list;
            std::unordered_set<std::size_t> seen;
            read_each(node.items(), [&](const Node& each) {
              list.push_back(item.read(each, reading));
              if constexpr (Id<T>)
                if (!seen.insert(number(list.back())).second)
                  each.fail(quote(each.text()) + " is listed twice");
            });
            return list;
          },
          [=](const std::vector<T>& list, const Catalogue& catalogue) {
            return array_of(list, [&](const T& each) { return item.write(each, catalogue); });
          }};
}

template <class T>
FieldValue<std::optional<T>> or_null(const FieldValue<T>& value) {
  Json schema = Json::object();
  for (std::size_t i = 0; i < value.schema.keys().size(); ++i) {
    const std::string& key = value.schema.keys()[i];
    Json part =
        key == "type" ? Json::array({value.schema.items()[i], "null"}) : value.schema.items()[i];
    if (key == "enum") part.push({});
    schema.add(key, std::move(part));
  }
  return {schema,
          [=](const Node& node, const Reading& reading) {
            return node.is_null() ? std::nullopt : std::optional{value.read(node, reading)};
          },
          [=](const std::optional<T>& given, const Catalogue& catalogue) {
            return given ? value.write(*given, catalogue) : Json{};
          }};
}

inline Json name_schema() { return Json::object({{"type", "string"}, {"minLength", 1}}); }

template <Id I, class Entry>
FieldValue<I> named_value(NameTable<I> CatalogueNames::*table,
                          Column<I, Entry> Catalogue::*entries) {
  return {
      name_schema(),
      [=](const Node& node, const Reading& reading) { return (reading.names.*table).get(node); },
      [=](I id, const Catalogue& catalogue) { return Json((catalogue.*entries)[id].name); }};
}

/// For a type that needs no range.
template <class T>
FieldValue<T> plain_value() {
  if constexpr (std::same_as<T, bool>) {
    return {Json::object({{"type", "boolean"}}),
            [](const Node& node, const Reading&) { return node.boolean(); },
            [](bool truth, const Catalogue&) { return Json(truth); }};
  } else if constexpr (std::same_as<T, std::string>) {
    return {name_schema(), [](const Node& node, const Reading&) { return node.name(); },
            [](const std::string& name, const Catalogue&) { return Json(name); }};
  } else if constexpr (std::same_as<T, Cell>) {
    return {Json::object({{"$ref", "#/definitions/cell"}}),
            [](const Node& node, const Reading&) { return node.cell(); },
            [](Cell cell, const Catalogue&) { return to_json(cell); }};
  } else if constexpr (Worded<T>) {
    return {Json::object({{"enum", array_of(every<T>(), word<T>)}}),
            [](const Node& node, const Reading&) { return node.keyword<T>(); },
            [](T value, const Catalogue&) { return Json(word(value)); }};
  } else if constexpr (std::same_as<T, Level>) {
    return whole_value<Level>(-1, 0);
  } else if constexpr (std::same_as<T, Priority>) {
    return whole_value<Priority>(-limits::priority, limits::priority);
  } else if constexpr (std::same_as<T, KindId>) {
    return named_value(&CatalogueNames::kinds, &Catalogue::kinds);
  } else if constexpr (std::same_as<T, RecipeId>) {
    return named_value(&CatalogueNames::recipes, &Catalogue::recipes);
  } else if constexpr (std::same_as<T, TypeId>) {
    return named_value(&CatalogueNames::types, &Catalogue::types);
  } else if constexpr (requires(T maybe) { maybe.has_value(); }) {
    return or_null(plain_value<typename T::value_type>());
  } else {
    return list_value(plain_value<typename T::value_type>());
  }
}

}  // namespace floorproof
