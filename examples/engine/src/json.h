// Reading the values that the catalogue and the commands have in common.
#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "grid.h"

namespace engine {

// Ordered, because a machine's recipes start in the catalogue's order (4.3).
using Json = nlohmann::ordered_json;

// Null if the key is missing, which iterates as an empty list or map.
inline const Json& field(const Json& object, const char* key) {
  static const Json missing;
  const auto found = object.find(key);
  return found == object.end() ? missing : *found;
}

template <typename T>
T field_or(const Json& object, const char* key, const T& fallback) {
  const Json& value = field(object, key);
  return value.is_null() ? fallback : value.get<T>();
}

inline Side read_side(const Json& name) {
  const auto text = name.is_null() ? std::string("east") : name.get<std::string>();
  if (text == "east") return Side::East;
  if (text == "south") return Side::South;
  if (text == "west") return Side::West;
  if (text == "north") return Side::North;
  throw std::invalid_argument("unknown side: " + text);
}

inline Cell read_cell(const Json& pair, int level = 0) {
  const auto coordinate = [](const Json& value) {
    const auto number = value.get<double>();
    if (number < -1e6 || number > 1e6) throw std::invalid_argument("a cell is out of range");
    return static_cast<int>(number);
  };
  return {coordinate(pair.at(0)), coordinate(pair.at(1)), level};
}

}  // namespace engine
