// A lane as words of 63 slots, each a spacing long. A zero is a stack and a one is a hole. Bit 0 is
// nearest to the end, and bit 63 is always a hole.
#pragma once

#include <concepts>
#include <cstdint>

namespace floorproof::lanes::bitmap {

/// A 64-bit word, a vector of them, or a Z3 term. Shifts are logical.
template <class W>
concept Word = requires(W a, W b) {
  W{std::uint64_t{0}};
  { a& b } -> std::same_as<W>;
  { a | b } -> std::same_as<W>;
  { a - b } -> std::same_as<W>;
  { a >> 1 } -> std::same_as<W>;
  { a << 1 } -> std::same_as<W>;
};

inline constexpr int word_slots = 63;
inline constexpr std::uint64_t all_holes = ~std::uint64_t{0};
inline constexpr std::uint64_t top_hole = std::uint64_t{1} << word_slots;
inline constexpr std::uint64_t last_slot = top_hole >> 1U;

template <Word W>
struct Stepped {
  W word;
  /// 1 if the word behind may hand over a stack, else 0.
  W flowing;
};

// These are always inlined, so that each is compiled for its caller's instruction set.

/// One frame. `flowing` is 1 if a stack in slot 0 may go on, and `behind` is the next word, before
/// its own step. Filling the first hole and then shifting moves just what is behind that hole.
template <Word W>
[[gnu::always_inline]] constexpr Stepped<W> step(const W& word, const W& behind, const W& flowing) {
  const W gated = word | flowing;
  const W filled = gated & (gated - W{1});
  const W entering = (behind << (word_slots - 1)) | W{~last_slot};
  return {((filled >> 1) & entering) | W{top_hole}, filled >> word_slots};
}

/// The flaw: an arithmetic shift copies the top bit, which a full word has just filled.
template <Word W>
[[gnu::always_inline]] constexpr Stepped<W> step_as_written(const W& word, const W& behind,
                                                            const W& flowing) {
  const Stepped<W> right = step(word, behind, flowing);
  return {(right.word & W{~top_hole}) | (right.flowing << word_slots), right.flowing};
}

/// A stack that has come to an open end leaves in that frame. `open` is 1 or 0.
template <Word W>
[[gnu::always_inline]] constexpr W drained(const W& first_word, const W& open) {
  return first_word | open;
}

/// `slot` has one bit set.
template <Word W>
constexpr auto holds(const W& word, const W& slot) {
  return (word & slot) == W{0};
}

template <Word W>
constexpr W with_stack(const W& word, const W& slot) {
  return word & (W{all_holes} - slot);
}

template <Word W>
constexpr W without_stack(const W& word, const W& slot) {
  return word | slot;
}

}  // namespace floorproof::lanes::bitmap
