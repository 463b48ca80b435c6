#include "model/mass/requirements.hpp"

#include <algorithm>
#include <set>

namespace floorproof::mass {
namespace {

constexpr auto conflicting =
    word_list("AddRequirement", "AddIndirectFragmentRequirement", "AddLinkedEntityRequirement",
              "AddSharedRequirement", "AddChunkRequirement", "AddSubsystemRequirement");
/// Calls that are handed a query and add nothing to it that can conflict.
constexpr auto harmless_calls = word_list("RegisterQuery", "AddRequiredTagsToQuery", "if", "for",
                                          "while", "check", "ensure", "checkf");

class RequirementReader {
 public:
  RequirementReader(const Outline& outline, const Lineage& lineage, Processor& processor,
                    std::vector<Remark>& unread)
      : outline_{outline}, lineage_{lineage}, processor_{processor}, unread_{unread} {}

  /// The method as the first `classes` of the lineage have it, if any does.
  const Function* inherited(const std::string& method, std::size_t classes) const {
    for (std::size_t i = std::min(classes, lineage_.size()); i-- > 0;)
      if (const Function* const found = method_of(outline_, lineage_[i], method)) return found;
    return nullptr;
  }

  void read(const Function* function) {
    if (function == nullptr || !visited_.insert(function).second) return;
    const Tokens body = function->body;
    for (std::size_t at = 0; at + 1 < body.size(); ++at) {
      const std::size_t open = body[at + 1].is("<") ? closing(body, at + 1) + 1 : at + 1;
      if (!body[at].is_word() || open >= body.size() || !body[open].is("(")) continue;
      const Location where{function->where.file, body[at].line};
      if (std::ranges::count(conflicting, body[at].spelling) > 0)
        add(open == at + 1 ? Tokens{} : inside(body, at + 1), inside(body, open), where);
      else
        follow(*function, body.first(at + 1), inside(body, open), where);
    }
  }

  void give_up(const Location& where, const std::string& why) {
    processor_.fully_read = false;
    unread_.push_back({where, printable(why)});
  }

 private:
  void add(Tokens type, Tokens arguments, const Location& where) {
    if (type.empty() && arguments.size() > 2 && arguments[1].is("::") &&
        arguments[2].spelling.starts_with("Static"))
      type = arguments.first(1);
    const std::string name = type.empty()            ? ""
                             : type.back().is_word() ? type.back().spelling
                                                     : spelling_of(type);
    // Unreal's structs and classes begin so; anything else is a variable or a template's parameter.
    if (!name.starts_with('F') && !name.starts_with('U'))
      return give_up(where, "the type of this requirement could not be worked out");
    const std::string said = spelling_of(arguments);
    if (said.find("Access::None") != std::string::npos ||
        said.find("Presence::None") != std::string::npos)
      return;
    const bool writes = !mentions(arguments, "ReadOnly") || mentions(arguments, "ReadWrite");
    const auto [known, fresh] =
        processor_.requirements.try_emplace(name, Requirement{writes, where});
    if (writes && !known->second.writes) known->second = {writes, where};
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
    if (const Function* const own =
            on_object || !scope.empty() ? nullptr : inherited(name, lineage_.size()))
      return read(own);
    if (const Function* const named = scope.empty() ? nullptr : method_of(outline_, scope, name))
      return read(named);
    const bool has_query = std::ranges::any_of(arguments_in(arguments), [](Tokens argument) {
      return !argument.empty() && argument.size() <= 2 && argument.back().is_word() &&
             (argument.back().spelling.find("Query") != std::string::npos ||
              argument.back().is("ProcessorRequirements"));
    });
    if (!has_query || std::ranges::count(harmless_calls, name) > 0) return;
    const auto [first, end] = outline_.functions.equal_range(name);
    if (first == end) give_up(where, name + " is given a query, and is not in the folder");
    for (auto function = first; function != end; ++function) read(&function->second);
  }

  const Outline& outline_;
  const Lineage& lineage_;
  Processor& processor_;
  std::vector<Remark>& unread_;
  std::set<const Function*> visited_;
};

}  // namespace

void read_requirements(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread) {
  RequirementReader reader{outline, lineage, processor, unread};
  reader.read(reader.inherited("ConfigureQueries", lineage.size()));
  for (const std::string& name : lineage) {
    const Function* const constructor = method_of(outline, name, name);
    reader.read(constructor);
    const auto declared = outline.classes.find(name);
    if (declared != outline.classes.end() && mentions(declared->second.body, "ConfigureQueries") &&
        method_of(outline, name, "ConfigureQueries") == nullptr)
      reader.give_up(declared->second.where, name + "::ConfigureQueries has no body in the folder");
    if (constructor != nullptr && mentions(constructor->body, "AutoExecuteQuery"))
      reader.give_up(constructor->where,
                     name + " uses a query executor, whose requirements are not read");
  }
}

}  // namespace floorproof::mass
