#include "cli/commands/commands.hpp"

#include "spec/format/node.hpp"

namespace floorproof::cli {

std::size_t choose(std::string_view flag, const std::string& value,
                   const std::vector<std::string_view>& known) {
  if (const auto position = find_word(value, known)) return *position;
  throw BadInput{std::string{flag} + ": unknown value " + quote(value) + suggestion(value, known)};
}

std::optional<Profile> profile_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return id_at<Profile>(choose("--profile", name, all_words<Profile>()));
}

}  // namespace floorproof::cli
