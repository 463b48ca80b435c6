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

void read_model(const Node& node, ScheduleEntry& entry) {
  std::vector<std::string_view> ours = all_words<ProcessorId>();
  std::ranges::copy(all_words<OutsideId>(), std::back_inserter(ours));
  const std::optional<Node> models = node.optional("models");
  if (models && models->is_null()) return;
  if (const auto place = models ? models->one_of(ours) : find_word(entry.name, ours)) {
    if (*place < processor_count)
      entry.models = id_at<ProcessorId>(*place);
    else
      entry.outside = id_at<OutsideId>(*place - processor_count);
    return;
  }
  for (const std::string& name : {entry.name, entry.class_name}) {
    entry.models = processor_of_class(name);
    entry.outside = outside_of_class(name);
    if (entry.models || entry.outside) return;
  }
  if (!entry.reads && !entry.writes)
    refuse_near_miss(node.required("name"), "processor", ours,
                     R"(A processor of your own needs its "reads" and "writes")");
}

/// Empty if it is none of ours.
std::string_view model_of(const ScheduleEntry& entry) {
  if (entry.models) return word(*entry.models);
  return entry.outside ? word(*entry.outside) : "";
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
    node.with_keys({"name", "after", "before", "class", "models", "reads", "writes", "prunable",
                    "game_thread", "microseconds"});
    ScheduleEntry entry{.name = node.required("name").name(),
                        .reads = read_fragments(node, "reads"),
                        .writes = read_fragments(node, "writes")};
    if (const auto name = node.optional("class")) entry.class_name = name->name();
    if (const auto prunable = node.optional("prunable")) entry.prunable = prunable->boolean();
    if (const auto pinned = node.optional("game_thread")) entry.game_thread = pinned->boolean();
    if (const auto cost = node.optional("microseconds"))
      entry.cost = Microseconds{cost->whole(0, seconds(limits::frame_seconds).value)};
    read_model(node, entry);
    for (const ScheduleEntry& other : schedule_.entries) {
      if (same_word(other.name, entry.name)) node.fail(quote(entry.name) + " is listed twice");
      if (!model_of(entry).empty() && model_of(other) == model_of(entry))
        node.fail(fmt::format("{} and {} both model {}", quote(other.name), quote(entry.name),
                              quote(model_of(entry))));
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
  if (const std::string_view model = model_of(entry); model != entry.name)
    json.add("models", model.empty() ? Json{} : Json(model));
  Json& after = json.add("after", Json::array());
  for (const auto [first, second] : schedule.dependencies)
    if (second == id) after.push(schedule.entries[first].name);
  if (entry.reads) json.add("reads", Json::array({entry.reads->begin(), entry.reads->end()}));
  if (entry.writes) json.add("writes", Json::array({entry.writes->begin(), entry.writes->end()}));
  if (entry.prunable) json.add("prunable", true);
  if (entry.game_thread) json.add("game_thread", *entry.game_thread);
  if (entry.cost) json.add("microseconds", entry.cost->value);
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
