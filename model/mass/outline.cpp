#include "model/mass/outline.hpp"

#include <algorithm>

#include "model/mass/macros.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"

namespace floorproof::mass {
namespace {

class Outliner {
 public:
  Outliner(Outline& outline, std::string file) : outline_{outline}, file_{std::move(file)} {}

  /// The declarations of a file, a namespace or a class.
  void read_scope(Tokens tokens, const std::string& scope, const std::string& owner,
                  std::size_t depth) {
    if (depth > limits::nesting) return;
    std::size_t start = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Tokens head = tokens.subspan(start, at - start);
      if (tokens[at].is("(") || tokens[at].is("[")) {
        at = closing(tokens, at);
      } else if (tokens[at].is(";")) {
        read_constant(head, scope);
        read_alias(head);
        if (owner.empty()) note_macro(head);
        start = at + 1;
      } else if (tokens[at].is("{")) {
        const bool declared = read_block(head, inside(tokens, at), tokens[at], scope, owner, depth);
        if (closing(tokens, at) == tokens.size())
          outline_.unread.push_back(
              {{file_, tokens[at].line},
               "this brace is never closed, so what follows it may be missed"});
        at = closing(tokens, at);
        if (declared) start = at + 1;
      }
    }
    if (owner.empty() && start < tokens.size()) note_macro(tokens.subspan(start));
  }

 private:
  /// Returns false if the braces only hold an initial value.
  bool read_block(Tokens head, Tokens body, const Token& brace, const std::string& scope,
                  const std::string& owner, std::size_t depth) {
    const std::size_t keyword = last_keyword(head);
    if (owner.empty()) note_macro(head);
    if (keyword < head.size() && head[keyword].is("namespace")) {
      const std::string name = spelling_of(head.subspan(keyword + 1));
      read_scope(body, name.empty() ? scope : scope + "::" + name, "", depth + 1);
      return true;
    }
    if (keyword < head.size() && (head[keyword].is("enum") || head[keyword].is("union")))
      return true;
    if (keyword < head.size() && !head.back().is(")") && !head.back().is("const") &&
        !head.back().is("override")) {
      const std::string name = read_class(head, keyword, body);
      read_scope(body, scope + "::" + name, name, depth + 1);
      return true;
    }
    return read_function(head, body, brace, owner);
  }

  /// A macro from elsewhere can declare a whole processor, or a method of one.
  void note_macro(Tokens head) {
    const auto is_telling = [](const Token& token) {
      return token.is_word() &&
             (token.spelling.find("PROCESSOR") != std::string::npos ||
              (token.spelling.starts_with('U') && token.spelling.ends_with("Processor")));
    };
    for (std::size_t at = 0; at + 1 < head.size() && head[at].is_word() && head[at + 1].is("(");
         at = closing(head, at + 1) + 1) {
      const Tokens use = head.subspan(at, std::min(closing(head, at + 1) + 1, head.size()) - at);
      if (starts_with_unknown_macro(use) && !use[0].spelling.starts_with("DEFINE_LOG") &&
          std::ranges::any_of(use, is_telling))
        outline_.unread.push_back(
            {{file_, use[0].line},
             "the macro " + use[0].spelling +
                 " may declare a processor, and is not defined in the folder"});
    }
  }

  /// Of a namespace or type, outside all brackets; else the end.
  static std::size_t last_keyword(Tokens head) {
    std::size_t found = head.size();
    for (std::size_t at = 0; at < head.size(); ++at) {
      const Token& token = head[at];
      if (token.is("(") || token.is("<")) at = closing(head, at);
      const bool after_enum = at > 0 && at <= head.size() && head[at - 1].is("enum");
      if (token.is("namespace") || token.is("enum") || token.is("union") ||
          ((token.is("class") || token.is("struct")) && !after_enum))
        found = at;
    }
    return found;
  }

  std::string read_class(Tokens head, std::size_t keyword, Tokens body) {
    const auto last_name = [](Tokens part) {
      const Token* name = nullptr;
      for (std::size_t at = 0; at < part.size() && !part[at].is("<"); ++at) {
        if (part[at].is("("))
          at = closing(part, at);
        else if (part[at].is_word() && !part[at].is("final"))
          name = &part[at];
      }
      return name;
    };
    const Tokens rest = head.subspan(keyword + 1);
    const auto colon = static_cast<std::size_t>(
        std::ranges::find_if(rest, [](const Token& token) { return token.is(":"); }) -
        rest.begin());
    const Token* const name = last_name(rest.first(colon));
    if (name == nullptr) return "";
    Class found{.where = {file_, name->line}, .body = body};
    // The others are interfaces.
    for (const Tokens base : arguments_in(rest.subspan(std::min(colon + 1, rest.size()))))
      if (const Token* const named = last_name(base);
          named != nullptr &&
          (found.base.empty() || (found.base.starts_with('I') && named->spelling.starts_with('U'))))
        found.base = named->spelling;
    found.is_abstract = std::ranges::any_of(head.first(keyword), [](const Token& token) {
      return token.is_word() && same_word(token.spelling, "abstract");
    });
    for (std::size_t at = 0; at + 2 < keyword; ++at)
      if (same_word(head[at].spelling, "config") && head[at + 1].is("="))
        found.config = head[at + 2].spelling;
    const auto [known, fresh] = outline_.classes.try_emplace(name->spelling, found);
    known->second.has_namesake = !fresh;
    if (!fresh && found.base.find("Processor") != std::string::npos)
      outline_.unread.push_back({found.where, name->spelling + " is also declared at " +
                                                  known->second.where.text() +
                                                  "; the two are read as one"});
    return name->spelling;
  }

  bool read_function(Tokens head, Tokens body, const Token& brace, const std::string& owner) {
    std::optional<std::size_t> name;
    for (std::size_t at = 1; at < head.size(); ++at) {
      if (head[at].is("=") && !head[at - 1].is("operator")) return false;
      // A constructor's initialisers follow a colon, and may have braces of their own.
      if (head[at].is(":") && name && head[at - 1].is(")")) {
        if (head.back().is_word() || head.back().is(">")) return false;
        break;
      }
      if (!head[at].is("(")) continue;
      name = at - 1;
      at = closing(head, at);
    }
    if (!name) return false;
    // A specialisation's name stands before its arguments.
    for (std::size_t at = 1; head[*name].is(">") && at < *name; ++at)
      if (head[at].is("<") && closing(head, at) == *name) name = at - 1;
    if (*name > 0 && head[*name - 1].is("~")) return true;
    const bool qualified = *name >= 2 && head[*name - 1].is("::");
    const Function& function =
        outline_.functions
            .emplace(head[*name].spelling, Function{head[*name].spelling,
                                                    qualified ? head[*name - 2].spelling : owner,
                                                    {file_, head[*name].line},
                                                    brace.conditions,
                                                    head,
                                                    body})
            ->second;
    outline_.by_owner[function.owner].push_back(&function);
    return true;
  }

  void read_alias(Tokens statement) {
    for (std::size_t at = 0; at + 2 < statement.size(); ++at) {
      if (statement[at].is("using") && statement[at + 2].is("="))
        outline_.aliases.emplace(statement[at + 1].spelling, statement.back().spelling);
      if (statement[at].is("typedef"))
        outline_.aliases.emplace(statement.back().spelling,
                                 statement[statement.size() - 2].spelling);
    }
  }

  void read_constant(Tokens statement, const std::string& scope) {
    if (!mentions(statement, "FName") && !mentions(statement, "FLazyName") &&
        !mentions(statement, "TCHAR") && !mentions(statement, "auto"))
      return;
    for (std::size_t at = 1; at < statement.size(); ++at) {
      const bool macro =
          statement[at - 1].spelling.starts_with("GENERATED_") || statement[at - 1].is("UPROPERTY");
      if (statement[at].is("(") && macro) {
        at = closing(statement, at);
      } else if (statement[at].is("=") || statement[at].is("(") || statement[at].is("{")) {
        std::size_t first = at - 1;
        while (first >= 2 && statement[first - 1].is("::")) first -= 2;
        outline_.constants.emplace(
            statement[at - 1].spelling,
            Constant{scope + "::" + spelling_of(statement.subspan(first, at - first)),
                     statement[at].is("=") ? statement.subspan(at + 1) : inside(statement, at)});
        return;
      }
    }
  }

  Outline& outline_;
  std::string file_;
};

}  // namespace

Outline outline_of(const std::vector<std::string>& paths) {
  Outline outline;
  std::vector<SourceFile> sources(paths.size());
  for (std::size_t nth = 0; nth < paths.size(); ++nth) {
    try {
      std::string bytes = read_file(paths[nth]);
      // Comments come in any code page, and only UTF-16 hides the code itself.
      if (bytes.find('\0') != std::string::npos) bytes = to_utf8(std::move(bytes), paths[nth]);
      if (bytes.find('\0') != std::string::npos)
        throw BadInput{"it is neither UTF-8, nor UTF-16 with a byte order mark"};
      sources[nth] = tokenise(bytes);
    } catch (const BadInput& error) {
      outline.unread.push_back({{printable(paths[nth]), 1}, error.what()});
    }
  }
  const Macros macros{sources};
  for (std::size_t nth = 0; nth < paths.size(); ++nth) {
    const std::string file = printable(paths[nth]);
    if (std::optional<std::vector<Token>> tokens = macros.expand(sources[nth]))
      Outliner{outline, file}.read_scope(outline.files.emplace_back(std::move(*tokens)), "", "", 0);
    else
      outline.unread.push_back({{file, 1}, "its macros expand to too much"});
    sources[nth].tokens = std::vector<Token>{};
  }
  return outline;
}

std::vector<const Function*> methods_of(const Outline& outline, const Lineage& lineage) {
  std::vector<const Function*> found;
  for (const std::string& owner : lineage)
    if (const auto own = outline.by_owner.find(owner); own != outline.by_owner.end())
      found.insert(found.end(), own->second.begin(), own->second.end());
  return found;
}

std::string without_alias(const Outline& outline, std::string name) {
  for (std::size_t steps = 0; outline.aliases.count(name) == 1 && steps < limits::nesting; ++steps)
    name = outline.aliases.find(name)->second;
  return name;
}

std::vector<const Function*> methods_of(const Outline& outline, const std::string& owner,
                                        const std::string& name) {
  std::vector<const Function*> found;
  for (auto [entry, end] = outline.functions.equal_range(name); entry != end; ++entry)
    if (entry->second.owner == owner) found.push_back(&entry->second);
  return found;
}

}  // namespace floorproof::mass
