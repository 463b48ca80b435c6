// Matching demand with sources and idle bots. "Nearest" is along the axes, with no path finding.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access dispatching{
    .reads = {Fragment::navigation},
    .writes = {Fragment::bots, Fragment::piles},
    .operations = {Operation::offer, Operation::room, Operation::reserve},
    .forms = {Form::solid},
    .machines = any_machine};

/// A machine that bots should bring a kind to, and the rule that says so.
struct Want {
  Rank rank;
  MachineId machine{};
  Solid kind;
  RuleId rule{};

  bool is_sweep() const { return rule == "bot/sweep"_rule; }
};

/// A pile, or one bot port of a machine, that offers a kind.
struct BotSource {
  Entity from;
  BotPort at;
  std::int64_t age = 0;
  /// If it has one, it gives only to a want that outranks this.
  std::optional<Rank> rank_to_beat{};
};

class Dispatcher {
 public:
  explicit Dispatcher(View<dispatching> view);

  bool has_idle_bot() const { return !idle_.empty(); }
  /// The demand of the machines that bots serve, in demand order.
  std::vector<Want> wants(RuleId rule) const;

  void add_source(MachineId machine, Solid kind, std::optional<Rank> rank_to_beat = {});
  void add_piles();
  /// Opens jobs for each want in turn, while it has demand, a source and a bot.
  void serve(const std::vector<Want>& wants);

 private:
  struct Trip {
    BotSource source;
    Cell destination;
  };

  bool can_give(const BotSource& source, const Want& want) const;
  std::optional<Trip> nearest_source(const Want& want);
  BotId take_nearest_bot(BotPort source);
  void bot_job(const Want& want, const Trip& trip);

  View<dispatching> view_;
  std::map<RegionId, std::vector<BotId>> idle_;
  std::map<Solid, std::vector<BotSource>> sources_;
};

}  // namespace floorproof::reference
