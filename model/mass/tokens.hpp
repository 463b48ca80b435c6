// C++ as tokens, without comments and directives.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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

struct Macro {
  std::string name;
  int line = 0;
  /// How many `#if`s it is under.
  int conditions = 0;
  /// None if it takes no brackets.
  std::optional<std::vector<std::string>> parameters{};
  std::vector<Token> body{};
};

struct SourceFile {
  std::vector<Token> tokens;
  std::vector<Macro> macros;
};

/// An `#include` within braces comes out as a macro of this name, which nothing defines.
inline constexpr std::string_view included_file = "INCLUDED_FILE";

SourceFile tokenise(std::string_view source);

/// Where the bracket that opens at `open` closes, or else the end.
std::size_t closing(Tokens tokens, std::size_t open);
/// What lies between the bracket at `open` and its partner.
Tokens inside(Tokens tokens, std::size_t open);
/// Splits at the commas that are in no bracket.
std::vector<Tokens> arguments_in(Tokens tokens);
std::string spelling_of(Tokens tokens);
bool mentions(Tokens tokens, std::string_view word);
/// The last word of a name such as `A::B<C>`, or of a declaration; or else nothing.
std::string last_name_in(Tokens tokens);

/// `is_conditional` if it may not run, or may run again.
using StatementVisitor = std::function<void(Tokens statement, bool is_conditional)>;
/// Goes into nested blocks, but not into lambdas. A statement under more `#if`s than `conditions`
/// is conditional.
void each_statement(Tokens block, int conditions, const StatementVisitor& visit);

struct Call {
  /// All up to and with the name that is called.
  Tokens callee;
  Tokens types;
  Tokens arguments;

  const std::string& name() const { return callee.back().spelling; }
  bool is_on_object() const;
  /// What stands before its `::`, if anything does.
  std::string scope() const;
};
/// Nested ones too.
std::vector<Call> calls_in(Tokens tokens);
/// From the start of its statement up to and with its name.
Tokens statement_before(const Call& call);

}  // namespace floorproof::mass
