#include "spec/format/schedule_file.hpp"

#include <fmt/format.h>

#include <set>

#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/rules/mass_names.hpp"
#include "spec/rules/precedence.hpp"

namespace floorproof {
namespace {

/// A name of the user's own is taken as it stands, unless it looks like a slip for one of ours.
void refuse_near_miss(const Node& node, std::string_view noun,
                      const std::vector<std::string_view>& ours, std::string_view remedy) {
  if (const auto near = near_miss(node.name(), ours, 2))
    node.fail(fmt::format("unknown {} {}; did you mean {}? {}", noun, quote(node.text()),
                          quote(*near), remedy));
}

std::optional<std::vector<std::string>> read_fragments(const Node& entry, std::string_view key) {
  const auto list = entry.optional(key);
  if (!list) return std::nullopt;
  std::vector<std::string> names;
  for (const Node& item : list->items()) {
    const auto ours = find_word(item.name(), all_words<Fragment>());
    if (!ours && fragments_of_class(item.text()).empty())
      for (const auto& known : {all_words<Fragment>(), fragment_class_names()})
        refuse_near_miss(item, "fragment", known,
                         "A fragment of your own needs a name that is further from ours");
    names.emplace_back(ours ? word(id_at<Fragment>(*ours)) : item.text());
  }
  return names;
}

std::optional<ProcessorId> read_model(const Node& node, const ScheduleEntry& entry) {
  if (const auto models = node.optional("models"))
    return models->is_null() ? std::nullopt : std::optional{models->keyword<ProcessorId>()};
  if (const auto ours = find_word(entry.name, all_words<ProcessorId>()))
    return id_at<ProcessorId>(*ours);
  for (const std::string& name : {entry.name, entry.class_name})
    if (const auto ours = processor_of_class(name)) return ours;
  if (!entry.reads && !entry.writes)
    refuse_near_miss(node.required("name"), "processor", all_words<ProcessorId>(),
                     R"(A processor of your own needs its "reads" and "writes")");
  return std::nullopt;
}

class ScheduleReader {
 public:
  Schedule read(const Node& root) {
    format_of(root);
    root.with_keys({"$schema", "format", "about", "processors"});
    const Node list = root.required("processors");
    const std::vector<Node> nodes = list.items();
    if (nodes.empty() || nodes.size() > limits::schedule_entries)
      list.fail(fmt::format("a table has from 1 to {} processors", limits::schedule_entries));
    Mistakes mistakes;
    for (const Node& node : nodes)
      if (!mistakes.collect([&] { add_entry(node); })) {
        // Its name stays known, so that what follows it is not blamed.
        const Json* const name = node.json().find("name");
        schedule_.entries.push_back({name != nullptr ? name->text() : ""});
      }
    PartialOrder order{schedule_};
    for (const EntryId entry : schedule_.entries.ids()) {
      mistakes.collect([&] {
        read_each(nodes[number(entry)].items_under("after"), [&](const Node& other) {
          add_dependency({find(other), entry}, order, other);
        });
      });
      mistakes.collect([&] {
        read_each(nodes[number(entry)].items_under("before"), [&](const Node& other) {
          add_dependency({entry, find(other)}, order, other);
        });
      });
    }
    mistakes.raise();
    schedule_.dependencies.assign(dependencies_.begin(), dependencies_.end());
    return in_simulator_order(std::move(schedule_));
  }

 private:
  void add_entry(const Node& node) {
    node.with_keys({"name", "after", "before", "class", "models", "reads", "writes", "prunable"});
    ScheduleEntry entry{.name = node.required("name").name(),
                        .reads = read_fragments(node, "reads"),
                        .writes = read_fragments(node, "writes")};
    if (const auto name = node.optional("class")) entry.class_name = name->name();
    if (const auto prunable = node.optional("prunable")) entry.prunable = prunable->boolean();
    entry.models = read_model(node, entry);
    for (const ScheduleEntry& other : schedule_.entries) {
      if (same_word(other.name, entry.name)) node.fail(quote(entry.name) + " is listed twice");
      if (entry.models && other.models == entry.models)
        node.fail(fmt::format("{} and {} both model {}", quote(other.name), quote(entry.name),
                              quote(word(*entry.models))));
    }
    schedule_.entries.push_back(std::move(entry));
  }

  EntryId find(const Node& node) const {
    std::vector<std::string_view> names;
    for (const ScheduleEntry& entry : schedule_.entries) names.emplace_back(entry.name);
    if (const auto position = find_word(node.name(), names)) return id_at<EntryId>(*position);
    for (const EntryId entry : schedule_.entries.ids())
      if (same_class(schedule_.entries[entry].class_name, node.text())) return entry;
    node.fail("the table has no processor " + quote(node.text()) + suggestion(node.text(), names));
  }

  void add_dependency(Dependency dependency, PartialOrder& order, const Node& where) {
    dependencies_.insert(dependency);
    if (dependency.first != dependency.second && !order.before(dependency.second, dependency.first))
      return order.add(dependency);
    std::string cycle;
    for (const EntryId entry : path_between({dependencies_.begin(), dependencies_.end()},
                                            dependency.first, dependency.first))
      cycle += (cycle.empty() ? "" : " -> ") + printable(schedule_.entries[entry].name);
    dependencies_.erase(dependency);
    where.fail("this closes a cycle: " + cycle);
  }

  Schedule schedule_;
  std::set<Dependency> dependencies_;
};

Json entry_json(const Schedule& schedule, EntryId id) {
  const ScheduleEntry& entry = schedule.entries[id];
  Json json = Json::object({{"name", entry.name}});
  if (!entry.class_name.empty()) json.add("class", entry.class_name);
  if (entry.models ? entry.name != word(*entry.models) : true)
    json.add("models", entry.models ? Json(word(*entry.models)) : Json{});
  Json& after = json.add("after", Json::array());
  for (const auto [first, second] : schedule.dependencies)
    if (second == id) after.push(schedule.entries[first].name);
  if (entry.reads) json.add("reads", Json::array({entry.reads->begin(), entry.reads->end()}));
  if (entry.writes) json.add("writes", Json::array({entry.writes->begin(), entry.writes->end()}));
  if (entry.prunable) json.add("prunable", true);
  return json;
}

}  // namespace

Schedule read_schedule(const Node& node) { return ScheduleReader{}.read(node); }

Schedule read_schedule_file(const std::string& path) {
  const Document document{path, read_file(path)};
  const Node root{document};
  return read_schedule(root.optional("script") ? root.required("schedule") : root);
}

Json to_json(const Schedule& schedule) {
  return Json::object({{"format", number(current_format)},
                       {"processors", array_of(schedule.entries.ids(), [&](EntryId entry) {
                          return entry_json(schedule, entry);
                        })}});
}

}  // namespace floorproof
