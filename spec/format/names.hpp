// Finding a catalogue entry by the name a file gives it.
#pragma once

#include <unordered_map>

#include "spec/format/node.hpp"

namespace floorproof {

template <Id I>
class NameTable {
 public:
  template <class Entry>
  NameTable(std::string_view noun, const Column<I, Entry>& entries) : noun_{noun} {
    for (const Entry& entry : entries) add(entry.name);
  }

  std::optional<I> find(const std::string& name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional{found->second};
  }

  I add(const std::string& name) {
    names_.push_back(name);
    return ids_[name] = id_at<I>(names_.size() - 1);
  }

  /// `where` is blamed if the name is unknown.
  I get(const std::string& name, const Node& where) const {
    if (const auto id = find(name)) return *id;
    where.fail("unknown " + std::string{noun_} + " " + quote(name) +
               suggestion(name, {names_.begin(), names_.end()}));
  }

  I get(const Node& node) const { return get(node.text(), node); }

  /// A list that names nothing twice.
  std::vector<I> get_all(const Node& list) const {
    std::vector<I> ids;
    std::unordered_map<I, bool> seen;
    for (const Node& item : list.items()) {
      ids.push_back(get(item));
      if (std::exchange(seen[ids.back()], true)) item.fail(quote(item.text()) + " is listed twice");
    }
    return ids;
  }

 private:
  std::string_view noun_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, I> ids_;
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
