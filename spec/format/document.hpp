// A parsed JSON text that can say where each of its values stands.
#pragma once

#include <optional>

#include "spec/format/files.hpp"
#include "spec/format/json.hpp"

namespace floorproof {

/// With its comments and trailing commas blanked out, for a parser that takes neither.
std::string plain_json(std::string text);

/// Where a list's items lie in the text.
struct LongList {
  std::string key{};
  std::optional<std::size_t> offset{};
  /// Each item starts after the one before it ends, and the first after the list's bracket.
  std::vector<std::uint32_t> ends{};
};

class Document {
 public:
  /// One line of a file is named `file:line`.
  enum class Extent : std::uint8_t { file, line };

  /// Takes UTF-8 or UTF-16, comments and trailing commas. Throws BadInput.
  /// If the root has a list under the key `long_list`, that is left empty in the tree, and its
  /// items are parsed as `item` is asked for them. A tree takes many times the memory of its text.
  Document(std::string file_name, std::string bytes, Extent extent = Extent::file,
           std::string_view long_list = {});

  const std::string& file_name() const { return file_name_; }
  const Json& root() const { return root_; }

  /// These take any list of the document. An item of the long one is valid until the next call.
  std::size_t size_of(const Json& list) const;
  const Json& item(const Json& list, std::size_t index) const;

  /// `file:line:column`
  std::string where(std::size_t offset) const;

  /// Throws BadInput with the value's line, column and path.
  [[noreturn]] void fail(const Json& value, std::string_view cause) const;

 private:
  std::string file_name_;
  Extent extent_;
  std::vector<std::size_t> line_starts_;
  /// Where UTF-8 continues a character, so that a column counts characters.
  std::vector<std::size_t> continuation_bytes_;
  Json root_;
  std::string text_;
  LongList long_list_;
  mutable std::size_t open_index_ = 0;
  mutable Json open_item_;
};

}  // namespace floorproof
