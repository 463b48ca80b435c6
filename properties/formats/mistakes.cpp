// A file's mistakes are all named in one run, and none of them turns into a pass.
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

void expect_mistakes(const std::string& command, const std::string& file,
                     const std::vector<std::string>& phrases) {
  const Scratch folder;
  const Call result = call({command, folder.write("f.json", file)});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(std::ranges::count(result.err, '\n'), std::ssize(phrases)) << result.err;
  for (const std::string& phrase : phrases) EXPECT_THAT(result.err, HasSubstr(phrase));
}

TEST(mistakes, of_a_floor_come_together_and_none_is_blamed_on_another) {
  expect_mistakes("run", R"({
    'rules': {'headroom': 0, 'spase': 3},
    'catalogue': {
      'kinds': {'ore': 'solid'},
      'recipes': {'a': {'process': 'work', 'takes': {'oer': 1}, 'seconds': -1},
                  'b': {'process': 'work', 'takes': {'ore': 0.5}},
                  'c': {'process': 'work', 'makes': {'ore': 1.5}}},
      'types': {'shop': {'processes': {'work': 1}, 'ports': [{'type': 'blet'}]}}},
    'script': [{'do': 'place', 'type': 'shop', 'at': [0, 0], 'recipes': ['a']},
               {'do': 'expect', 'path': '/totls', 'equals': 0}, {'do': 'plaice'}, {'do': 'supply', 'kind': 'coal', 'per_minute': 1}],
    'explore': {'skip': ['jam'], 'always': []}})",
                  {"rules.headroom", "spase", "oer", "recipes.a.seconds", R"(recipe "b")",
                   R"(recipe "c")", "blet", "totls", "plaice", "coal", "jam", "explore.always"});
}

TEST(mistakes, that_only_playing_shows_come_together) {
  expect_mistakes("run", R"({'script': [
    {'do': 'expect', 'path': '/machines/a/status', 'equals': 'idle'}, {'do': 'step', 'frames': 1},
    {'do': 'expect', 'path': '/bots/b/cargo', 'equals': null},
    {'do': 'remove', 'name': 'b'}, {'do': 'flip', 'at': [0, 0]}]})",
                  {"script[0]", "script[2]", "script[3]", "script[4]"});
}

TEST(mistakes, of_a_book_and_of_a_table_come_together) {
  expect_mistakes("orders", R"({
    'machines': {'m': {'processes': {'p': 0}}, 'n': {'processes': {}, 'slots': 0}},
    'orders': {'o': {'operations': {'a': {'process': 'p'}, 'b': {'process': 'p', 'seconds': -1}}}},
    'events': [{'do': 'destroy', 'name': 'm', 'at_seconds': 1}]})",
                  {"machines.m", "machines.n", "operations.a", "operations.b"});
  expect_mistakes("orders", R"({'machines': {}, 'orders': {'o': {'operations': {
    'a': {'process': 'p', 'seconds': 1}, 'b': {'process': 'q', 'seconds': 1}}}}})",
                  {"operations.a", "operations.b"});
  expect_mistakes("schedule", R"({'processors': [{'name': 'belts', 'after': ['x', 'pipes']},
                                                 {'name': 'pipes', 'after': ['y', 'belts']}]})",
                  {R"("x")", R"("y")", "cycle"});
}

enum class Slip : std::uint8_t { letter_case, typo, path, empty_list };

/// Makes one slip, at the nth place where that sort can be made, and counts those places.
class Spoiler {
 public:
  Spoiler(Slip slip, std::size_t nth, std::size_t letter)
      : slip_{slip}, nth_{nth}, letter_{letter} {}

  Json spoil(const Json& json, const std::string& key = "") {
    if (key == "about") return json;
    if (json.is(Json::Type::string)) return spoil_text(json.text());
    if (json.is(Json::Type::array)) {
      // Elsewhere an empty list is a setting of its own, such as a stock that takes no kind.
      const std::set<std::string> must_be_filled{"script", "path",   "at",         "processors",
                                                 "edits",  "always", "eventually", "repeatedly"};
      if (slip_ == Slip::empty_list && must_be_filled.contains(key) && is_due())
        return Json::array();
      return array_of(json.items(), [&](const Json& item) { return spoil(item); });
    }
    if (!json.is(Json::Type::object)) return json;
    Json object = Json::object();
    for (std::size_t i = 0; i < json.keys().size(); ++i) {
      const std::string spoilt = spoil_text(json.keys()[i]);
      object.add(spoilt, spoil(json.items()[i], json.keys()[i]));
    }
    return object;
  }

  std::size_t places() const { return places_; }

 private:
  bool is_due() { return places_++ == nth_; }

  std::string spoil_text(std::string text) {
    const bool is_path = text.find('/') != std::string::npos || text.ends_with(".json");
    if (slip_ == Slip::empty_list || (slip_ == Slip::path && !is_path) || !is_due()) return text;
    const std::size_t at = letter_ % text.size();
    if (slip_ == Slip::letter_case)
      text[at] = static_cast<char>(std::toupper(text[at]));
    else if (letter_ / text.size() % 2 == 0)
      text.erase(at, 1);
    else
      text.insert(at, 1, text[at]);
    return text;
  }

  Slip slip_;
  std::size_t nth_;
  std::size_t letter_;
  std::size_t places_ = 0;
};

struct Sample {
  std::vector<std::string> command;
  std::string text;
};

const std::vector<Sample>& samples_that_do_not_hold() {
  const auto finding = [](const std::string& name) {
    return read_file("examples/findings/" + name + ".floor.json");
  };
  const auto explored = [](const std::string& explore) {
    return double_quoted(R"({'rules': {'ticks_per_second': 5},
      'catalogue': {'kinds': {'ore': 'solid'}},
      'script': [{'do': 'supply', 'kind': 'ore', 'per_minute': 60},
                 {'do': 'place', 'type': 'dock', 'name': 'dock', 'at': [0, 0]},
                 {'do': 'lay', 'carrier': 'belt', 'path': [[1, 0], [2, 0]]},
                 {'do': 'place', 'type': 'sink', 'name': 'out', 'at': [3, 0]}],
      'explore': {'skip': ['starvation'], )" +
                         explore + "}}");
  };
  static const std::vector<Sample> all{
      {{"run"}, finding("stale-trade-flags")},
      {{"run"}, finding("late-recount")},
      {{"run"}, finding("fluid-crosses-a-cut")},
      {{"run"}, finding("tolerance-adds-up")},
      {{"verify", "--skip=theorems"}, finding("shared-room")},
      {{"verify", "--skip=theorems", "--profile=as-written"}, finding("dirty-tag-lost")},
      {{"explore"}, finding("storages-pass-by-belt")},
      {{"explore"}, explored("'always': [{'path': '/totals/ore/consumed', 'at_most': 2}]")},
      {{"explore"},
       explored("'repeatedly': [{'path': '/machines/out/status', 'equals': 'blocked'}]")},
      {{"explore"}, explored("'edits': [{'do': 'remove', 'name': 'out'}]")},
      {{"orders"}, read_file("examples/orders/one-slot.orders.json")}};
  return all;
}

template <class T>
T any_below(std::size_t count) {
  return static_cast<T>(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)));
}

RC_GTEST_PROP(mistakes, one_at_random_leaves_the_verdict_or_is_refused, ()) {
  const Sample& sample =
      samples_that_do_not_hold()[any_below<std::size_t>(samples_that_do_not_hold().size())];
  const Json file = Document{"", sample.text}.root();
  const auto slip = any_below<Slip>(4);
  Spoiler counter{slip, std::string::npos, 0};
  counter.spoil(file);
  RC_PRE(counter.places() > 0);
  const std::string spoilt = pretty(
      Spoiler{slip, any_below<std::size_t>(counter.places()), any_below<std::size_t>(200)}.spoil(
          file));

  const Scratch folder;
  const auto status_of = [&](const std::string& text) {
    write_file(folder.path("f.json"), text);
    std::vector<std::string> arguments = sample.command;
    arguments.insert(arguments.begin() + 1, folder.path("f.json"));
    if (arguments.front() != "run") arguments.insert(arguments.end(), {"--out", folder.path()});
    return call(arguments).status;
  };
  RC_LOG() << spoilt;
  const int status = status_of(spoilt);
  // With its script gone, `run` has played all that it was given, and gives no verdict.
  RC_PRE(sample.command.front() != "run" || spoilt.find(R"("script": [])") == std::string::npos);
  RC_ASSERT(status_of(sample.text) == 1);
  RC_ASSERT(status != 0);
}

}  // namespace
