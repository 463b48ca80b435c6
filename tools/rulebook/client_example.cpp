// An example of replication: each message that the server sends, and what a client makes of them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "model/replication/trial.hpp"
#include "reference/replication/requests.hpp"
#include "spec/format/text.hpp"
#include "tools/rulebook/showing.hpp"

namespace floorproof::tools {
namespace {

using reference::Message;
using reference::ProxyId;

/// Listens to the server. Only one rule can send each sort of fact, so the facts show which fired.
class Listener {
 public:
  explicit Listener(const FloorFile& floor) : floor_{floor}, client_{floor.rules} {}

  std::vector<std::vector<std::string>> log;
  std::set<RuleId> fired;

  void hear(const Message& message, std::int64_t frame) {
    client_.client_receive(message);
    fired.insert("client/receive"_rule);
    if (message.state && message.state->machine)
      machines_[message.state->machine->name] = message.id;
    log.push_back(
        {fmt::format("frame {}", frame),
         fmt::format("{} {}", word(message.id.sort), message.id.number),
         message.state ? fmt::format("{}", fmt::join(facts_of(*message.state), "; ")) : "gone"});
  }

  std::string draw_at(Microseconds time) {
    std::string lines;
    for (const auto& [id, proxy] : client_.proxies())
      for (const reference::DrawnStack& stack : client_.stacks(id, time)) {
        if (time < proxy.sample->time) fired.insert("client/slide"_rule);
        lines += fmt::format("  at {} the client draws {} at {}\n", text(time), name(stack.kind),
                             text(stack.at));
      }
    return lines;
  }

  std::string paste(const std::string& from, const std::string& to) {
    constexpr auto requests = word_list("recipes", "kinds", "logistics", "priority side", "flip");
    reference::Floor server{floor_.catalogue, floor_.rules};
    play(floor_, server);
    std::string lines;
    for (const reference::PlayerRequest& request :
         reference::paste(*client_.find(machines_.at(from))->machine, machines_.at(to))) {
      const Reply refusal = player_request(server, request);
      fired.insert("player/request"_rule);
      lines +=
          fmt::format("  pasting {}'s {} on to {}: {}\n", from, requests[request.change.index()],
                      to, refusal ? "refused, " + refusal->cause : "accepted");
    }
    return lines;
  }

 private:
  const std::string& name(KindId kind) const { return floor_.catalogue.kinds[kind].name; }
  std::string lot_text(Lot lot) const { return text(lot.amount) + " " + name(lot.kind); }

  std::vector<std::string> facts_of(const reference::Proxy& proxy) {
    std::vector<std::string> facts;
    const auto add = [&](RuleId rule, std::string fact) {
      fired.insert(rule);
      facts.push_back(std::move(fact));
    };
    if (const auto& machine = proxy.machine) {
      add("sync/machine"_rule, fmt::format("{} is {}", machine->name, word(machine->status)));
      for (const Lot lot : machine->held) facts.push_back("holds " + lot_text(lot));
      if (const auto& run = machine->run)
        facts.push_back(fmt::format("a run of {} from {}", text(run->length), text(run->started)));
    }
    if (const auto& section = proxy.section) {
      facts.push_back(
          counted(std::ssize(section->tiles), std::string{word(section->carrier)} + " tile"));
      if (section->front_stuck) add("sync/section"_rule, "the run's front is stuck");
      if (section->fluid) add("sync/section"_rule, "carries " + name(*section->fluid));
    }
    if (const auto& sample = proxy.sample) {
      add("sync/sample"_rule, "sampled at " + text(sample->time));
      fired.insert("sync/send"_rule);
      for (const auto& [kind, at] : sample->stacks) facts.push_back(name(kind) + " at " + text(at));
    }
    if (proxy.pile)
      add("sync/pile"_rule, lot_text(proxy.pile->lot) + " at " + text(proxy.pile->at));
    if (const auto& bot = proxy.bot)
      add("sync/bot"_rule,
          "at " + text(bot->at) + (bot->cargo ? " with " + name(*bot->cargo) : ""));
    if (proxy.supply && proxy.supply->empty()) facts.emplace_back("no supply");
    for (const Lot rate : proxy.supply.value_or(Amounts{}))
      add("sync/floor"_rule, lot_text(rate) + " a minute");
    return facts;
  }

  const FloorFile& floor_;
  reference::Client client_;
  std::map<std::string, ProxyId> machines_;
};

}  // namespace

void add_client(const Example& example, const FloorFile& floor, Showing& showing) {
  const ClientScene& scene = example.client.value();
  Listener listener{floor};
  // What the trial sends after the last frame is left out: it forces a look that is not yet due.
  std::vector<Message> this_frame;
  const auto hear_frame = [&](std::int64_t frame) {
    for (const Message& message : std::exchange(this_frame, {})) listener.hear(message, frame);
  };
  const replication::Outcome outcome = replication::replicate(
      floor, {.link = {.drop_percent = scene.drop_percent},
              .tamper = [&](Message& message) { this_frame.push_back(message); },
              .on_frames = hear_frame});

  showing.output += '\n' + aligned(listener.log);
  if (scene.render_time) showing.output += listener.draw_at(*scene.render_time);
  if (!scene.paste.empty()) showing.output += listener.paste(scene.paste.at(0), scene.paste.at(1));
  if (outcome.sent.dropped > 0 && !outcome.diverged) {
    listener.fired.insert("law/converge"_rule);
    showing.output += fmt::format("  {} lost and {} sent again; the client ends with every proxy\n",
                                  outcome.sent.dropped, outcome.sent.resends);
  }
  if (outcome.sent.resends > 0) listener.fired.insert("sync/resend"_rule);
  if (outcome.looks > 0) listener.fired.insert("law/complete"_rule);
  if (outcome.stacks_moved && outcome.belts.checked > 0) listener.fired.insert("law/drawing"_rule);
  if (example.rule == "law/drawing"_rule)
    showing.output += fmt::format("  drawn at most {} out, with {} of travel between samples\n",
                                  text(outcome.belts.in_both), text(outcome.belts.travel));

  showing.fired = listener.fired.contains(example.rule);
  for (const replication::Fault& fault : {outcome.incomplete, outcome.misdrawn, outcome.diverged})
    if (fault) showing.faults.push_back(*fault);
}

}  // namespace floorproof::tools
