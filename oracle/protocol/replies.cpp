#include "oracle/protocol/replies.hpp"

#include <simdjson.h>

#include <cmath>
#include <unordered_map>

#include "spec/data/limits.hpp"
#include "spec/format/node.hpp"

namespace floorproof::oracle {
namespace reading {

using Element = simdjson::dom::element;

/// The path grows as it passes up through the readers.
struct Misread {
  std::string cause;
  std::string path{};
};

template <class T>
T value_of(Element element, std::string_view wanted) {
  T value{};
  if (element.get(value) != simdjson::SUCCESS)
    throw Misread{"expected " + std::string{wanted} + ", found " +
                  printable(simdjson::minify(element).substr(0, 40))};
  return value;
}

std::string_view text_of(Element element) { return value_of<std::string_view>(element, "text"); }

/// In so many parts of the unit that it is written in.
std::int64_t scaled(Element element, std::int64_t parts) {
  constexpr double largest = 9e18;
  const double value = value_of<double>(element, "a number") * static_cast<double>(parts);
  if (std::abs(value) > largest) throw Misread{"the number is too large"};
  return element.is_int64() ? element.get_int64().value_unsafe() * parts : std::llround(value);
}

std::int64_t whole_of(Element element) {
  const std::int64_t millionths = scaled(element, million);
  if (millionths % million != 0) throw Misread{"expected a whole number"};
  return millionths / million;
}

Micrometres length_of(Element element) {
  return Micrometres{scaled(element, centimetres(1).value)};
}

template <std::invocable<std::string_view, Element> Visit>
void each_entry(Element object, Visit visit) {
  if (object.is_null()) return;
  for (const auto [key, value] : value_of<simdjson::dom::object>(object, "an object")) {
    try {
      visit(key, value);
    } catch (Misread& misread) {
      misread.path.insert(0, "/" + printable(key));
      throw;
    }
  }
}

template <class T, std::invocable<Element> Read>
void read_list(Element array, std::vector<T>& list, Read read) {
  if (array.is_null()) return;
  const auto items = value_of<simdjson::dom::array>(array, "a list");
  list.reserve(items.size());
  for (const Element item : items) {
    try {
      list.push_back(read(item));
    } catch (Misread& misread) {
      misread.path.insert(0, "/" + std::to_string(list.size()));
      throw;
    }
  }
}

/// Where a word stands among the known ones, or else their count.
template <std::size_t Count>
std::size_t place_of(std::string_view key, const std::array<std::string_view, Count>& known) {
  const auto* found = std::ranges::find(known, key);
  if (found == known.end())
    found =
        std::ranges::find_if(known, [&](std::string_view each) { return same_word(each, key); });
  return static_cast<std::size_t>(found - known.begin());
}

/// Calls the reader that stands at each key's place among the keys. Other keys are passed over.
template <std::size_t Count, std::invocable<Element>... Read>
  requires(Count == sizeof...(Read))
void read_fields(Element object, const std::array<std::string_view, Count>& keys, Read... read) {
  each_entry(object, [&](std::string_view key, Element value) {
    std::size_t place = place_of(key, keys);
    ((place-- == 0 ? static_cast<void>(read(value)) : void()), ...);
  });
}

template <Worded E>
E keyword_of(Element element) {
  constexpr auto words = words_for(E{});
  const std::size_t place = place_of(text_of(element), words);
  if (place == words.size())
    throw Misread{"unknown value " + quote(text_of(element)) +
                  suggestion(text_of(element), all_words<E>())};
  return id_at<E>(place);
}

Cell cell_of(Element element) {
  const auto pair = value_of<simdjson::dom::array>(element, "a cell as [x, y]");
  if (pair.size() != 2) throw Misread{"expected a cell as [x, y]"};
  const auto coordinate = [&](std::size_t axis) {
    const std::int64_t value = whole_of(pair.at(axis).value_unsafe());
    if (std::abs(value) > 2 * limits::coordinate) throw Misread{"the cell is off the grid"};
    return static_cast<std::int32_t>(value);
  };
  return {coordinate(0), coordinate(1)};
}

std::string name_or_none(Element element) {
  return element.is_null() ? "" : std::string{text_of(element)};
}

template <Id I>
class Lookup {
 public:
  Lookup() = default;
  template <class Entry>
  Lookup(std::string_view noun, const Column<I, Entry>& entries) : noun_{noun} {
    for (const I id : entries.ids()) ids_.emplace(entries[id].name, id);
  }

  I operator()(std::string_view name) const {
    const auto found = ids_.find(name);
    if (found == ids_.end()) throw Misread{"unknown " + std::string{noun_} + " " + quote(name)};
    return found->second;
  }
  std::size_t size() const { return ids_.size(); }

 private:
  std::string_view noun_;
  std::unordered_map<std::string_view, I> ids_;
};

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
    if (object.is_null()) return std::nullopt;
    RunState read;
    read_fields(
        object, word_list("recipe", "seconds_left"),
        [&](Element value) { read.recipe = recipes(text_of(value)); },
        [&](Element value) { read.left = Microseconds{scaled(value, million)}; });
    return read;
  }

  MachineState machine(std::string_view name, Element object) const {
    MachineState read{std::string{name}};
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
    return read;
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
        [&](Element value) {
          if (!name_or_none(value).empty()) read.cargo = kinds(text_of(value));
        },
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
          read.mixed = name_or_none(value) == "mixed";
          if (!read.mixed && !name_or_none(value).empty()) read.fluid = kinds(text_of(value));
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
    read.totals.resize(kinds.size());
    read_fields(
        object, word_list("frame", "machines", "stacks", "piles", "bots", "networks", "totals"),
        [&](Element value) { read.frame = whole_of(value); },
        [&](Element map) {
          read.machines.reserve(map.is_object() ? map.get_object().value_unsafe().size() : 0);
          each_entry(map, [&](std::string_view name, Element value) {
            read.machines.push_back(machine(name, value));
          });
        },
        [&](Element list) {
          read_list(list, read.stacks, [&](Element value) { return stack(value); });
        },
        [&](Element list) {
          read_list(list, read.piles, [&](Element value) { return pile(value); });
        },
        [&](Element map) {
          each_entry(map, [&](std::string_view name, Element value) {
            read.bots.push_back(bot(name, value));
          });
        },
        [&](Element list) {
          read_list(list, read.networks, [&](Element value) { return network(value); });
        },
        [&](Element map) { totals(map, read.totals); });
    return read;
  }
};

LaneState lane_state_of(Element object) {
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

}  // namespace reading

using namespace reading;

class ReplyReader::Parser {
 public:
  /// Returns the refusal, and hands each other entry of the reply to `visit`.
  template <std::invocable<std::string_view, Element> Visit>
  Reply read(std::string_view line, bool refusable, Visit visit) {
    constexpr std::size_t shown = 200;
    try {
      Element root;
      if (const auto error = json_.parse(line.data(), line.size()).get(root);
          error != simdjson::SUCCESS)
        throw Misread{std::string{"not valid JSON: "} + simdjson::error_message(error)};
      std::optional<bool> ok;
      Reply refusal;
      each_entry(root, [&](std::string_view key, Element value) {
        if (same_word(key, "ok"))
          ok = value_of<bool>(value, "true or false");
        else if (same_word(key, "refused") && !name_or_none(value).empty())
          refusal = Refusal{keyword_of<RefusalCode>(value), ""};
        else
          visit(key, value);
      });
      if (!ok) throw Misread{R"(it has no "ok")"};
      if (!*ok && (!refusal || !refusable))
        throw Misread{refusable ? R"(it is not "ok", and has no "refused")" : R"(it is not "ok")"};
      return *ok ? Reply{} : refusal;
    } catch (const Misread& misread) {
      throw EngineBroke{"sent a malformed reply: " + misread.path +
                        (misread.path.empty() ? "" : ": ") + misread.cause + ", in " +
                        printable(line.substr(0, shown)) + (line.size() > shown ? "..." : "")};
    }
  }

  template <std::invocable<Element> Read>
  auto read_state(std::string_view line, Read read_it) {
    std::optional<std::invoke_result_t<Read, Element>> state;
    read(line, false, [&](std::string_view key, Element value) {
      if (same_word(key, "state") && !value.is_null()) state = read_it(value);
    });
    if (!state) throw EngineBroke{R"(sent a malformed reply: it has no "state")"};
    return std::move(*state);
  }

  StateReader states;

 private:
  simdjson::dom::parser json_;
};

ReplyReader::ReplyReader() : parser_{std::make_unique<Parser>()} {}
ReplyReader::~ReplyReader() = default;

void ReplyReader::use(const Catalogue& catalogue) {
  parser_->states = {
      {"kind", catalogue.kinds}, {"recipe", catalogue.recipes}, {"type", catalogue.types}};
}

Reply ReplyReader::reply(std::string_view line) {
  return parser_->read(line, true, [](std::string_view, Element) {});
}

void ReplyReader::acknowledgement(std::string_view line) {
  parser_->read(line, false, [](std::string_view, Element) {});
}

Abilities ReplyReader::abilities(std::string_view line) {
  Abilities read;
  const auto read_words = [](Element list, std::vector<std::string>& words) {
    read_list(list, words, name_or_none);
    if (words.empty() && !list.is_null())
      throw Misread{"the list is empty, so there would be nothing to judge"};
  };
  parser_->read(line, false, [&](std::string_view key, Element value) {
    if (same_word(key, "version"))
      read.version = value.is_string() ? std::string{text_of(value)} : simdjson::minify(value);
    if (same_word(key, "parts")) read_words(value, read.parts);
    if (same_word(key, "fields")) read_words(value, read.fields);
    if (same_word(key, "frame_seconds"))
      read.frame_seconds = value_of<bool>(value, "true or false");
    if (same_word(key, "choices")) read.choices = value_of<bool>(value, "true or false");
  });
  return read;
}

State ReplyReader::state(std::string_view line) {
  return parser_->read_state(line, [&](Element value) { return parser_->states.state(value); });
}

LaneState ReplyReader::lane_state(std::string_view line) {
  return parser_->read_state(line, lane_state_of);
}

}  // namespace floorproof::oracle
