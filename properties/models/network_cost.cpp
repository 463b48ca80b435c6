// What replication costs in proxies and bytes, and how far out a client draws.
#include "model/replication/trial.hpp"
#include "model/replication/wire.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/state/packing.hpp"

namespace {

TEST(replicate, counts_proxies_against_the_limit) {
  const std::string floor = "examples/replication/fast-rail.floor.json";
  // Each tile is a section until the first rebuild.
  EXPECT_EQ(call({"replicate", floor, "--json"}).json().find("proxies")->whole(), 35);
  EXPECT_EQ(call({"replicate", floor, "--max-proxies", "34"}).status, 1);
  EXPECT_EQ(call({"replicate", floor, "--other-objects", "65500"}).status, 0);
  EXPECT_EQ(call({"replicate", floor, "--other-objects", "65501"}).status, 1);
}

TEST(replicate, its_bytes_are_those_of_a_count_by_hand) {
  const Scratch scratch;
  const std::string floor =
      scratch.write("a.floor.json",
                    "{'catalogue': {'kinds': {'a': 'solid'}}, 'script': [{'do': 'place', 'type': "
                    "'sink', 'name': 's', 'at': [0, 0]},"
                    "{'do': 'put', 'kind': 'a', 'count': 2, 'in': 's'}, {'do': 'lay', 'carrier': "
                    "'belt', 'path': [[0, 5]], 'facing': 'east'},"
                    "{'do': 'put', 'kind': 'a', 'at': [0, 5]}, {'do': 'step', 'seconds': 3}]}");
  const Json report = call({"replicate", floor, "--drop", "0", "--delay", "0", "--json"}).json();
  const Json& client = report.find("clients")->items().at(0);
  const auto bytes_of = [&](const char* sort) {
    return client.find("by_sort")->find(sort)->find("position_bytes")->whole();
  };
  constexpr int header = 3;
  // An empty list of supply rates.
  EXPECT_EQ(bytes_of("floor"), header + 1);
  // As it is built, with one recipe, a run and one kind held; its second run; its stopping.
  EXPECT_EQ(bytes_of("machine"),
            (header + 9 + (3 + 1 + 5) + 11 + 7) + (header + 11 + 1) + (header + 1));
  // Its shape, flags and first sample; a sample on the way; one at the end, where it is stuck.
  EXPECT_EQ(bytes_of("section"), (header + 10 + 1 + 10) + (header + 11) + (header + 1 + 11));
  EXPECT_EQ(client.find("messages")->whole(), 7);
}

TEST(replicate, loss_costs_bytes_and_accuracy_for_each_client) {
  const auto at_loss = [](const char* percent) {
    return call({"replicate", "examples/replication/fast-rail.floor.json", "--drop", percent,
                 "--clients", "2", "--json"})
        .json();
  };
  const Json sound = at_loss("0");
  const Json lossy = at_loss("60");
  EXPECT_EQ(sound.find("verdict")->text(), "holds");
  EXPECT_EQ(lossy.find("verdict")->text(), "fails");
  for (const char* const key :
       {"messages_per_second", "position_bytes_per_second", "gap_bytes_per_second"})
    EXPECT_GT(lossy.find(key)->whole(), sound.find(key)->whole()) << key;
  EXPECT_GT(lossy.find("error")->find("percentile_95_cm")->whole(), 100);
  const std::vector<Json>& clients = lossy.find("clients")->items();
  EXPECT_GT(clients.at(1).find("resends")->whole(), 0);
  EXPECT_NE(clients.at(0).find("dropped")->whole(), clients.at(1).find("dropped")->whole());
}

TEST(replicate, fails_stacks_that_are_drawn_far_out_or_seem_to_stand) {
  FloorFile floor = read_floor("examples/replication/fast-rail.floor.json");
  const auto at_rate = [&](std::int64_t rate) {
    floor.rules.samples_per_second = rate;
    return replication::replicate(floor,
                                  {.link = {.drop_percent = 0}, .checks_completeness = false});
  };
  EXPECT_THAT(excess_error(at_rate(1), centimetres(60)).value_or(""),
              HasSubstr("even with no loss"));
  EXPECT_THAT(at_rate(5).aliased.value_or(""), HasSubstr("seem to stand"));
  const replication::Outcome often = at_rate(6);
  EXPECT_FALSE(often.aliased || excess_error(often, centimetres(60)));
}

TEST(replicate, edits_elsewhere_hide_no_error_and_the_lag_follows_the_frames) {
  FloorFile floor = read_floor("examples/replication/fast-rail.floor.json");
  floor.rules.samples_per_second = 5;
  std::erase_if(floor.script, [](const Line& line) {
    const auto* const command = std::get_if<Command>(&line.action);
    return command == nullptr || std::holds_alternative<Step>(*command);
  });
  FloorFile slow = floor;
  for (std::int32_t edit = 0; edit < 150; ++edit)
    floor.script.insert(floor.script.end(),
                        {{Lay{.path = {{2 * edit, 900}}}}, {Step{.frames = 5}}});
  const replication::Outcome outcome =
      replication::replicate(floor, {.checks_completeness = false});
  EXPECT_TRUE(outcome.aliased);
  EXPECT_GT(outcome.lossless_errors.largest(), centimetres(500));
  // A look in every frame, a frame for its sample to be sent, and six of delay.
  slow.script.push_back({Step{.frame_lengths = std::vector(50, Microseconds{200'000})}});
  EXPECT_EQ(replication::replicate(slow).lag, Microseconds{1'600'000});
}

using reference::unpack_number;
using replication::Stacks;

Micrometres take_length(std::string_view& bytes) {
  return Micrometres{1'000} * static_cast<std::int64_t>(unpack_number(bytes));
}

reference::SampledStack take_stack(std::string_view& bytes) {
  const auto kind =
      id_at<KindId>(static_cast<std::uint8_t>(bytes[0]) | static_cast<std::uint8_t>(bytes[1]) << 8);
  bytes.remove_prefix(2);
  return {kind, take_length(bytes)};
}

std::size_t take_header(std::string_view& bytes) {
  bytes.remove_prefix(4);
  unpack_number(bytes);
  return unpack_number(bytes);
}

Stacks to_the_millimetre(Stacks stacks) {
  for (auto& stack : stacks) stack.at -= stack.at % Micrometres{1'000};
  return stacks;
}

Stacks decode_positions(std::string_view bytes) {
  Stacks stacks(take_header(bytes));
  for (auto& stack : stacks) stack = take_stack(bytes);
  return stacks;
}

Stacks decode_gaps(std::string_view bytes, const Stacks& previous) {
  const std::size_t count = take_header(bytes);
  if (count == 0) return {};
  Stacks stacks = to_the_millimetre(previous);
  stacks.erase(stacks.begin(), stacks.begin() + static_cast<std::ptrdiff_t>(unpack_number(bytes)));
  for (std::size_t i = stacks.size(); i-- > 0;)
    stacks[i].at = stacks[i == 0 ? 0 : i - 1].at - stacks[i].at;
  stacks.resize(count);
  Micrometres at = take_length(bytes);
  for (std::uint64_t changes = unpack_number(bytes); changes > 0; --changes) {
    const std::size_t place = unpack_number(bytes);
    stacks.at(place) = take_stack(bytes);
  }
  for (auto& stack : stacks) stack.at = at -= stack.at;
  return stacks;
}

RC_GTEST_PROP(replicate, both_encodings_give_the_sample_back, ()) {
  const auto any_stacks = [] {
    replication::Stacks stacks;
    for (Micrometres at = centimetres(1'600);
         *rc::gen::inRange(0, 12) > 0 && at > centimetres(200);) {
      at -= Micrometres{*rc::gen::element(0, 600'000, 600'000, 1'234'567)};
      stacks.push_back({id_at<KindId>(*rc::gen::element(0, 0, 1, 60'000)), at});
    }
    return stacks;
  };
  const replication::Stacks previous = any_stacks();
  const reference::Sample sample{.stacks = any_stacks()};
  const replication::Stacks wanted = to_the_millimetre(sample.stacks);
  RC_ASSERT(decode_positions(replication::encode_positions(sample)) == wanted);
  RC_ASSERT(decode_gaps(replication::encode_gaps(sample, previous), previous) == wanted);
}

}  // namespace
