// Visiting every member of a part of the state. A structured binding compiles only if it names
// them all, so a new member cannot be left out.
#pragma once

#include "reference/state/world.hpp"

namespace floorproof::reference {

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T> || std::same_as<T, Count>;
template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept Variant = requires(T value) { value.valueless_by_exception(); };

struct AnyMember {
  template <class T>
  operator T() const;
};

/// A base class counts as one.
template <class T, class... Members>
consteval std::size_t member_count() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; })
    return member_count<T, Members..., AnyMember>();
  else
    return sizeof...(Members);
}

template <class T, class Visit>
void each_member_of_aggregate(T& value, Visit& visit) {
  constexpr std::size_t count = member_count<std::remove_const_t<T>>();
  const auto all = [&](auto&... members) { (visit(members), ...); };
  // clang-format off
  if constexpr (count == 1) { auto& [a] = value; all(a); }
  else if constexpr (count == 2) { auto& [a, b] = value; all(a, b); }
  else if constexpr (count == 3) { auto& [a, b, c] = value; all(a, b, c); }
  else if constexpr (count == 4) { auto& [a, b, c, d] = value; all(a, b, c, d); }
  else if constexpr (count == 5) { auto& [a, b, c, d, e] = value; all(a, b, c, d, e); }
  else if constexpr (count == 6) { auto& [a, b, c, d, e, f] = value; all(a, b, c, d, e, f); }
  else if constexpr (count == 7) { auto& [a, b, c, d, e, f, g] = value; all(a, b, c, d, e, f, g); }
  else if constexpr (count == 8) { auto& [a, b, c, d, e, f, g, h] = value; all(a, b, c, d, e, f, g, h); }
  else { auto& [a, b, c, d, e, f, g, h, i] = value; all(a, b, c, d, e, f, g, h, i); }
  // clang-format on
}

/// For a class with members of its own and a base, which no binding can take apart.
template <class Base, class T, class Visit, class... Members>
void each_member_of_derived(T& value, Visit& visit, Members&... own) {
  static_assert(member_count<std::remove_const_t<T>>() == 1 + sizeof...(own));
  visit(static_cast<std::conditional_t<std::is_const_v<T>, const Base, Base>&>(value));
  (visit(own), ...);
}

template <class T, class Visit>
void each_member(T& value, Visit& visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_empty_v<Plain> || std::same_as<Plain, TraceMark>) {
    return;
  } else if constexpr (
      requires { value.fill({}); } || requires { Plain{}.fill({}); }) {
    for (auto& item : value) visit(item);
  } else if constexpr (requires { Plain::each_member(value, visit); }) {
    Plain::each_member(value, visit);
  } else if constexpr (requires { value.second; }) {
    visit(value.first);
    visit(value.second);
  } else if constexpr (!std::is_aggregate_v<Plain>) {
    auto& [only] = value;
    visit(only);
  } else if constexpr (std::same_as<Plain, BeltCargo>) {
    each_member_of_derived<Cargo>(value, visit, value.splitters, value.merge_turns);
  } else if constexpr (std::same_as<Plain, RailCargo>) {
    each_member_of_derived<Cargo>(value, visit, value.turns);
  } else if constexpr (std::same_as<Plain, PipeNetwork>) {
    each_member_of_derived<Network>(value, visit, value.givers, value.takers, value.fluid,
                                    value.mixed);
  } else if constexpr (std::same_as<Plain, RailNetwork>) {
    each_member_of_derived<Network>(value, visit, value.runs, value.loaders, value.routes,
                                    value.loops, value.distances);
  } else {
    each_member_of_aggregate(value, visit);
  }
}

}  // namespace floorproof::reference
