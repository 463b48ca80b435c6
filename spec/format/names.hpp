// Finding a catalogue entry by the name a file gives it.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "spec/format/mistakes.hpp"
#include "spec/format/node.hpp"

namespace floorproof {

template <Id I>
class NameTable {
 public:
  explicit NameTable(std::string_view noun = {}) : noun_{noun} {}
  template <class Entry>
  NameTable(std::string_view noun, const Column<I, Entry>& entries) : noun_{noun} {
    for (const Entry& entry : entries) add(entry.name);
  }

  std::optional<I> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional{found->second};
  }

  /// That name, or else the only one that differs from it in case alone.
  std::optional<I> find_in_any_case(std::string_view name) const {
    if (const std::optional<I> exact = find(name)) return exact;
    const auto found = by_folded_.find(folded(name));
    return found == by_folded_.end() ? std::nullopt : found->second;
  }

  I add(const std::string& name) {
    const I id = id_at<I>(names_.size());
    names_.push_back(name);
    if (const auto [entry, is_new] = by_folded_.emplace(folded(name), id); !is_new)
      entry->second.reset();
    return ids_[name] = id;
  }

  std::size_t size() const { return names_.size(); }
  const std::string& name(I id) const { return names_[number(id)]; }

  std::string unknown(std::string_view name) const {
    return "unknown " + std::string{noun_} + " " + quote(name) +
           suggestion(name, {names_.begin(), names_.end()});
  }

  /// `where` is blamed if the name is unknown.
  I get(const std::string& name, const Node& where) const {
    if (const auto id = find_in_any_case(name)) return *id;
    where.fail(unknown(name));
  }

  I get(const Node& node) const { return get(node.text(), node); }

  /// A list that names nothing twice.
  std::vector<I> get_all(const Node& list) const {
    std::vector<I> ids;
    std::unordered_set<I> seen;
    read_each(list.items(), [&](const Node& item) {
      ids.push_back(get(item));
      if (!seen.insert(ids.back()).second) item.fail(quote(item.text()) + " is listed twice");
    });
    return ids;
  }

 private:
  struct Hash : std::hash<std::string_view> {
    // NOLINTNEXTLINE(readability-identifier-naming): the standard names it.
    using is_transparent = void;
  };

  std::string_view noun_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, I, Hash, std::equal_to<>> ids_;
  /// None where two names differ in case alone.
  std::unordered_map<std::string, std::optional<I>> by_folded_;
};

struct CatalogueNames {
  explicit CatalogueNames(const Catalogue& catalogue)
      : kinds{"kind", catalogue.kinds},
        processes{"process", catalogue.processes},
        recipes{"recipe", catalogue.recipes},
        types{"type", catalogue.types} {}

  NameTable<KindId> kinds;
  NameTable<ProcessId> processes;
  NameTable<RecipeId> recipes;
  NameTable<TypeId> types;
};

}  // namespace floorproof
