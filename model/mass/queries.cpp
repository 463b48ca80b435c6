#include "model/mass/queries.hpp"

#include <algorithm>

namespace floorproof::mass {
namespace {

bool is_among(const std::string& name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

/// What follows `Enum::` among the arguments. Empty if they choose, or name none.
std::string stated_in(Tokens arguments, std::string_view enumeration) {
  const auto found = std::ranges::find(arguments, enumeration, &Token::spelling);
  return mentions(arguments, "?") || arguments.end() - found < 3 ? "" : found[2].spelling;
}

}  // namespace

bool adds_requirement(const std::string& method) {
  return method.starts_with("Add") &&
         (method.find("Requirement") != std::string::npos || method == "AddCreatedArchetype");
}

bool add_requirement(Query& query, const Call& call, const std::string& type, const Location& where,
                     bool is_conditional) {
  const std::string& method = call.name();
  const bool is_confined =
      is_among(method, {"AddRequirement", "AddElementRequirement", "AddChunkRequirement"});
  const bool only_filters = is_among(method, {"AddTagRequirement", "AddConstSharedRequirement"});
  const bool is_of_entity = is_confined || only_filters || method == "AddSharedRequirement";
  if (!is_of_entity &&
      !is_among(method, {"AddIndirectFragmentRequirement", "AddLinkedEntityRequirement",
                         "AddSubsystemRequirement", "AddSparseRequirement"}))
    return false;
  const std::size_t usual_arguments = (only_filters ? 0U : 1U) + (call.types.empty() ? 1U : 0U);
  const std::string presence = arguments_in(call.arguments).size() == usual_arguments
                                   ? "All"
                                   : stated_in(call.arguments, "EMassFragmentPresence");
  const std::string access = stated_in(call.arguments, "EMassFragmentAccess");
  if (is_of_entity && !is_conditional && presence == "All") query.filter.required.insert(type);
  if (is_of_entity && !is_conditional && presence == "None") query.filter.excluded.insert(type);
  if (!only_filters && presence != "None" && access != "None")
    query.uses.push_back({type, {access != "ReadOnly", where}, is_confined});
  return true;
}

bool add_accessor(Query& query, const std::string& accessor, const std::string& type,
                  const Location& where) {
  if (accessor == "FMassTagRequired" || accessor == "FMassTagBlocked") {
    (accessor == "FMassTagRequired" ? query.filter.required : query.filter.excluded).insert(type);
    return true;
  }
  const bool writes = accessor.starts_with("FMutable");
  if (!writes && !accessor.starts_with("FConst")) return false;
  const std::string sort = accessor.substr(writes ? 8 : 6);
  const bool is_confined = is_among(sort, {"FragmentAccess", "OptionalFragmentAccess",
                                           "ChunkFragmentAccess", "OptionalChunkFragmentAccess"});
  if (!is_confined && !is_among(sort, {"SharedFragmentAccess", "SubsystemAccess"})) return false;
  if (sort == "FragmentAccess") query.filter.required.insert(type);
  if (writes || sort != "SharedFragmentAccess")
    query.uses.push_back({type, {writes, where}, is_confined});
  return true;
}

bool reaches_fragment(const std::string& method) {
  return method.starts_with("GetFragmentData") || method.starts_with("GetSharedFragmentData");
}

bool only_reads(const Call& call, Tokens body) {
  const auto first =
      static_cast<std::size_t>(call.arguments.data() - body.data()) + call.arguments.size() + 1;
  // Past any members and getters.
  std::size_t at = first;
  while (at + 2 < body.size() && (body[at].is(".") || body[at].is("->"))) {
    const std::string& member = body[at + 1].spelling;
    at += 2;
    if (!body[at].is("(")) continue;
    if (!member.starts_with("Get") || member.starts_with("GetMutable")) return false;
    at = closing(body, at) + 1;
  }
  const Tokens before = statement_before(call);
  const Tokens target{before.begin(), std::ranges::find(before, "=", &Token::spelling)};
  if (target.size() == before.size() || at >= body.size()) return false;
  const bool ends_a_condition = body[at].is(")") && before.front().is("if") &&
                                std::ranges::count(before, "(", &Token::spelling) == 1;
  if (!body[at].is(";") && !ends_a_condition) return false;
  const auto indirection = std::ranges::find_if(
      target, [](const Token& token) { return token.is("&") || token.is("*"); });
  if (indirection != target.end()) return mentions({target.begin(), indirection}, "const");
  // A copy, unless it is of a pointer or a view.
  return !mentions(before.subspan(target.size()), "&") &&
         (at > first || !(call.name().ends_with("Ptr") || call.name().ends_with("Struct")));
}

void add_uses(const Query& query, Processor& processor) {
  if (query.is_pattern) return;
  for (auto [fragment, requirement, is_confined] : query.uses) {
    if (is_confined && query.is_filter_known) requirement.filter = query.filter;
    processor.requirements.emplace(std::move(fragment), std::move(requirement));
  }
}

}  // namespace floorproof::mass
