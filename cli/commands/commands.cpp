#include "cli/commands/commands.hpp"

#include <sstream>

#include "cli/commands/engines.hpp"
#include "fuzz/mutants/mutants.hpp"
#include "spec/format/document.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {

std::size_t choose(std::string_view flag, const std::string& value,
                   const std::vector<std::string_view>& known) {
  if (const auto position = find_word(value, known)) return *position;
  throw BadInput{std::string{flag} + ": unknown value " + quote(value) + suggestion(value, known)};
}

std::size_t plant_named(const std::string& plant) {
  std::vector<std::string_view> names;
  for (const fuzz::Mutant& each : fuzz::mutants()) names.push_back(each.name);
  return choose("--plant", plant, names);
}

reference::Mechanics mechanics_with(const std::string& plant) {
  return plant.empty() ? reference::true_mechanics()
                       : fuzz::mutants()[plant_named(plant)].mechanics();
}

std::optional<Profile> profile_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return id_at<Profile>(choose("--profile", name, all_words<Profile>()));
}

std::unique_ptr<fast::FastFloor> fast_engine_if_named(const std::string& name,
                                                      std::optional<std::size_t> threads,
                                                      const std::string& plant, bool being_judged) {
  if (name != fast_engine_name) {
    if (threads) throw BadInput{"--threads goes with --engine fast"};
    return nullptr;
  }
  if (!plant.empty()) throw BadInput{"--plant goes with --engine reference"};
  fast::Threading threading{.threads = threads.value_or(1)};
  if (being_judged) threading.fewest_islands = 2;
  return std::make_unique<fast::FastFloor>(threading);
}

void refuse_proposals(const Choices& choices) {
  if (const std::optional<std::string> refusal = fast::refusal_of(choices))
    throw BadInput{*refusal};
}

Shard shard_named(const std::string& name) {
  if (name.empty()) return {};
  std::istringstream text{name};
  std::int64_t shard = -1;
  std::int64_t shards = 0;
  char slash = 0;
  text >> shard >> slash >> shards;
  if (!text || !text.eof() || slash != '/' || shard < 0 || shards < 1 || shard > shards ||
      shards > million)
    throw BadInput{"--shard: expected I/N with I from 1 to N, found " + quote(name)};
  return {static_cast<std::uint64_t>(shard % shards), static_cast<std::uint64_t>(shards)};
}

}  // namespace floorproof::cli
