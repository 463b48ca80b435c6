// The schemas and the fuzzer keep up with the table of commands' fields.
#include "spec/format/command_fields.hpp"

#include <span>

#include "fuzz/generators/cases.hpp"
#include "properties/support/testing.hpp"

namespace {

Json replaced(const Json& json, std::span<const std::string_view> path, const Json& value) {
  if (path.empty()) return value;
  Json copy = Json::object();
  for (std::size_t i = 0; i < json.keys().size(); ++i)
    copy.add(json.keys()[i], json.keys()[i] == path.front()
                                 ? replaced(json.items()[i], path.subspan(1), value)
                                 : json.items()[i]);
  if (json.find(path.front()) == nullptr) copy.add(path.front(), value);
  return copy;
}

void expect_schema_has(const std::string& file, const std::vector<std::string_view>& path,
                       const Json& value) {
  const Json schema = Document{file, read_file(file)}.root();
  const Json wanted = replaced(schema, path, value);
  if (std::getenv("FLOORPROOF_WRITE_SCHEMAS") != nullptr) return write_file(file, pretty(wanted));
  EXPECT_TRUE(schema == wanted) << file << " is stale at " << path.back() << "; run ./dev schemas";
}

TEST(command_fields, are_those_of_the_schemas) {
  for (const CommandVerb& verb : command_verbs())
    expect_schema_has("schemas/floor.schema.json", {"definitions", verb.word}, schema_of(verb));
  Json processors = array_of(every<ProcessorId>(), word<ProcessorId>);
  for (const OutsideId processor : every<OutsideId>()) processors.push(word(processor));
  const std::string schedule = "schemas/schedule.schema.json";
  expect_schema_has(schedule, {"definitions", "processor", "properties", "name", "examples"},
                    processors);
  processors.push({});
  expect_schema_has(schedule, {"definitions", "processor", "properties", "models", "enum"},
                    processors);
}

TEST(command_fields, are_all_given_by_the_fuzzer) {
  std::set<std::string> unused;
  for (const CommandVerb& verb : command_verbs())
    for (const CommandForm& form : verb.forms)
      for (const CommandField& field : form.fields)
        if (field.write) unused.insert(std::string{verb.word} + " " + std::string{field.key});
  // The search for races gives the orders.
  unused.erase("step order");
  for (std::uint64_t index = 0; index < 2000 && !unused.empty(); ++index) {
    const FloorFile floor = fuzz::generate_case(1, index);
    for (const Line& line : floor.script) {
      const Json json = to_json(line, floor.catalogue);
      for (const std::string& key : json.keys()) unused.erase(json.find("do")->text() + " " + key);
    }
  }
  EXPECT_THAT(unused, testing::IsEmpty()) << "give these in fuzz/generators";
}

}  // namespace
