// Random builds and removals, against a model that shares nothing with the reference: a map of
// cells, and a count of what was put down.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <rapidcheck/state.h>

#include "model/checking/checked_floor.hpp"
#include "properties/rules/property.hpp"

namespace floorproof::cell_model {
namespace {

enum class Piece : std::uint8_t { storage, pipe };

struct Model {
  std::map<Cell, Piece> built;
  std::int64_t ore = 0;

  std::int64_t pipe_networks() const {
    std::set<Cell> left;
    for (const auto& [cell, piece] : built)
      if (piece == Piece::pipe) left.insert(cell);
    std::int64_t networks = 0;
    for (; !left.empty(); ++networks)
      for (std::vector<Cell> open{left.extract(left.begin()).value()}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        for (const Side side : all_sides)
          if (left.erase(beside(cell, side)) > 0) open.push_back(beside(cell, side));
      }
    return networks;
  }
};

using Move = rc::state::Command<Model, Engine>;

Cell any_small_cell() {
  const auto coordinate = rc::gen::resize(100, rc::gen::inRange(0, 4));
  return {*coordinate, *coordinate};
}

void expect_reply(const Reply& reply, bool refused, RefusalCode code) {
  RC_ASSERT(reply.has_value() == refused);
  if (refused) RC_ASSERT(reply->code == code);
}

struct Build final : Move {
  Cell at = any_small_cell();
  Piece piece = *rc::gen::element(Piece::storage, Piece::pipe, Piece::pipe);

  void apply(Model& model) const override { model.built.emplace(at, piece); }
  void run(const Model& model, Engine& floor) const override {
    const Catalogue catalogue = parse_floor("", R"({"script": []})").catalogue;
    const auto storage =
        id_at<TypeId>(std::ranges::find(catalogue.types, "storage", &MachineType::name) -
                      catalogue.types.begin());
    const Reply reply = piece == Piece::pipe ? floor.apply(Lay{Carrier::pipe, {at}})
                                             : floor.apply(PlaceMachine{storage, at});
    expect_reply(reply, model.built.contains(at), RefusalCode::occupied);
  }
  void show(std::ostream& out) const override {
    out << (piece == Piece::pipe ? "pipe at " : "storage at ") << text(at);
  }
};

struct Remove final : Move {
  Cell at = any_small_cell();

  void apply(Model& model) const override { model.built.erase(at); }
  void run(const Model& model, Engine& floor) const override {
    expect_reply(floor.apply(RemoveAt{{at}}), !model.built.contains(at),
                 RefusalCode::nothing_there);
  }
  void show(std::ostream& out) const override { out << "remove " << text(at); }
};

struct PutDown final : Move {
  Cell at = any_small_cell();

  void apply(Model& model) const override { model.ore += model.built.contains(at) ? 0 : 1; }
  void run(const Model& model, Engine& floor) const override {
    expect_reply(floor.apply(PutAt{{KindId{0}, one_unit}, {at}}), model.built.contains(at),
                 RefusalCode::occupied);
  }
  void show(std::ostream& out) const override { out << "ore at " << text(at); }
};

struct Settle final : Move {
  void run(const Model& model, Engine& floor) const override {
    RC_ASSERT(!floor.apply(Step{.frames = 3}));
    const State state = floor.observe();
    RC_ASSERT(std::ssize(state.networks) == model.pipe_networks());
    RC_ASSERT(std::ssize(state.machines) ==
              std::ranges::count(model.built, Piece::storage,
                                 [](const auto& entry) { return entry.second; }));
    std::int64_t ore = 0;
    for (const PileState& pile : state.piles) {
      RC_ASSERT(pile.placed && !model.built.contains(pile.at));
      ore += pile.lot.amount / one_unit;
    }
    RC_ASSERT(ore == model.ore);
  }
  void show(std::ostream& out) const override { out << "settle"; }
};

RC_GTEST_PROP(law_total, builds_and_removals_do_what_a_map_of_cells_says, ()) {
  const FloorFile file =
      parse_floor("", R"({"catalogue": {"kinds": {"ore": "solid"}}, "script": []})");
  checking::CheckedFloor floor{std::make_shared<const reference::Setup>(file.catalogue, file.rules),
                               {}};
  rc::state::check(Model{}, static_cast<Engine&>(floor),
                   rc::state::gen::execOneOfWithArgs<Build, Build, Remove, PutDown, Settle>());
}

}  // namespace
}  // namespace floorproof::cell_model
