// `init`: a starter floor, and the JSON Schemas that give an editor its completion.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "spec/format/node.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::cli {

/// examples/starter.floor.json
std::string_view embedded_starter();
/// schemas/all.json.in, which holds each schema by its file's name.
std::string_view embedded_schemas();

namespace {

/// The starter, with its `$schema` pointing beside it and not into the project.
std::string starter_for(std::string_view schema_folder) {
  constexpr std::string_view in_the_project = "../schemas";
  std::string text{embedded_starter()};
  return text.replace(text.find(in_the_project), in_the_project.size(), schema_folder);
}

}  // namespace

Exit init(const Console& console, const InitOptions& options) {
  namespace fs = std::filesystem;
  constexpr std::string_view schema_folder = "floorproof-schemas";
  const fs::path floor = folded(options.path).ends_with(".json")
                             ? native(options.path)
                             : native(options.path) / "starter.floor.json";
  const fs::path folder = floor.parent_path() / schema_folder;
  std::error_code ignored;
  if (!options.schemas_only && fs::exists(fs::symlink_status(floor, ignored)))
    throw BadInput{printable(path_text(floor)) +
                   " is there already; give another name, or --schemas to write only those"};

  const Document schemas{"the schemas", std::string{embedded_schemas()}};
  for (const auto& [name, schema] : Node{schemas}.entries())
    write_file(path_text(folder / name), pretty(schema.json()));
  console.messages() << "wrote the schemas to " << printable(path_text(folder)) << '\n';
  Json written = Json::object({{"schemas", path_text(folder)}});
  if (!options.schemas_only) {
    write_file(path_text(floor), starter_for(fmt::format("./{}", schema_folder)));
    written.add("floor", path_text(floor));
    console.messages() << fmt::format("wrote {}\nnext: {}\n", printable(path_text(floor)),
                                      command_text({"verify", path_text(floor)}));
  }
  if (console.json) console.out << pretty(written);
  return Exit::holds;
}

}  // namespace floorproof::cli
