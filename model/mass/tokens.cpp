#include "model/mass/tokens.hpp"

#include <algorithm>
#include <cctype>

namespace floorproof::mass {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

class Lexer {
 public:
  Lexer(std::string_view source, bool directives) : rest_{source}, directives_{directives} {}

  std::vector<Token> run() {
    while (!rest_.empty()) next();
    return std::move(tokens_);
  }

 private:
  enum class Branch : std::uint8_t { maybe, never, always };

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    return taken;
  }

  std::string_view take_through(std::string_view end, std::size_t from) {
    const std::size_t found = rest_.find(end, from);
    return take(found == std::string_view::npos ? found : found + end.size());
  }

  /// With the lines that a backslash joins to it, and without its end.
  std::string_view take_line() {
    std::size_t end = rest_.find('\n');
    while (end != std::string_view::npos &&
           (rest_.substr(0, end).ends_with('\\') || rest_.substr(0, end).ends_with("\\\r")))
      end = rest_.find('\n', end + 1);
    return take(end);
  }

  void add(Token::Sort sort, std::string_view spelling) {
    if (std::ranges::count(branches_, Branch::never) == 0)
      tokens_.push_back({sort, std::string{spelling}, line_,
                         static_cast<int>(std::ranges::count(branches_, Branch::maybe))});
  }

  void quoted() {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_.front() && rest_[end] != '\n')
      end += rest_[end] == '\\' ? 2U : 1U;
    add(Token::Sort::text, rest_.substr(1, end - 1));
    take(end + 1);
  }

  void word() {
    // An apostrophe within a number only groups its digits.
    const bool number = std::isdigit(static_cast<unsigned char>(rest_.front())) != 0;
    const auto* const end = std::ranges::find_if_not(
        rest_, [&](char letter) { return is_word_letter(letter) || (number && letter == '\''); });
    const std::string_view spelling = take(static_cast<std::size_t>(end - rest_.begin()));
    if (!rest_.starts_with('"') || !spelling.ends_with('R') || spelling.size() > 3)
      return add(Token::Sort::word, spelling);
    const std::string delimiter{rest_.substr(1, rest_.find('(') - 1)};
    add(Token::Sort::text, take_through(")" + delimiter + '"', 1));
  }

  void directive() {
    const std::vector<Token> words = Lexer{take_line().substr(1), false}.run();
    if (words.empty()) return;
    const Token& name = words.front();
    if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
      const bool literal = name.is("if") && words.size() == 2;
      branches_.push_back(literal && words[1].is("0")   ? Branch::never
                          : literal && words[1].is("1") ? Branch::always
                                                        : Branch::maybe);
    } else if (name.is("endif") && !branches_.empty()) {
      branches_.pop_back();
    } else if ((name.is("else") || name.is("elif")) && !branches_.empty()) {
      Branch& branch = branches_.back();
      branch = branch == Branch::always                     ? Branch::never
               : branch == Branch::never && name.is("else") ? Branch::always
                                                            : Branch::maybe;
    } else if (name.is("define") && words.size() > 2 && words.size() < 10) {
      const auto text = std::ranges::find(words, Token::Sort::text, &Token::sort);
      if (text == words.end() || words[2].is("(")) return;
      add(Token::Sort::word, "FName");
      add(Token::Sort::word, words[1].spelling);
      add(Token::Sort::sign, "=");
      add(Token::Sort::text, text->spelling);
      add(Token::Sort::sign, ";");
    }
  }

  void next() {
    const char letter = rest_.front();
    if (rest_.starts_with("//")) {
      take_line();
    } else if (rest_.starts_with("/*")) {
      take_through("*/", 2);
    } else if (letter == '#' && directives_) {
      directive();
    } else if (letter == '"' || letter == '\'') {
      quoted();
    } else if (is_word_letter(letter)) {
      word();
    } else if (std::ispunct(static_cast<unsigned char>(letter)) != 0) {
      add(Token::Sort::sign,
          take(rest_.starts_with("::") || rest_.starts_with("->") || rest_.starts_with("==") ? 2
                                                                                             : 1));
    } else {
      take(1);
    }
  }

  std::string_view rest_;
  bool directives_;
  int line_ = 1;
  std::vector<Branch> branches_;
  std::vector<Token> tokens_;
};

bool opens(const Token& token) { return token.is("(") || token.is("{") || token.is("["); }
bool closes(const Token& token) { return token.is(")") || token.is("}") || token.is("]"); }

}  // namespace

std::vector<Token> tokenise(std::string_view source) { return Lexer{source, true}.run(); }

std::size_t closing(Tokens tokens, std::size_t open) {
  const bool angled = tokens[open].is("<");
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (angled ? tokens[at].is("<") : opens(tokens[at])) ++depth;
    if ((angled ? tokens[at].is(">") : closes(tokens[at])) && --depth == 0) return at;
  }
  return tokens.size();
}

Tokens inside(Tokens tokens, std::size_t open) {
  return tokens.subspan(open + 1, closing(tokens, open) - open - 1);
}

std::vector<Tokens> arguments_in(Tokens tokens) {
  std::vector<Tokens> arguments;
  std::size_t start = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (opens(tokens[at])) {
      at = closing(tokens, at);
    } else if (tokens[at].is(",")) {
      arguments.push_back(tokens.subspan(start, at - start));
      start = at + 1;
    }
  }
  if (start < tokens.size()) arguments.push_back(tokens.subspan(start));
  return arguments;
}

std::string spelling_of(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.is_word() && !text.empty() && is_word_letter(text.back())) text += ' ';
    text += token.sort == Token::Sort::text ? '"' + token.spelling + '"' : token.spelling;
  }
  return text;
}

bool mentions(Tokens tokens, std::string_view word) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.is(word); });
}

}  // namespace floorproof::mass
