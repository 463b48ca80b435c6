// The rules of what a client is sent, what it draws, and what it may ask for.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto replication_rules = [] {
  using enum Basis;
  using enum RuleSort;
  return std::array{
      Rule{"sync/proxy"_rule, definition, stated, "6",
           "The floor and each machine, section, pile and bot has one proxy, which names no other. "
           "Runs and networks have none. A machine's carries its state, and a bot's its cargo. The "
           "net driver allows 65,536 proxies unless that is raised. Every client is sent the "
           "floor's proxy. The floor rules are not sent, since a client has its own copy."},
      Rule{"sync/order"_rule, definition, assumed, "3.1",
           "Each sync processor follows every processor that writes what it reads. It writes only "
           "replicated state, which the chain never reads."},
      Rule{"sync/machine"_rule, step, assumed, "6",
           "A machine's settings, status and contents are sent in the frame in which they change."},
      Rule{"sync/run"_rule, definition, stated, "6",
           "A machine's run is sent as its length and the server time of its start. From those a "
           "client works out how far it has come."},
      Rule{"sync/sample"_rule, step, stated, "6",
           "While its stacks change, a section sends a sample a few times a second: each stack's "
           "kind and place, and the server time. A client draws each stack sliding from one sample "
           "to the next."},
      Rule{"sync/cadence"_rule, definition, assumed, "6",
           "The server looks at every belt, rail and splitter `samples_per_second` times a second, "
           "at the end of a frame, and samples each that has changed. A sample also holds the time "
           "of the look before. One that is new, cut or flipped is sampled at once. So a proxy "
           "holds what the server had when it last looked."},
      Rule{"sync/section"_rule, step, stated, "6",
           "A fact of a whole run or network is copied to each of its sections: whether the run's "
           "front is stuck, and a pipe's fluid or that it is mixed."},
      Rule{"sync/send"_rule, step, stated, "8",
           "A sample reaches its proxy a frame after it is taken, since its tag is deferred."},
      Rule{"sync/pile"_rule, step, assumed, "8", "A pile is not sent until it has a cell."},
      Rule{"sync/bot"_rule, step, assumed, "3.1",
           "A bot's cell and the kind of its cargo are sent when either changes. Its job is not "
           "sent."},
      Rule{"sync/floor"_rule, step, assumed, "4.11", "The floor's proxy holds the supply rates."},
      Rule{"sync/resend"_rule, step, assumed, "6",
           "A message holds a proxy's whole state. The server learns of each lost message. Unless "
           "a later one for that proxy has been sent, it sends it again."},
      Rule{"client/receive"_rule, step, assumed, "6",
           "A client keeps the latest state of each proxy, in whatever order messages arrive. It "
           "keeps a section's earlier samples until the section changes shape."},
      Rule{"client/slide"_rule, step, assumed, "6",
           "Between two samples each stack slides at a steady pace. From the front, each takes as "
           "its own the furthest stack of its kind in the later sample that it could have reached. "
           "One with no match slides off the section, or on to it, at full speed. With no later "
           "sample, stacks stand."},
      Rule{"player/request"_rule, step, stated, "6",
           "A player can set a machine's recipes, its kinds, its logistics or a splitter's "
           "priority side, and can flip a run. The server checks each request, and one that it "
           "refuses changes nothing. Pasting settings makes the same requests."},
      Rule{"law/complete"_rule, law, stated, "6",
           "All that a client shows for an entity comes from that entity's own proxy."},
      Rule{"law/drawing"_rule, law, assumed, "6",
           "With both samples at hand and no edit between them, a stack that is in either is drawn "
           "within the travel between them. It is within a quarter of that if it is in both, and "
           "no two stacks are as close as that travel. A stack that comes round to its section "
           "again counts as a new one."},
      Rule{"law/converge"_rule, law, assumed, "6",
           "Once the floor stops changing, a client comes to hold the server's state of every "
           "proxy, however messages were delayed or dropped."}};
}();

}  // namespace floorproof
