#include "tools/snapshot/snapshot.hpp"

#include <charconv>
#include <set>

#include "reference/rails/route_finding.hpp"
#include "tools/snapshot/names.hpp"

namespace floorproof::tools {
namespace saved {
namespace {

template <class T>
concept Record = requires { keys(Of<T>{}); };

template <class T>
concept Table = requires(T table) { table.deal_from({}); };

template <class T>
concept Flags = requires(T set) { set.bits; };

/// An array with one item for each enumerator, which is saved under its word.
template <class T>
constexpr IdRange<Side> indexes_of(const BySide<T>&) {
  return every<Side>();
}
constexpr IdRange<ProcessorId> indexes_of(const Deferred&) { return every<ProcessorId>(); }
constexpr IdRange<Total> indexes_of(const KindTotals&) { return every<Total>(); }
template <class T>
concept ByWord = requires(T array) { indexes_of(array); };

template <class T>
auto& item_at(T& array, Id auto index) {
  if constexpr (std::same_as<std::remove_const_t<T>, Deferred>)
    return array[number(index)];
  else if constexpr (std::same_as<std::remove_const_t<T>, KindTotals>)
    return array.amounts[number(index)];
  else
    return array[index];
}

/// Calls `visit` with the name of each of an object's members, and the member.
template <class T>
void each_named(T& object, auto visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (Record<Plain>) {
    std::apply([&](auto... key) { (visit(key.name, object.*key.member), ...); }, keys(Of<Plain>{}));
  } else if constexpr (ByWord<Plain>) {
    for (const auto index : indexes_of(object)) visit(word(index), item_at(object, index));
  } else {
    const auto part = [&]<class List>(List& list) {
      visit(Id<typename List::value_type> ? "free" : "entries", list);
    };
    Plain::each_member(object, part);
  }
}

template <class T>
concept Object = Record<T> || ByWord<T> || Table<T>;

template <class T>
concept List = std::ranges::range<T> && !Object<T> && !std::same_as<T, std::string>;

/// What a member is taken to be if its key is left out. With none, the key is required.
template <class T>
const Json* assumed() {
  static const Json null;
  static const Json no{false};
  static const Json empty = Json::array();
  if constexpr (Optional<T> || Variant<T>)
    return &null;
  else if constexpr (std::same_as<T, bool>)
    return &no;
  else
    return List<T> || Flags<T> ? &empty : nullptr;
}

struct Writer {
  Json operator()(bool truth) const { return truth; }
  Json operator()(const std::string& text) const { return text; }
  Json operator()(Cell cell) const { return to_json(cell); }

  template <Scalar T>
  Json operator()(T value) const {
    if constexpr (Worded<T>)
      return word(value);
    else
      return exact_json(static_cast<std::int64_t>(value));
  }

  template <class Tag>
  Json operator()(Unit<Tag> unit) const {
    return (*this)(unit.value);
  }

  template <Form F>
  Json operator()(KindOf<F> kind) const {
    return (*this)(kind.id);
  }

  template <Id E>
  Json operator()(EnumSet<E> set) const {
    Json members = Json::array();
    for (const E member : IdRange<E>{std::numeric_limits<decltype(set.bits)>::digits})
      if (set.has(member)) members.push((*this)(member));
    return members;
  }

  /// An optional within another is put in a list, so that the two nulls differ.
  template <class T>
  Json operator()(const std::optional<T>& value) const {
    if (!value) return {};
    return Optional<T> ? Json::array({(*this)(*value)}) : (*this)(*value);
  }

  template <class... T>
  Json operator()(const std::variant<T...>& value) const {
    return std::visit(
        [&]<class Chosen>(const Chosen& chosen) {
          if constexpr (std::is_empty_v<Chosen>)
            return Json{};
          else
            return Json::object({{tag(Of<Chosen>{}), (*this)(chosen)}});
        },
        value);
  }

  template <class First, class Second>
  Json operator()(const std::pair<First, Second>& pair) const {
    return Json::array({(*this)(pair.first), (*this)(pair.second)});
  }

  template <List T>
  Json operator()(const T& list) const {
    // Sorted, so that equal states give equal files.
    if constexpr (!requires { typename T::hasher; })
      return array_of(list, *this);
    else if constexpr (requires { typename T::mapped_type; })
      return array_of(
          std::map<typename T::key_type, typename T::mapped_type>{list.begin(), list.end()}, *this);
    else
      return array_of(std::set<typename T::key_type>{list.begin(), list.end()}, *this);
  }

  template <Object T>
  Json operator()(const T& object) const {
    Json json = Json::object();
    each_named(object, [&]<class Member>(std::string_view name, const Member& member) {
      Json value = (*this)(member);
      if (const Json* const usual = assumed<Member>(); usual == nullptr || *usual != value)
        json.add(name, std::move(value));
    });
    return json;
  }
};

std::int64_t read_exact(const Node& node, std::int64_t lowest, std::int64_t highest) {
  if (!node.json().is(Json::Type::string)) return node.whole(lowest, highest);
  const std::string& digits = node.text();
  std::int64_t whole = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), whole);
  if (std::to_string(whole) != digits || whole < lowest || whole > highest)
    node.fail("expected a whole number in range, found " + quote(digits));
  return whole;
}

std::vector<Node> exactly(std::size_t count, const Node& list) {
  std::vector<Node> items = list.items();
  if (items.size() != count) list.fail("expected a list of " + std::to_string(count));
  return items;
}

/// Each value that it is given is newly made.
struct Reader {
  void operator()(const Node& node, bool& truth) const { truth = node.boolean(); }
  void operator()(const Node& node, std::string& text) const { text = node.text(); }

  /// It is found again from the runs, whatever a file has here.
  void operator()(const Node& /*node*/, Route& /*route*/) const {}

  /// Not `Node::cell`, since a bot port or a pile may lie just past the cells that a script can
  /// name.
  void operator()(const Node& node, Cell& cell) const {
    const std::vector<Node> axes = exactly(2, node);
    cell = {read<std::int32_t>(axes[0]), read<std::int32_t>(axes[1])};
  }

  template <Scalar T>
  void operator()(const Node& node, T& value) const {
    if constexpr (Worded<T>)
      value = node.keyword<T>();
    else if constexpr (Id<T>)
      value = T{read<std::underlying_type_t<T>>(node)};
    else
      value = static_cast<T>(
          read_exact(node, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }

  template <class Tag>
  void operator()(const Node& node, Unit<Tag>& unit) const {
    (*this)(node, unit.value);
  }

  template <Form F>
  void operator()(const Node& node, KindOf<F>& kind) const {
    (*this)(node, kind.id);
  }

  template <Id E>
  void operator()(const Node& node, EnumSet<E>& set) const {
    for (const Node& item : node.items()) {
      const E member = read<E>(item);
      if (number(member) >= std::numeric_limits<decltype(set.bits)>::digits)
        item.fail("this is out of range");
      set.add(member);
    }
  }

  template <class T>
  void operator()(const Node& node, std::optional<T>& value) const {
    value.reset();
    if (!node.is_null()) value.emplace(read<T>(Optional<T> ? exactly(1, node).front() : node));
  }

  template <class... T>
  void operator()(const Node& node, std::variant<T...>& value) const {
    const auto take = [&]<class Choice>(Of<Choice> type) {
      if constexpr (std::is_empty_v<Choice>) {
        return node.is_null();
      } else {
        const Json* const chosen = node.json().find(tag(type));
        if (chosen != nullptr) value = read<Choice>({node.document(), *chosen});
        return chosen != nullptr;
      }
    };
    if (!(take(Of<T>{}) || ...)) node.fail("this names nothing that can stand here");
  }

  template <class First, class Second>
  void operator()(const Node& node, std::pair<First, Second>& pair) const {
    const std::vector<Node> both = exactly(2, node);
    pair = {read<First>(both[0]), read<Second>(both[1])};
  }

  template <List T>
  void operator()(const Node& node, T& list) const {
    for (const Node& item : node.items())
      if constexpr (requires { typename T::mapped_type; })
        list.insert(read<std::pair<typename T::key_type, typename T::mapped_type>>(item));
      else
        list.insert(list.end(), read<typename T::value_type>(item));
  }

  template <Object T>
  void operator()(const Node& node, T& object) const {
    std::vector<std::string_view> names;
    each_named(object, [&]<class Member>(std::string_view name, Member& member) {
      names.push_back(name);
      const Json* const usual = assumed<Member>();
      (*this)(usual == nullptr ? node.required(name)
                               : node.optional(name).value_or(Node{node.document(), *usual}),
              member);
    });
    node.with_keys(names);
  }

  template <class T>
  T read(const Node& node) const {
    T value{};
    (*this)(node, value);
    return value;
  }
};

}  // namespace
}  // namespace saved

Json exact_json(std::int64_t whole) {
  constexpr std::int64_t largest = std::int64_t{1} << std::numeric_limits<double>::digits;
  return whole < -largest || whole > largest ? Json{std::to_string(whole)} : Json{whole};
}

Json fragments_json(const reference::World& world) {
  Json fragments = Json::object();
  for (const Fragment fragment : every<Fragment>())
    reference::World::with_type_of(fragment, [&]<class F>(const F*) {
      fragments.add(word(fragment), saved::Writer{}(world.read<F>()));
    });
  return fragments;
}

reference::World read_fragments(const Node& fragments) {
  fragments.with_keys(all_words<Fragment>());
  reference::World world;
  for (const Fragment fragment : every<Fragment>())
    reference::World::with_type_of(fragment, [&]<class F>(const F*) {
      world.write<F>() = saved::Reader{}.read<F>(fragments.required(word(fragment)));
    });
  auto& networks = world.write<reference::RailNetworks>().all;
  for (const reference::NetworkId id : networks)
    rail_route(networks[id], [saved = networks[id].routes](reference::FloorIndex machine) {
      return saved.contains({machine, std::nullopt});
    });
  return world;
}

}  // namespace floorproof::tools
