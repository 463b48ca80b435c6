#include "cli/commands/commands.hpp"

#include "fuzz/mutants/mutants.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {

std::size_t choose(std::string_view flag, const std::string& value,
                   const std::vector<std::string_view>& known) {
  if (const auto position = find_word(value, known)) return *position;
  throw BadInput{std::string{flag} + ": unknown value " + quote(value) + suggestion(value, known)};
}

reference::Mechanics mechanics_with(const std::string& plant) {
  if (plant.empty()) return reference::true_mechanics();
  std::vector<std::string_view> names;
  for (const fuzz::Mutant& each : fuzz::mutants()) names.push_back(each.name);
  return fuzz::mutants()[choose("--plant", plant, names)].mechanics();
}

std::optional<Profile> profile_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return id_at<Profile>(choose("--profile", name, all_words<Profile>()));
}

}  // namespace floorproof::cli
