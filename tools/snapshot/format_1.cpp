// The order of the reads here is format 1's layout, and never changes. It uses none of the state's
// types or words, so they can.

#include "tools/snapshot/encoding.hpp"
#include "tools/snapshot/snapshot.hpp"

namespace floorproof::tools {
namespace format_1 {
namespace {

/// A fragment's bytes: whole numbers of seven bits a byte, with the sign in the lowest bit.
class Bytes {
 public:
  Bytes(std::string_view bytes, const Node& source) : rest_{bytes}, source_{source} {}

  std::int64_t next() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!rest_.empty() && shift < 64);
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return static_cast<std::int64_t>((value >> 1U) ^ (0 - (value & 1U)));
    }
  }

  std::size_t below(std::size_t limit) {
    const auto value = static_cast<std::size_t>(next());
    require(value < limit);
    return value;
  }

  /// Each item takes a byte at least.
  std::size_t count() { return below(rest_.size()); }
  void finish() const { require(rest_.empty()); }

 private:
  void require(bool sound) const {
    if (!sound) source_.fail("this part of the snapshot is damaged");
  }

  std::string_view rest_;
  Node source_;
};

using Read = std::function<Json(Bytes&)>;
using Members = std::vector<std::pair<std::string_view, Read>>;
using Words = std::vector<std::string_view>;

Json whole(Bytes& bytes) { return exact_json(bytes.next()); }
Json flag(Bytes& bytes) { return bytes.below(2) == 1; }
Json nothing(Bytes&) { return {}; }

/// Format 1 did not keep where cargo came from, so no giving rule binds its new address.
Json unknown_giver(Bytes&) { return Json::object({{"priority", 0}}); }

Json name(Bytes& bytes) {
  std::string text(bytes.count(), '\0');
  for (char& letter : text) letter = static_cast<char>(bytes.next());
  return text;
}

Read one_of(const Words& words) {
  return [=](Bytes& bytes) { return words[bytes.below(words.size())]; };
}

/// With no words, the members are numbers.
Read set_of(const Words& words = {}) {
  return [=](Bytes& bytes) {
    const std::size_t size = words.empty() ? 32 : words.size();
    const std::size_t bits = bytes.below(std::size_t{1} << size);
    Json set = Json::array();
    for (std::size_t bit = 0; bit < size; ++bit)
      if (((bits >> bit) & 1U) != 0) set.push(words.empty() ? Json{bit} : Json{words[bit]});
    return set;
  };
}

Read record(const Members& members) {
  return [=](Bytes& bytes) {
    Json object = Json::object();
    for (const auto& [key, read] : members) object.add(key, read(bytes));
    return object;
  };
}

Read by(const Words& words, const Read& read) {
  Members members;
  for (const std::string_view key : words) members.emplace_back(key, read);
  return record(members);
}

Read tuple(const std::vector<Read>& items) {
  return
      [=](Bytes& bytes) { return array_of(items, [&](const Read& read) { return read(bytes); }); };
}

Read list(const Read& item) {
  return [=](Bytes& bytes) {
    Json items = Json::array();
    for (std::size_t left = bytes.count(); left > 0; --left) items.push(item(bytes));
    return items;
  };
}

Read either(const std::vector<Read>& choices) {
  return [=](Bytes& bytes) { return choices[bytes.below(choices.size())](bytes); };
}

Read maybe(const Read& value) { return either({nothing, value}); }
Read tagged(std::string_view tag, const Read& value) { return record({{tag, value}}); }
Read map(const Read& key, const Read& value) { return list(tuple({key, value})); }
Read slots(const Read& entry) {
  return record({{"entries", list(maybe(entry))}, {"free", list(whole)}});
}

/// What several fragments hold.
struct Parts {
  Words sides{"north", "east", "south", "west"};
  Read side = one_of(sides);
  Read ids = list(whole);
  Read maybe_id = maybe(whole);
  Read cell = tuple({whole, whole});
  Read place = record({{"cell", cell}, {"level", whole}});
  Read port = record({{"machine", whole}, {"port", whole}});
  Read link = record({{"other", either({nothing, tagged("tile", whole), tagged("port", port),
                                        tagged("splitter", record({{"index", whole}}))})},
                      {"flow", one_of({"in", "out"})}});
  Read target = record({{"machine", whole}, {"port", maybe_id}});
  Read address = record({{"target", target}, {"meant", whole}});
  Read delivery = record({{"claim", by({"fetching", "addressed", "sweeping"}, flag)},
                          {"to", address},
                          {"giver", unknown_giver}});
};

Members floor_wide(const Parts& a) {
  const Read change = record({{"recipes", maybe(a.ids)},
                              {"kinds", maybe(tuple({maybe(a.ids)}))},
                              {"priority", maybe(whole)},
                              {"bots", maybe(flag)},
                              {"sweep", maybe(flag)},
                              {"priority_side", maybe(tuple({maybe(a.side)}))}});
  const Read command =
      record({{"type", one_of({"create", "add_tag", "remove_tag", "destroy"})},
              {"fragment", one_of({"clock",      "grid",       "names",         "bodies",
                                   "settings",   "buffers",    "runs",          "machine-links",
                                   "indexes",    "tiles",      "tile-links",    "sections",
                                   "belt-cargo", "rail-cargo", "pipe-networks", "rail-networks",
                                   "navigation", "bots",       "piles",         "supply",
                                   "requests",   "dirty-tag",  "deferred",      "counters"})},
              {"network", whole}});
  const Read totals = by({"supplied", "put", "made", "held", "running", "carried", "piled", "used",
                          "consumed", "lost"},
                         whole);
  return {
      {"clock", by({"frame", "pass", "phase"}, whole)},
      {"grid",
       record({{"cells", map(a.place, either({tagged("machine", whole), tagged("tile", whole)}))},
               {"last_serial", whole}})},
      {"names", map(name, either({tagged("machine", whole), tagged("bot", whole)}))},
      {"supply", list(by({"kind", "per_minute", "saved"}, whole))},
      {"requests", record({{"settings", map(whole, change)}, {"changed", flag}})},
      {"dirty-tag", record({{"set", flag}})},
      {"deferred", by({"bot-walk", "settings", "topology", "supply", "recipes", "direct", "pipes",
                       "rail-advance", "bot-rail-priority", "rail-load", "belts", "bot-hand-off",
                       "bot-dispatch", "piles"},
                      list(command))},
      {"counters", record({{"totals", list(totals)}, {"consumed", list(map(whole, whole))}})}};
}

Members machines(const Parts& a) {
  const Read footprint =
      record({{"size", by({"x", "y"}, whole)}, {"at", a.cell}, {"facing", a.side}});
  const Read row = record({{"kind", whole},
                           {"fluid", flag},
                           {"named", flag},
                           {"kept", flag},
                           {"held", whole},
                           {"share", whole},
                           {"inbound", whole},
                           {"outbound", whole},
                           {"demand_since", whole}});
  const Read links = record({{"index", a.maybe_id},
                             {"flags", by({"takes_and_gives", "supplied", "refuses_supply"}, flag)},
                             {"bot_ports", list(record({{"cell", a.cell}, {"region", whole}}))},
                             {"sides", by(a.sides, a.link)}});
  return {
      {"bodies",
       slots(
           record({{"name", name}, {"type", whole}, {"footprint", footprint}, {"serial", whole}}))},
      {"settings", list(record({{"order", a.ids},
                                {"on", set_of()},
                                {"kinds", maybe(a.ids)},
                                {"priority", whole},
                                {"bots", flag},
                                {"sweep", flag},
                                {"priority_side", maybe(a.side)}}))},
      {"buffers", list(record({{"rows", list(row)}, {"queue", a.ids}, {"rowless", a.ids}}))},
      {"runs",
       list(maybe(record(
           {{"slot", whole}, {"left", whole}, {"inputs", list(by({"kind", "amount"}, whole))}})))},
      {"machine-links",
       record({{"machines", list(links)}, {"direct", list(by({"giver", "taker"}, a.port))}})},
      {"indexes", slots(record({{"machine", a.maybe_id}, {"life", by({"given", "dead"}, flag)}}))}};
}

Members tiles(const Parts& a) {
  const Read end = either({nothing, tagged("lane", whole), tagged("port", a.port)});
  const Read lane = record({{"age", whole},
                            {"tiles", a.ids},
                            {"sections", a.ids},
                            {"splitter", a.maybe_id},
                            {"ring", flag},
                            {"entries", by(a.sides, end)},
                            {"exits", by(a.sides, end)},
                            {"loaders", list(end)},
                            {"merges", list(by({"from", "centre"}, whole))}});
  const Read lanes = record({{"lanes", list(lane)}, {"downstream_first", a.ids}});
  return {{"tiles", slots(record({{"carrier", one_of({"belt", "rail", "pipe"})},
                                  {"place", a.place},
                                  {"facing", a.side},
                                  {"from", a.side},
                                  {"branches", set_of(a.sides)},
                                  {"ramps", set_of(a.sides)},
                                  {"serial", whole}}))},
          {"tile-links", list(record({{"linked", flag},
                                      {"leader", a.maybe_id},
                                      {"follower", a.maybe_id},
                                      {"sides", by(a.sides, a.link)},
                                      {"network", a.maybe_id},
                                      {"rail_run", whole},
                                      {"tiles_left", whole}}))},
          {"sections",
           record({{"all", list(record({{"tiles", a.ids}, {"index", a.maybe_id}}))},
                   {"tile_positions",
                    list(record({{"section", whole}, {"lane", a.maybe_id}, {"start", whole}}))},
                   {"belts", lanes},
                   {"rails", lanes},
                   {"uncut", flag}})}};
}

Members cargo(const Parts& a) {
  const Read stack =
      record({{"kind", whole}, {"tile", whole}, {"offset", whole}, {"delivery", a.delivery}});
  const Read moving = record({{"stack", stack}, {"motion", by({"position", "budget"}, whole)}});
  const Read hand = record({{"queue", list(moving)}, {"departed", maybe(whole)}});
  const Read splitter =
      record({{"stacks", list(stack)}, {"last_taken", a.side}, {"last_given", a.side}});
  return {{"belt-cargo", record({{"on_section", list(list(stack))},
                                 {"moving", list(hand)},
                                 {"splitters", list(splitter)}})},
          {"rail-cargo", record({{"on_section", list(list(stack))},
                                 {"moving", list(hand)},
                                 {"turns", list(record({{"last", a.side}, {"held", flag}}))}})}};
}

Members networks(const Parts& a) {
  const Read life = one_of({"spawning", "working", "retired"});
  const Read pipes = record({{"life", life},
                             {"oldest", whole},
                             {"tiles", a.ids},
                             {"givers", list(a.port)},
                             {"takers", list(a.port)},
                             {"fluid", a.maybe_id},
                             {"mixed", flag}});
  const Read end = either({nothing, tagged("rail_run", whole), tagged("port", a.port)});
  const Read rails =
      record({{"life", life},
              {"oldest", whole},
              {"tiles", a.ids},
              {"runs", list(record({{"tiles", whole}, {"exits", by(a.sides, end)}}))},
              {"loaders", list(record({{"port", a.port}, {"tile", whole}}))},
              {"routes", map(a.target, list(whole))}});
  return {{"pipe-networks", record({{"all", slots(pipes)}, {"oldest_first", a.ids}})},
          {"rail-networks", record({{"all", slots(rails)}, {"oldest_first", a.ids}})}};
}

Members ground(const Parts& a) {
  const Read stretch = record({{"west_end", a.cell}, {"east_end", whole}, {"region", whole}});
  const Read job =
      record({{"kind", whole},
              {"delivery", a.delivery},
              {"source", either({tagged("address", a.address), tagged("pile", whole)})},
              {"source_cell", a.cell},
              {"destination_cell", a.cell},
              {"pick_up_left", whole}});
  const Read bot = record({{"name", name},
                           {"cell", a.cell},
                           {"path", list(a.cell)},
                           {"progress", whole},
                           {"job", maybe(job)}});
  const Read pile = record(
      {{"kind", whole}, {"count", whole}, {"cell", a.cell}, {"placed", flag}, {"reserved", whole}});
  return {{"navigation", record({{"blocked", list(a.cell)}, {"enclosed", list(stretch)}})},
          {"bots", record({{"all", map(whole, bot)}, {"made", whole}})},
          {"piles",
           record({{"all", map(whole, pile)}, {"on_cell", map(a.cell, whole)}, {"made", whole}})}};
}

Json read_fragment(const Node& entry, const Read& read) {
  // Deflating shrinks nothing more than this, so a greater claim is false and is not allocated.
  constexpr std::int64_t most_shrinking = 1'032;
  const std::string& text = entry.required("deflated").text();
  const std::int64_t size = entry.required("bytes").whole(0, std::ssize(text) * most_shrinking);
  // No fragment is empty, so damaged text fails at the first read.
  const std::string inflated = inflated_text(text, static_cast<std::size_t>(size)).value_or("");
  Bytes bytes{inflated, entry};
  Json fragment = read(bytes);
  bytes.finish();
  return fragment;
}

}  // namespace
}  // namespace format_1

Json from_format_1(const Node& snapshot) {
  using namespace format_1;
  snapshot.with_keys({"$schema", "format", "frame", "setting", "fragments", "checksum"});
  const Node setting = snapshot.required("setting");
  const Node packed = snapshot.required("fragments");
  if (const Node checksum = snapshot.required("checksum");
      checksum.json() != Json{checksum_of(one_line(setting.json()) + one_line(packed.json()))})
    checksum.fail("the snapshot has been edited or damaged since it was written");

  Json migrated = Json::object({{"format", 1},
                                {"catalogue", setting.required("catalogue").json()},
                                {"rules", setting.required("rules").json()}});
  if (const auto schedule = setting.optional("schedule"))
    migrated.add("schedule", schedule->json());
  Json& fragments = migrated.add("fragments", Json::object());
  const Parts parts;
  for (const auto group : {floor_wide, machines, tiles, cargo, networks, ground})
    for (const auto& [key, read] : group(parts))
      fragments.add(key, read_fragment(packed.required(key), read));
  return migrated;
}

}  // namespace floorproof::tools
