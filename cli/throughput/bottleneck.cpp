// The bottleneck is a pointer and not a proof: it goes by the kinds that types take and make, and
// does not follow the carriers.
#include "cli/throughput/bottleneck.hpp"

#include <fmt/core.h>

#include "cli/report.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {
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

class Detective {
 public:
  Detective(const Throughput& throughput, const Catalogue& catalogue)
      : machines_{throughput.machines} {
    for (const MachineUse& use : machines_) {
      auto& [layout, waiting] = types_[use.type];
      if (layout.recipes.empty()) layout = lay_out(catalogue, catalogue.types[use.type]);
      for (const Status status : {Status::starved, Status::blocked})
        if (use.share(status) > often) ++waiting[number(status)];
    }
  }

  std::optional<Bottleneck> find() const {
    if (const MachineUse* const use = most(Status::running, flat_out, [&](const MachineUse& one) {
          return starved_by(one) + blocked_by(one);
        }))
      return {{use, fmt::format(
                        "runs {} of the time, while {} for what it makes and {} on what it takes",
                        percent(use->share(Status::running)), are(starved_by(*use), "starved"),
                        are(blocked_by(*use), "blocked"))}};
    if (const MachineUse* const use =
            most(Status::blocked, often, [&](const MachineUse& one) { return starved_by(one); }))
      return {{use, waits(*use, Status::blocked) +
                        " while others starve for what it makes: look at the carrier between"}};
    // The end of a chain of waiting is nearest to its cause.
    if (const MachineUse* const use = most(Status::blocked, often, [&](const MachineUse& one) {
          return count(one, Flow::out, Status::blocked) == 0;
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
  struct TypeUse {
    TypeLayout layout;
    /// How many of its machines are often in each status.
    std::array<std::int64_t, 4> waiting{};
  };

  static std::string are(std::int64_t machines, std::string_view status) {
    return fmt::format("{} {} {}", counted(machines, "machine"), machines == 1 ? "is" : "are",
                       status);
  }
  static std::string waits(const MachineUse& use, Status status) {
    return fmt::format("is {} {} of the time", word(status), percent(use.share(status)));
  }

  static bool feeds(const TypeLayout& giver, const TypeLayout& taker) {
    return std::ranges::any_of(giver.makes, [&](const KindLayout& made) {
      return taker.has_stock() || taker.find(Flow::in, made.kind) != nullptr;
    });
  }

  /// The machines of other types in a status, of those that it feeds or that feed it.
  std::int64_t count(const MachineUse& use, Flow flow, Status status) const {
    const TypeLayout& mine = types_.at(use.type).layout;
    std::int64_t machines = 0;
    for (const auto& [type, other] : types_)
      if (type != use.type &&
          (flow == Flow::out ? feeds(mine, other.layout) : feeds(other.layout, mine)))
        machines += other.waiting[number(status)];
    return machines;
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
  std::map<TypeId, TypeUse> types_;
};

constexpr std::array shown_statuses{Status::running, Status::starved, Status::blocked,
                                    Status::idle};

}  // namespace

std::string throughput_table(const Throughput& throughput, const Catalogue& catalogue) {
  if (throughput.machines.empty()) return "";
  std::vector<std::vector<std::string>> rows{{"machine", "type", "runs/min"}};
  for (const Status status : shown_statuses) rows.back().emplace_back(word(status));
  for (const MachineUse& use : throughput.machines) {
    rows.push_back({printable(use.name), printable(catalogue.types[use.type].name),
                    fmt::format("{:.1f}", runs_a_minute(use))});
    for (const Status status : shown_statuses) rows.back().push_back(percent(use.share(status)));
  }
  const std::optional<Bottleneck> found = Detective{throughput, catalogue}.find();
  return fmt::format("\nover the last {}\n{}bottleneck: {}\n\n", text(throughput.window),
                     aligned(rows),
                     found ? quote(found->machine->name) + " " + found->cause : "none stands out");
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
  const std::optional<Bottleneck> found = Detective{throughput, catalogue}.find();
  return Json::object({{"seconds", to_json(throughput.window)},
                       {"machines", machines},
                       {"bottleneck", found ? Json::object({{"machine", found->machine->name},
                                                            {"cause", found->cause}})
                                            : Json{}}});
}

}  // namespace floorproof::cli
