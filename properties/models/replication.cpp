// What a client is sent, what it draws, and what it may ask for.
#include "fuzz/generators/cases.hpp"
#include "model/replication/trial.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/replication/replicator.hpp"
#include "reference/replication/requests.hpp"
#include "tools/bench/benchmarks.hpp"

namespace {

using reference::Client;
using reference::Message;
using reference::ProxyId;
using reference::ProxySort;

/// A floor with its server, a frame at a time.
struct Hosted {
  explicit Hosted(const FloorFile& file) : floor{file.catalogue, file.rules} { play(file, floor); }
  explicit Hosted(const std::string& script)
      : Hosted{parse_floor(
            "hosted",
            double_quoted("{'catalogue': {'kinds': {'a': 'solid', 'w': 'fluid'}}, 'script': [" +
                          script + "]}"))} {}

  std::vector<Message> frame() {
    std::ignore = floor.apply(Step{.frame_lengths = {Microseconds{25'000}}});
    std::vector<Message> messages = server.after_frame(floor.world(), Microseconds{25'000});
    for (const Message& message : messages) client.client_receive(message);
    return messages;
  }
  void frames(int count) {
    while (count-- > 0) frame();
  }

  reference::Floor floor;
  reference::Replicator server{floor.setup()};
  Client client{floor.setup().rules};
};

constexpr ProxyId section_from(std::int64_t serial) { return {ProxySort::section, serial}; }
constexpr ProxyId machine_of(std::int64_t serial) { return {ProxySort::machine, serial}; }

const std::string one_stack_on_a_belt =
    "{'do': 'lay', 'carrier': 'belt', 'path': [[0, 0], [19, 0]]}, {'do': 'step', 'frames': 2}, "
    "{'do': 'put', 'kind': 'a', 'at': [15, 0]}";

replication::Outcome tampered(const std::string& example, std::function<void(Message&)> tamper) {
  FloorFile floor = read_floor(example);
  floor.script.back() = {Step{.frames = 4'500}};
  floor.script.erase(std::remove_if(floor.script.begin(), floor.script.end(),
                                    [](const Line& line) {
                                      return !std::holds_alternative<Command>(line.action);
                                    }),
                     floor.script.end());
  return replication::replicate(floor, {.tamper = std::move(tamper)});
}

TEST(sync_order, a_sync_that_could_run_before_a_writer_is_noticed) {
  OutsideDeclaration early = declaration_of(OutsideId::sync_machines);
  EXPECT_TRUE(sync_order(early));
  early.after = {ProcessorId::bot_dispatch};
  EXPECT_FALSE(sync_order(early)) << "pipes write buffers too";
}

TEST(sync_machine, is_sent_in_the_frame_in_which_its_contents_change) {
  Hosted host{
      "{'do': 'place', 'type': 'storage', 'name': 's', 'at': [0, 0]}, {'do': 'put', 'kind': 'a', "
      "'in': 's'}, {'do': 'place', 'type': 'storage', 'at': [1, 0], 'priority': 6}"};
  host.frame();
  EXPECT_EQ(host.frame().size(), 2U) << "the rebuild links them, and the component moves";
  EXPECT_TRUE(host.frame().empty());
}

TEST(sync_run, is_sent_once_as_its_start_and_length) {
  Hosted host{
      "{'do': 'place', 'type': 'sink', 'name': 's', 'at': [0, 0]}, {'do': 'put', 'kind': 'a', "
      "'in': 's'}"};
  host.frames(3);
  EXPECT_EQ(host.client.find(machine_of(1))->machine->run->started, Microseconds{});
  for (int frame = 3; frame < 39; ++frame) EXPECT_TRUE(host.frame().empty());
  EXPECT_EQ(host.client.run_left(machine_of(1), Microseconds{750'000}), Microseconds{250'000});
  EXPECT_EQ(host.frame().size(), 1U);
}

TEST(sync_sample, is_sent_again_while_a_stack_moves_and_not_once_it_stands) {
  Hosted host{one_stack_on_a_belt};
  const auto latest = [&] { return host.client.find(section_from(17))->sample->time; };
  host.frames(40);
  const Microseconds moving = latest();
  host.frames(160);
  const Microseconds standing = latest();
  EXPECT_GT(standing, moving);
  host.frames(40);
  EXPECT_EQ(latest(), standing);
  EXPECT_EQ(host.client.find(section_from(17))->sample->stacks.size(), 1U);
}

TEST(sync_cadence, is_four_times_a_second_and_only_while_the_section_changes) {
  Hosted host{one_stack_on_a_belt};
  host.frames(2);
  std::vector<std::int64_t> times;
  for (int frame = 0; frame < 80; ++frame)
    for (const Message& message : host.frame())
      if (message.id == section_from(1)) times.push_back(message.state->sample->time.value);
  EXPECT_THAT(times, testing::ElementsAre(250'000, 500'000));
}

TEST(sync_send, a_sample_arrives_a_frame_after_it_is_taken) {
  Hosted host{one_stack_on_a_belt};
  host.frames(10);
  EXPECT_EQ(host.client.find(section_from(1))->sample->time, Microseconds{25'000});
  host.frame();
  EXPECT_EQ(host.client.find(section_from(1))->sample->time, Microseconds{250'000});
}

TEST(sync_section, tells_an_empty_section_that_its_runs_front_is_stuck) {
  Hosted host{one_stack_on_a_belt};
  host.frames(40);
  EXPECT_FALSE(host.client.find(section_from(1))->section->front_stuck);
  host.frames(140);
  EXPECT_TRUE(host.client.find(section_from(1))->section->front_stuck);
  EXPECT_TRUE(host.client.find(section_from(1))->sample->stacks.empty());
}

TEST(sync_pile, is_held_back_until_it_has_a_cell) {
  Hosted host{one_stack_on_a_belt +
              ", {'do': 'put', 'kind': 'a', 'at': [0, 5]}, {'do': 'lay', 'carrier': 'pipe', "
              "'path': [[0, 5]]}"};
  const auto piles = [](const std::vector<Message>& messages) {
    return std::ranges::count(messages, ProxySort::pile,
                              [](const Message& one) { return one.id.sort; });
  };
  EXPECT_EQ(piles(host.server.look_now(host.floor.world())), 0);
  EXPECT_EQ(piles(host.frame()), 1);
}

TEST(sync_proxy, there_is_one_for_the_floor_and_each_section_and_none_for_a_run) {
  Hosted host{one_stack_on_a_belt};
  host.frames(3);
  EXPECT_EQ(host.client.proxies().size(), 3U);
  EXPECT_TRUE(host.client.find(section_from(1)) && host.client.find(section_from(17)));
}

TEST(sync_bot, shows_its_cargo_and_is_not_sent_while_it_waits) {
  Hosted host{
      "{'do': 'place', 'type': 'sink', 'at': [9, 0], 'kinds': ['a']}, "
      "{'do': 'put', 'kind': 'a', 'at': [0, 0]}, {'do': 'bot', 'name': 'b', 'at': [0, 0]}"};
  host.frames(3);
  for (int frame = 3; frame < 20; ++frame) EXPECT_TRUE(host.frame().empty());
  host.frames(3);
  EXPECT_EQ(host.client.proxies().rbegin()->second.bot->cargo, KindId{});
}

TEST(sync_floor, holds_the_supply_rates) {
  Hosted host{"{'do': 'supply', 'kind': 'a', 'per_minute': 7}"};
  host.frame();
  EXPECT_EQ(host.client.find({})->supply, (std::vector<Lot>{{KindId{}, units(7)}}));
}

TEST(client_slide, goes_evenly_between_samples_and_off_the_sections_end) {
  Hosted host{one_stack_on_a_belt};
  host.frames(31);
  EXPECT_EQ(host.client.stacks(section_from(1), Microseconds{125'000}).at(0).at, centimetres(1565));
  EXPECT_TRUE(host.client.stacks(section_from(1), Microseconds{400'000}).at(0).visible);
  EXPECT_FALSE(host.client.stacks(section_from(17), Microseconds{400'000}).at(0).visible);
  EXPECT_FALSE(host.client.stacks(section_from(1), Microseconds{450'000}).at(0).visible);
  EXPECT_TRUE(host.client.stacks(section_from(17), Microseconds{450'000}).at(0).visible);
}

TEST(client_receive, ends_the_same_whatever_the_order_and_however_many_copies) {
  Hosted host{one_stack_on_a_belt};
  std::vector<Message> all;
  for (int frame = 0; frame < 60; ++frame) {
    if (frame == 30) std::ignore = host.floor.apply(RemoveAt{{{16, 0}}});
    std::ranges::copy(host.frame(), std::back_inserter(all));
  }
  Client backwards{host.floor.setup().rules};
  for (int copy = 0; copy < 2; ++copy)
    for (auto message = all.rbegin(); message != all.rend(); ++message)
      backwards.client_receive(*message);
  EXPECT_TRUE(backwards.proxies() == host.client.proxies());
  EXPECT_EQ(backwards.find(section_from(17)), nullptr);
}

TEST(law_complete, a_client_that_hears_of_one_section_draws_it_as_one_that_hears_of_all) {
  Hosted host{tools::big_floor(1)};
  std::map<ProxyId, Client> partial;
  std::size_t drawn = 0;
  for (int frame = 0; frame < 800; ++frame) {
    for (const Message& message : host.frame())
      partial.try_emplace(message.id, host.floor.setup().rules)
          .first->second.client_receive(message);
    const Microseconds time = host.server.now() - Microseconds{300'000};
    for (const auto& [id, client] : partial) {
      ASSERT_TRUE(client.stacks(id, time) == host.client.stacks(id, time));
      drawn += client.stacks(id, time).size();
    }
  }
  EXPECT_GT(drawn, 1'000U);
}

TEST(law_complete, holds_with_the_other_two_laws_on_generated_floors) {
  std::int64_t positions = 0;
  for (std::uint64_t index = 0; index < (FLOORPROOF_SANITIZE ? 15 : 250); ++index) {
    const auto outcome = replication::replicate(fuzz::generate_case(9, index),
                                                {.link = {.seed = index, .drop_percent = 40}});
    for (const auto* const fault : {&outcome.incomplete, &outcome.misdrawn, &outcome.diverged})
      ASSERT_FALSE(*fault) << "case " << index << ": " << **fault;
    positions += outcome.belts.checked + outcome.rails.checked;
  }
  EXPECT_GT(positions, 1'000);
}

TEST(law_complete, notices_a_fact_that_is_missing_or_wrong) {
  const auto fault_with = [](const char* example, void (*spoil)(reference::Proxy&)) {
    return tampered(example,
                    [&](Message& message) { message.state ? spoil(*message.state) : void(); })
        .incomplete.value_or("");
  };
  EXPECT_THAT(fault_with("examples/replication/blocked.floor.json",
                         [](reference::Proxy& proxy) {
                           if (proxy.section && proxy.section->tiles.back().place.cell.x < 96)
                             proxy.section->front_stuck = false;
                         }),
              HasSubstr("whether its front is stuck"));
  EXPECT_THAT(fault_with("examples/findings/fluid-crosses-a-cut.floor.json",
                         [](reference::Proxy& proxy) {
                           proxy.section ? proxy.section->fluid.reset() : void();
                         }),
              HasSubstr("network's fluid"));
  EXPECT_THAT(fault_with("examples/replication/flowing.floor.json",
                         [](reference::Proxy& proxy) {
                           if (proxy.machine && proxy.machine->run)
                             proxy.machine->run->started += Microseconds{1};
                         }),
              HasSubstr("wrong status, run"));
  const char* const flowing = "examples/replication/flowing.floor.json";
  EXPECT_THAT(fault_with(flowing,
                         [](reference::Proxy& proxy) {
                           if (proxy.machine) proxy.machine->settings.sweep = true;
                         }),
              HasSubstr("settings"));
  EXPECT_THAT(fault_with(flowing,
                         [](reference::Proxy& proxy) {
                           if (proxy.supply) proxy.supply->clear();
                         }),
              HasSubstr("supply"));
  EXPECT_THAT(fault_with(flowing,
                         [](reference::Proxy& proxy) {
                           if (proxy.section) proxy.section->tiles[0].facing = Side::north;
                         }),
              HasSubstr("wrong shape"));
  EXPECT_THAT(fault_with("examples/findings/fluid-crosses-a-cut.floor.json",
                         [](reference::Proxy& proxy) { proxy.section.reset(); }),
              HasSubstr("no section"));
}

TEST(law_drawing, is_nearly_reached_by_a_belt_that_stops_and_starts) {
  const auto outcome = tampered("examples/replication/mixed.floor.json", {});
  EXPECT_FALSE(outcome.misdrawn);
  EXPECT_LE(outcome.belts.in_both, centimetres(8));
  EXPECT_GE(outcome.belts.in_both, centimetres(6));
}

TEST(law_drawing, notices_a_client_that_slides_at_the_wrong_time) {
  const auto outcome = tampered("examples/replication/flowing.floor.json", [](Message& message) {
    if (message.state && message.state->sample)
      message.state->sample->since -= Microseconds{500'000};
  });
  EXPECT_THAT(outcome.misdrawn.value_or(""), HasSubstr("and the bound is"));
}

TEST(law_drawing, is_unknown_if_edits_leave_no_look_to_check) {
  FloorFile floor = read_floor("examples/replication/flowing.floor.json");
  std::erase_if(floor.script, [](const Line& line) {
    const auto* const command = std::get_if<Command>(&line.action);
    return command == nullptr || std::holds_alternative<Step>(*command);
  });
  const auto supply = *std::ranges::find_if(floor.script, [](const Line& line) {
    return std::holds_alternative<SetSupply>(std::get<Command>(line.action));
  });
  for (int edit = 0; edit < 80; ++edit)
    floor.script.insert(floor.script.end(), {supply, {Step{.frames = 5}}});
  const Scratch scratch;
  write_file(scratch.path("a.floor.json"), one_line(to_json(floor)));
  EXPECT_EQ(call({"replicate", scratch.path("a.floor.json")}).status, 3);
}

TEST(law_converge, fails_if_a_lost_message_is_not_sent_again) {
  const std::string floor = "examples/replication/blocked.floor.json";
  EXPECT_THAT(call({"replicate", floor, "--drop", "90"}).out,
              testing::ContainsRegex("holds +converges"));
  EXPECT_THAT(call({"replicate", floor, "--drop", "90", "--no-resend"}).out,
              HasSubstr("wrong or missing"));
}

TEST(sync_resend, sends_only_the_latest_state_again) {
  Client client{{}};
  replication::Link link{{.drop_percent = 95}};
  link.carry({{{}, 1, reference::Proxy{}}, {{}, 2, reference::Proxy{.supply = std::vector<Lot>{}}}},
             client);
  while (!link.is_quiet()) link.carry({}, client);
  EXPECT_GT(total_of(link.sent()).dropped, 0);
  EXPECT_TRUE(client.find({})->supply);
}

TEST(client_receive, forgets_what_is_gone_only_when_no_late_message_can_bring_it_back) {
  Client client{{}};
  const Message built{machine_of(1), 1, reference::Proxy{}};
  client.client_receive({machine_of(1), 2});
  client.forget_gone(1);
  client.client_receive(built);
  EXPECT_EQ(client.find(machine_of(1)), nullptr);
  client.forget_gone(3);
  client.client_receive(built);
  EXPECT_NE(client.find(machine_of(1)), nullptr);
}

const std::string a_players_floor =
    "{'do': 'place', 'type': 'storage', 'name': 's', 'at': [0, 2]}, {'do': 'place', 'type': "
    "'storage', 'at': [0, 4]}, "
    "{'do': 'place', 'type': 'splitter', 'at': [0, 6]}, {'do': 'lay', 'carrier': 'belt', 'path': "
    "[[0, 0], [3, 0]]}";

TEST(player_request, each_of_the_five_shows_on_the_client_and_can_be_pasted) {
  using namespace reference;
  Hosted host{a_players_floor};
  host.frames(3);
  const auto settings = [&](int serial) {
    return host.client.find(machine_of(serial))->machine->settings;
  };
  const std::vector<RecipeId> last_only{settings(1).recipes->back()};
  for (const PlayerRequest& request :
       std::vector<PlayerRequest>{{machine_of(1), SetRecipes{last_only}},
                                  {machine_of(1), SetKinds{std::vector{KindId{0}}}},
                                  {machine_of(1), SetLogistics{Priority{17}, false}},
                                  {machine_of(3), SetSplitterPriority{Side::south}},
                                  {section_from(4), FlipRun{}}})
    EXPECT_FALSE(player_request(host.floor, request));
  host.frames(4);
  EXPECT_EQ(settings(1).recipes, last_only);
  EXPECT_EQ(settings(1).kinds.value(), std::vector{KindId{0}});
  EXPECT_EQ(settings(1).priority, Priority{17});
  EXPECT_EQ(settings(3).priority_side.value(), Side::south);
  EXPECT_EQ(host.client.find(section_from(7))->section->tiles.front().facing, Side::west);

  for (const PlayerRequest& request :
       paste(*host.client.find(machine_of(1))->machine, machine_of(2)))
    EXPECT_FALSE(player_request(host.floor, request));
  host.frame();
  EXPECT_TRUE(settings(2) == settings(1));
}

TEST(player_request, is_refused_and_changes_nothing_if_it_is_out_of_date_or_made_up) {
  using namespace reference;
  Hosted host{a_players_floor +
              ", {'do': 'remove', 'name': 's'}, {'do': 'place', 'type': 'storage', 'name': 's', "
              "'at': [0, 2]}"};
  const World before = host.floor.world();
  const std::vector<std::pair<PlayerRequest, std::string>> refused{
      {{machine_of(1), SetLogistics{}}, "no machine"},
      {{machine_of(2), FlipRun{}}, "no section"},
      {{section_from(4), SetKinds{}}, "no machine"},
      {{machine_of(2), SetRecipes{{RecipeId{999}}}}, "has no recipe 999"},
      {{machine_of(2), SetKinds{std::vector{wildcard}}}, "has no kind"},
      {{machine_of(2), SetKinds{std::vector{KindId{0}, KindId{0}}}}, "twice"},
      {{machine_of(2), SetLogistics{Priority{-2'000'000}}}, "out of range"},
      {{machine_of(2), SetLogistics{.sweep = true}}, "cannot sweep"},
      {{machine_of(2), SetSplitterPriority{Side::north}}, "does not split"},
      {{machine_of(3), SetSplitterPriority{id_at<Side>(9)}}, "no such side"}};
  for (const auto& [request, cause] : refused)
    EXPECT_THAT(player_request(host.floor, request).value_or(Refusal{}).cause, HasSubstr(cause));
  EXPECT_TRUE(host.floor.world() == before);
}

}  // namespace
