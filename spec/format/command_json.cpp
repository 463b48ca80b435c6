// Reading, writing and describing any command, from its fields.
#include <fmt/format.h>

#include <algorithm>

#include "spec/format/command_fields.hpp"

namespace floorproof {
namespace {

/// Those of all its forms, each key once.
std::vector<const CommandField*> fields_of(const CommandVerb& verb) {
  std::vector<const CommandField*> all;
  for (const CommandForm& form : verb.forms)
    for (const CommandField& field : form.fields)
      if (std::ranges::count(all, field.key, &CommandField::key) == 0) all.push_back(&field);
  return all;
}

const CommandField& alternative_of(const CommandForm& form) {
  return *std::ranges::find(form.fields, Presence::alternative, &CommandField::presence);
}

const CommandForm& form_of(const CommandVerb& verb, const Node& line) {
  if (verb.forms.size() == 1) return verb.forms.front();
  const auto is_given = [&](const CommandForm& form) {
    return line.optional(alternative_of(form).key).has_value();
  };
  if (std::ranges::count_if(verb.forms, is_given) == 1)
    return *std::ranges::find_if(verb.forms, is_given);
  std::vector<std::string> keys;
  for (const CommandForm& form : verb.forms) keys.push_back(quote(alternative_of(form).key));
  line.fail(fmt::format("give exactly one of {}", fmt::join(keys, ", ")));
}

}  // namespace

Command read_command(const CommandVerb& verb, const Node& line, const Reading& reading) {
  std::vector<std::string_view> keys;
  for (const CommandField* const field : fields_of(verb)) keys.push_back(field->key);
  const std::size_t own_keys = keys.size();
  keys.insert(keys.end(), {"do", "refused"});
  const CommandForm& form = form_of(verb, line.with_keys(keys));
  for (std::size_t i = 0; i < own_keys; ++i)
    if (std::ranges::count(form.fields, keys[i], &CommandField::key) == 0)
      if (const std::optional<Node> extra = line.optional(keys[i]))
        extra->fail("this does not go with " + quote(alternative_of(form).key));
  Command command = form.blank;
  for (const CommandField& field : form.fields)
    if (const std::optional<Node> value = field.presence == Presence::optional
                                              ? line.optional(field.key)
                                              : line.required(field.key))
      field.read(*value, reading, command);
  return command;
}

Json to_json(const Command& command, const Catalogue& catalogue) {
  std::string_view word;
  const CommandForm* chosen = nullptr;
  for (const CommandVerb& verb : command_verbs())
    for (const CommandForm& form : verb.forms)
      if (form.blank.index() == command.index() &&
          (chosen == nullptr || !alternative_of(form).same(command, form.blank))) {
        word = verb.word;
        chosen = &form;
      }
  Json json = Json::object({{"do", word}});
  for (const CommandField& field : chosen->fields)
    if (field.presence != Presence::optional || !field.same(command, chosen->blank))
      json.add(field.key, field.write(command, catalogue));
  return json;
}

Json schema_of(const CommandVerb& verb) {
  Json properties = Json::object({{"do", Json::object({{"const", verb.word}})}});
  Json required = Json::array({"do"});
  Json one_of = Json::array();
  for (const CommandField* const field : fields_of(verb)) {
    properties.add(field->key, field->schema);
    if (field->presence == Presence::required) required.push(field->key);
    if (field->presence == Presence::alternative)
      one_of.push(Json::object({{"required", Json::array({field->key})}}));
  }
  properties.add("refused", Json::object({{"$ref", "#/definitions/refused"}}));
  Json schema = Json::object({{"description", verb.about},
                              {"type", "object"},
                              {"properties", properties},
                              {"required", required},
                              {"additionalProperties", false}});
  if (!one_of.items().empty()) schema.add("oneOf", one_of);
  return schema;
}

}  // namespace floorproof
