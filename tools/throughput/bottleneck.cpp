// The bottleneck is a pointer and not a proof: it goes by the kinds that machines take and make,
// and does not follow the carriers. But if it points into a stoppage, that stoppage's root is sure.
#include "tools/throughput/meter.hpp"

#include <fmt/format.h>

#include "spec/format/node.hpp"
#include "spec/format/text.hpp"

namespace floorproof::tools {
namespace {

constexpr double flat_out = 0.95;
constexpr double often = 1 - flat_out;

struct Bottleneck {
  const MachineUse* machine = nullptr;
  std::string cause;
};

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

Json rounded_share(const MachineUse& use, Status status) {
  return Json::rounded(use.share(status));
}

double runs_a_minute(const MachineUse& use) {
  return static_cast<double>(use.runs) * static_cast<double>(seconds(60).value) /
         static_cast<double>(use.total().value);
}

/// The kinds that a machine deals in. Machines with one trade are counted together.
struct Trade {
  std::set<KindId> takes;
  std::set<KindId> makes;
  /// Of what it takes, that of which it has too little for a run.
  std::set<KindId> lacks;
  bool takes_any = false;
  auto operator<=>(const Trade&) const = default;
};

/// Those that it was seen to run; or else those that it holds something for; or else all.
std::vector<const RecipeLayout*> recipes_in_use(const MachineUse& use, const TypeLayout& layout) {
  std::vector<const RecipeLayout*> seen;
  std::vector<const RecipeLayout*> stocked;
  std::vector<const RecipeLayout*> all;
  const auto is_held = [&](const RowSpec& row) {
    return std::ranges::find(use.held, row.lot.kind, &Lot::kind) != use.held.end();
  };
  for (const RecipeLayout& recipe : layout.recipes) {
    all.push_back(&recipe);
    if (use.recipes.contains(recipe.recipe)) seen.push_back(&recipe);
    if (std::ranges::any_of(recipe.takes, is_held)) stocked.push_back(&recipe);
  }
  if (!seen.empty()) return seen;
  return stocked.empty() ? all : stocked;
}

Trade trade_of(const MachineUse& use, const TypeLayout& layout) {
  Trade trade{.takes = {}, .makes = {}, .lacks = {}, .takes_any = !layout.stock_takers.empty()};
  for (const RecipeLayout* const recipe : recipes_in_use(use, layout)) {
    for (const RowSpec& row : recipe->makes) trade.makes.insert(row.lot.kind);
    for (const RowSpec& row : recipe->takes) {
      trade.takes.insert(row.lot.kind);
      const auto held = std::ranges::find(use.held, row.lot.kind, &Lot::kind);
      if (held == use.held.end() || held->amount < row.lot.amount) trade.lacks.insert(row.lot.kind);
    }
  }
  if (trade.lacks.empty()) trade.lacks = trade.takes;
  return trade;
}

class BottleneckFinder {
 public:
  BottleneckFinder(const Throughput& throughput, const Catalogue& catalogue)
      : machines_{throughput.machines} {
    std::map<TypeId, TypeLayout> layouts;
    for (const MachineUse& use : machines_) {
      if (!layouts.contains(use.type))
        layouts[use.type] = lay_out(catalogue, catalogue.types[use.type]);
      const Trade& trade = trades_[&use] = trade_of(use, layouts[use.type]);
      taken_.insert(trade.takes.begin(), trade.takes.end());
      for (const Status status : {Status::starved, Status::blocked})
        if (use.share(status) > often) ++waiting_[{status, trade}];
    }
  }

  std::optional<Bottleneck> find() const {
    if (const MachineUse* const use = most(Status::running, flat_out, [&](const MachineUse& one) {
          return starved_by(one) + blocked_by(one);
        }))
      return {{use, held_up_by(*use)}};
    if (const MachineUse* const use =
            most(Status::blocked, often, [&](const MachineUse& one) { return starved_by(one); }))
      return {{use, waits(*use, Status::blocked) +
                        " while others starve for what it makes: look at the carrier between"}};
    // The end of a chain of waiting is nearest to its cause.
    if (const MachineUse* const use = most(Status::blocked, often, [&](const MachineUse& one) {
          return count(one, Flow::out, Status::blocked) == 0 && !feeds_the_starved(one);
        }))
      return {
          {use, waits(*use, Status::blocked) + ": what it makes is not taken away fast enough"}};
    if (const MachineUse* const use = most(Status::starved, often, [&](const MachineUse& one) {
          return count(one, Flow::in, Status::starved) == 0;
        }))
      return {{use, waits(*use, Status::starved) +
                        ", and no machine that feeds it is: look at the supply and its carriers"}};
    return std::nullopt;
  }

 private:
  static std::string are(std::int64_t machines, std::string_view status) {
    return fmt::format("{} {} {}", counted(machines, "machine"), machines == 1 ? "is" : "are",
                       status);
  }
  std::string held_up_by(const MachineUse& use) const {
    const std::int64_t starved = starved_by(use);
    const std::int64_t blocked = blocked_by(use);
    return fmt::format("runs {} of the time, while {}{}{}", percent(use.share(Status::running)),
                       starved > 0 ? are(starved, "starved") + " for what it makes" : "",
                       starved > 0 && blocked > 0 ? " and " : "",
                       blocked > 0 ? are(blocked, "blocked") + " on what it takes" : "");
  }
  static std::string waits(const MachineUse& use, Status status) {
    return fmt::format("is {} {} of the time", word(status), percent(use.share(status)));
  }

  /// A sink or a storage is the customer only for what no recipe takes.
  bool feeds(const Trade& giver, const Trade& taker, Status status) const {
    const std::set<KindId>& wanted = status == Status::starved ? taker.lacks : taker.takes;
    return std::ranges::any_of(giver.makes, [&](KindId kind) {
      return wanted.contains(kind) || (taker.takes_any && !taken_.contains(kind));
    });
  }

  /// The machines of other trades in a status, of those that it feeds or that feed it.
  std::int64_t count(const MachineUse& use, Flow flow, Status status) const {
    const Trade& mine = trades_.at(&use);
    std::int64_t machines = 0;
    for (const auto& [group, size] : waiting_) {
      const auto& [waits_for, other] = group;
      if (waits_for == status && other != mine &&
          (flow == Flow::out ? feeds(mine, other, status) : feeds(other, mine, status)))
        machines += size;
    }
    return machines;
  }
  /// Such a machine is blocked only because its customer lacks something else.
  bool feeds_the_starved(const MachineUse& use) const {
    return std::ranges::any_of(waiting_, [&](const auto& group) {
      const auto& [status, other] = group.first;
      return status == Status::starved && feeds(trades_.at(&use), other, Status::blocked);
    });
  }
  std::int64_t starved_by(const MachineUse& use) const {
    return count(use, Flow::out, Status::starved);
  }
  std::int64_t blocked_by(const MachineUse& use) const {
    return count(use, Flow::in, Status::blocked);
  }

  /// Of those that spend more than `least` in the status, the one that scores most, if any scores.
  const MachineUse* most(Status status, double least,
                         std::invocable<const MachineUse&> auto score) const {
    const MachineUse* best = nullptr;
    std::pair<std::int64_t, double> best_merit;
    for (const MachineUse& use : machines_) {
      if (use.share(status) <= least) continue;
      const std::pair<std::int64_t, double> merit{score(use), use.share(status)};
      if (merit.first == 0 || merit <= best_merit) continue;
      best = &use;
      best_merit = merit;
    }
    return best;
  }

  const std::vector<MachineUse>& machines_;
  std::map<const MachineUse*, Trade> trades_;
  std::set<KindId> taken_;
  /// How many machines of each trade are often in each status.
  std::map<std::pair<Status, Trade>, std::int64_t> waiting_;
};

struct Blame {
  /// Empty if the cause is a carrier.
  std::string machine;
  /// It names the machine itself if it is a stoppage's.
  std::string cause;
  bool is_stoppage = false;
};

std::optional<Blame> blame_for(const Throughput& throughput, const Catalogue& catalogue) {
  const std::optional<Bottleneck> found = BottleneckFinder{throughput, catalogue}.find();
  if (throughput.outlook.within == Microseconds{})
    for (const waits::Stoppage& stoppage : throughput.outlook.stoppages)
      if (!found || std::ranges::binary_search(stoppage.machines, found->machine->name))
        return Blame{stoppage.root, stoppage.cause, true};
  if (!found) return std::nullopt;
  return Blame{found->machine->name, found->cause};
}

constexpr std::array shown_statuses{Status::running, Status::starved, Status::blocked,
                                    Status::idle};

}  // namespace

std::string use_text(const MachineUse& use, Microseconds window) {
  std::string sentence = fmt::format("Over the script's last {}: {:.1f} runs a minute",
                                     text(window), runs_a_minute(use));
  for (const Status status : shown_statuses)
    sentence += fmt::format(", {} {}", percent(use.share(status)), word(status));
  return sentence + '.';
}

std::string throughput_table(const Throughput& throughput, const Catalogue& catalogue) {
  if (throughput.machines.empty()) return "";
  std::vector<std::vector<std::string>> rows{{"machine", "type", "runs/min"}};
  for (const Status status : shown_statuses) rows.back().emplace_back(word(status));
  for (const MachineUse& use : throughput.machines) {
    rows.push_back({printable(use.name), printable(catalogue.types[use.type].name),
                    fmt::format("{:.1f}", runs_a_minute(use))});
    for (const Status status : shown_statuses) rows.back().push_back(percent(use.share(status)));
  }
  const std::optional<Blame> found = blame_for(throughput, catalogue);
  return fmt::format("\nover the last {}\n{}bottleneck: {}\n", text(throughput.window),
                     aligned(rows),
                     !found               ? "none stands out"
                     : found->is_stoppage ? found->cause
                                          : quote(found->machine) + " " + found->cause);
}

Json to_json(const Throughput& throughput, const Catalogue& catalogue) {
  Json machines = Json::object();
  for (const MachineUse& use : throughput.machines) {
    Json& entry = machines.add(
        use.name, Json::object({{"type", catalogue.types[use.type].name},
                                {"runs", use.runs},
                                {"runs_per_minute", Json::rounded(runs_a_minute(use))}}));
    for (const Status status : shown_statuses) entry.add(word(status), rounded_share(use, status));
  }
  const std::optional<Blame> found = blame_for(throughput, catalogue);
  return Json::object(
      {{"seconds", to_json(throughput.window)},
       {"machines", machines},
       {"bottleneck",
        found ? Json::object({{"machine", found->machine.empty() ? Json{} : Json(found->machine)},
                              {"cause", found->cause}})
              : Json{}}});
}

}  // namespace floorproof::tools
