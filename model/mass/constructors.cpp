// The order, phase and flags that a processor's constructors set.

#include <fmt/format.h>

#include <algorithm>

#include "model/mass/engine_classes.hpp"
#include "model/mass/macros.hpp"

namespace floorproof::mass {
namespace {

constexpr int most_indirections = 8;
constexpr auto fields = word_list(
    "ExecuteAfter", "ExecuteBefore", "ExecuteInGroup", "ProcessingPhase", "SetProcessingPhase",
    "ExecutionFlags", "bAutoRegisterWithProcessingPhases", "SetShouldAutoRegisterWithGlobalList",
    "bRequiresGameThreadExecution", "QueryBasedPruning", "bAllowMultipleInstances");

/// The name that an `FName` expression stands for. None if it is worked out as the game runs.
std::optional<Reference> name_in(const Outline& outline, Tokens value, int indirections = 0) {
  if (value.empty() || indirections > most_indirections) return std::nullopt;
  if (value.size() == 1 && value[0].sort == Token::Sort::text)
    return Reference{value[0].spelling, {}, true};
  const bool wrapped = value.size() > 2 && closing(value, 1) == value.size() - 1 &&
                       (value[0].is("TEXT") || value[0].is("FName") || value[0].is("FLazyName"));
  if (wrapped) return name_in(outline, inside(value, 1), indirections + 1);
  if (const std::string said = spelling_of(value.subspan(1));
      said == "::StaticClass()->GetFName()" || said == "::StaticClass()->GetName()") {
    const std::string name = without_alias(outline, value[0].spelling);
    return name.starts_with('U') ? std::optional{Reference{name.substr(1), {}}} : std::nullopt;
  }
  if (value[0].is("*")) return name_in(outline, value.subspan(1), indirections + 1);
  const bool plain_name =
      value.back().is_word() && std::ranges::all_of(value, [](const Token& token) {
        return token.is_word() || token.is("::");
      });
  if (!plain_name) return std::nullopt;
  if (value.back().is("NAME_None")) return Reference{};

  const std::string written = (value.front().is("::") ? "" : "::") + spelling_of(value);
  std::optional<Reference> found;
  for (auto [entry, end] = outline.constants.equal_range(value.back().spelling); entry != end;
       ++entry) {
    if (!entry->second.full_name.ends_with(written)) continue;
    const std::optional<Reference> meant = name_in(outline, entry->second.value, indirections + 1);
    if (!meant || (found && found->name != meant->name)) return std::nullopt;
    found = meant;
    found->is_declared = true;
  }
  const std::string group = group_text(value.back().spelling);
  if (!found &&
      (mentions(value, "ProcessorGroupNames") || (value.size() == 1 && is_engine_group(group))))
    return Reference{group, {}};
  return found;
}

bool is_field(const Token& token) {
  return token.is_word() && std::ranges::count(fields, token.spelling) > 0;
}

bool touches_order(Tokens tokens) {
  return mentions(tokens, "ExecutionOrder") || std::ranges::any_of(tokens, is_field);
}

/// Reads one constructor, or a method that one calls.
class ConstructorReader {
 public:
  ConstructorReader(const Outline& outline, const Function& function, Processor& processor,
                    const Lineage& built, std::set<const Function*>& entered)
      : outline_{outline},
        function_{function},
        processor_{processor},
        built_{built},
        entered_{entered} {}

  void run(bool is_conditional) {
    if (!entered_.insert(&function_).second)
      return processor_.doubt(Aspect::place, function_.where,
                              function_.name + " sets the order, and is called more than once");
    each_statement(function_.body, function_.conditions, [&](Tokens statement, bool is_guarded) {
      read_statement(statement, is_conditional || is_guarded);
    });
  }

 private:
  Location place_of(Tokens tokens) const { return {function_.where.file, tokens.front().line}; }

  /// The constructor's own constants hide the others.
  std::optional<Reference> name_here(Tokens value) const {
    const Tokens body = function_.body;
    for (std::size_t at = 1; value.size() == 1 && value[0].is_word() && at + 2 < body.size();
         ++at) {
      if (!body[at].is(value[0].spelling) ||
          (!body[at - 1].is("FName") && !body[at - 1].is("auto")))
        continue;
      if (at < 2 || !body[at - 2].is("const")) return std::nullopt;
      const Tokens rest = body.subspan(at + 2);
      return name_in(
          outline_,
          body[at + 1].is("=")
              ? Tokens{rest.begin(),
                       std::ranges::find_if(rest, [](const Token& token) { return token.is(";"); })}
              : inside(body, at + 1));
    }
    return name_in(outline_, value);
  }

  void skip(Tokens statement, const std::string& why, Aspect aspect = Aspect::place) const {
    constexpr std::size_t most_tokens = 24;
    processor_.doubt(
        aspect, place_of(statement),
        fmt::format("{}: {}{}: {}", function_.owner,
                    spelling_of(statement.first(std::min(statement.size(), most_tokens))),
                    statement.size() > most_tokens ? "…" : "", why));
  }

  /// A method that sets the order is read as part of the constructor.
  void follow_calls(Tokens statement, bool is_conditional) const {
    for (const Call& call : calls_in(statement)) {
      if (call.is_on_object() || call.name() == function_.name) continue;
      std::vector<const Function*> methods;
      const std::string scope = call.scope();
      auto owner = built_.rbegin();
      if (scope == "Super")
        owner = std::make_reverse_iterator(std::ranges::find(built_, function_.owner));
      else if (!scope.empty())
        owner = std::find(built_.rbegin(), built_.rend(), scope);
      for (; owner != built_.rend() && methods.empty(); ++owner)
        methods = methods_of(outline_, *owner, call.name());
      for (const Function* const method : methods)
        if (touches_order(method->body))
          ConstructorReader{outline_, *method, processor_, built_, entered_}.run(
              is_conditional || methods.size() > 1 || call.callee.size() > 3);
    }
  }

  void read_statement(Tokens statement, bool is_conditional) const {
    if (starts_with_unknown_macro(statement))
      return skip(statement, "the folder does not define this macro in just one way");
    if (!touches_order(statement)) return follow_calls(statement, is_conditional);
    const auto field = std::ranges::find_if(statement, is_field);
    if (field == statement.end())
      return skip(statement, "it may change the order in a way that is not read");
    const Tokens rest{field + 1, statement.end()};
    const bool only_adds =
        rest.size() > 1 && adds_to_list(rest[1]) && std::ranges::none_of(rest, is_field);
    const Aspect aspect = only_adds ? Aspect::dependencies : Aspect::place;
    const bool is_own = std::ranges::all_of(statement.begin(), field, [](const Token& token) {
      return token.is("this") || token.is("->") || token.is("ExecutionOrder") || token.is(".");
    });
    const bool understood = !is_conditional && is_own &&
                            (field->is("ExecuteAfter")    ? read_list(rest, processor_.after)
                             : field->is("ExecuteBefore") ? read_list(rest, processor_.before)
                                                          : read_setting(field->spelling, rest));
    // Which thread it runs on has no bearing on any pair.
    if (understood ||
        (field->is("bRequiresGameThreadExecution") && std::ranges::none_of(rest, is_field)))
      return;
    skip(statement,
         is_conditional ? "it runs only on a condition, so it is not counted"
                        : "its value could not be worked out",
         aspect);
  }

  static bool adds_to_list(const Token& method) {
    return std::ranges::count(word_list("Add", "AddUnique", "Emplace", "Push", "Append"),
                              method.spelling) > 0;
  }

  bool read_list(Tokens rest, std::vector<Reference>& list) const {
    if (rest.size() < 3) return false;
    const bool assigned = rest[0].is("=");
    if (assigned || rest[1].is("Reset") || rest[1].is("Empty")) list.clear();
    if (rest[1].is("Reset") || rest[1].is("Empty") || rest[1].is("Reserve")) return true;
    const bool removes =
        rest[1].is("Remove") || rest[1].is("RemoveSingle") || rest[1].is("RemoveSwap");
    const bool adds = adds_to_list(rest[1]);
    // What an unread change leaves is not known, so none of it counts.
    if (!assigned && !removes && !adds) {
      list.clear();
      return false;
    }
    Tokens values = assigned ? rest.subspan(1) : inside(rest, 2);
    if (assigned || rest[1].is("Append")) {
      const auto brace =
          std::ranges::find_if(values, [](const Token& token) { return token.is("{"); });
      if (brace == values.end()) return false;
      values = inside(values, static_cast<std::size_t>(brace - values.begin()));
    }
    bool understood = true;
    for (const Tokens value : arguments_in(values)) {
      std::optional<Reference> reference = name_here(value);
      understood = understood && reference.has_value();

      if (removes)
        std::erase_if(list, [&](const Reference& other) {
          return !reference || other.name == reference->name;
        });
      if (removes || !reference || reference->name.empty()) continue;
      reference->where = place_of(value);
      list.push_back(std::move(*reference));
    }
    return understood;
  }

  /// `rest` follows the field's name.
  bool read_setting(const std::string& field, Tokens rest) const {
    const bool is_call = field.starts_with("Set");
    const bool adds_flags =
        field == "ExecutionFlags" && rest.size() > 2 && rest[0].is("|") && rest[1].is("=");
    if (rest.size() < 2 || mentions(rest, "?") || !(adds_flags || rest[0].is(is_call ? "(" : "=")))
      return false;
    const Tokens value = is_call ? inside(rest, 0) : rest.subspan(adds_flags ? 2 : 1);
    const std::string said = spelling_of(value);
    if (field == "ExecuteInGroup") {
      const std::optional<Reference> group = name_here(value);
      processor_.group = group ? group->name : "";
      return group.has_value();
    }
    if (field == "ExecutionFlags")
      return read_modes(value, adds_flags ? processor_.modes : NetModes{});
    if (field.ends_with("ProcessingPhase")) {
      for (const Phase phase : every<Phase>())
        if (said == fmt::format("EMassProcessingPhase::{}", word(phase)))
          return processor_.phase = phase, true;
      return false;
    }
    if (field == "QueryBasedPruning") {
      processor_.prunable = said != "EMassQueryBasedPruning::Never";
      return mentions(value, "EMassQueryBasedPruning");
    }
    const bool is_on = said == "true" || said == "1";
    if (!is_on && said != "false" && said != "0") return false;
    if (field == "bRequiresGameThreadExecution")
      processor_.game_thread = is_on;
    else if (field != "bAllowMultipleInstances")
      processor_.registration = is_on ? Registration::automatic : Registration::none;
    else if (is_on)
      processor_.doubt(
          Aspect::place, place_of(rest),
          function_.owner + " allows several instances, each with a name and an order of its own");
    return true;
  }

  /// Only names that are joined by `|`.
  bool read_modes(Tokens value, NetModes modes) const {
    constexpr auto casts = word_list("(", ")", "<", ">", "|", "::", "static_cast", "int32", "uint8",
                                     "uint32", "int", "EProcessorExecutionFlags");
    const std::map<std::string_view, unsigned> flags{
        {"None", 0},        {"Standalone", 1},     {"Server", 2},
        {"Client", 4},      {"Editor", 8},         {"EditorWorld", 16},
        {"AllNetModes", 7}, {"AllWorldModes", 23}, {"All", 31}};
    for (const Token& token : value) {
      if (const auto named = flags.find(token.spelling); named != flags.end()) {
        modes = modes | modes_of(named->second);
      } else if (std::ranges::count(casts, token.spelling) == 0) {
        processor_.modes = modes_of(flags.at("All"));
        return false;
      }
    }
    processor_.modes = modes;
    return true;
  }

  const Outline& outline_;
  const Function& function_;
  Processor& processor_;
  /// A virtual call in a constructor reaches no class that derives from its own.
  const Lineage& built_;
  std::set<const Function*>& entered_;
};

/// Outside a constructor, reading the phase or the flags is harmless.
bool may_change_order(Tokens body) {
  for (std::size_t at = 0; at + 1 < body.size(); ++at) {
    const bool is_assigned =
        body[at + 1].is("=") || (at + 2 < body.size() && body[at + 2].is("=") &&
                                 (body[at + 1].is("|") || body[at + 1].is("&")));
    if (body[at].is("ExecutionOrder") ||
        (is_field(body[at]) && !body[at].is("bRequiresGameThreadExecution") &&
         (is_assigned || body[at].spelling.starts_with("Set"))))
      return true;
  }
  return false;
}

}  // namespace

void read_constructors(const Outline& outline, Processor& processor) {
  std::set<const Function*> entered;
  Lineage built;
  for (const std::string& name : processor.lineage) {
    built.push_back(name);
    // Of several constructors, or versions of one, any may be the one that runs.
    const std::vector<const Function*> constructors = methods_of(outline, name, name);
    for (const Function* const constructor : constructors)
      ConstructorReader{outline, *constructor, processor, built, entered}.run(constructors.size() >
                                                                              1);
    if (const auto pruning = methods_of(outline, name, "ShouldAllowQueryBasedPruning");
        !pruning.empty())
      processor.prunable = std::ranges::any_of(
          pruning, [](const Function* each) { return spelling_of(each->body) != "return false;"; });
  }
  for (const Function* const method : methods_of(outline, processor.lineage)) {
    if (method->name == "GetProcessingPhase" || method->name == "GetExecutionOrder" ||
        (!entered.contains(method) && may_change_order(method->body)))
      processor.doubt(
          Aspect::place, method->where,
          fmt::format(
              "{}::{} sets the order, phase or flags, which are read only from a constructor",
              method->owner, method->name));
    // It may be switched off, and the queue passes no order through one that is not there.
    if (mentions(method->body, "MakeInactive") || mentions(method->body, "MakeOneShot"))
      processor.prunable = true;
  }
}

}  // namespace floorproof::mass
