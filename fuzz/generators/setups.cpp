#include "fuzz/generators/features.hpp"

#include "fuzz/generators/random.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/rules/footprint.hpp"

namespace floorproof::fuzz {
namespace {

void vary_rates(FloorRules& rules) {
  rules.ticks_per_second = any_of({3, 7, 11, 23, 61, 144});
  rules.stack_radius = Micrometres{any_of({50'000, 125'000, 333'333, 499'999, 500'000})};
  // Mostly under a spacing a frame, since each further spacing costs a pass of the chain.
  const auto any_speed = [&] {
    const int spacing = static_cast<int>(rules.spacing().value);
    const Micrometres travel{roll(spacing / 10, one_in(8) ? spacing * 2 : spacing)};
    return travel * rules.ticks_per_second - Micrometres{roll(0, 1)};
  };
  rules.belt_per_second = any_speed();
  rules.rail_per_second = any_speed();
  rules.pipe_per_second = Amount{roll(100'000, 30'000'000)};
  rules.fluid_tolerance = Amount{any_of({0, 1'000, 100'000})};
  rules.pick_up_time = Microseconds{any_of({0, 130'000, 500'000})};
}

class CatalogueMaker {
 public:
  explicit CatalogueMaker(Features features) : features_{features} {}

  Catalogue make() {
    for (int i = roll(1, features_.has(Feature::tight_caps) ? 5 : 3); i > 0; --i)
      add_kind(Form::solid);
    for (int i = features_.has(Feature::pipes) ? roll(1, 2) : 0; i > 0; --i) add_kind(Form::fluid);
    for (int i = features_.has(Feature::recipes) ? roll(1, 3) : 0; i > 0; --i) add_maker();
    for (int i = features_.has(Feature::odd_stocks) ? roll(1, 3) : 0; i > 0; --i) add_stock();
    return std::move(catalogue_);
  }

 private:
  void add_kind(Form form) {
    const char letter = static_cast<char>('a' + kinds_.size());
    kinds_.push_back(catalogue_.kinds.add(
        {form == Form::solid ? std::string{letter} : std::string{"fluid-"} + letter, form}));
  }

  std::vector<Lot> any_lots(int fewest) const {
    std::vector<Lot> lots;
    for (const KindId kind : some_of(kinds_, fewest, any_of({1, 1, 2}))) {
      const bool solid = catalogue_.kinds[kind].form == Form::solid;
      lots.push_back(
          {kind, solid || one_in(2) ? units(any_of({1, 1, 2, 3})) : Amount{roll(1, 4'000'000)}});
    }
    return lots;
  }

  MachineType any_shell(std::string_view stem) {
    MachineType type{.name = std::string{stem} + std::to_string(catalogue_.types.size())};
    if (features_.has(Feature::multi_cell)) type.size = {roll(1, 3), roll(1, 2)};
    if (one_in(3)) type.priority = id_at<Priority>(roll(4, 6));
    const Footprint footprint{type.size, {}};
    edges_.clear();
    for (const Cell cell : footprint.cells())
      for (const Side side : all_sides)
        if (std::ranges::count(footprint.cells(), beside(cell, side)) == 0)
          edges_.push_back({cell, side});
    edges_ = some_of(edges_, 6, 6);
    for (int i = features_.has(Feature::bots) ? any_of({0, 1, 1, 1, 2}) : 0; i > 0; --i)
      type.ports.push_back({.type = PortType::bot, .cell = any_of(footprint.cells())});
    return type;
  }

  void add_port(MachineType& type, Form form, Flow flow, std::vector<KindId> kinds = {}) {
    if (edges_.empty()) return;
    type.ports.push_back(
        {port_type_for(form), flow, edges_.back().side, edges_.back().cell, std::move(kinds)});
    edges_.pop_back();
  }

  void add_maker() {
    MachineType type = any_shell("maker");
    const ProcessId process = catalogue_.processes.add({type.name + "-work"});
    type.processes = {{process, Speed{any_of({1, 1, 2, 7, 40}) * million}}};
    std::vector<std::pair<Flow, KindId>> traded;
    for (int i = any_of({1, 2, 2, 3}); i > 0; --i) {
      const Recipe& recipe = catalogue_.recipes.emplace_back(Recipe{
          "r" + std::to_string(catalogue_.recipes.size()), process, any_lots(one_in(20) ? 0 : 1),
          any_lots(one_in(6) ? 0 : 1), Microseconds{any_of({250'000, 333'333, 1'000'000})}});
      for (const Lot& lot : recipe.takes) traded.emplace_back(Flow::in, lot.kind);
      for (const Lot& lot : recipe.makes) traded.emplace_back(Flow::out, lot.kind);
    }
    std::ranges::sort(traded);
    traded.erase(std::ranges::unique(traded).begin(), traded.end());
    for (const auto& [flow, kind] : some_of(traded, 6, 6))
      add_port(type, catalogue_.kinds[kind].form, flow,
               one_in(4) ? std::vector{kind} : std::vector<KindId>{});
    catalogue_.types.push_back(std::move(type));
  }

  void add_stock() {
    MachineType type = any_shell("stock");
    // The built-in processes are supply, store and pass, in that order.
    for (const int process :
         any_of<std::vector<int>>({{1}, {1}, {2}, {1, 2}, {0, 1, 2}, {0, 1}, {0}}))
      type.processes.push_back({id_at<ProcessId>(process), Speed{any_of({1, 5, 100}) * million}});
    type.runs = !one_in(3);
    type.refuses_supply = one_in(5);
    type.sweeps = one_in(3);
    if (one_in(2)) type.capacity = units(roll(1, 9));
    const bool fluid = features_.has(Feature::pipes) && !one_in(3);
    const bool solid = !fluid || one_in(2);
    for (const Flow flow : {Flow::in, Flow::out, Flow::out, Flow::in}) {
      if (fluid) add_port(type, Form::fluid, flow);
      if (solid) add_port(type, Form::solid, flow);
    }
    catalogue_.types.push_back(std::move(type));
  }

  Features features_;
  Catalogue catalogue_ = built_in_catalogue();
  std::vector<KindId> kinds_;
  /// The outer edges of the type being made that have no port yet.
  std::vector<Edge> edges_;
};

}  // namespace

Features any_features() {
  Features features;
  for (const Feature feature : IdRange<Feature>{feature_count})
    if (one_in(feature == Feature::saves ? 6 : 2)) features.add(feature);
  return features;
}

FloorRules any_rules(Features features, std::optional<Profile> profile) {
  // Faster than the defaults, so that a few hundred frames see cargo arrive.
  FloorRules rules{.ticks_per_second = any_of({10, 20, 30}),
                   .belt_per_second = centimetres(any_of({120, 300, 570})),
                   .bot_per_second = centimetres(any_of({400, 1300})),
                   .choices = choices_of(profile.value_or(Profile::repaired))};
  if (features.has(Feature::odd_rates)) vary_rates(rules);
  rules.section_tiles = any_of({1, 3, 16});
  if (features.has(Feature::tight_caps)) {
    rules.headroom = roll(1, 3);
    rules.space = units(roll(1, 7));
    rules.stock_rows = roll(1, 3);
    rules.stock_queue = units(roll(1, 5));
  }
  if (features.has(Feature::choices) && !profile) {
    rules.choices.reservations = any_of({Reservations::recount, Reservations::release});
    rules.choices.rail_order = any_of({RailOrder::by_network, RailOrder::whole_floor});
    rules.choices.dirty_tag = any_of({DirtyTiming::next_frame, DirtyTiming::same_frame});
  }
  if (features.has(Feature::proposals) && !profile)
    each_proposal([&](std::string_view, auto member) {
      if (!one_in(3)) rules.choices.*member = choices_of(Profile::recommended).*member;
    });
  return rules;
}

Catalogue any_catalogue(Features features) { return CatalogueMaker{features}.make(); }

}  // namespace floorproof::fuzz
