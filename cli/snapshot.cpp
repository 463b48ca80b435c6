#include "cli/snapshot.hpp"

#include "cli/encoding.hpp"
#include "oracle/protocol/requests.hpp"
#include "reference/state/packing.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof::cli {
namespace {

/// Deflating shrinks nothing more than this, so a greater claim is false and is not allocated.
constexpr std::int64_t most_shrinking = 1'032;

std::uint32_t checksum_of(const Json& setting, const Json& fragments) {
  return cli::checksum_of(one_line(setting) + one_line(fragments));
}

}  // namespace

void write_snapshot(const std::string& path, const FloorFile& floor,
                    const reference::World& world) {
  // Nothing is left to defaults, which a later release may change.
  Json setting = oracle::reset_request(floor.catalogue, floor.rules);
  setting =
      Json::object({{"catalogue", *setting.find("catalogue")}, {"rules", *setting.find("rules")}});
  if (floor.schedule) setting.add("schedule", to_json(*floor.schedule));
  Json fragments = Json::object();
  for (const Fragment fragment : every<Fragment>()) {
    std::string bytes;
    reference::pack(world, fragment, bytes);
    fragments.add(word(fragment),
                  Json::object({{"bytes", bytes.size()}, {"deflated", deflated_text(bytes)}}));
  }
  write_file(path, pretty(Json::object({{"format", 1},
                                        {"frame", world.read<reference::Clock>().frame},
                                        {"setting", setting},
                                        {"fragments", fragments},
                                        {"checksum", checksum_of(setting, fragments)}})));
}

Snapshot read_snapshot(const std::string& path) {
  const Document document{path, read_file(path)};
  const Node root{document};
  check_format(root);
  if (!root.optional("fragments")) root.fail("this is no snapshot; run --snapshot writes one");
  root.with_keys({"$schema", "format", "frame", "setting", "fragments", "checksum"});
  const Node setting = root.required("setting");
  const Node fragments = root.required("fragments").with_keys(all_words<Fragment>());
  if (const Node checksum = root.required("checksum");
      checksum.whole(0, std::numeric_limits<std::uint32_t>::max()) !=
      checksum_of(setting.json(), fragments.json()))
    checksum.fail("the snapshot has been edited or damaged since it was written");

  Snapshot snapshot{read_setting(setting, {}, Reach::this_text), {}};
  for (const Fragment fragment : every<Fragment>()) {
    const Node entry = fragments.required(word(fragment));
    const std::string& text = entry.required("deflated").text();
    const std::int64_t size = entry.required("bytes").whole(0, std::ssize(text) * most_shrinking);
    const std::optional<std::string> bytes = inflated_text(text, static_cast<std::size_t>(size));
    if (!bytes) entry.fail("this part of the snapshot is damaged");
    reference::unpack(snapshot.world, fragment, *bytes);
  }
  return snapshot;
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

}  // namespace floorproof::cli
