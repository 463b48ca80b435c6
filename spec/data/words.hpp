// The word that files and reports use for each enumerator.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "spec/data/floor_rules.hpp"
#include "spec/data/state.hpp"

namespace floorproof {

template <std::convertible_to<std::string_view>... Words>
constexpr std::array<std::string_view, sizeof...(Words)> word_list(Words... words) {
  return {words...};
}

constexpr auto words_for(Side) { return word_list("north", "east", "south", "west"); }
constexpr auto words_for(Form) { return word_list("solid", "fluid"); }
constexpr auto words_for(PortType) { return word_list("belt", "pipe", "bot"); }
constexpr auto words_for(Flow) { return word_list("in", "out"); }
constexpr auto words_for(Carrier) { return word_list("belt", "rail", "pipe"); }
constexpr auto words_for(Bearer) { return word_list("belt", "rail", "splitter"); }
constexpr auto words_for(Status) { return word_list("idle", "running", "starved", "blocked"); }
constexpr auto words_for(Profile) {
  return word_list("repaired", "as-written", "simulator", "recommended");
}
constexpr auto words_for(Reservations) { return word_list("recount", "release"); }
constexpr auto words_for(RailOrder) { return word_list("by_network", "whole_floor"); }
constexpr auto words_for(DirtyTiming) { return word_list("next_frame", "same_frame"); }
constexpr auto words_for(TagFlush) { return word_list("add_wins", "remove_wins"); }
constexpr auto words_for(Readdress) { return word_list("unreachable_too", "dead_only"); }
constexpr auto words_for(QueueCounts) { return word_list("coming_too", "held_only"); }
constexpr auto words_for(RailAdmission) { return word_list("any", "below_loop_limit"); }
constexpr auto words_for(Waiting) { return word_list("until_full", "until_served"); }
constexpr auto words_for(RecipeOrder) { return word_list("first_ready", "in_turn"); }
constexpr auto words_for(Merging) { return word_list("gaps_only", "in_turn"); }
constexpr auto words_for(Total) {
  return word_list("supplied", "put", "made", "held", "running", "carried", "piled", "used",
                   "consumed", "lost");
}
constexpr auto words_for(RefusalCode) {
  return word_list("occupied", "no-room", "name-taken", "unknown-name", "nothing-there", "bad-path",
                   "not-a-run", "bad-setting", "wrong-form", "bad-count", "too-large");
}

template <class E>
concept Worded = Id<E> && requires(E value) { words_for(value); };

template <Worded E>
constexpr std::string_view word(E value) {
  constexpr auto words = words_for(E{});
  return words[number(value)];
}

template <Worded E>
std::vector<std::string_view> all_words() {
  constexpr auto words = words_for(E{});
  return {words.begin(), words.end()};
}

template <Worded E>
constexpr IdRange<E> every() {
  return IdRange<E>{words_for(E{}).size()};
}

/// Calls `visit` with the key and the member of each choice that leaves the game as it is designed.
constexpr void each_detail(auto visit) {
  visit("reservations", &Choices::reservations);
  visit("rail_order", &Choices::rail_order);
  visit("dirty_tag", &Choices::dirty_tag);
  visit("tag_flush", &Choices::tag_flush);
  visit("readdress", &Choices::readdress);
  visit("queue_counts", &Choices::queue_counts);
}

/// Likewise of each that changes the game.
constexpr void each_proposal(auto visit) {
  visit("rail_admission", &Choices::rail_admission);
  visit("waiting", &Choices::waiting);
  visit("recipe_order", &Choices::recipe_order);
  visit("merging", &Choices::merging);
}

constexpr void each_choice(auto visit) {
  each_detail(visit);
  each_proposal(visit);
}

/// Those of `choices` that are not as in `others`, each as `key=value`.
std::vector<std::string> choices_unlike(const Choices& choices, const Choices& others);
/// The proposals that are on, in the same form.
std::vector<std::string> proposals_in(const Choices& choices);

/// A count of millionths as the shortest decimal that is exact.
std::string decimal(std::int64_t millionths);
std::string text(Amount amount);
std::string text(Micrometres length);
std::string text(Microseconds time);
std::string text(Cell cell);
std::string text(Place place);

/// A name in quotes, with control characters escaped so that it cannot steer a terminal.
std::string quote(std::string_view name);
/// The same without the quotes.
std::string printable(std::string_view name);

/// The known name that is fewest slips away, if one is within a third of the name and `most_slips`.
std::optional<std::string_view> near_miss(std::string_view unknown,
                                          const std::vector<std::string_view>& known,
                                          std::size_t most_slips);
/// `; did you mean "x"?` if a known name is near, else a short list of them, else nothing.
std::string suggestion(std::string_view unknown, const std::vector<std::string_view>& known);

}  // namespace floorproof
