#include "model/mass/macros.hpp"

#include <algorithm>
#include <cctype>

#include "spec/data/limits.hpp"
#include "spec/data/words.hpp"

namespace floorproof::mass {
namespace {

bool means_the_same(const Macro& a, const Macro& b) {
  return a.parameters == b.parameters && spelling_of(a.body) == spelling_of(b.body);
}

bool is_unknown_macro(const Token& token) {
  constexpr auto harmless =
      word_list("UE_", "GENERATED_", "UPROPERTY", "UFUNCTION", "UCLASS", "USTRUCT", "UENUM",
                "DECLARE_", "TRACE_", "SCOPE", "QUICK_SCOPE", "CSV_", "LLM_", "INC_", "DEC_",
                "SET_DWORD", "PRAGMA_", "FORCE", "TEXT", "TCHAR", "SIZE_T", "CA_");
  const std::string& name = token.spelling;
  return token.is_word() && name.size() > 2 &&
         std::isupper(static_cast<unsigned char>(name.front())) != 0 &&
         std::ranges::none_of(
             name,
             [](char letter) { return std::islower(static_cast<unsigned char>(letter)) != 0; }) &&
         !name.ends_with("_API") && std::ranges::none_of(harmless, [&](std::string_view start) {
           return name.starts_with(start);
         });
}

}  // namespace

class Macros::Expansion {
 public:
  Expansion(const Macros& macros, const SourceFile& file) : macros_{macros} {
    for (const Macro& macro : file.macros) own_[macro.name].push_back(&macro);
  }

  /// Returns false if it gave up.
  bool expand(Tokens tokens, std::vector<Token>& out) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Macro* const macro = definition_of(tokens[at]);
      if (macro == nullptr ||
          (macro->parameters && (at + 1 == tokens.size() || !tokens[at + 1].is("(")))) {
        out.push_back(tokens[at]);
        continue;
      }
      std::vector<Token> replaced =
          substituted(*macro, macro->parameters ? inside(tokens, at + 1) : Tokens{});
      for (Token& token : replaced) {
        token.line = tokens[at].line;
        token.conditions = tokens[at].conditions;
      }
      brought_ += replaced.size() + 1;
      if (brought_ > most_brought || open_.size() > limits::nesting) return false;
      open_.push_back(macro);
      if (!expand(replaced, out)) return false;
      open_.pop_back();
      if (macro->parameters) at = closing(tokens, at + 1);
    }
    return true;
  }

 private:
  static constexpr std::size_t most_brought = 2'000'000;

  const Macro* definition_of(const Token& token) const {
    const auto agreed =
        token.is_word() ? macros_.agreed_.find(token.spelling) : macros_.agreed_.end();
    if (agreed == macros_.agreed_.end()) return nullptr;
    const Macro* found = agreed->second;
    if (const auto own = own_.find(token.spelling); found == nullptr && own != own_.end())
      for (const Macro* const macro : own->second)
        if (macro->line <= token.line)
          found = macro->conditions <= token.conditions ? macro : nullptr;
    return std::ranges::count(open_, found) == 0 ? found : nullptr;
  }

  static std::vector<Token> substituted(const Macro& macro, Tokens given) {
    const std::vector<std::string> parameters =
        macro.parameters.value_or(std::vector<std::string>{});
    const std::vector<Tokens> arguments = arguments_in(given);
    const auto value_of = [&](const Token& token) -> Tokens {
      const auto place = static_cast<std::size_t>(std::ranges::find(parameters, token.spelling) -
                                                  parameters.begin());
      if (!token.is_word() || place == parameters.size()) return {&token, 1};
      if (place >= arguments.size()) return {};
      return token.is("__VA_ARGS__") ? Tokens{arguments[place].begin(), given.end()}
                                     : arguments[place];
    };
    std::vector<Token> out;
    int hashes = 0;
    for (const Token& token : macro.body) {
      if (token.is("#")) {
        ++hashes;
        continue;
      }
      Tokens value = value_of(token);
      if (hashes == 1) {
        out.push_back({Token::Sort::text, spelling_of(std::exchange(value, {}))});
      } else if (hashes > 1 && !out.empty() && !value.empty() && out.back().is_word()) {
        out.back().spelling += value.front().spelling;
        value = value.subspan(1);
      }
      out.insert(out.end(), value.begin(), value.end());
      hashes = 0;
    }
    return out;
  }

  const Macros& macros_;
  std::unordered_map<std::string, std::vector<const Macro*>> own_;
  std::vector<const Macro*> open_;
  std::size_t brought_ = 0;
};

Macros::Macros(std::span<const SourceFile> files) {
  for (const SourceFile& file : files)
    for (const Macro& macro : file.macros) {
      const Macro*& known = agreed_.try_emplace(macro.name, &macro).first->second;
      // One under an `#if` may be only a default, which the build replaces.
      if (known != nullptr && (macro.conditions > 0 || !means_the_same(*known, macro)))
        known = nullptr;
    }
}

std::optional<std::vector<Token>> Macros::expand(const SourceFile& file) const {
  std::vector<Token> out;
  out.reserve(file.tokens.size());
  return Expansion{*this, file}.expand(file.tokens, out) ? std::optional{std::move(out)}
                                                         : std::nullopt;
}

bool starts_with_unknown_macro(Tokens statement) {
  if (statement.size() > 1 && statement[0].is("else")) statement = statement.subspan(1);
  if (statement.size() > 1 &&
      (statement[0].is("if") || statement[0].is("for") || statement[0].is("while")))
    statement = statement.subspan(std::min(closing(statement, 1) + 1, statement.size()));
  if (statement.empty()) return false;
  if (statement.size() == 1)
    return statement[0].is_word() &&
           std::ranges::count(word_list("return", "break", "continue", "else", "do"),
                              statement[0].spelling) == 0 &&
           !statement[0].spelling.starts_with("PRAGMA_");
  if (statement.size() > 2 && statement[1].is("."))
    return is_unknown_macro(statement[2]) && !mentions(statement, "=");
  return is_unknown_macro(statement[0]) && (statement[1].is("(") || statement[1].is_word());
}

const Token* unknown_macro_in_class(Tokens body, const std::string& name) {
  bool starts_declaration = true;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (starts_declaration && is_unknown_macro(body[at]) && !body[at].is(name)) return &body[at];
    const bool follows_macro =
        at > 0 && body[at].is("(") && body[at - 1].spelling.starts_with("GENERATED_");
    if (body[at].is("(") || body[at].is("{")) at = closing(body, at);
    starts_declaration =
        follows_macro ||
        (at < body.size() && (body[at].is(";") || body[at].is("}") ||
                              (body[at].is(":") && at > 0 && body[at - 1].is_word())));
  }
  return nullptr;
}

}  // namespace floorproof::mass
