// A table whose entries keep their ids, and whose free ids are used again.
#pragma once

#include <optional>

#include "spec/data/ids.hpp"

namespace floorproof::reference {

template <Id I, class T>
class Slots {
 public:
  /// Visits the ids in use, in storage order. No result may depend on that order.
  struct Iterator {
    const Slots* slots;
    std::size_t position;
    I operator*() const { return id_at<I>(position); }
    void operator++() { position = slots->next_used(position + 1); }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, next_used(0)}; }
  Iterator end() const { return {this, entries_.size()}; }

  bool has(I id) const { return number(id) < entries_.size() && entries_[id].has_value(); }
  T& operator[](I id) { return entries_[id].value(); }
  const T& operator[](I id) const { return entries_[id].value(); }
  std::size_t size() const { return entries_.size() - free_.size(); }
  /// One more than the highest id there can be.
  std::size_t capacity() const { return entries_.size(); }

  I add(T value) {
    if (free_.empty()) return entries_.add(std::move(value));
    const I id = free_.back();
    free_.pop_back();
    entries_[id] = std::move(value);
    return id;
  }

  void erase(I id) {
    entries_[id].reset();
    free_.push_back(id);
  }

  /// Makes an empty table hand out its first ids in this order, the last first.
  void deal_from(std::vector<I> permutation) {
    entries_.assign(permutation.size(), std::nullopt);
    free_ = std::move(permutation);
  }

  bool operator==(const Slots&) const = default;

  static void each_member(auto& slots, auto& visit) {
    auto& [entries, free] = slots;
    visit(entries);
    visit(free);
  }

 private:
  std::size_t next_used(std::size_t position) const {
    while (position < entries_.size() && !has(id_at<I>(position))) ++position;
    return position;
  }

  Column<I, std::optional<T>> entries_;
  std::vector<I> free_;
};

}  // namespace floorproof::reference
