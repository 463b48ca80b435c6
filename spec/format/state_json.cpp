#include "spec/format/state_json.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>
#include "spec/format/catalogue_file.hpp"

namespace floorproof {
namespace {

/// Builds a tree. A value that is added to an object has been given its key.
class TreeOut {
 public:
  void key(std::string_view name) { key_ = name; }
  void open(char bracket) {
    open_.push_back(&add(bracket == '{' ? Json::object() : Json::array()));
  }
  void close(char) { open_.pop_back(); }
  void text(std::string_view value) { add(value); }
  void whole(std::int64_t value) { add(value); }
  void millionths(std::int64_t value) { add(Json::decimal(value)); }
  void none() { add({}); }
  void no() { add(false); }

  Json root;

 private:
  Json& add(Json value) {
    if (open_.empty()) return root = std::move(value);
    Json& parent = *open_.back();
    return parent.is(Json::Type::object) ? parent.add(key_, std::move(value))
                                         : parent.push(std::move(value));
  }

  std::vector<Json*> open_;
  std::string_view key_;
};

/// Writes what `one_line` would write of that tree.
class TextOut {
 public:
  explicit TextOut(std::string& out) : out_{out} {}

  void key(std::string_view name) {
    text(name);
    out_ += ": ";
    follows_value_ = false;
  }
  void open(char bracket) {
    next() += bracket;
    follows_value_ = false;
  }
  void close(char bracket) {
    out_ += bracket;
    follows_value_ = true;
  }
  void text(std::string_view value) { append_json(next(), value); }
  void whole(std::int64_t value) { next() += fmt::format_int{value}.c_str(); }
  void millionths(std::int64_t value) {
    value % million == 0 ? whole(value / million) : void(next() += decimal(value));
  }
  void none() { next() += "null"; }
  void no() { next() += "false"; }

 private:
  std::string& next() { return std::exchange(follows_value_, true) ? out_ += ", " : out_; }

  std::string& out_;
  bool follows_value_ = false;
};

template <class Out>
class StateWriter {
 public:
  StateWriter(Out& out, const Catalogue& catalogue) : out_{out}, catalogue_{catalogue} {}

  void write(const State& state, const State* before = nullptr) {
    const auto is_new = differences_of(state, before);
    out_.open('{');
    at("frame").whole(state.frame);
    if (is_new(&State::machines)) {
      at("machines").open('{');
      for (std::size_t i = 0; i < state.machines.size(); ++i)
        machine(state.machines[i], before == nullptr ? nullptr : &before->machines[i]);
      out_.close('}');
    }
    if (is_new(&State::stacks)) list("stacks", state.stacks);
    if (is_new(&State::piles)) list("piles", state.piles);
    if (is_new(&State::bots)) by_name("bots", state.bots);
    if (is_new(&State::networks)) list("networks", state.networks);
    if (is_new(&State::totals)) totals(state, before);
    out_.close('}');
  }

 private:
  /// Says whether a member is to be written.
  template <class Whole>
  static auto differences_of(const Whole& now, const Whole* before) {
    return
        [&now, before](auto member) { return before == nullptr || now.*member != before->*member; };
  }

  void totals(const State& state, const State* before) {
    at("totals").open('{');
    for (const KindId kind : state.totals.ids()) {
      if (before != nullptr && before->totals[kind] == state.totals[kind]) continue;
      at(name_of(kind)).open('{');
      for (const Total total : every<Total>())
        if (before == nullptr || before->totals[kind][total] != state.totals[kind][total])
          at(word(total)).millionths(state.totals[kind][total].value);
      out_.close('}');
    }
    out_.close('}');
  }

  Out& at(std::string_view key) {
    out_.key(key);
    return out_;
  }
  std::string_view name_of(std::optional<KindId> kind) const {
    return kind ? std::string_view{catalogue_.kinds[*kind].name} : "";
  }
  void name_or_null(std::string_view key, std::string_view name) {
    name.empty() ? at(key).none() : at(key).text(name);
  }

  void cell(Cell place) {
    at("at").open('[');
    out_.whole(place.x);
    out_.whole(place.y);
    out_.close(']');
  }

  void amounts(std::string_view key, const Amounts& lots) {
    at(key).open('{');
    for (const Lot& lot : lots) at(name_of(lot.kind)).millionths(lot.amount.value);
    out_.close('}');
  }

  template <class Entry>
  void object(const Entry& entry) {
    out_.open('{');
    members(entry);
    out_.close('}');
  }

  template <class Entry>
  void list(std::string_view key, const std::vector<Entry>& entries) {
    at(key).open('[');
    for (const Entry& entry : entries) object(entry);
    out_.close(']');
  }

  template <class Entry>
  void by_name(std::string_view key, const std::vector<Entry>& entries) {
    at(key).open('{');
    for (const Entry& entry : entries) {
      if constexpr (std::same_as<Entry, RecipeAmounts>)
        out_.key(catalogue_.recipes[entry.recipe].name);
      else
        out_.key(entry.name);
      object(entry);
    }
    out_.close('}');
  }

  void members(const RecipeAmounts& entry) {
    amounts("takes", entry.takes);
    amounts("makes", entry.makes);
  }

  void members(const RunState& run) {
    at("recipe").text(catalogue_.recipes[run.recipe].name);
    at("seconds_left").millionths(run.left.value);
  }

  void machine(const MachineState& machine, const MachineState* before) {
    using M = MachineState;
    if (before != nullptr && *before == machine) return;
    const auto is_new = differences_of(machine, before);
    at(machine.name).open('{');
    if (is_new(&M::type)) at("type").text(catalogue_.types[machine.type].name);
    if (is_new(&M::at)) cell(machine.at);
    if (is_new(&M::status)) at("status").text(word(machine.status));
    if (is_new(&M::held)) amounts("held", machine.held);
    if (is_new(&M::consumed)) amounts("consumed", machine.consumed);
    if (is_new(&M::inbound)) amounts("inbound", machine.inbound);
    if (is_new(&M::outbound)) amounts("outbound", machine.outbound);
    if (is_new(&M::shares)) by_name("shares", machine.shares);
    if (is_new(&M::stock_shares)) amounts("stock_shares", machine.stock_shares);
    if (is_new(&M::rows)) by_name("rows", machine.rows);
    if (is_new(&M::run)) {
      out_.key("run");
      machine.run ? object(*machine.run) : out_.none();
    }
    out_.close('}');
  }

  void members(const StackState& stack) {
    at("kind").text(name_of(stack.kind));
    at("on").text(word(stack.on));
    cell(stack.at.cell);
    at("level").whole(stack.at.level == Level::under ? -1 : 0);
    at("offset_cm").millionths(to_json(stack.offset).millionths());
    if (stack.on == Bearer::rail) name_or_null("to", stack.to);
  }

  void members(const PileState& pile) {
    at("kind").text(name_of(pile.lot.kind));
    at("count").millionths(pile.lot.amount.value);
    cell(pile.at);
    if (!pile.placed) at("placed").no();
  }

  void members(const BotState& bot) {
    cell(bot.at);
    name_or_null("cargo", name_of(bot.cargo));
    name_or_null("to", bot.to);
  }

  void members(const NetworkState& network) {
    at("carrier").text(word(network.carrier));
    at("oldest").whole(static_cast<std::int64_t>(network.oldest));
    at("tiles").whole(network.tiles);
    name_or_null("fluid", network.mixed ? "mixed" : name_of(network.fluid));
  }

  Out& out_;
  const Catalogue& catalogue_;
};

void sort_without_zeros(Amounts& amounts) {
  std::erase_if(amounts, [](const Lot& lot) { return lot.amount == Amount{}; });
  std::ranges::sort(amounts);
}

void sort_without_zeros(std::vector<RecipeAmounts>& recipes) {
  for (RecipeAmounts& entry : recipes) {
    sort_without_zeros(entry.takes);
    sort_without_zeros(entry.makes);
  }
  std::erase_if(recipes, [](const RecipeAmounts& entry) {
    return entry.takes.empty() && entry.makes.empty();
  });
  std::ranges::sort(recipes, {}, &RecipeAmounts::recipe);
}

}  // namespace

Json to_json(const State& state, const Catalogue& catalogue) {
  TreeOut tree;
  StateWriter{tree, catalogue}.write(state);
  return std::move(tree.root);
}

void append_json(std::string& out, const State& state, const Catalogue& catalogue) {
  TextOut text{out};
  StateWriter{text, catalogue}.write(state);
}

void append_changes(std::string& out, const State& state, const State& before,
                    const Catalogue& catalogue) {
  TextOut text{out};
  StateWriter{text, catalogue}.write(state, &before);
}

void make_canonical(State& state, const Catalogue& catalogue) {
  for (MachineState& machine : state.machines) {
    for (Amounts* amounts : {&machine.held, &machine.consumed, &machine.inbound, &machine.outbound,
                             &machine.stock_shares})
      sort_without_zeros(*amounts);
    sort_without_zeros(machine.shares);
    sort_without_zeros(machine.rows);
  }
  for (StackState& stack : state.stacks)
    if (stack.on != Bearer::rail) stack.to.clear();
  std::ranges::sort(state.machines, {}, &MachineState::name);
  std::ranges::sort(state.stacks);
  std::ranges::sort(state.piles);
  std::ranges::sort(state.bots, {}, &BotState::name);
  std::ranges::sort(state.networks, {}, &NetworkState::oldest);
  state.totals.resize(catalogue.kinds.size());
}

Difference with_zeros(Difference difference) {
  if (difference.first.is(Json::Type::null) && difference.second.is(Json::Type::number))
    difference.first = 0;
  if (difference.second.is(Json::Type::null) && difference.first.is(Json::Type::number))
    difference.second = 0;
  return difference;
}

std::optional<Difference> first_difference(const Json& first, const Json& second) {
  if (first == second) return std::nullopt;
  if (first.type() == second.type())
    for (const Json* side : {&first, &second})
      for (std::size_t i = 0; i < side->items().size(); ++i) {
        const std::string key = side->is(Json::Type::object) ? side->keys()[i] : std::to_string(i);
        const Json none;
        const Json* const a = first.find(key);
        const Json* const b = second.find(key);
        if (auto inner = first_difference(a != nullptr ? *a : none, b != nullptr ? *b : none)) {
          inner->path.insert(0, "/" + pointer_key(key));
          return inner;
        }
      }
  return Difference{"", first, second};
}

std::string pointer_key(std::string_view key) {
  std::string token;
  for (const char letter : key)
    token += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
  return token;
}

}  // namespace floorproof
