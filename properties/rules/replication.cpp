// What a client is sent, and what it may ask for.
#include "fuzz/trial.hpp"
#include "model/replication/trial.hpp"
#include "properties/rules/property.hpp"
#include "reference/replication/replicator.hpp"
#include "reference/replication/requests.hpp"

namespace floorproof::properties {
namespace {

/// A frame, with what the server sent in it and a client that has heard everything.
struct Served {
  Moment floor;
  const Replicator& server;
  const Client& client;
  const std::vector<Message>& messages;
  Microseconds frame_began;
};

/// The first frames of each floor, since building every proxy is slow.
void across_served_frames(const std::function<void(const Served&)>& check,
                          fuzz::Features features = {}) {
  for_all_floors(
      [&](const FloorFile& file) {
        Floor floor{file.catalogue, file.rules};
        const Context context{floor.setup(), true_mechanics().kernels};
        Replicator server{floor.setup()};
        Client client{file.rules};
        const Microseconds length{25'000};
        for (const Line& line : file.script) {
          const auto* const step = std::get_if<Step>(&std::get<Command>(line.action));
          if (step == nullptr) std::ignore = floor.apply(std::get<Command>(line.action));
          for (std::int64_t left = step == nullptr ? 0 : std::min<std::int64_t>(step->frames, 25);
               left > 0; --left) {
            std::ignore = floor.apply(Step{.frame_lengths = {length}});
            const std::vector<Message> messages = server.after_frame(floor.world(), length);
            for (const Message& message : messages) client.client_receive(message);
            check({{floor.world(), context}, server, client, messages, server.now() - length});
          }
        }
      },
      features);
}

std::int64_t count_of(const Served& s, ProxySort sort) {
  return std::ranges::count(s.server.sent(), sort,
                            [](const auto& entry) { return entry.first.sort; });
}

std::vector<Sample> samples_sent(const Served& s) {
  std::vector<Sample> samples;
  for (const Message& message : s.messages)
    if (message.state && message.state->section && message.state->sample)
      samples.push_back(*message.state->sample);
  return samples;
}

replication::Outcome replicated(FloorFile floor) {
  // Marks each refusal, as shrinking may have made new ones.
  fuzz::try_floor(floor,
                  {.invariants = false, .networks = false, .orders = false, .variations = {}});
  return replication::replicate(floor, {.link = {.drop_percent = 40}});
}

PROPERTY(sync_proxy, the_floor_and_each_machine_and_bot_has_one) {
  across_served_frames(
      [](const Served& s) {
        HOLDS(count_of(s, ProxySort::floor) == 1 &&
              count_of(s, ProxySort::machine) == std::ssize(s.floor.machines()) &&
              count_of(s, ProxySort::bot) == std::ssize(s.floor.get<Bots>().all));
      },
      {Feature::bots});
}

PROPERTY(sync_order, it_is_kept_just_if_every_writer_comes_before) {
  for_all([] {
    const auto after = id_at<ProcessorId>(
        *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, processor_count)));
    const auto fragment =
        id_at<Fragment>(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, fragment_count)));
    bool follows_all = true;
    for (const ProcessorId writer : every<ProcessorId>())
      if (declaration_of(writer).access.all_writes().has(fragment))
        follows_all = follows_all && (writer == after || follows(after, writer));
    HOLDS(sync_order({.mass_class = "", .reads = {fragment}, .after = {after}}) == follows_all);
  });
}

PROPERTY(sync_machine, a_client_has_each_status_and_priority_in_the_same_frame) {
  across_served_frames(
      [](const Served& s) {
        for (const MachineId id : s.floor.machines()) {
          const MachineFacts& shown =
              s.client.find(proxy_id(s.floor.get<Bodies>()[id]))->machine.value();
          HOLDS(shown.status == machine_status(s.floor.world, s.floor.context, id) &&
                shown.settings.priority == s.floor.machine(id).settings.priority);
        }
      },
      {Feature::recipes, Feature::settings});
}

PROPERTY(sync_run, a_client_works_out_what_is_left_of_it) {
  across_served_frames(
      [](const Served& s) {
        for (const MachineId id : s.floor.machines())
          if (const std::optional<reference::Run>& run = s.floor.get<Runs>()[id])
            HOLDS(s.client.run_left(proxy_id(s.floor.get<Bodies>()[id]), s.server.now()) ==
                  run->left);
      },
      {Feature::recipes});
}

PROPERTY(sync_sample, its_stacks_are_on_the_section_and_front_first) {
  across_served_frames(
      [](const Served& s) {
        for (const Message& message : s.messages) {
          if (!message.state || !message.state->section || !message.state->sample) continue;
          const std::vector<SampledStack>& stacks = message.state->sample->stacks;
          if (!stacks.empty())
            HOLDS(std::ranges::is_sorted(stacks, std::greater{}, &SampledStack::at) &&
                  stacks.front().at <= cell_length * std::ssize(message.state->section->tiles));
        }
      },
      {Feature::belts});
}

PROPERTY(sync_cadence, a_section_that_keeps_its_shape_is_sampled_only_when_a_look_is_due) {
  across_served_frames(
      [](const Served& s) {
        const std::int64_t rate = s.floor.context.setup.rules.samples_per_second;
        const auto looks_by = [&](Microseconds time) {
          return (time + Microseconds{1}) * rate / seconds(1);
        };
        for (const Sample& sample : samples_sent(s))
          if (sample.since != sample.time)
            HOLDS(looks_by(sample.time) > looks_by(sample.time - (s.server.now() - s.frame_began)));
      },
      {Feature::belts});
}

PROPERTY(sync_section, each_pipe_section_has_its_networks_fluid) {
  across_served_frames(
      [](const Served& s) {
        for (const Section& section : s.floor.get<Sections>().all) {
          const std::optional<NetworkId> id =
              s.floor.get<TileLinks>()[section.tiles.front()].network;
          if (!id || s.floor.get<Tiles>()[section.tiles.front()].carrier != Carrier::pipe) continue;
          const PipeNetwork& network = s.floor.get<PipeNetworks>().all[*id];
          const SectionFacts& shown =
              s.client.find(proxy_id(s.floor.get<Tiles>(), section))->section.value();
          HOLDS(shown.mixed == network.mixed &&
                shown.fluid.value_or(no_kind) == network.fluid.value_or(Fluid{}).id);
        }
      },
      {Feature::pipes});
}

PROPERTY(sync_send, a_sample_is_sent_in_the_frame_after_it_is_taken) {
  across_served_frames(
      [](const Served& s) {
        for (const Sample& sample : samples_sent(s)) HOLDS(sample.time == s.frame_began);
      },
      {Feature::belts});
}

PROPERTY(sync_pile, just_the_placed_piles_are_sent) {
  across_served_frames(
      [](const Served& s) {
        if (!s.floor.get<Piles>().all.empty())
          HOLDS(count_of(s, ProxySort::pile) == std::ssize(s.floor.get<Piles>().on_cell));
      },
      {Feature::puts, Feature::removals});
}

PROPERTY(sync_bot, a_client_has_each_bots_cell_and_cargo) {
  across_served_frames(
      [](const Served& s) {
        for (const auto& [id, bot] : s.floor.get<Bots>().all) {
          const BotFacts& shown =
              s.client.find({ProxySort::bot, static_cast<std::int64_t>(id)})->bot.value();
          HOLDS(shown.at == bot.cell && shown.cargo.has_value() == (bot.job && bot.job->loaded()));
        }
      },
      {Feature::bots});
}

PROPERTY(sync_floor, a_client_has_the_supply_rates) {
  across_served_frames([](const Served& s) {
    HOLDS(std::ranges::equal(s.client.find({})->supply.value(), s.floor.get<Supply>(), {},
                             &Lot::amount, &SupplyLine::per_minute));
  });
}

PROPERTY(sync_resend, only_what_was_lost_is_sent_again) {
  for_all_floors([](const FloorFile& floor) {
    if (const replication::Outcome outcome = replicated(floor); outcome.sent.resends > 0)
      HOLDS(outcome.sent.resends <= outcome.sent.dropped && !outcome.diverged);
  });
}

PROPERTY(client_receive, an_old_message_that_comes_again_changes_no_proxy) {
  std::vector<Message> first;
  across_served_frames([&](const Served& s) {
    if (s.frame_began == Microseconds{}) first = s.messages;
    if (s.floor.get<Clock>().frame % 16 != 0) return;
    Client late = s.client;
    for (const Message& message : first) late.client_receive(message);
    HOLDS(late.proxies() == s.client.proxies());
  });
}

PROPERTY(client_slide, a_stack_is_drawn_on_its_section_and_never_moves_back) {
  across_served_frames(
      [](const Served& s) {
        const Microseconds time = s.server.now() - Microseconds{200'000};
        for (const auto& [id, message] : s.server.sent()) {
          if (!message.state->section) continue;
          const std::vector<DrawnStack> early = s.client.stacks(id, time + Microseconds{1});
          const std::vector<DrawnStack> late = s.client.stacks(id, time + Microseconds{20'000});
          for (std::size_t i = 0; i < early.size(); ++i)
            HOLDS(early[i].at <= late.at(i).at &&
                  late.at(i).at <= cell_length * std::ssize(message.state->section->tiles));
        }
      },
      {Feature::belts});
}

PROPERTY(player_request, one_with_an_unknown_kind_is_refused_and_changes_nothing) {
  for_all_floors(
      [](const FloorFile& floor) {
        Floor server{floor.catalogue, floor.rules};
        for (const Line& line : floor.script)
          if (!std::holds_alternative<Step>(std::get<Command>(line.action)))
            std::ignore = server.apply(std::get<Command>(line.action));
        const auto kind = id_at<KindId>(*rc::gen::resize(
            100, rc::gen::inRange<std::size_t>(0, 2 * floor.catalogue.kinds.size())));
        const World built = server.world();
        for (const MachineId id : built.read<Bodies>()) {
          const World before = server.world();
          const bool refused = player_request(server, {proxy_id(built.read<Bodies>()[id]),
                                                       SetKinds{std::vector{kind}}})
                                   .has_value();
          HOLDS(refused == (number(kind) >= floor.catalogue.kinds.size() ||
                            !server.setup().layouts[built.read<Bodies>()[id].type].has_stock()));
          HOLDS(refused == (server.world() == before));
        }
      },
      {Feature::settings});
}

PROPERTY(law_complete, no_floor_breaks_it) {
  for_all_floors([](const FloorFile& floor) {
    if (const replication::Outcome outcome = replicated(floor); outcome.looks > 1)
      HOLDS(!outcome.incomplete);
  });
}

PROPERTY(law_drawing, no_floor_breaks_it) {
  for_all_floors(
      [](const FloorFile& floor) {
        if (const replication::Outcome outcome = replicated(floor); outcome.belts.checked > 0)
          HOLDS(!outcome.misdrawn);
      },
      {Feature::belts});
}

PROPERTY(law_converge, no_floor_breaks_it) {
  for_all_floors([](const FloorFile& floor) {
    if (const replication::Outcome outcome = replicated(floor); outcome.sent.dropped > 0)
      HOLDS(!outcome.diverged);
  });
}

}  // namespace
}  // namespace floorproof::properties
