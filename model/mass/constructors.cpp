#include "model/mass/processors.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace floorproof::mass {
namespace {

constexpr int most_indirections = 8;
constexpr auto fields =
    word_list("ExecuteAfter", "ExecuteBefore", "ExecuteInGroup", "ProcessingPhase",
              "SetProcessingPhase", "ExecutionFlags", "bAutoRegisterWithProcessingPhases",
              "bRequiresGameThreadExecution", "QueryBasedPruning");

/// The name that an `FName` expression stands for. None if it is worked out as the game runs.
std::optional<Reference> name_in(const Outline& outline, Tokens value, int indirections = 0) {
  if (value.empty() || indirections > most_indirections) return std::nullopt;
  if (value.size() == 1 && value[0].sort == Token::Sort::text)
    return Reference{value[0].spelling, {}, true};
  const bool wrapped = value.size() > 2 && closing(value, 1) == value.size() - 1 &&
                       (value[0].is("TEXT") || value[0].is("FName") || value[0].is("FLazyName"));
  if (wrapped) return name_in(outline, inside(value, 1), indirections + 1);
  if (value.size() > 2 && value[1].is("::") && value[2].is("StaticClass") && !mentions(value, "+"))
    return Reference{value[0].spelling.substr(1), {}};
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
  }
  // The engine's group constants are spelt as the names that they hold.
  if (!found && mentions(value, "ProcessorGroupNames")) return Reference{value.back().spelling, {}};
  return found;
}

class ConstructorReader {
 public:
  ConstructorReader(const Outline& outline, const Function& function, Processor& processor,
                    std::vector<Remark>& unread)
      : outline_{outline}, function_{function}, processor_{processor}, unread_{unread} {}

  void read_block(Tokens block, bool conditional) {
    std::size_t start = 0;
    for (std::size_t at = 0; at < block.size(); ++at) {
      const Tokens statement = block.subspan(start, at - start);
      const bool controlled =
          !statement.empty() &&
          std::ranges::any_of(std::array{"if", "else", "for", "while", "do", "switch"},
                              [&](const char* keyword) { return statement[0].is(keyword); });
      if (block[at].is("{") && (controlled || statement.empty())) {
        read_block(inside(block, at), conditional || controlled);
        at = closing(block, at);
        start = at + 1;
      } else if (block[at].is("(") || block[at].is("{")) {
        at = closing(block, at);
      } else if (block[at].is(";")) {
        if (!statement.empty())
          read_statement(statement, conditional || controlled || may_have_returned_ ||
                                        statement[0].conditions > function_.conditions);
        may_have_returned_ = may_have_returned_ || mentions(statement, "return");
        start = at + 1;
      }
    }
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

  void skip(Tokens statement, const std::string& why) const {
    unread_.push_back({place_of(statement), printable(spelling_of(statement)) + ": " + why});
  }

  void read_statement(Tokens statement, bool conditional) {
    const auto field = std::ranges::find_if(statement, [&](const Token& token) {
      return token.is_word() && std::ranges::count(fields, token.spelling) > 0;
    });
    if (field == statement.end()) {
      if (mentions(statement, "ExecutionOrder"))
        skip(statement, "it may change the order in a way that is not read");
      return;
    }
    if (conditional) return skip(statement, "it runs only on a condition, so it is not counted");
    const Tokens rest{field + 1, statement.end()};
    const bool understood = field->is("ExecuteAfter") ? read_list(rest, processor_.after)
                            : field->is("ExecuteBefore")
                                ? read_list(rest, processor_.before)
                                : rest.size() > 1 && read_setting(field->spelling, rest.subspan(1));
    if (!understood) skip(statement, "its value could not be worked out");
  }

  bool read_list(Tokens rest, std::vector<Reference>& list) const {
    if (rest.size() < 3) return false;
    const bool assigned = rest[0].is("=");
    if (assigned || rest[1].is("Reset") || rest[1].is("Empty")) list.clear();
    if (rest[1].is("Reset") || rest[1].is("Empty") || rest[1].is("Reserve")) return true;
    const bool removes = rest[1].spelling.starts_with("Remove");
    const bool adds = std::ranges::count(word_list("Add", "AddUnique", "Emplace", "Push", "Append"),
                                         rest[1].spelling) > 0;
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

  bool read_setting(const std::string& field, Tokens value) const {
    if (field != "ExecutionFlags" && mentions(value, "?")) return false;
    if (field == "ExecuteInGroup") {
      const std::optional<Reference> group = name_here(value);
      processor_.group = group ? group->name : "";
      return group.has_value();
    }
    if (field == "ExecutionFlags") return read_modes(value);
    if (field.ends_with("ProcessingPhase")) {
      for (const Phase phase : every<Phase>())
        if (mentions(value, word(phase))) processor_.phase = phase;
      return mentions(value, word(processor_.phase));
    }
    if (field == "QueryBasedPruning") {
      processor_.prunable = !mentions(value, "Never");
      return mentions(value, "EMassQueryBasedPruning");
    }
    if (value.size() != 1 || (!value[0].is("true") && !value[0].is("false"))) return false;
    (field == "bRequiresGameThreadExecution" ? processor_.game_thread : processor_.registered) =
        value[0].is("true");
    return true;
  }

  /// Anything but a plain list of modes is taken for all of them.
  bool read_modes(Tokens value) const {
    EnumSet<NetMode> named;
    EnumSet<NetMode> all;
    for (const NetMode mode : every<NetMode>()) {
      all.add(mode);
      if (mentions(value, word(mode))) named.add(mode);
    }
    const bool plain = std::ranges::all_of(value, [&](const Token& token) {
      constexpr auto harmless =
          word_list("(", ")", "<", ">", "|", "::", "static_cast", "int32", "uint8",
                    "EProcessorExecutionFlags", "Standalone", "Server", "Client", "Editor");
      return std::ranges::count(harmless, token.spelling) > 0;
    });
    processor_.modes = plain && !named.empty() ? named : all;
    return true;
  }

  const Outline& outline_;
  const Function& function_;
  Processor& processor_;
  std::vector<Remark>& unread_;
  bool may_have_returned_ = false;
};

}  // namespace

void read_constructors(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread) {
  for (const std::string& name : lineage) {
    // Of several constructors, or versions of one, any may be the one that runs.
    const bool uncertain = methods_of(outline, name, name).size() > 1;
    for (const auto& [method, function] : outline.functions) {
      if (function.owner != name) continue;
      const auto is_mentioned = [&, body = function.body](std::string_view field) {
        return mentions(body, field);
      };
      if (method == name)
        ConstructorReader{outline, function, processor, unread}.read_block(function.body,
                                                                           uncertain);
      else if (is_mentioned("ExecutionOrder") || std::ranges::any_of(fields, is_mentioned))
        unread.push_back(
            {function.where,
             fmt::format(
                 "{}::{} uses the order, phase or flags, which are read only in a constructor",
                 name, method)});
    }
    if (const auto pruning = methods_of(outline, name, "ShouldAllowQueryBasedPruning");
        !pruning.empty())
      processor.prunable = std::ranges::any_of(
          pruning, [](const Function* each) { return spelling_of(each->body) != "return false;"; });
  }
}

}  // namespace floorproof::mass
