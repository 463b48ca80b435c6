// Each command's fields, described once. The reader, the writer and the schema follow from this.
#pragma once

#include <functional>

#include "spec/data/commands.hpp"
#include "spec/format/names.hpp"

namespace floorproof {

/// What a value is read against.
struct Reading {
  const CatalogueNames& names;
  const FloorRules& rules;
};

/// Of a verb's fields that are `alternative`, a line has exactly one.
enum class Presence : std::uint8_t { optional, required, alternative };

struct CommandField {
  std::string_view key;
  Presence presence;
  Json schema;
  std::function<void(const Node&, const Reading&, Command&)> read;
  std::function<Json(const Command&, const Catalogue&)> write;
  /// Whether two commands have the same value here.
  std::function<bool(const Command&, const Command&)> same;
};

/// One way to write a verb.
struct CommandForm {
  /// With each field at its default.
  Command blank;
  std::vector<CommandField> fields{};
};

struct CommandVerb {
  std::string_view word;
  std::string_view about;
  /// If there are several, each has one field that is `alternative`.
  std::vector<CommandForm> forms;
};

const std::vector<CommandVerb>& command_verbs();

Command read_command(const CommandVerb& verb, const Node& line, const Reading& reading);
Json to_json(const Command& command, const Catalogue& catalogue);
/// Its definition in schemas/floor.schema.json.
Json schema_of(const CommandVerb& verb);

}  // namespace floorproof
