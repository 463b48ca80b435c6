#include "model/mass/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "spec/data/limits.hpp"

namespace floorproof::mass {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

class Lexer {
 public:
  Lexer(std::string_view source, bool directives) : rest_{source}, directives_{directives} {}

  SourceFile run() {
    while (!rest_.empty()) next();
    return {std::move(tokens_), std::move(macros_)};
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
    if (is_hidden()) return;
    const Token& token =
        tokens_.emplace_back(Token{sort, std::string{spelling}, line_, conditions()});
    braces_ += token.is("{") ? 1 : token.is("}") ? -1 : 0;
  }

  bool is_hidden() const { return std::ranges::count(branches_, Branch::never) > 0; }
  int conditions() const { return static_cast<int>(std::ranges::count(branches_, Branch::maybe)); }

  void define(std::string_view line, Tokens words) {
    Macro& macro = macros_.emplace_back(Macro{words[1].spelling, line_, conditions()});
    std::size_t body = 2;
    const std::size_t name = line.find(macro.name, line.find("define") + 6);
    if (body < words.size() && line.substr(name + macro.name.size()).starts_with('(')) {
      macro.parameters.emplace();
      for (const Tokens parameter : arguments_in(inside(words, body)))
        macro.parameters->push_back(mentions(parameter, ".") || parameter.empty()
                                        ? "__VA_ARGS__"
                                        : parameter.front().spelling);
      body = std::min(closing(words, body) + 1, words.size());
    }
    std::ranges::copy_if(words.subspan(body), std::back_inserter(macro.body),
                         [](const Token& token) { return !token.is("\\"); });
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
    const auto end = std::ranges::find_if_not(
        rest_, [&](char letter) { return is_word_letter(letter) || (number && letter == '\''); });
    const std::string_view spelling = take(static_cast<std::size_t>(end - rest_.begin()));
    if (!rest_.starts_with('"') || !spelling.ends_with('R') || spelling.size() > 3)
      return add(Token::Sort::word, spelling);
    const std::string delimiter{rest_.substr(1, rest_.find('(') - 1)};
    add(Token::Sort::text, take_through(")" + delimiter + '"', 1));
  }

  void directive() {
    const std::string_view line = take_line().substr(1);
    const std::vector<Token> words = Lexer{line, false}.run().tokens;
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
    } else if (name.is("define") && words.size() > 1 && words[1].is_word() && !is_hidden()) {
      define(line, words);
    } else if (name.is("include") && braces_ > 0) {
      add(Token::Sort::word, included_file);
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
  int braces_ = 0;
  std::vector<Token> tokens_;
  std::vector<Macro> macros_;
};

bool opens(const Token& token) { return token.is("(") || token.is("{") || token.is("["); }
bool closes(const Token& token) { return token.is(")") || token.is("}") || token.is("]"); }

class StatementWalker {
 public:
  StatementWalker(int conditions, const StatementVisitor& visit)
      : conditions_{conditions}, visit_{visit} {}

  void walk(Tokens block, bool is_conditional, std::size_t depth) {
    std::size_t start = 0;
    for (std::size_t at = 0; at < block.size(); ++at) {
      const Tokens statement = block.subspan(start, at - start);
      if (block[at].is("{") && (is_controlled(statement) || statement.empty()) &&
          depth < limits::nesting) {
        emit(statement, true);
        walk(inside(block, at), is_conditional || !statement.empty(), depth + 1);
        at = closing(block, at);
        start = at + 1;
      } else if (opens(block[at])) {
        at = closing(block, at);
      } else if (block[at].is(";")) {
        emit(statement, is_conditional);
        start = at + 1;
      }
    }
    // A macro needs no semicolon.
    if (start < block.size()) emit(block.subspan(start), is_conditional);
  }

 private:
  static bool is_controlled(Tokens statement) {
    return !statement.empty() &&
           std::ranges::any_of(
               std::array{"if", "else", "for", "while", "do", "switch", "case", "default"},
               [&](const char* keyword) { return statement[0].is(keyword); });
  }

  void emit(Tokens statement, bool is_conditional) {
    if (statement.empty()) return;
    const auto is_optional = [&](const Token& token) { return token.conditions > conditions_; };
    visit_(statement, is_conditional || may_have_left_ || is_controlled(statement) ||
                          std::ranges::any_of(statement, is_optional));
    may_have_left_ = may_have_left_ || mentions(statement, "return") || mentions(statement, "goto");
  }

  int conditions_;
  const StatementVisitor& visit_;
  bool may_have_left_ = false;
};

}  // namespace

SourceFile tokenise(std::string_view source) { return Lexer{source, true}.run(); }

std::size_t closing(Tokens tokens, std::size_t open) {
  const bool angled = tokens[open].is("<");
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    // It was a comparison.
    if (angled && tokens[at].is(";")) break;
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
    if (opens(tokens[at]) || (tokens[at].is("<") && closing(tokens, at) < tokens.size())) {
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

std::string last_name_in(Tokens tokens) {
  std::string name;
  for (std::size_t at = 0; at < tokens.size() && !tokens[at].is("="); ++at)
    if (tokens[at].is("<") || opens(tokens[at]))
      at = closing(tokens, at);
    else if (tokens[at].is_word())
      name = tokens[at].spelling;
  return name;
}

void each_statement(Tokens block, int conditions, const StatementVisitor& visit) {
  StatementWalker{conditions, visit}.walk(block, false, 0);
}

bool Call::is_on_object() const {
  const std::size_t size = callee.size();
  const bool is_on_this = size > 2 && callee[size - 3].is("this");
  return size > 1 && !is_on_this &&
         (callee[size - 2].is(".") || callee[size - 2].is("->") || callee[size - 2].is("template"));
}

std::string Call::scope() const {
  const std::size_t size = callee.size();
  return size > 2 && callee[size - 2].is("::") ? callee[size - 3].spelling : "";
}

std::vector<Call> calls_in(Tokens tokens) {
  std::vector<Call> calls;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (!tokens[at].is_word()) continue;
    const std::size_t open = tokens[at + 1].is("<") ? closing(tokens, at + 1) + 1 : at + 1;
    if (open < tokens.size() && tokens[open].is("("))
      calls.push_back({tokens.first(at + 1), open == at + 1 ? Tokens{} : inside(tokens, at + 1),
                       inside(tokens, open)});
  }
  return calls;
}

Tokens statement_before(const Call& call) {
  const auto start = std::find_if(call.callee.rbegin(), call.callee.rend(), [](const Token& token) {
    return token.is(";") || token.is("{") || token.is("}");
  });
  return {start.base(), call.callee.end()};
}

}  // namespace floorproof::mass
