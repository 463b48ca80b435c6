#include "oracle/protocol/replies.hpp"

#include "oracle/protocol/state_reader.hpp"

namespace floorproof::oracle {

using namespace reading;

static std::string complaint(const Misread& misread) {
  return "sent a malformed reply: " + misread.path + (misread.path.empty() ? "" : ": ") +
         misread.cause;
}

class ReplyReader::Parser {
 public:
  /// Returns the refusal, and hands each other entry of the reply to `visit`.
  template <std::invocable<std::string_view, Element> Visit>
  Reply read(std::string_view line, bool refusable, Visit visit) {
    constexpr std::size_t shown = 200;
    try {
      Element root;
      if (const auto error = json_.parse(line.data(), line.size()).get(root);
          error != simdjson::SUCCESS)
        throw Misread{std::string{"not valid JSON: "} + simdjson::error_message(error)};
      std::optional<bool> ok;
      Reply refusal;
      each_field(root, [&](std::string_view key, Element value) {
        if (same_word(key, "ok"))
          ok = value_of<bool>(value, "true or false");
        else if (same_word(key, "refused") && !word_or_none(value).empty())
          refusal = Refusal{keyword_of<RefusalCode>(value), ""};
        else
          visit(key, value);
      });
      if (!ok) throw Misread{R"(it has no "ok")"};
      if (!*ok && (!refusal || !refusable))
        throw Misread{refusable ? R"(it is not "ok", and has no "refused")" : R"(it is not "ok")"};
      return *ok ? Reply{} : refusal;
    } catch (const Misread& misread) {
      throw EngineBroke{complaint(misread) + ", in " + printable(line.substr(0, shown)) +
                        (line.size() > shown ? "..." : "")};
    }
  }

  template <std::invocable<Element> Read>
  auto read_state(std::string_view line, Read read_it) {
    std::optional<std::invoke_result_t<Read, Element>> state;
    read(line, false, [&](std::string_view key, Element value) {
      if (same_word(key, "state") && !value.is_null()) state = read_it(value);
    });
    if (!state) throw EngineBroke{R"(sent a malformed reply: it has no "state")"};
    return std::move(*state);
  }

  StateReader states;
  /// Of a batch.
  simdjson::dom::array::iterator next;
  State last;

 private:
  simdjson::dom::parser json_;
};

ReplyReader::ReplyReader() : parser_{std::make_unique<Parser>()} {}
ReplyReader::~ReplyReader() = default;

void ReplyReader::use(const Catalogue& catalogue) {
  parser_->states = {
      {"kind", catalogue.kinds}, {"recipe", catalogue.recipes}, {"type", catalogue.types}};
}

Reply ReplyReader::reply(std::string_view line) {
  return parser_->read(line, true, [](std::string_view, Element) {});
}

void ReplyReader::acknowledgement(std::string_view line) {
  parser_->read(line, false, [](std::string_view, Element) {});
}

Abilities ReplyReader::abilities(std::string_view line) {
  Abilities read;
  const auto read_words = [](Element list, std::vector<std::string>& words) {
    read_list(list, words, [](Element each) { return std::string{unscoped(name_or_none(each))}; });
    if (words.empty() && !list.is_null())
      throw Misread{"the list is empty, so there would be nothing to judge"};
  };
  parser_->read(line, false, [&](std::string_view key, Element value) {
    if (same_word(key, "version"))
      read.version = value.is_string() ? std::string{text_of(value)} : simdjson::minify(value);
    if (same_word(key, "parts")) read_words(value, read.parts);
    if (same_word(key, "fields")) read_words(value, read.fields);
    if (same_word(key, "without"))
      read_list(value, read.without, [](Element each) { return folded(unscoped(text_of(each))); });
    if (same_word(key, "frame_seconds"))
      read.frame_seconds = value_of<bool>(value, "true or false");
    if (same_word(key, "batches")) read.batches = value_of<bool>(value, "true or false");
    if (same_word(key, "choices")) read.choices = value_of<bool>(value, "true or false");
    if (same_word(key, "travel_is_spacing"))
      read.lane.travel_is_spacing = value_of<bool>(value, "true or false");
    if (same_word(key, "whole_spacings"))
      read.lane.whole_spacings = value_of<bool>(value, "true or false");
  });
  return read;
}

State ReplyReader::state(std::string_view line) {
  return parser_->read_state(line, [&](Element value) { return parser_->states.state(value); });
}

std::size_t ReplyReader::batch(std::string_view line) {
  std::size_t count = 0;
  parser_->read(line, false, [&](std::string_view key, Element value) {
    if (!same_word(key, "states")) return;
    const auto states = value_of<simdjson::dom::array>(value, "a list");
    count = states.size();
    parser_->next = states.begin();
  });
  parser_->last = {};
  return count;
}

const State& ReplyReader::next_state() {
  try {
    parser_->states.update(parser_->last, *parser_->next);
  } catch (const Misread& misread) {
    throw EngineBroke{complaint(misread) + ", in one of the states of a batch"};
  }
  ++parser_->next;
  return parser_->last;
}

LaneState ReplyReader::lane_state(std::string_view line) {
  return parser_->read_state(line, lane_state_of);
}

}  // namespace floorproof::oracle
