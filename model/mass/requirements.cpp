// What a processor's queries touch, found by following the calls that configure them.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "model/mass/engine_classes.hpp"
#include "model/mass/macros.hpp"
#include "model/mass/queries.hpp"

namespace floorproof::mass {
namespace {

/// Calls that are handed a query or the processor, and add nothing that can conflict.
constexpr auto harmless_calls = word_list(
    "RegisterQuery", "RegisterWithProcessor", "AddRequiredTagsToQuery", "AddTagRequirements", "if",
    "for", "while", "return", "check", "ensure", "checkf", "GetNameSafe", "NewObject", "AddUObject",
    "BindUObject", "CreateUObject", "GetSubsystem", "MoveTemp");

/// Unreal's structs and classes are named so.
bool looks_like_type(const std::string& name) {
  return name.size() > 1 && (name[0] == 'F' || name[0] == 'U') &&
         std::isupper(static_cast<unsigned char>(name[1])) != 0;
}

/// The names that follow one of these words, past any `>`, `&` or `*`.
std::vector<std::string> names_after(Tokens tokens, std::initializer_list<std::string_view> words) {
  std::vector<std::string> names;
  bool wanted = false;
  for (const Token& token : tokens) {
    if (token.is(">") || token.is("&") || token.is("*")) continue;
    if (wanted && token.is_word()) names.push_back(token.spelling);
    wanted = std::ranges::count(words, token.spelling) > 0;
  }
  return names;
}

/// The `T` of `T::StaticStruct()` or `T::StaticClass()`, or else nothing.
Tokens reflected_type(Tokens value) {
  return value.size() > 4 && value[value.size() - 3].spelling.starts_with("Static")
             ? value.first(value.size() - 4)
             : Tokens{};
}

/// One call of a function.
struct Frame {
  const Function& function;
  bool is_conditional = false;
  /// It is there to configure queries, so whatever it hands the processor to matters.
  bool configures = false;
  std::map<std::string, Query*> queries{};
  std::map<std::string, std::string> types{};
  std::size_t depth = 0;
  std::set<std::string> lambdas{};
};

class RequirementReader {
 public:
  RequirementReader(const Outline& outline, Processor& processor)
      : outline_{outline}, lineage_{processor.lineage}, processor_{processor} {}

  void run() {
    for (const std::string& name : lineage_)
      if (const auto declared = outline_.classes.find(name); declared != outline_.classes.end())
        read_members(declared->second);
    const std::vector<const Function*> methods = methods_of(outline_, lineage_);
    for (const Function* const method : methods)
      if (method->name == method->owner) read_constructor(*method);
    read_inherited("ConfigureQueries", lineage_.size(), processor_.where, {});
    for (const Function* const method : methods) {
      const auto adds = [](const Token& token) {
        return token.is_word() &&
               (adds_requirement(token.spelling) || token.is("ClearTagRequirements"));
      };
      if (!entered_.contains(method) && method->name != "ConfigureQueries" &&
          (method->name.starts_with("Initialize") || method->name == "PostInitProperties" ||
           std::ranges::any_of(method->body, adds)))
        read({*method, true});
      if (method->name == "ExportRequirements" &&
          (method->body.size() != 7 || !method->body[0].is("Super")))
        give_up(method->where,
                method->owner + " overrides ExportRequirements, which may add any requirement");
      if (std::ranges::search(method->body, word_list("AutoExecuteQuery", "="), {},
                              &Token::spelling)
                  .size() == 2 &&
          !mentions(method->body, "CreateQuery"))
        give_up(method->where, method->owner + " makes a query in a way that is not read");
      read_undeclared_access(*method);
    }
    loose_.is_filter_known = false;
    add_uses(loose_, processor_);
    for (const Query& query : queries_) add_uses(query, processor_);
  }

 private:
  void give_up(const Location& where, const std::string& why) {
    processor_.doubt(Aspect::access, where, why);
  }
  bool is_own(const Function& function) const {
    return std::ranges::count(lineage_, function.owner) > 0;
  }

  Query& query_named(std::map<std::string, Query*>& scope, const std::string& name) {
    Query*& query = scope[name];
    return query != nullptr ? *query : *(query = &queries_.emplace_back());
  }

  /// Null unless the tokens are just the name of one that is known.
  Query* find_query(const Frame& frame, Tokens name) const {
    if (name.size() == 3 && name[0].is("this")) name = name.subspan(2);
    if (name.size() != 1) return nullptr;
    if (const auto local = frame.queries.find(name[0].spelling); local != frame.queries.end())
      return local->second;
    const auto member = members_.find(name[0].spelling);
    return member != members_.end() && is_own(frame.function) ? member->second : nullptr;
  }

  void read_members(const Class& declared) {
    for (const std::string& member : names_after(declared.body, {"FMassEntityQuery"})) {
      // One that hides a base's is read as one with it.
      const bool hides = members_.contains(member);
      query_named(members_, member).is_filter_known = !hides;
    }
    for (const Token& token : declared.body)
      if (const auto type = outline_.classes.find(token.spelling);
          type != outline_.classes.end() && type->second.base == "FMassEntityQuery")
        give_up({declared.where.file, token.line},
                token.spelling + " is a query of the project's own sort, which is not read");
  }

  void read_constructor(const Function& constructor) {
    if (mentions(constructor.head, "StaticStruct"))
      give_up(constructor.where, constructor.owner + " makes a query in a way that is not read");
    read({constructor, false, true});
    // A member may be handed a query as it is made.
    for (const Call& call : calls_in(constructor.head))
      if (find_query({constructor}, call.callee.last(1)) == nullptr &&
          std::ranges::any_of(arguments_in(call.arguments), [&](Tokens argument) {
            return find_query({constructor}, argument) != nullptr;
          }))
        give_up(constructor.where,
                fmt::format("{} hands a query to its member {}", constructor.owner, call.name()));
  }

  /// The method as the first `classes` of the lineage have it.
  std::vector<const Function*> inherited(const std::string& method, std::size_t classes) const {
    for (std::size_t i = std::min(classes, lineage_.size()); i-- > 0;)
      if (auto found = methods_of(outline_, lineage_[i], method); !found.empty()) return found;
    return {};
  }

  void read_inherited(const std::string& method, std::size_t classes, const Location& where,
                      const Frame* caller) {
    const std::vector<const Function*> found = inherited(method, classes);
    for (const Function* const function : found)
      read({*function,
            found.size() > 1 || (caller != nullptr && caller->is_conditional),
            method == "ConfigureQueries",
            {},
            {},
            caller == nullptr ? 0 : caller->depth + 1});
    if (found.empty() && method == "ConfigureQueries" &&
        !has_no_requirements(processor_.outer_base) &&
        engine_processor(processor_.outer_base.substr(1)) != nullptr)
      give_up(where, fmt::format("{} has the requirements of {}, which differ by engine version",
                                 processor_.class_name, processor_.outer_base));
  }

  void read(Frame frame) {
    constexpr std::size_t deepest = 12;
    constexpr std::size_t most_calls = 5'000;
    const Function& function = frame.function;
    // A function that calls itself adds nothing new, unless it is given other types.
    if (std::ranges::count(open_, &function) > 0 && frame.types.empty()) return;
    if (frame.depth > deepest || ++calls_ > most_calls)
      return give_up(function.where, processor_.class_name + " calls too many functions to follow");
    entered_.insert(&function);
    open_.push_back(&function);
    for (const std::string& name : names_after(function.head, {"FMassEntityQuery"}))
      query_named(frame.queries, name);
    const bool is_conditional = frame.is_conditional;
    each_statement(function.body, function.conditions, [&](Tokens statement, bool is_guarded) {
      frame.is_conditional =
          is_conditional || is_guarded || mentions(statement, "?") || mentions(statement, "[");
      read_statement(frame, statement);
    });
    open_.pop_back();
  }

  void read_statement(Frame& frame, Tokens statement) {
    const Location where{frame.function.where.file, statement.front().line};
    if (frame.configures && starts_with_unknown_macro(statement))
      return give_up(where,
                     fmt::format("{}: {}: the folder does not define this macro in just one way",
                                 frame.function.owner, last_name_in(statement)));
    read_assignment(frame, statement);
    // A lambda's body is read where it stands, as adding to a query that is not known.
    if (const auto sign = std::ranges::search(statement, word_list("=", "["), {}, &Token::spelling);
        !sign.empty() && sign.begin() != statement.begin() &&
        !mentions({sign.end(), statement.end()}, "auto"))
      frame.lambdas.insert(std::prev(sign.begin())->spelling);
    // In a chain such as `Query.AddA().AddB()`, each call is on the query that starts it.
    const std::size_t dot = statement.size() > 3 && statement[0].is("this") ? 3 : 1;
    Query* const receiver = dot < statement.size() && statement[dot].is(".")
                                ? find_query(frame, statement.first(dot))
                                : nullptr;
    const Token* chain_end = statement.data();
    for (const Call& call : calls_in(statement)) {
      const bool is_chained = receiver != nullptr && &call.callee.back() > chain_end;
      if (is_chained) chain_end = call.arguments.data() + call.arguments.size();
      read_call(frame, call, is_chained ? receiver : nullptr,
                {where.file, call.callee.back().line});
    }
  }

  /// A local query, another name for one, or a copy.
  void read_assignment(Frame& frame, Tokens statement) {
    const auto sign = std::ranges::find_if(statement, [](const Token& token) {
      return token.is("=") || token.is("(") || token.is("{");
    });
    const Tokens left{statement.begin(), sign};
    if (left.empty() || mentions(left, ".")) return;
    Tokens right;
    if (sign != statement.end())
      right = sign->is("=") ? Tokens{sign + 1, statement.end()} : inside(statement, left.size());
    Query* const source = find_query(frame, right);
    const bool declares = left.size() > 1 && (mentions(left, "FMassEntityQuery") ||
                                              (mentions(left, "auto") && source != nullptr));
    if (declares)
      frame.queries[left.back().spelling] = mentions(left, "&") || mentions(left, "*")
                                                ? (source != nullptr ? source : &loose_)
                                                : &queries_.emplace_back();
    Query* const target = declares || (sign != statement.end() && sign->is("="))
                              ? find_query(frame, left.last(1))
                              : nullptr;
    if (target == nullptr || target == source || right.empty()) return;
    if (source == nullptr) {
      // It may start afresh, with no requirement of its own.
      target->filter = {};
      const std::vector<Call> makers = calls_in(right);
      const bool is_read = right.front().is("{") || right.front().is("FMassEntityQuery") ||
                           !sign->is("=") ||
                           (!makers.empty() && outline_.functions.contains(makers.front().name()));
      if (!is_read && !makers.empty())
        give_up({frame.function.where.file, right.front().line},
                fmt::format("{}: {} makes a query, and is not in the folder", processor_.class_name,
                            makers.front().name()));
      return;
    }
    target->uses.insert(target->uses.end(), source->uses.begin(), source->uses.end());
    target->filter = frame.is_conditional || !source->is_filter_known ? Filter{} : source->filter;
    source->is_pattern =
        source != &loose_ &&
        std::ranges::none_of(members_,
                             [&](const auto& member) { return member.second == source; }) &&
        frame.depth == 0 && !declares;
  }

  /// Empty if it is a variable, an unknown parameter of a template, or an alias that is not plain.
  std::string type_named(const Frame& frame, Tokens type) const {
    if (type.empty() || !type.back().is_word()) return "";
    if (const auto given = frame.types.find(type.back().spelling); given != frame.types.end())
      return given->second;
    const std::string name = without_alias(outline_, type.back().spelling);
    const bool is_local =
        std::ranges::count(names_after(frame.function.head, {"typename", "class"}), name) +
            std::ranges::count(names_after(frame.function.body, {"using"}), name) >
        0;
    return (outline_.classes.contains(name) || looks_like_type(name)) && !is_local &&
                   !outline_.aliases.contains(name)
               ? name
               : "";
  }

  void read_translators_tags(const Frame& frame, const Call& call) {
    if (call.callee.size() >= 3 && call.callee[call.callee.size() - 3].is("RequiredTags")) {
      if (call.name() != "Add")
        required_tags_.clear();
      else if (!frame.is_conditional)
        required_tags_.insert(type_named(frame, call.types));
    }
    if (Query* const query = find_query(frame, call.arguments);
        query != nullptr && call.name() == "AddRequiredTagsToQuery" && !frame.is_conditional)
      query->filter.required.insert(required_tags_.begin(), required_tags_.end());
  }

  void read_call(const Frame& frame, const Call& call, Query* receiver, const Location& where) {
    const std::string& name = call.name();
    if (name == "CreateQuery" && !call.types.empty())
      return read_executor(frame, last_name_in(call.types), where);
    if (frame.lambdas.contains(name) && call.scope().empty() && !call.is_on_object()) return;
    read_translators_tags(frame, call);
    if (name == "ClearTagRequirements" ||
        (receiver != nullptr && (name == "Clear" || name == "Reset" || name.starts_with("Remove"))))
      for (Query& query : queries_)
        query.is_filter_known = query.is_filter_known && receiver != nullptr && receiver != &query;
    if (!adds_requirement(name) || outline_.functions.contains(name) ||
        name == "AddTagRequirements")
      return follow(frame, call, where);
    Tokens type = call.types.empty() ? Tokens{} : arguments_in(call.types).front();
    if (type.empty() && !call.arguments.empty())
      type = reflected_type(arguments_in(call.arguments).front());
    const std::string fragment = type_named(frame, type);
    if (fragment.empty() && name == "AddTagRequirement") return;
    if (fragment.empty() || !add_requirement(receiver != nullptr ? *receiver : loose_, call,
                                             fragment, where, frame.is_conditional))
      give_up(where,
              fmt::format("{}: {} may add to a query, and what it adds could not be worked out",
                          processor_.class_name, name));
  }

  void read_executor(const Frame& frame, const std::string& name, const Location& where) {
    const auto declared = outline_.classes.find(name);
    const Tokens body = declared == outline_.classes.end() || declared->second.has_namesake ||
                                declared->second.base != "FQueryExecutor"
                            ? Tokens{}
                            : declared->second.body;
    Query& query = queries_.emplace_back();
    bool understood =
        std::ranges::count(body, "FQueryDefinition", &Token::spelling) == 1 &&
        std::ranges::none_of(methods_of(outline_, Lineage{name}), [](const Function* method) {
          return method->name.starts_with("Configure");
        });
    for (std::size_t at = 0; understood && at + 1 < body.size(); ++at) {
      if (!body[at].is("FQueryDefinition")) continue;
      for (const Tokens accessor : arguments_in(inside(body, at + 1))) {
        const auto open = static_cast<std::size_t>(
            std::ranges::find(accessor, "<", &Token::spelling) - accessor.begin());
        const std::string type =
            open < accessor.size() ? type_named(frame, inside(accessor, open)) : "";
        understood = understood && !type.empty() &&
                     add_accessor(query, last_name_in(accessor), type,
                                  {declared->second.where.file, accessor.front().line});
      }
    }
    if (!understood)
      give_up(where,
              fmt::format("the definition of the query executor {} could not be read", name));
  }

  /// Whether some name in the expression is of a query, or of a function that returns one.
  bool may_be_query(const Frame& frame, Tokens expression) const {
    const std::vector<std::string> locals = names_after(frame.function.body, {"FMassEntityQuery"});
    for (std::size_t at = 0; at < expression.size(); ++at) {
      const std::string& name = expression[at].spelling;
      const bool is_asked = at + 1 < expression.size() && expression[at + 1].is(".");
      if (expression[at].is_word() && !is_asked &&
          (members_.contains(name) || frame.queries.contains(name) || name == "OwnedQueries" ||
           std::ranges::count(locals, name) > 0))
        return true;
    }
    return false;
  }

  /// Whether the caller, or its class, names the class that the method is of.
  bool knows_class_of(const Function& caller, const Function& method) const {
    const auto declares = [&](const std::string& name) {
      const auto declared = outline_.classes.find(name);
      return declared != outline_.classes.end() && mentions(declared->second.body, method.owner);
    };
    return method.owner.empty() || is_own(method) || mentions(caller.head, method.owner) ||
           mentions(caller.body, method.owner) || declares(caller.owner) ||
           std::ranges::any_of(lineage_, declares);
  }

  /// Whether a call that is not in the folder could add to a query.
  bool may_configure(const Frame& frame, const Call& call) const {
    const std::string& name = call.name();
    if (std::ranges::count(harmless_calls, name) > 0 || name.starts_with("UE_") ||
        name.starts_with("SetChunkFilter"))
      return false;
    const auto is_fragment = [](const Token& token) { return token.is("StaticStruct"); };
    if (name == "FMassEntityQuery" || name == "Initialize" ||
        find_query(frame, call.callee.last(1)) != nullptr)
      return std::ranges::any_of(call.arguments, is_fragment);
    const auto is_handed = [&](Tokens argument) {
      if (argument.size() > 1 && (argument[0].is("&") || argument[0].is("*")))
        argument = argument.subspan(1);
      const std::string last = last_name_in(argument);
      return find_query(frame, argument) != nullptr ||
             (frame.configures && may_be_query(frame, argument)) ||
             (argument.size() == 1 && frame.configures && last == "this") ||
             (!mentions(argument, "(") && !mentions(argument, "::") &&
              (last.find("Query") != std::string::npos || last.ends_with("Requirements")));
    };
    return adds_requirement(name) || std::ranges::any_of(arguments_in(call.arguments), is_handed);
  }

  void follow(const Frame& caller, const Call& call, const Location& where) {
    const std::string& name = call.name();
    const std::string scope = call.scope();
    if (scope == "Super" || (!scope.empty() && scope == processor_.outer_base)) {
      const auto classes =
          scope == "Super"
              ? static_cast<std::size_t>(std::ranges::find(lineage_, caller.function.owner) -
                                         lineage_.begin())
              : 0;
      return read_inherited(name, classes, where, &caller);
    }
    std::vector<const Function*> meant;
    if (!call.is_on_object())
      meant = !scope.empty()            ? methods_of(outline_, scope, name)
              : is_own(caller.function) ? inherited(name, lineage_.size())
                                        : methods_of(outline_, caller.function.owner, name);
    const bool is_method = !meant.empty() && is_own(*meant.front());
    const bool is_handed = may_configure(caller, call);
    if (meant.empty() && !call.is_on_object() && (is_handed || caller.configures))
      meant = methods_of(outline_, "", name);
    if (meant.empty() && is_handed)
      for (auto [entry, end] = outline_.functions.equal_range(name);
           entry != end && name != "Initialize"; ++entry)
        meant.push_back(&entry->second);
    // Any of them may be an override, but some must be of a class that the object could have.
    if (call.is_on_object() && std::ranges::none_of(meant, [&](const Function* method) {
          return knows_class_of(caller.function, *method);
        }))
      meant.clear();
    if (meant.empty() && (is_handed || (caller.configures && scope.empty() &&
                                        !call.is_on_object() && is_declared(name))))
      give_up(where, fmt::format("{}: {} may add to a query, and is not in the folder",
                                 processor_.class_name, name));
    if (!is_method && !is_handed && !caller.configures) return;
    for (const Function* const function : meant)
      read(frame_for(caller, call, *function, meant.size() > 1));
  }

  bool is_declared(const std::string& method) const {
    return std::ranges::any_of(lineage_, [&](const std::string& name) {
      const auto declared = outline_.classes.find(name);
      return declared != outline_.classes.end() && !members_.contains(method) &&
             !outline_.functions.contains(method) &&
             std::ranges::search(declared->second.body,
                                 std::array<std::string_view, 2>{"void", method}, {},
                                 &Token::spelling)
                     .size() == 2;
    });
  }

  Frame frame_for(const Frame& caller, const Call& call, const Function& function,
                  bool is_one_of_several) const {
    Frame frame{
        function,        caller.is_conditional || is_one_of_several, caller.configures, {}, {},
        caller.depth + 1};
    const std::vector<Call> heads = calls_in(function.head);
    const auto own = std::ranges::find(heads, function.name, &Call::name);
    const std::vector<Tokens> parameters =
        own == heads.end() ? std::vector<Tokens>{} : arguments_in(own->arguments);
    const std::vector<Tokens> arguments = arguments_in(call.arguments);
    for (std::size_t nth = 0; nth < std::min(parameters.size(), arguments.size()); ++nth)
      if (Query* const query = find_query(caller, arguments[nth]);
          query != nullptr && mentions(parameters[nth], "&"))
        frame.queries[last_name_in(parameters[nth])] = query;
    const std::vector<std::string> generic = names_after(function.head, {"typename", "class"});
    const std::vector<Tokens> types = arguments_in(call.types);
    for (std::size_t nth = 0; nth < std::min(generic.size(), types.size()); ++nth)
      frame.types[generic[nth]] = type_named(caller, types[nth]);
    return frame;
  }

  /// Through the entity manager or a view, a processor can reach any entity's fragment.
  void read_undeclared_access(const Function& method) {
    if (std::ranges::none_of(method.body,
                             [](const Token& token) { return reaches_fragment(token.spelling); }))
      return;
    for (const Call& call : calls_in(method.body)) {
      if (!reaches_fragment(call.name())) continue;
      const Location where{method.where.file, call.callee.back().line};
      const std::vector<Tokens> arguments = arguments_in(call.arguments);
      const std::string fragment = type_named({method}, call.types.empty() && !arguments.empty()
                                                            ? reflected_type(arguments.back())
                                                            : call.types);
      if (fragment.empty())
        give_up(where, fmt::format("{}: which fragment {} reaches could not be worked out",
                                   processor_.class_name, call.name()));
      else
        loose_.uses.push_back({fragment, {!only_reads(call, method.body), where}});
    }
  }

  const Outline& outline_;
  const Lineage& lineage_;
  Processor& processor_;
  std::deque<Query> queries_;
  /// For what is added to a query that cannot be told from the others.
  Query loose_;
  std::map<std::string, Query*> members_;
  std::set<std::string> required_tags_;
  std::set<const Function*> entered_;
  std::vector<const Function*> open_;
  std::size_t calls_ = 0;
};

}  // namespace

void read_requirements(const Outline& outline, Processor& processor) {
  RequirementReader{outline, processor}.run();
}

}  // namespace floorproof::mass
