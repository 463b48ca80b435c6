// The rulebook's chapters and examples, which are written in spec/rulebook and built in.
#pragma once

#include <optional>

#include "spec/format/json.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof::tools {

/// What an example of replication asks of the network and the client.
struct ClientScene {
  std::int64_t drop_percent = 0;
  /// The client draws its stacks at this time.
  std::optional<Microseconds> render_time{};
  /// The names of two machines: a player pastes the first's settings on to the second.
  std::vector<std::string> paste{};
};

struct Example {
  RuleId rule{};
  std::string about{};
  /// A whole floor file, or a whole order book.
  Json file{};
  bool is_book = false;
  /// The part of that which is printed: all but the catalogue that the examples share.
  Json written{};
  std::optional<ClientScene> client{};
  /// Phrases that its output must have.
  std::vector<std::string> shows{};
  /// A planted fault under which it must break its rule.
  std::string plant{};
};

struct Chapter {
  /// Its page, without `.md`.
  std::string name;
  std::string title;
  std::string about;
  std::vector<Example> examples{};
};

const std::vector<Chapter>& chapters();
/// Null if no chapter has one.
const Example* example_of(RuleId rule);
/// What every example adds to the built-in catalogue.
const Json& shared_catalogue();

}  // namespace floorproof::tools
