#include <floorproof/floorproof.h>

#include "oracle/protocol/replies.hpp"
#include "oracle/protocol/server.hpp"
#include "oracle/protocol/transcript.hpp"
#include "spec/data/verdict.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/state_json.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct floorproof_floor {
  floorproof::oracle::Server server;
  floorproof::oracle::Transcript transcript{{.catalogue = floorproof::built_in_catalogue()}};
  /// A call could not be read, so the laws have not seen all that happened.
  bool has_unread_call = false;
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

const char* floorproof_judge(floorproof_floor* floor, const char* request, const char* reply) {
  return guarded(floor, reply == nullptr ? nullptr : request, [&] {
    const std::size_t known = floor->transcript.findings().breaches.size();
    const bool had_unread_call = std::exchange(floor->has_unread_call, true);
    const std::string answer = plain_json(reply);
    floor->transcript.take(Node{Document{"the request", request}}, &answer);
    floor->has_unread_call = had_unread_call;
    const std::vector<laws::Breach> breaches = floor->transcript.findings().breaches;
    floor->text.clear();
    for (std::size_t i = known; i < breaches.size(); ++i)
      floor->text += (i > known ? "\n" : "") + sentence_of(breaches[i]);
    return !floor->text.empty();
  });
}

const char* floorproof_verdict(floorproof_floor* floor) {
  return guarded(floor, "", [&] {
    const laws::Findings findings = floor->transcript.findings();
    const bool is_known =
        findings.has_seen_contents && floor->transcript.doubt().empty() && !floor->has_unread_call;
    const Verdict verdict =
        Evidence::of(!findings.breaches.empty(), is_known ? floor->transcript.states_judged() : 0)
            .verdict();
    Json exercised = Json::object();
    for (const RuleId rule : IdRange<RuleId>{rule_count})
      if (const std::int64_t count = findings.exercised[number(rule)]; count > 0)
        exercised.add(name_of(rule), count);
    floor->text = one_line(Json::object(
        {{"verdict", word(verdict)},
         {"broken",
          array_of(findings.breaches, [](const auto& each) { return sentence_of(each); })},
         {"exercised", std::move(exercised)},
         {"design_faults",
          array_of(findings.contradictions, [](const auto& each) { return word(each.first); })}}));
    return true;
  });
}
