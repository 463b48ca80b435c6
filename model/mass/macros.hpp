// Expanding the macros that a folder defines.
#pragma once

#include <unordered_map>

#include "model/mass/tokens.hpp"

namespace floorproof::mass {

/// Includes are not followed. So a macro is expanded if its own file defines it first, or if all
/// its definitions agree. Any other is left as it stands.
class Macros {
 public:
  /// The files must outlive it.
  explicit Macros(std::span<const SourceFile> files);

  /// None if it would grow without end. What a macro brings has the line where it is used.
  std::optional<std::vector<Token>> expand(const SourceFile& file) const;

 private:
  class Expansion;

  /// Null for one whose definitions differ.
  std::unordered_map<std::string, const Macro*> agreed_;
};

/// Whether the statement starts with what can only be a macro, and is not one of the engine's that
/// log, assert or profile.
bool starts_with_unknown_macro(Tokens statement);
/// The first that stands in a class's body in place of a declaration.
const Token* unknown_macro_in_class(Tokens body, const std::string& name);

}  // namespace floorproof::mass
