// Typed reading of a document's values. Every method throws BadInput that points at the value.
#pragma once

#include <optional>

#include "spec/data/words.hpp"
#include "spec/format/document.hpp"

namespace floorproof {

/// Keys and keywords match in any case, with or without `_` and `-`.
bool same_word(std::string_view a, std::string_view b);

/// With A to Z in lower case. Unreal's names have no case of their own, so a packaged game may
/// write one otherwise than the editor did, and it starts each key of a map with a small letter.
std::string folded(std::string_view name);

/// Where a word stands among the known ones.
std::optional<std::size_t> find_word(std::string_view word,
                                     const std::vector<std::string_view>& known);

class Node {
 public:
  Node(const Document& document, const Json& json) : document_{&document}, json_{&json} {}
  explicit Node(const Document& document) : Node{document, document.root()} {}

  const Json& json() const { return *json_; }
  const Document& document() const { return *document_; }
  bool is_null() const { return json_->is(Json::Type::null); }
  [[noreturn]] void fail(std::string_view cause) const { document_->fail(*json_, cause); }

  bool boolean() const;
  const std::string& text() const;
  /// Text that is not empty.
  const std::string& name() const;
  std::int64_t whole(std::int64_t lowest, std::int64_t highest) const;
  /// The bounds are in millionths too.
  std::int64_t millionths(std::int64_t lowest, std::int64_t highest) const;
  Amount amount(Amount lowest, Amount highest) const;
  Microseconds time(Microseconds lowest, Microseconds highest) const;
  /// Written in centimetres.
  Micrometres length(Micrometres lowest, Micrometres highest) const;
  Cell cell() const;

  std::size_t one_of(const std::vector<std::string_view>& words) const;
  template <Worded E>
  E keyword() const {
    return id_at<E>(one_of(all_words<E>()));
  }

  std::vector<Node> items() const;
  /// These also serve a document's long list, whose item is valid until the next call.
  std::size_t size() const;
  Node item(std::size_t index) const { return {*document_, document_->item(*json_, index)}; }
  /// An object whose keys are the user's own names, in written order.
  std::vector<std::pair<std::string, Node>> entries() const;

  /// Requires an object with no other keys, and none of these twice.
  const Node& with_keys(const std::vector<std::string_view>& keys) const;
  std::optional<Node> optional(std::string_view key) const;
  Node required(std::string_view key) const;
  /// Of a list, or a map, that may be left out.
  std::vector<Node> items_under(std::string_view key) const;
  std::vector<std::pair<std::string, Node>> entries_under(std::string_view key) const;

 private:
  void require(Json::Type type) const;

  const Document* document_;
  const Json* json_;
};

inline Json to_json(Amount amount) { return Json::decimal(amount.value); }
inline Json to_json(Microseconds time) { return Json::decimal(time.value); }
inline Json to_json(Micrometres length) { return Json::decimal(length.value * 100); }
inline Json to_json(Cell cell) { return Json::array({cell.x, cell.y}); }

}  // namespace floorproof
