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

class Dispatcher {
 public:
  struct Want {
    Rank rank;
    MachineId machine{};
    Solid kind;
    bool sweeping = false;
  };

  explicit Dispatcher(View<dispatching> view);

  bool has_idle_bot() const { return !idle_.empty(); }

  /// The demand of the machines that bots serve, in demand order.
  std::vector<Want> wants() const;

  /// With a `bar`, the machine gives only to a want that outranks it.
  void add_source(MachineId machine, Solid kind, std::optional<Rank> bar = {});
  void add_piles();

  /// Opens jobs for each want in turn, while it has demand, a source and a bot.
  void serve(const std::vector<Want>& wants, RuleId rule);

 private:
  struct Offer {
    Entity from;
    Cell cell;
    std::int64_t age = 0;
    std::optional<Rank> bar{};
  };
  /// Offers that the giving rules treat alike, so that a want can pass over them all at once.
  struct OfferGroup {
    std::optional<Trader> trader;
    std::vector<Offer> offers{};
  };
  struct Match {
    OfferGroup* group;
    std::size_t offer;
    BotPort bot_port;
  };

  void shelve(RegionId region, Solid kind, const std::optional<Trader>& trader, const Offer& offer);
  bool still_offers(const Offer& offer, Solid kind) const;
  std::optional<Match> nearest_source(const Want& want);
  BotId take_nearest_bot(RegionId region, Cell cell);
  void open_job(const Want& want, const Offer& offer, const BotPort& bot_port, RuleId rule);

  View<dispatching> view_;
  std::map<RegionId, std::vector<BotId>> idle_;
  std::map<std::pair<RegionId, Solid>, std::vector<OfferGroup>> groups_;
};

}  // namespace floorproof::reference
