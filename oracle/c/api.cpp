#include <floorproof/floorproof.h>

#include "oracle/protocol/replies.hpp"
#include "oracle/protocol/server.hpp"
#include "spec/format/state_json.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct floorproof_floor {
  floorproof::oracle::Server server;
  std::string text;
};

namespace {

using namespace floorproof;

constexpr const char* no_argument = R"({"ok": false, "error": "an argument is NULL"})";
constexpr const char* no_memory = R"({"ok": false, "error": "there is no memory"})";

/// `answer` sets the floor's text, or returns false if there is none.
template <std::invocable Answer>
const char* guarded(floorproof_floor* floor, const char* argument, Answer answer) noexcept {
  if (floor == nullptr || argument == nullptr) return no_argument;
  try {
    try {
      return answer() ? floor->text.c_str() : nullptr;
    } catch (const std::exception& error) {
      floor->text = oracle::error_reply(error.what());
      return floor->text.c_str();
    }
  } catch (...) {
    return no_memory;
  }
}

}  // namespace

const char* floorproof_version(void) { return FLOORPROOF_VERSION; }

floorproof_floor* floorproof_open(void) {
  try {
    return new floorproof_floor;
  } catch (...) {
    return nullptr;
  }
}

void floorproof_close(floorproof_floor* floor) { delete floor; }

const char* floorproof_request(floorproof_floor* floor, const char* request) {
  return guarded(floor, request, [&] {
    floor->text = floor->server.answer(request, Reach::other_files);
    return true;
  });
}

const char* floorproof_compare(floorproof_floor* floor, const char* state) {
  return guarded(floor, state, [&] {
    const reference::Floor& ours = floor->server.floor();
    const Catalogue& catalogue = ours.setup().catalogue;
    oracle::ReplyReader reader;
    reader.use(catalogue);
    State theirs = reader.state(R"({"ok": true, "state": )" + std::string{state} + "}");
    State expected = ours.observe();
    respell_names(theirs, expected);
    make_canonical(theirs, catalogue);
    make_canonical(expected, catalogue);
    const auto difference =
        first_difference(to_json(expected, catalogue), to_json(theirs, catalogue));
    if (difference)
      floor->text = difference->path + " is " + one_line(difference->second) + ", and " +
                    one_line(difference->first) + " in the reference";
    return difference.has_value();
  });
}
