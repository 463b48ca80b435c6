#include "tools/snapshot/snapshot.hpp"

#include <fmt/format.h>

#include <map>

#include "oracle/protocol/requests.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/ordered_maps.hpp"
#include "spec/format/schedule_file.hpp"
#include "tools/snapshot/encoding.hpp"

namespace floorproof::tools {
namespace {

/// With each object's keys in sorted order.
void append_sorted(std::string& out, const Json& json) {
  if (json.items().empty()) {
    out += one_line(json) + ',';
    return;
  }
  out += '[';
  std::map<std::string_view, const Json*> members;
  for (std::size_t i = 0; i < json.keys().size(); ++i) members[json.keys()[i]] = &json.items()[i];
  for (const auto& [key, member] : members) {
    append_json(out, key);
    append_sorted(out, *member);
  }
  if (json.is(Json::Type::array))
    for (const Json& item : json.items()) append_sorted(out, item);
  out += ']';
}

/// Of the values alone: neither spacing nor the order of keys counts.
Json checksum_of_values(const Json& snapshot) {
  std::string text;
  for (const char* const key : {"frame", "order", "catalogue", "rules", "schedule", "fragments"})
    if (const Json* const part = snapshot.find(key)) append_sorted(text, *part);
  return checksum_of(text);
}

Snapshot read_format_2(const Node& root) {
  Snapshot snapshot{.setting = read_setting(root, {}, Reach::this_text),
                    .world = read_fragments(root.required("fragments"))};
  for (const Node& processor : root.items_under("order"))
    snapshot.order.push_back(processor.keyword<ProcessorId>());
  return snapshot;
}

}  // namespace

void write_snapshot(const std::string& path, const FloorFile& floor, const reference::World& world,
                    const std::vector<ProcessorId>& order) {
  // Nothing is left to defaults, which a later release may change.
  const Json setting = oracle::reset_request(floor.catalogue, floor.rules);
  Json snapshot = Json::object({{"format", number(current_format)},
                                {"frame", world.read<reference::Clock>().frame},
                                {"order", array_of(order, word<ProcessorId>)},
                                {"catalogue", *setting.find("catalogue")},
                                {"rules", *setting.find("rules")}});
  if (floor.schedule) snapshot.add("schedule", to_json(*floor.schedule));
  snapshot.add("fragments", fragments_json(world));
  snapshot.add("checksum", checksum_of_values(snapshot));
  const std::string text = pretty(snapshot);
  if (text.size() > limits::file_bytes)
    throw BadInput{fmt::format("{}: this floor's snapshot is over the limit of {} MiB for a file",
                               printable(path), limits::file_bytes >> 20U)};
  write_file(path, text);
}

Snapshot read_snapshot(const std::string& path) {
  const Document document{path, read_file(path)};
  const Node root{document};
  if (!root.optional("fragments")) root.fail("this is no snapshot; run --snapshot writes one");
  root.required("format");
  if (format_of(root) == Format::one) return read_format_2({document, from_format_1(root)});

  root.with_keys({"$schema", "format", "frame", "order", "catalogue", "rules", "schedule",
                  "fragments", "checksum"});
  if (const Node checksum = root.required("checksum");
      checksum.json() != checksum_of_values(root.json()))
    checksum.fail("the snapshot has been edited or damaged since it was written");
  return read_format_2(root);
}

FloorFile read_sequel(const std::string& path, const FloorFile& setting) {
  const Document document{path, read_file(path)};
  const Node root{document};
  const FloorFile own = read_setting(root);
  for (const auto& [key, same] : {std::pair{"rules", own.rules == setting.rules},
                                  {"catalogue", own.catalogue == setting.catalogue},
                                  {"schedule", own.schedule == setting.schedule}})
    if (const std::optional<Node> given = root.optional(key); given && !same)
      given->fail(
          "this is not what the snapshot was taken with; leave it out to use the snapshot's");
  return read_script(root, setting);
}

}  // namespace floorproof::tools
