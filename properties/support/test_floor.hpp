// A floor for a test to build on, with every check on.
#pragma once

#include <memory>
#include <set>

#include "spec/format/floor_file.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof {

namespace reference {
struct Mechanics;
class Floor;
}  // namespace reference

/// Extra fields are JSON members with single quotes, as in `"'kinds': ['a']"`.
class TestFloor {
 public:
  explicit TestFloor(const std::string& rules = "",
                     const reference::Mechanics* mechanics = nullptr);
  ~TestFloor();

  /// The refusal's code, or "" if the command was taken. A violation is thrown as its text.
  std::string attempt(const std::string& fields);
  /// Throws if the command is refused.
  TestFloor& command(const std::string& fields);

  TestFloor& place(const std::string& type, const std::string& name, Cell at,
                   const std::string& extra = "");
  TestFloor& lay(const std::string& carrier, const std::vector<Cell>& path,
                 const std::string& extra = "");
  TestFloor& belt(const std::vector<Cell>& path, const std::string& extra = "") {
    return lay("belt", path, extra);
  }
  TestFloor& rail(const std::vector<Cell>& path, const std::string& extra = "") {
    return lay("rail", path, extra);
  }
  TestFloor& pipe(const std::vector<Cell>& path, const std::string& extra = "") {
    return lay("pipe", path, extra);
  }
  TestFloor& bot(const std::string& name, Cell at);
  TestFloor& supply(const std::string& kind, double per_minute = 6000);
  TestFloor& put(const std::string& kind, const char* in, double count = 1);
  TestFloor& put(const std::string& kind, Cell at, const std::string& extra = "");
  TestFloor& set(const std::string& name, const std::string& fields);
  TestFloor& remove(const std::string& name);
  TestFloor& remove(Cell at);
  TestFloor& flip(Cell at);
  TestFloor& frames(int count);
  TestFloor& wait(double seconds);
  /// Long enough for a rebuild, and for its networks to start.
  TestFloor& settle() { return frames(3); }

  /// A number in the state. An amount that a map leaves out is 0.
  double operator[](const std::string& path) const;
  /// Any value in the state, as JSON with single quotes.
  std::string json(const std::string& path) const;
  double held(const std::string& machine, const std::string& kind) const;
  double consumed(const std::string& machine, const std::string& kind) const;
  /// What a number gains over so many seconds.
  double gain(const std::string& path, double seconds);

  const reference::Floor& floor() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

inline const std::string wants_a = "'kinds': ['a']";

/// The rules that yards have fired since this was last cleared.
std::set<RuleId>& rules_fired();
/// Likewise their scripts, which become the oracle's fixtures.
std::vector<FloorFile>& floors_played();

std::string double_quoted(std::string text);

/// The message of what `action` throws, or "" if it throws nothing.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

/// For a test that needs a catalogue of its own. Throws if an expectation of the floor is unmet.
void expect_met(const std::string& floor);

}  // namespace floorproof
