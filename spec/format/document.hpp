// A parsed JSON text that can say where each of its values stands.
#pragma once

#include "spec/format/files.hpp"
#include "spec/format/json.hpp"

namespace floorproof {

/// With its comments and trailing commas blanked out, for a parser that takes neither.
std::string plain_json(std::string text);

class Document {
 public:
  /// One line of a file is named `file:line`.
  enum class Extent : std::uint8_t { file, line };

  /// Takes UTF-8 or UTF-16, comments and trailing commas. Throws BadInput.
  Document(std::string file_name, std::string bytes, Extent extent = Extent::file);

  const std::string& file_name() const { return file_name_; }
  const Json& root() const { return root_; }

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
};

}  // namespace floorproof
