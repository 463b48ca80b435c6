// Strong ids, and the two containers that are keyed by them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

namespace floorproof {

template <class T>
concept Id = std::is_enum_v<T>;

enum class KindId : std::uint16_t {};
enum class RecipeId : std::uint16_t {};
enum class ProcessId : std::uint16_t {};
enum class TypeId : std::uint16_t {};
/// A port's place in its type's list.
enum class PortId : std::uint8_t {};
/// Stamped once on each machine and tile. The lowest is the oldest (floor/age).
enum class Serial : std::int64_t {};

inline constexpr KindId no_kind{0xFFFF};
inline constexpr KindId wildcard{0xFFFE};

template <Id I>
constexpr std::size_t number(I id) {
  return static_cast<std::size_t>(id);
}

template <Id I>
constexpr I id_at(std::integral auto position) {
  return static_cast<I>(position);
}

/// The ids from zero up to a count, for a range-for.
template <Id I>
class IdRange {
 public:
  struct Iterator {
    std::size_t position;
    constexpr I operator*() const { return id_at<I>(position); }
    constexpr void operator++() { ++position; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr explicit IdRange(std::size_t count) : count_{count} {}
  constexpr Iterator begin() const { return {0}; }
  constexpr Iterator end() const { return {count_}; }

 private:
  std::size_t count_;
};

/// A vector that only one kind of id can index.
template <Id I, class T>
class Column : public std::vector<T> {
 public:
  using std::vector<T>::vector;
  T& operator[](I id) { return std::vector<T>::operator[](number(id)); }
  const T& operator[](I id) const { return std::vector<T>::operator[](number(id)); }
  IdRange<I> ids() const { return IdRange<I>{this->size()}; }

  I add(T value) {
    this->push_back(std::move(value));
    return id_at<I>(this->size() - 1);
  }

  /// Assigns, growing the column if it is too short.
  void set(I id, T value) {
    if (number(id) >= this->size()) this->resize(number(id) + 1);
    (*this)[id] = std::move(value);
  }
};

/// A set of up to 32 enumerators. Its member is public so that it can be a template argument.
template <Id E>
struct EnumSet {
  std::uint32_t bits = 0;

  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<E> members) {
    for (const E member : members) add(member);
  }
  constexpr void add(E member) { bits |= 1U << number(member); }
  constexpr bool has(E member) const { return ((bits >> number(member)) & 1U) != 0; }
  constexpr bool empty() const { return bits == 0; }
  constexpr bool covers(EnumSet other) const { return (other.bits & ~bits) == 0; }
  constexpr bool meets(EnumSet other) const { return (other.bits & bits) != 0; }
  constexpr EnumSet operator|(EnumSet other) const {
    other.bits |= bits;
    return other;
  }
  constexpr EnumSet operator&(EnumSet other) const {
    other.bits &= bits;
    return other;
  }
  constexpr EnumSet without(EnumSet other) const {
    other.bits = bits & ~other.bits;
    return other;
  }
  constexpr bool operator==(const EnumSet&) const = default;
};

}  // namespace floorproof
