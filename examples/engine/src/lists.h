// Searches over short lists.
#pragma once

#include <algorithm>

namespace engine {

template <typename List, typename Value>
bool has(const List& list, const Value& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

template <typename List, typename Test>
bool any(const List& list, const Test& test) {
  return std::any_of(list.begin(), list.end(), test);
}

// A pointer to the first item that passes, or null.
template <typename List, typename Test>
auto* first_of(List& list, const Test& test) {
  const auto found = std::find_if(list.begin(), list.end(), test);
  return found == list.end() ? nullptr : &*found;
}

template <typename List, typename Value>
void add_once(List& list, const Value& value) {
  if (!has(list, value)) list.push_back(value);
}

}  // namespace engine
