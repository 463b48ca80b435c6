// law/recount and law/address: on a settled floor the counters equal a count of the stacks and
// jobs, and each of those can still reach the machine that it was meant for.
#include <fmt/format.h>

#include "model/invariants/check.hpp"
#include "reference/bots/navigation.hpp"
#include "reference/census.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::invariants {
namespace {

class ReservationCheck final : public Check {
 public:
  using Check::Check;

  void after_pass(const World& world) override { law_recount(world); }

  /// Rule law/recount (law, stated, §5.1). On a settled floor every reservation equals a count of
  /// the stacks and jobs.
  void law_recount(const World& world) {
    if (!is_settled(world)) return;
    claims_.clear();
    each_stack(world.read<RailCargo>(), [&](const Stack& stack) { add_stack(world, stack); });
    for (const auto& [id, bot] : world.read<Bots>().all)
      if (bot.job) add_job(world, id, bot, *bot.job);
    std::ranges::sort(claims_);

    std::ptrdiff_t matched = 0;
    for (const MachineId id : world.read<Bodies>())
      for (const Row& row : world.read<Buffers>()[id].rows)
        matched += match({id, row.kind, Flow::in}, row.inbound) +
                   match({id, row.kind, Flow::out}, row.outbound);
    for (const auto& [id, pile] : world.read<Piles>().all)
      matched += match({id, pile.kind.id, Flow::out}, pile.reserved);
    if (matched != std::ssize(claims_)) report_missing(world);
    check_context().count("law/recount"_rule);
    check_context().count("law/address"_rule, std::ssize(claims_));
  }

 private:
  struct Counter {
    Entity entity;
    KindId kind;
    Flow flow;
    auto operator<=>(const Counter&) const = default;
  };

  /// Rule law/address (law, assumed, §5.1). On a settled floor every rail stack and bot job can
  /// reach the machine that it was meant for.
  static MachineId law_address(const World& world, const Address& address, Entity carrier) {
    const auto machine = world.read<Indexes>().machine_at(address.target.machine);
    if (!machine || world.read<Bodies>()[*machine].serial != address.meant)
      throw Breach{"law/address"_rule, carrier,
                   machine ? "its index now means " + quote(world.read<Bodies>()[*machine].name) +
                                 ", which it was not meant for"
                           : "it refers to a machine that is gone"};
    return *machine;
  }

  MachineId add_destination(const World& world, Solid kind, const Delivery& delivery,
                            Entity carrier) {
    if (!delivery.claim.addressed)
      throw Breach{"law/address"_rule, carrier, "cargo has no destination"};
    const MachineId machine = law_address(world, delivery.to, carrier);
    if (!delivery.claim.sweeping) claims_.push_back({machine, kind.id, Flow::in});
    return machine;
  }

  [[noreturn]] static void report_stranded(const World& world, Entity carrier, MachineId machine) {
    throw Breach{"law/address"_rule, carrier,
                 "it holds room at " + quote(world.read<Bodies>()[machine].name) +
                     " for a delivery that can never be made"};
  }

  void add_stack(const World& world, const Stack& stack) {
    const MachineId machine = add_destination(world, stack.kind, stack.delivery, stack.tile);
    const TileLink& tile = world.read<TileLinks>()[stack.tile];
    if (!tile.network || !route_length(world.read<RailNetworks>().all[*tile.network], tile,
                                       stack.delivery.to.target))
      report_stranded(world, stack.tile, machine);
  }

  void add_job(const World& world, BotId id, const Bot& bot, const Job& job) {
    const MachineId machine = add_destination(world, job.kind, job.delivery, id);
    const auto reaches = [&](Cell cell) {
      return region_of(world.read<Navigation>(), cell) ==
             region_of(world.read<Navigation>(), bot.cell);
    };
    if (!reaches(job.destination_cell) || (!job.loaded() && !reaches(job.source_cell)))
      report_stranded(world, id, machine);
    if (job.loaded()) return;
    const auto* const address = std::get_if<Address>(&job.source);
    claims_.push_back({address != nullptr ? Entity{law_address(world, *address, id)}
                                          : Entity{std::get<PileId>(job.source)},
                       job.kind.id, Flow::out});
  }

  /// Returns how many claims a counter accounts for. One at zero accounts for none.
  std::ptrdiff_t match(const Counter& counter, Amount value) const {
    if (value == Amount{}) return 0;
    const std::ptrdiff_t count = std::ssize(std::ranges::equal_range(claims_, counter));
    if (value != units(count)) report(counter, value, count);
    return count;
  }

  [[noreturn]] void report(const Counter& counter, Amount value, std::ptrdiff_t count) const {
    throw Breach{"law/recount"_rule, counter.entity,
                 fmt::format("it counts {} of {} as {}, and a recount finds {}", text(value),
                             check_context().kind_name(counter.kind),
                             counter.flow == Flow::in ? "coming" : "reserved", count)};
  }

  [[noreturn]] void report_missing(const World& world) const {
    const auto is_zero = [&](const Counter& counter) {
      const auto* const machine = std::get_if<MachineId>(&counter.entity);
      if (machine == nullptr) {
        const auto pile = world.read<Piles>().all.find(std::get<PileId>(counter.entity));
        return pile == world.read<Piles>().all.end() || pile->second.reserved == Amount{};
      }
      const Row* const row =
          check_context().machine(world, *machine).ledger_row(counter.kind, counter.flow);
      return row == nullptr ||
             (counter.flow == Flow::in ? row->inbound : row->outbound) == Amount{};
    };
    const auto missing = std::ranges::find_if(claims_, is_zero);
    if (missing == claims_.end()) throw Breach{"law/recount"_rule, {}, "a claim is counted twice"};
    report(*missing, {}, std::ranges::count(claims_, *missing));
  }

  std::vector<Counter> claims_;
};

}  // namespace

CheckPointer check_reservations(CheckContext& check_context) {
  return std::make_unique<ReservationCheck>(check_context);
}

}  // namespace floorproof::invariants
