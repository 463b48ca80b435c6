// Reading the state of a floor, or of one lane, out of a reply.
#pragma once

#include "oracle/protocol/elements.hpp"
#include "spec/data/candidate.hpp"
#include "spec/format/names.hpp"

namespace floorproof::oracle::reading {

template <Id I>
struct Lookup : NameTable<I> {
  using NameTable<I>::NameTable;

  I operator()(std::string_view name) const {
    if (const std::optional<I> id = this->find_in_any_case(name)) return *id;
    throw Misread{this->unknown(name)};
  }

  /// "None" is no name, unless the catalogue has it.
  std::optional<I> if_any(std::string_view name) const {
    if (name.empty() || (name == unset_name && !this->find_in_any_case(name))) return std::nullopt;
    return (*this)(name);
  }
};

/// "None" is no destination, unless a machine has that name. A stack off the rails never has one.
inline void clear_unset_names(State& state) {
  const bool is_a_name = std::ranges::any_of(state.machines, [](const MachineState& machine) {
    return machine.name.size() == unset_name.size() && same_word(machine.name, unset_name);
  });
  for (StackState& stack : state.stacks)
    if (stack.to == unset_name && (!is_a_name || stack.on != Bearer::rail)) stack.to.clear();
  for (BotState& bot : state.bots)
    if (bot.to == unset_name && !is_a_name) bot.to.clear();
}

struct StateReader {
  Lookup<KindId> kinds;
  Lookup<RecipeId> recipes;
  Lookup<TypeId> types;

  Amounts amounts(Element map) const {
    Amounts lots;
    each_entry(map, [&](std::string_view kind, Element value) {
      lots.push_back({kinds(kind), Amount{scaled(value, million)}});
    });
    return lots;
  }

  std::vector<RecipeAmounts> by_recipe(Element map) const {
    std::vector<RecipeAmounts> all;
    each_entry(map, [&](std::string_view recipe, Element sides) {
      RecipeAmounts& entry = all.emplace_back(RecipeAmounts{recipes(recipe)});
      read_fields(
          sides, word_list("takes", "makes"), [&](Element value) { entry.takes = amounts(value); },
          [&](Element value) { entry.makes = amounts(value); });
    });
    return all;
  }

  std::optional<RunState> run(Element object) const {
    RunState read;
    bool is_running = !object.is_null();
    read_fields(
        object, word_list("recipe", "seconds_left"),
        [&](Element value) {
          const std::optional<RecipeId> recipe = recipes.if_any(name_or_none(value));
          is_running = recipe.has_value();
          if (recipe) read.recipe = *recipe;
        },
        [&](Element value) { read.left = Microseconds{scaled(value, million)}; });
    return is_running ? std::optional{read} : std::nullopt;
  }

  void update(MachineState& read, Element object) const {
    const auto into = [&](Amounts& field) {
      return [this, &field](Element value) { field = amounts(value); };
    };
    read_fields(
        object,
        word_list("type", "at", "status", "held", "consumed", "inbound", "outbound", "shares",
                  "stock_shares", "rows", "run"),
        [&](Element value) { read.type = types(text_of(value)); },
        [&](Element value) { read.at = cell_of(value); },
        [&](Element value) { read.status = keyword_of<Status>(value); }, into(read.held),
        into(read.consumed), into(read.inbound), into(read.outbound),
        [&](Element value) { read.shares = by_recipe(value); }, into(read.stock_shares),
        [&](Element value) { read.rows = by_recipe(value); },
        [&](Element value) { read.run = run(value); });
  }

  StackState stack(Element object) const {
    StackState read{.at = {}, .offset = {}, .kind = no_kind};
    read_fields(
        object, word_list("kind", "on", "at", "level", "offset_cm", "to"),
        [&](Element value) { read.kind = kinds(text_of(value)); },
        [&](Element value) { read.on = keyword_of<Bearer>(value); },
        [&](Element value) { read.at.cell = cell_of(value); },
        [&](Element value) {
          if (whole_of(value) != 0 && whole_of(value) != -1) throw Misread{"a level is 0 or -1"};
          read.at.level = id_at<Level>(whole_of(value));
        },
        [&](Element value) { read.offset = length_of(value); },
        [&](Element value) { read.to = name_or_none(value); });
    if (read.kind == no_kind) throw Misread{"it has no kind"};
    return read;
  }

  PileState pile(Element object) const {
    PileState read;
    read_fields(
        object, word_list("kind", "count", "at", "placed"),
        [&](Element value) { read.lot.kind = kinds(text_of(value)); },
        [&](Element value) { read.lot.amount = Amount{scaled(value, million)}; },
        [&](Element value) { read.at = cell_of(value); },
        [&](Element value) { read.placed = value_of<bool>(value, "true or false"); });
    if (read.lot.kind == no_kind) throw Misread{"it has no kind"};
    return read;
  }

  BotState bot(std::string_view name, Element object) const {
    BotState read{std::string{name}, {}};
    read_fields(
        object, word_list("at", "cargo", "to"), [&](Element value) { read.at = cell_of(value); },
        [&](Element value) { read.cargo = kinds.if_any(name_or_none(value)); },
        [&](Element value) { read.to = name_or_none(value); });
    return read;
  }

  NetworkState network(Element object) const {
    NetworkState read;
    read_fields(
        object, word_list("carrier", "oldest", "tiles", "fluid"),
        [&](Element value) { read.carrier = keyword_of<Carrier>(value); },
        [&](Element value) { read.oldest = id_at<Serial>(whole_of(value)); },
        [&](Element value) { read.tiles = whole_of(value); },
        [&](Element value) {
          const std::string name = name_or_none(value);
          read.mixed = name == "mixed" || (folded(name) == "mixed" && !kinds.find(name));
          if (!read.mixed) read.fluid = kinds.if_any(name);
        });
    return read;
  }

  void totals(Element map, Column<KindId, KindTotals>& all) const {
    constexpr auto words = words_for(Total{});
    each_entry(map, [&](std::string_view kind, Element row) {
      KindTotals& read = all[kinds(kind)];
      each_entry(row, [&](std::string_view key, Element value) {
        if (const std::size_t place = place_of(key, words); place < words.size())
          read.amounts[place] = Amount{scaled(value, million)};
      });
    });
  }

  State state(Element object) const {
    State read;
    update(read, object);
    return read;
  }

  /// What the object leaves out stays as it is.
  void update(State& read, Element object) const {
    read.totals.resize(kinds.size());
    read_fields(
        object, word_list("frame", "machines", "stacks", "piles", "bots", "networks", "totals"),
        [&](Element value) { read.frame = whole_of(value); },
        [&](Element map) {
          const std::size_t known = read.machines.size();
          // They are likely to come in the order that they did.
          std::size_t next = 0;
          each_entry(map, [&](std::string_view name, Element value) {
            std::size_t tried = 0;
            for (; tried < known && read.machines[next].name != name; ++tried)
              next = (next + 1) % known;
            update(tried < known ? read.machines[next]
                                 : read.machines.emplace_back(MachineState{std::string{name}}),
                   value);
          });
        },
        [&](Element list) {
          read_list(list, read.stacks, [&](Element value) { return stack(value); });
        },
        [&](Element list) {
          read_list(list, read.piles, [&](Element value) { return pile(value); });
        },
        [&](Element map) {
          read.bots.clear();
          each_entry(map, [&](std::string_view name, Element value) {
            read.bots.push_back(bot(name, value));
          });
        },
        [&](Element list) {
          read_list(list, read.networks, [&](Element value) { return network(value); });
        },
        [&](Element map) { totals(map, read.totals); });
    clear_unset_names(read);
  }
};

inline LaneState lane_state_of(Element object) {
  LaneState read;
  const auto stack = [](Element each) {
    LaneStack one;
    read_fields(
        each, word_list("kind", "at_cm"),
        [&](Element value) { one.kind = id_at<KindId>(whole_of(value)); },
        [&](Element value) { one.at = length_of(value); });
    return one;
  };
  read_fields(
      object, word_list("stacks", "left"),
      [&](Element list) { read_list(list, read.stacks, stack); },
      [&](Element value) { read.left = whole_of(value); });
  return read;
}

}  // namespace floorproof::oracle::reading
