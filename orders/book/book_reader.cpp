#include <algorithm>
#include <set>

#include "orders/book/book_file.hpp"
#include "orders/book/graph.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/names.hpp"

namespace floorproof::orders {
namespace {

constexpr Microseconds longest_time = seconds(limits::seconds);

Cell cell_of(const Node& node) { return node.optional("at") ? node.required("at").cell() : Cell{}; }

Microseconds time_under(const Node& node, std::string_view key) {
  return node.optional(key) ? node.required(key).time({}, longest_time) : Microseconds{};
}

Rules read_book_rules(const std::optional<Node>& node, std::optional<Design> design) {
  Rules rules{.repairs = repairs_of(design.value_or(Design::repaired))};
  if (!node) return rules;
  std::vector<std::string_view> keys{"profile", "bot_cm_per_second", "pick_up_seconds"};
  each_repair([&](std::string_view key, auto) { keys.push_back(key); });
  node->with_keys(keys);
  if (const auto own = node->optional("profile"))
    rules.repairs = repairs_of(design.value_or(own->keyword<Design>()));
  if (const auto speed = node->optional("bot_cm_per_second"))
    rules.bot_per_second =
        speed->length(centimetres(1), centimetres(floorproof::limits::cm_per_second));
  if (node->optional("pick_up_seconds")) rules.pick_up_time = time_under(*node, "pick_up_seconds");
  each_repair([&]<Worded E>(std::string_view key, E Repairs::*member) {
    if (const auto value = node->optional(key)) rules.repairs.*member = value->keyword<E>();
  });
  return rules;
}

/// What an event can happen to.
enum class TargetId : std::uint32_t {};

class BookReader {
 public:
  Book read(const Node& root, std::optional<Design> design) {
    format_ = format_of(root);
    with_maps(root, {"$schema", "format", "about", "rules", "events"},
              {"machines", "bots", "bins", "orders"});
    if (const auto about = root.optional("about")) book_.about = about->text();
    root.required("machines");
    root.required("orders");
    read_all(
        [&] { book_.rules = read_book_rules(root.optional("rules"), design); },
        [&] { add_each(root, "machines", &BookReader::add_machine); },
        [&] { add_each(root, "bots", &BookReader::add_bot); },
        [&] { add_each(root, "bins", &BookReader::add_bin); },
        [&] {
          if (book_.bins.empty()) book_.bins.push_back({"store"});
          bins_ = {"bin", book_.bins};
          add_each(root, "orders", &BookReader::add_order);
        },
        [&] { read_each(root.items_under("events"), [&](const Node& node) { add_event(node); }); });
    std::ranges::stable_sort(book_.events, {}, [](const Event& event) {
      return std::pair{event.time, event.after_steps};
    });
    const auto blame = [&](const BookFault& fault) {
      operation_nodes_[number(fault.operation)].fail(fault.cause);
    };
    read_all([&] { read_each(order_graph(book_), blame); },
             [&] {
               if (format_ != Format::one) refuse_misspelt_processes(root);
             });
    return std::move(book_);
  }

 private:
  /// A machine may have a process that no operation needs, but not one that is a slip away from a
  /// needed one that it lacks. Short names and numbered ones are all that close, so they pass.
  void refuse_misspelt_processes(const Node& root) const {
    std::set<SkillId> needed;
    for (const Operation& operation : book_.operations) needed.insert(operation.process);
    read_each(book_.machines, [&](const Machine& machine) {
      std::vector<std::string_view> lacked;
      for (const Skill& skill : machine.skills) {
        const std::string& name = book_.processes[skill.process].name;
        if (needed.contains(skill.process) || name.size() < 4 ||
            name.find_first_of("0123456789") != std::string::npos)
          continue;
        lacked.clear();
        for (const SkillId other : needed)
          if (std::ranges::count(machine.skills, other, &Skill::process) == 0)
            lacked.emplace_back(book_.processes[other].name);
        if (const auto near = near_miss(name, lacked, 2))
          Node{root.document(), *root.required("machines").json().find(machine.name)}.fail(
              "no operation needs the process " + quote(name) + "; did you mean " + quote(*near) +
              "? If not, leave it out");
      }
    });
  }

  void add_each(const Node& root, std::string_view map,
                void (BookReader::*add)(const std::string&, const Node&)) {
    read_each(ordered_entries(root, map, format_),
              [&](const auto& entry) { (this->*add)(entry.first, entry.second); });
  }

  /// Processes and materials are declared by being used, in any case.
  template <Id I>
  static I id_for(const std::string& name, NameTable<I>& names, Column<I, Named>& entries) {
    if (const std::optional<I> known = names.find_in_any_case(name)) return *known;
    entries.push_back({name});
    return names.add(name);
  }

  void name_target(const std::string& name, const Node& node, std::variant<MachineId, BotId> id) {
    if (target_names_.find(name)) node.fail("a machine is named " + quote(name) + " too");
    targets_.set(target_names_.add(name), id);
  }

  template <class Identify>
  std::vector<Materials> materials_of(const Node& node, std::int64_t& total, Identify identify) {
    std::vector<Materials> all;
    for (const auto& [name, count] : ordered_entries(node, "parts", format_)) {
      all.push_back({identify(name, materials_, book_.materials), count.whole(1, limits::parts)});
      total += all.back().count;
      if (total > limits::parts)
        count.fail("this comes to more than " + std::to_string(limits::parts) + " parts");
    }
    return all;
  }

  // Each of these takes its name first, so that a mistake in it is not blamed on what names it.

  void add_machine(const std::string& name, const Node& node) {
    name_target(name, node, book_.machines.add({.name = name}));
    Machine& machine = book_.machines.back();
    with_maps(node, {"slots", "powered", "at"}, {"processes"}).required("processes");
    machine.at = cell_of(node);
    for (const auto& [process, pace] : ordered_entries(node, "processes", format_)) {
      Skill& skill =
          machine.skills.emplace_back(Skill{id_for(process, processes_, book_.processes)});
      if (pace.json().is(Json::Type::object))
        skill.time = pace.with_keys({"seconds"}).required("seconds").time({}, longest_time);
      else
        skill.speed = Speed{pace.millionths(1, floorproof::limits::speed_factor * million)};
    }
    if (const auto slots = node.optional("slots"))
      machine.slots = static_cast<std::size_t>(slots->whole(1, limits::slots));
    if (const auto powered = node.optional("powered")) machine.powered = powered->boolean();
  }

  void add_bot(const std::string& name, const Node& node) {
    name_target(name, node, book_.bots.add({name}));
    book_.bots.back().at = cell_of(node.with_keys({"at"}));
  }

  void add_bin(const std::string& name, const Node& node) {
    Bin& bin = book_.bins.emplace_back(Bin{name});
    bin.at = cell_of(with_maps(node, {"at"}, {"parts"}));
    bin.stock = materials_of(node, stocked_, id_for<MaterialId>);
  }

  void add_order(const std::string& name, const Node& node) {
    with_maps(node, {"at_seconds", "bin"}, {"operations"}).required("operations");
    const std::optional<Node> bin = node.optional("bin");
    const OrderId order =
        book_.orders.add({name, time_under(node, "at_seconds"), bin ? bins_.get(*bin) : BinId{}});
    const Entries steps = ordered_entries(node, "operations", format_);
    if (steps.empty()) node.fail("an order needs an operation");
    const std::size_t first = book_.operations.size();
    if (std::ssize(steps) + std::ssize(book_.operations) > limits::operations)
      node.fail("this comes to more than " + std::to_string(limits::operations) + " operations");
    NameTable<OperationId> own{"operation"};
    for (const auto& [step, fields] : steps) own.add(step);
    read_each(steps, [&](const auto& entry) {
      const Node& fields = with_maps(entry.second, {"process", "seconds", "after"}, {"parts"});
      Operation operation{
          .name = entry.first,
          .order = order,
          .process = id_for(fields.required("process").name(), processes_, book_.processes),
          .time = fields.required("seconds").time({}, longest_time),
          .takes = materials_of(fields, taken_, id_for<MaterialId>)};
      if (const auto after = fields.optional("after"))
        for (const OperationId earlier : own.get_all(*after))
          operation.after.push_back(id_at<OperationId>(first + number(earlier)));
      book_.operations.push_back(std::move(operation));
      operation_nodes_.push_back(fields);
    });
  }

  void add_event(const Node& node) {
    node.with_keys({"do", "name", "at_seconds", "after_steps"});
    const Node name = node.required("name");
    const TargetId target = target_names_.get(name);
    Event event{node.required("at_seconds").time({}, longest_time), 0,
                node.required("do").keyword<Verb>(), targets_[target]};
    if (const auto steps = node.optional("after_steps"))
      event.after_steps = steps->whole(0, million * million);
    if (event.verb >= Verb::power_off && std::holds_alternative<BotId>(event.target))
      name.fail(quote(name.text()) + " is a bot, and only a machine has power");
    book_.events.push_back(event);
  }

  Book book_;
  Format format_ = current_format;
  NameTable<BinId> bins_;
  NameTable<SkillId> processes_{"process", book_.processes};
  NameTable<MaterialId> materials_{"part", book_.materials};
  NameTable<TargetId> target_names_{"machine or bot"};
  Column<TargetId, std::variant<MachineId, BotId>> targets_;
  std::vector<Node> operation_nodes_;
  std::int64_t stocked_ = 0;
  std::int64_t taken_ = 0;
};

}  // namespace

Book parse_book(const std::string& file_name, std::string bytes, std::optional<Design> design,
                const ShopChoice& choice) {
  const std::string text = to_utf8(std::move(bytes), file_name);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (folded(file_name).ends_with(".json") ||
      (start != std::string::npos && (text[start] == '{' || text[start] == '/'))) {
    if (choice.layout || !choice.instance.empty())
      throw BadInput{printable(file_name) +
                     " is an order book, which has no layout and no instances"};
    const Document document{file_name, text};
    return BookReader{}.read(Node{document}, design);
  }
  Book book = parse_job_shop(file_name, text, choice);
  book.rules = read_book_rules({}, design);
  return book;
}

Book read_book(const std::string& path, std::optional<Design> design, const ShopChoice& choice) {
  return parse_book(path, read_file(path), design, choice);
}

}  // namespace floorproof::orders
