// C++ as tokens, without comments and directives. Macros are not expanded.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace floorproof::mass {

struct Token {
  enum class Sort : std::uint8_t { word, text, sign };
  Sort sort = Sort::sign;
  /// Of text, without its quotes.
  std::string spelling;
  int line = 0;
  /// How many `#if`s it is under. What `#if 0` hides has no tokens.
  int conditions = 0;

  bool is(std::string_view other) const { return sort != Sort::text && spelling == other; }
  bool is_word() const { return sort == Sort::word; }
};

using Tokens = std::span<const Token>;

/// `#define NAME "text"` comes out as the declaration `FName NAME = "text";`.
std::vector<Token> tokenise(std::string_view source);

/// Where the bracket that opens at `open` closes, or else the end.
std::size_t closing(Tokens tokens, std::size_t open);
/// What lies between the bracket at `open` and its partner.
Tokens inside(Tokens tokens, std::size_t open);
/// Splits at the commas that are in no bracket.
std::vector<Tokens> arguments_in(Tokens tokens);
std::string spelling_of(Tokens tokens);
bool mentions(Tokens tokens, std::string_view word);

}  // namespace floorproof::mass
