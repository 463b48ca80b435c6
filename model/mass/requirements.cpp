#include "model/mass/processors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace floorproof::mass {
namespace {

constexpr auto conflicting =
    word_list("AddRequirement", "AddElementRequirement", "AddIndirectFragmentRequirement",
              "AddLinkedEntityRequirement", "AddSharedRequirement", "AddChunkRequirement",
              "AddSubsystemRequirement");
/// Calls that are handed a query and add nothing to it that can conflict.
constexpr auto harmless_calls = word_list("RegisterQuery", "AddRequiredTagsToQuery", "if", "for",
                                          "while", "check", "ensure", "checkf");

bool is_capital(char letter) { return std::isupper(static_cast<unsigned char>(letter)) != 0; }

/// Unreal's structs and classes are named so.
bool looks_like_type(const std::string& name) {
  return name.size() > 1 && (name[0] == 'F' || name[0] == 'U') && is_capital(name[1]);
}

bool adds_requirement(const Token& token) {
  const std::string& name = token.spelling;
  return token.is_word() && name.starts_with("Add") &&
         name.find("Requirement") != std::string::npos && name.find("Tag") == std::string::npos &&
         name.find("ConstShared") == std::string::npos;
}

/// The names that follow one of these words, past any `>`, `&` or `*`.
void add_names_after(Tokens tokens, std::initializer_list<std::string_view> words,
                     std::set<std::string>& names) {
  bool wanted = false;
  for (const Token& token : tokens) {
    if (token.is(">") || token.is("&") || token.is("*")) continue;
    if (wanted && token.is_word()) names.insert(token.spelling);
    wanted = std::ranges::count(words, token.spelling) > 0;
  }
}

class RequirementReader {
 public:
  RequirementReader(const Outline& outline, const Lineage& lineage, Processor& processor,
                    std::vector<Remark>& unread)
      : outline_{outline}, lineage_{lineage}, processor_{processor}, unread_{unread} {}

  void run() {
    for (const std::string& name : lineage_)
      if (const auto declared = outline_.classes.find(name); declared != outline_.classes.end()) {
        add_names_after(declared->second.body, {"FMassEntityQuery"}, queries_);
        if (mentions(declared->second.body, "ConfigureQueries") &&
            methods_of(outline_, name, "ConfigureQueries").empty())
          give_up(declared->second.where, name + "::ConfigureQueries has no body in the folder");
      }
    read(inherited("ConfigureQueries", lineage_.size()));
    for (const auto& [method, function] : outline_.functions) {
      if (std::ranges::count(lineage_, function.owner) == 0 || method == "ConfigureQueries")
        continue;
      const bool constructs = method == function.owner;
      if (constructs || method.starts_with("Initialize") ||
          std::ranges::any_of(function.body, adds_requirement))
        read({&function});
      if (constructs &&
          (mentions(function.body, "AutoExecuteQuery") || mentions(function.head, "StaticStruct")))
        give_up(function.where, function.owner + " makes a query in a way that is not read");
    }
  }

 private:
  /// The method as the first `classes` of the lineage have it.
  std::vector<const Function*> inherited(const std::string& method, std::size_t classes) const {
    for (std::size_t i = std::min(classes, lineage_.size()); i-- > 0;)
      if (auto found = methods_of(outline_, lineage_[i], method); !found.empty()) return found;
    return {};
  }

  void give_up(const Location& where, const std::string& why) {
    processor_.fully_read = false;
    unread_.push_back({where, printable(why)});
  }

  void read(const std::vector<const Function*>& functions) {
    for (const Function* function : functions) {
      if (!visited_.insert(function).second) continue;
      const Tokens body = function->body;
      for (const Tokens part : {function->head, body})
        add_names_after(part, {"FMassEntityQuery"}, queries_);
      for (std::size_t at = 0; at + 1 < body.size(); ++at) {
        const std::size_t open = body[at + 1].is("<") ? closing(body, at + 1) + 1 : at + 1;
        if (!body[at].is_word() || open >= body.size() || !body[open].is("(")) continue;
        const Location where{function->where.file, body[at].line};
        if (std::ranges::count(conflicting, body[at].spelling) > 0)
          add(*function, open == at + 1 ? Tokens{} : inside(body, at + 1), inside(body, open),
              where);
        else
          follow(*function, body.first(at + 1), inside(body, open), where);
      }
    }
  }

  /// Empty if it is a variable, a template's parameter or an alias that is not plain.
  std::string type_named(const Function& function, std::string name) const {
    std::set<std::string> local;
    add_names_after(function.head, {"typename", "class"}, local);
    add_names_after(function.body, {"using"}, local);
    for (int steps = 0; outline_.aliases.count(name) == 1 && steps < 8; ++steps)
      name = outline_.aliases.find(name)->second;
    const bool known = outline_.classes.contains(name) || looks_like_type(name);
    return known && !local.contains(name) && !outline_.aliases.contains(name) ? name : "";
  }

  void add(const Function& function, Tokens type, Tokens arguments, const Location& where) {
    if (type.empty() && arguments.size() > 2 && arguments[1].is("::") &&
        arguments[2].spelling.starts_with("Static"))
      type = arguments.first(1);
    const std::string name = type.empty() ? "" : type_named(function, type.back().spelling);
    if (name.empty()) return give_up(where, "the type of this requirement could not be worked out");
    const std::string said = spelling_of(arguments);
    const bool absent = said.find("Access::None") != std::string::npos ||
                        said.find("Presence::None") != std::string::npos;
    if (absent && !mentions(arguments, "?")) return;
    const bool writes = !mentions(arguments, "ReadOnly") || mentions(arguments, "?");
    const auto [known, fresh] =
        processor_.requirements.try_emplace(name, Requirement{writes, where});
    if (writes && !known->second.writes) known->second = {writes, where};
  }

  /// Whether a call that is not in the folder could add to a query.
  bool may_configure(const Token& callee, Tokens arguments) const {
    const std::string& name = callee.spelling;
    if (std::ranges::count(harmless_calls, name) > 0) return false;
    const bool macro = std::ranges::none_of(
        name, [](char letter) { return std::islower(static_cast<unsigned char>(letter)) != 0; });
    const bool has_type = std::ranges::any_of(arguments, [](const Token& token) {
      return token.is_word() && token.spelling.starts_with('F') &&
             looks_like_type(token.spelling) && !token.is("FName");
    });
    const bool is_query =
        name == "FMassEntityQuery" || name == "Initialize" || queries_.contains(name);
    return adds_requirement(callee) ||
           (has_type && (is_query || (macro && !name.starts_with("UE_")))) ||
           std::ranges::any_of(arguments_in(arguments), [&](Tokens argument) {
             if (argument.empty() || mentions(argument, ".") || mentions(argument, "->"))
               return false;
             return std::ranges::any_of(argument, [&](const Token& token) {
               return token.is_word() && (queries_.contains(token.spelling) ||
                                          token.spelling.find("Query") != std::string::npos ||
                                          token.is("ProcessorRequirements"));
             });
           });
  }

  /// `callee` ends with the name that is called.
  void follow(const Function& caller, Tokens callee, Tokens arguments, const Location& where) {
    const std::string& name = callee.back().spelling;
    const std::size_t size = callee.size();
    const bool on_object = size > 1 && (callee[size - 2].is(".") || callee[size - 2].is("->"));
    const std::string scope =
        size > 2 && callee[size - 2].is("::") ? callee[size - 3].spelling : "";
    if (scope == "Super")
      return read(inherited(
          name,
          static_cast<std::size_t>(std::ranges::find(lineage_, caller.owner) - lineage_.begin())));
    std::vector<const Function*> meant = on_object       ? std::vector<const Function*>{}
                                         : scope.empty() ? inherited(name, lineage_.size())
                                                         : methods_of(outline_, scope, name);
    if (meant.empty() && !on_object) meant = methods_of(outline_, "", name);
    if (!meant.empty() || !may_configure(callee.back(), arguments)) return read(meant);
    for (auto [entry, end] = outline_.functions.equal_range(name); entry != end; ++entry)
      meant.push_back(&entry->second);
    if (meant.empty() || name == "Initialize")
      give_up(where, fmt::format("{} may add to a query, and is not in the folder", name));
    read(meant);
  }

  const Outline& outline_;
  const Lineage& lineage_;
  Processor& processor_;
  std::vector<Remark>& unread_;
  std::set<const Function*> visited_;
  std::set<std::string> queries_;
};

}  // namespace

void read_requirements(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread) {
  RequirementReader{outline, lineage, processor, unread}.run();
}

}  // namespace floorproof::mass
