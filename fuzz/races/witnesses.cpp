#include "fuzz/races/witnesses.hpp"

#include <algorithm>

#include "fuzz/generators/cases.hpp"
#include "fuzz/in_order.hpp"
#include "fuzz/trial.hpp"
#include "model/checking/order_check.hpp"
#include "model/checking/verification.hpp"
#include "model/schedule/swap.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;
using namespace invariants;
using schedule::Swap;
using schedule::Witness;

/// Which suspects are open changes only between batches, so threads do not change the answer.
constexpr std::uint64_t batch_cases = 16;
/// A request's other suspects are tried once its first has had this many cases.
constexpr std::uint64_t head_start_cases = 384;
/// With more open than this, they take turns, so that a case costs no more.
constexpr std::size_t swaps_in_a_case = 6;
/// A longer witness is often a poor local minimum, so the search goes on for a few more.
constexpr std::size_t short_witness = 12;
constexpr int most_shrinkings = 8;
/// Once any witness settles the question, the others get only this share of the cases.
constexpr std::uint64_t settled_divisor = 4;

/// A copy that can be stale shows it on almost any floor.
constexpr std::uint64_t sync_cases = 128;

Features features_of(Contender contender) {
  using enum Feature;
  if (contender == Contender{OutsideId::sync_pipes}) return {pipes};
  if (contender == Contender{OutsideId::sync_bots}) return {bots};
  if (contender == Contender{OutsideId::sync_piles}) return {removals};
  if (std::holds_alternative<OutsideId>(contender)) return {};
  switch (std::get<ProcessorId>(contender)) {
    case ProcessorId::settings: return {settings};
    case ProcessorId::topology: return {settings, removals, walls};
    case ProcessorId::pipes: return {pipes};
    case ProcessorId::rail_advance:
    case ProcessorId::rail_load: return {rails};
    case ProcessorId::bot_rail_priority: return {rails, bots};
    case ProcessorId::belts: return {belts};
    case ProcessorId::bot_walk:
    case ProcessorId::bot_hand_off:
    case ProcessorId::bot_dispatch: return {bots};
    case ProcessorId::piles: return {removals};
    default: return {};
  }
}

Catalogue with_both_forms(Catalogue catalogue) {
  for (const Form form : every<Form>()) {
    if (std::ranges::count(catalogue.kinds, form, &Kind::form) > 0) continue;
    std::string name = form == Form::solid ? "ore" : "water";
    while (std::ranges::count(catalogue.kinds, name, &Kind::name) > 0) name += "-too";
    catalogue.kinds.push_back({name, form});
  }
  return catalogue;
}

/// Tries swaps on each pass, until `found` says that it has seen enough.
class SwapCheck final : public Check {
 public:
  using Found = std::function<void(const Swap*, schedule::Race)>;
  SwapCheck(CheckContext& check_context, std::vector<const Swap*> swaps, Found found)
      : Check{check_context}, swaps_{std::move(swaps)}, found_{std::move(found)} {}

  void before_pass(const World& world, const Context& context) override {
    std::erase_if(swaps_, [&](const Swap* swap) {
      std::optional<schedule::Race> race =
          swap->applies_to(world) ? swap->try_on(world, context) : std::nullopt;
      if (race) found_(swap, std::move(*race));
      return race.has_value();
    });
    if (swaps_.empty()) throw Breach{"law/orders"_rule, {}, ""};
  }

 private:
  std::vector<const Swap*> swaps_;
  Found found_;
};

/// Plays the floor with no other check, and cuts it short once every swap has raced.
void try_swaps(FloorFile& floor, const std::vector<const Swap*>& swaps,
               const SwapCheck::Found& found) {
  try_floor(floor, {.invariants = false,
                    .networks = false,
                    .orders = false,
                    .variations = {},
                    .extra = [&](CheckContext& check_context) {
                      return std::make_unique<SwapCheck>(check_context, swaps, found);
                    }});
}

std::optional<Witness> shrink_to_witness(FloorFile floor, const Swap& swap, const Schedule& table) {
  std::optional<schedule::Race> race;
  const FloorCheck check = [&](FloorFile& candidate) {
    race.reset();
    try_swaps(candidate, {&swap},
              [&](const Swap*, schedule::Race found) { race = std::move(found); });
    return race ? std::optional{Failure{}} : std::nullopt;
  };
  std::optional<Shrunk> shrunk = shrink(std::move(floor), check);
  if (!shrunk || !check(shrunk->floor)) return std::nullopt;
  const Setup setup{shrunk->floor.catalogue, shrunk->floor.rules};
  Witness witness{std::move(shrunk->floor),
                  checking::describe(*race, setup),
                  race->pair,
                  {swap.precedence().with_unlisted(race->one.order),
                   swap.precedence().with_unlisted(race->other.order)},
                  checking::difference_of(*race, setup)};
  witness.floor.about = witness.text;
  witness.floor.schedule = table;
  const auto shows_its_pair = [&] {
    const std::optional<checking::Violation> violation = checking::verify(witness.floor).violation;
    return violation && violation->racing == witness.pair;
  };
  if (shows_its_pair()) return witness;
  witness.floor.race = witness.pair;
  return shows_its_pair() ? std::optional{std::move(witness)} : std::nullopt;
}

bool is_short(const std::optional<Witness>& witness) {
  return witness && witness->floor.script.size() <= short_witness;
}

class WitnessSearch {
 public:
  WitnessSearch(const std::vector<schedule::Suspects>& requests, const WitnessOptions& options)
      : options_{options},
        catalogue_{with_both_forms(options.catalogue)},
        found_(requests.size()),
        shrinkings_(requests.size()) {
    for (std::size_t request = 0; request < requests.size(); ++request)
      for (const schedule::Suspect& suspect : requests[request])
        suspected_.push_back({request, &suspect,
                              Swap{Precedence{suspect.table}, suspect.pair, suspect.pruned},
                              &suspect == &requests[request].front()});
  }

  std::vector<std::optional<Witness>> run(schedule::Sought sought) {
    for (std::uint64_t start = 0; start < options_.cases; start += batch_cases) {
      if (sought == schedule::Sought::any && start >= options_.cases / settled_divisor &&
          std::ranges::any_of(found_, is_short))
        break;
      const std::vector<const SuspectedRace*> open = open_races(start);
      const auto unanswered =
          static_cast<std::size_t>(std::ranges::count_if(open, &SuspectedRace::preferred));
      if (open.empty()) break;
      options_.on_progress(start, unanswered);
      std::map<std::size_t, Hit> hits;
      work_in_order(
          std::min(batch_cases, options_.cases - start), options_.jobs,
          [&](std::uint64_t nth) { return try_case(start + nth, open); },
          [&](std::vector<Hit>&& more) {
            for (Hit& hit : more) hits.try_emplace(hit.suspected->request, std::move(hit));
            return true;
          });
      shrink_all(hits);
    }
    return std::move(found_);
  }

 private:
  struct SuspectedRace {
    std::size_t request;
    const schedule::Suspect* suspect;
    Swap swap;
    bool preferred;
  };

  struct Hit {
    const SuspectedRace* suspected;
    FloorFile floor;
  };

  std::vector<const SuspectedRace*> open_races(std::uint64_t cases_tried) const {
    std::vector<const SuspectedRace*> open;
    for (const SuspectedRace& suspected : suspected_) {
      const std::optional<Witness>& best = found_[suspected.request];
      const bool settled =
          is_short(best) || (best && shrinkings_[suspected.request] >= most_shrinkings);
      if (std::holds_alternative<OutsideId>(suspected.suspect->pair.second) &&
          cases_tried >= sync_cases)
        continue;
      if (!settled && (suspected.preferred || cases_tried >= head_start_cases))
        open.push_back(&suspected);
    }
    return open;
  }

  /// The case is made for one suspected race, and the next few are tried on it too.
  std::vector<Hit> try_case(std::uint64_t index,
                            const std::vector<const SuspectedRace*>& open) const {
    const schedule::Suspect& aim = *open[index % open.size()]->suspect;
    // Only the order matters here, and a table makes every step of shrinking slower.
    const bool own_order = Precedence{aim.table}.simulator_order() != chain_order;
    FloorFile floor =
        generate_case(1, index,
                      {.required = features_of(aim.pair.first) | features_of(aim.pair.second) |
                                   Features{Feature::contention, Feature::puts},
                       .profile = options_.profile,
                       .catalogue = &catalogue_});
    if (own_order) floor.schedule = aim.table;
    std::vector<const Swap*> swaps;
    for (std::size_t i = 0; i < std::min(open.size(), swaps_in_a_case); ++i)
      swaps.push_back(&open[(index + i) % open.size()]->swap);
    std::vector<Hit> hits;
    FloorFile played = floor;
    try_swaps(played, swaps, [&](const Swap* swap, const schedule::Race&) {
      hits.push_back(
          {*std::ranges::find(open, swap,
                              [](const SuspectedRace* suspected) { return &suspected->swap; }),
           floor});
    });
    return hits;
  }

  void shrink_all(const std::map<std::size_t, Hit>& hits) {
    work_in_order(
        hits.size(), options_.jobs,
        [&](std::uint64_t nth) {
          const auto& [request, hit] = *std::next(hits.begin(), static_cast<std::ptrdiff_t>(nth));
          return std::pair{request, shrink_to_witness(hit.floor, hit.suspected->swap,
                                                      hit.suspected->suspect->table)};
        },
        [&](std::pair<std::size_t, std::optional<Witness>>&& result) {
          auto& [request, witness] = result;
          ++shrinkings_[request];
          if (witness && (!found_[request] ||
                          witness->floor.script.size() < found_[request]->floor.script.size()))
            found_[request] = std::move(witness);
          return true;
        });
  }

  const WitnessOptions& options_;
  Catalogue catalogue_;
  std::vector<SuspectedRace> suspected_;
  std::vector<std::optional<Witness>> found_;
  std::vector<int> shrinkings_;
};

}  // namespace

std::vector<std::optional<Witness>> find_witnesses(const std::vector<schedule::Suspects>& requests,
                                                   schedule::Sought sought,
                                                   const WitnessOptions& options) {
  return WitnessSearch{requests, options}.run(sought);
}

}  // namespace floorproof::fuzz
