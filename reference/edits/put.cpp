// Putting components into a machine, on a belt or on the ground.
#include <fmt/format.h>

#include "reference/carriers/survey.hpp"
#include "reference/edits/edits.hpp"
#include "reference/machines/configure.hpp"
#include "reference/piles/piles.hpp"

namespace floorproof::reference::edit {
namespace {

Reply check_count(EditView view, Lot lot) {
  const Kind& kind = view.setup().catalogue.kinds[lot.kind];
  if (kind.form == Form::fluid || lot.amount % one_unit == Amount{}) return std::nullopt;
  return Refusal{RefusalCode::bad_count, quote(kind.name) + " is a solid, so its count is whole"};
}

void count_put(EditView view, Entity where, Lot lot) {
  view.count(Total::put, lot);
  view.fire({"edit/put"_rule, {}, where, lot});
}

/// The machine as the next rebuild will leave it, since a `put` does not wait for one.
class Preview {
 public:
  Preview(EditView view, MachineId id)
      : settings_{view.read<AllSettings>()[id]},
        buffer_{view.read<Buffers>()[id]},
        machine_{view.context(), view.parts_of(id).type, view.parts_of(id).layout, settings_,
                 buffer_} {
    apply_requests(view, id, settings_, buffer_);
    std::vector<KindId> piped;
    for (const Row& row : buffer_.rows)
      if (row.kept && !machine_.layout.supplied()) piped.push_back(row.kind);
    share_room(machine_, buffer_, view.read<Supply>(), piped);
  }

  Amount room(KindId kind) const {
    if (machine_.layout.supplied()) return supply_stock(machine_, kind);
    Amount room = machine_.room(kind);
    for (const RowSpec& spec : output_rows(kind))
      room += kernel::room_left(buffer_.rows[spec.row].share, buffer_.rows[spec.row].held);
    return room;
  }

  /// What each row of a machine with no stock holds once the lot is in.
  const std::vector<Row>& rows_with(Lot lot) {
    if (machine_.layout.find(Flow::in, lot.kind) != nullptr)
      operation::machine_arrival(machine_, buffer_, lot);
    for (const RowSpec& spec : output_rows(lot.kind)) {
      Row& row = buffer_.rows[spec.row];
      const auto filled = kernel::fill(row.held, row.share, lot.amount);
      row.held = filled.held;
      lot.amount = filled.rest;
    }
    return buffer_.rows;
  }

 private:
  /// A kind that no recipe takes goes to the rows of the recipes that make it.
  std::vector<RowSpec> output_rows(KindId kind) const {
    const KindLayout* const made = machine_.layout.find(Flow::out, kind);
    const bool taken = machine_.layout.find(Flow::in, kind) != nullptr;
    return made == nullptr || taken ? std::vector<RowSpec>{} : made->rows;
  }

  Settings settings_;
  Buffer buffer_;
  Machine machine_;
};

/// A stock needs a row today, whatever the next rebuild will free.
bool has_row_now(const Machine& machine, KindId kind) {
  const auto tally = kernel::count_rows(machine.buffer.rows, kind);
  return tally.has_row || tally.has_free_row ||
         std::ssize(machine.buffer.rows) < machine.context.setup.rules.stock_rows;
}

Reply put_on_belt(EditView view, const PutAt& put, TileId tile) {
  if (put.lot.amount != one_unit)
    return Refusal{RefusalCode::bad_count, "a stack on a belt is one component"};
  const Survey survey{view};
  const std::array<std::pair<std::optional<TileId>, Micrometres>, 3> near{
      {{survey.leader(tile), -cell_length}, {tile, {}}, {survey.follower(tile), cell_length}}};
  for (const auto& [other, start] : near) {
    if (!other) continue;
    for (const Stack& stack : stacks_near(view, *other)) {
      const auto [behind, ahead] = std::minmax({start + stack.offset, put.offset});
      if (stack.tile == *other && !kernel::spaced(behind, ahead, view.rules().spacing()))
        return Refusal{RefusalCode::no_room,
                       fmt::format("another stack is {} away, and the spacing is {}",
                                   text(ahead - behind), text(view.rules().spacing()))};
    }
  }
  const auto& tile_positions = view.read<Sections>().tile_positions;
  std::vector<Stack>& stacks = stacks_near(view, tile);
  const auto behind = std::ranges::find_if(stacks, [&](const Stack& stack) {
    return std::pair{tile_positions[stack.tile].start, stack.offset} <
           std::pair{tile_positions[tile].start, put.offset};
  });
  stacks.insert(behind, {{put.lot.kind}, tile, put.offset});
  count_put(view, tile, put.lot);
  return std::nullopt;
}

/// On a pile of another kind it stays unplaced until the next frame finds it a cell.
void put_on_ground(EditView view, const PutAt& put) {
  Piles& piles = view.write<Piles>();
  const Solid kind{put.lot.kind};
  const PileId pile = piles.add({kind, put.lot.amount, put.at.cell});
  count_put(view, piles.suits(put.at.cell, kind) ? pile_join(piles, pile, put.at.cell) : pile,
            put.lot);
}

Reply put_in_machine(EditView view, const PutIn& put) {
  const auto found = machine_named(view, put.name);
  if (const auto* const refusal = std::get_if<Refusal>(&found)) return *refusal;
  if (Reply refusal = check_count(view, put.lot)) return refusal;
  const MachineId id = std::get<MachineId>(found);
  const Machine machine = view.parts_of(id);
  Preview preview{view, id};
  const bool rowless = machine.layout.has_stock() && !has_row_now(machine, put.lot.kind);
  if (const Amount room = rowless ? Amount{} : preview.room(put.lot.kind); room < put.lot.amount)
    return Refusal{
        RefusalCode::no_room,
        fmt::format("{} has room for {} of {}, not {}", quote(put.name), text(room),
                    quote(view.setup().catalogue.kinds[put.lot.kind].name), text(put.lot.amount))};

  Buffer& buffer = view.write<Buffers>()[id];
  if (machine.layout.has_stock()) {
    operation::machine_arrival(machine, buffer, put.lot);
  } else {
    const std::vector<Row>& filled = preview.rows_with(put.lot);
    for (std::size_t row = 0; row < filled.size(); ++row) buffer.rows[row].held = filled[row].held;
  }
  count_put(view, id, put.lot);
  return std::nullopt;
}

}  // namespace

/// Rule edit/put (step, assumed, §4.3). A `put` acts at once, with the room that the machine will
/// have after the next rebuild. A kind that no recipe of the type takes goes to the rows that make
/// it, and a supplied stock takes what its supply could. On a belt it needs a spacing from every
/// stack of the run. That is the run that a rebuild would make now, and on a ring the spacing is
/// measured both ways. On bare ground a pile is placed at once, or joins one of its kind. On a pile
/// of another kind it is unplaced. On a rail, a pipe or a machine's cell it is `occupied`, and at
/// level -1 with no tile `nothing-there`.
Reply edit_put(EditView view, const std::variant<PutIn, PutAt>& command) {
  if (const auto* const into = std::get_if<PutIn>(&command)) return put_in_machine(view, *into);
  const auto& put = std::get<PutAt>(command);
  if (view.setup().form_of(put.lot.kind) == Form::fluid)
    return Refusal{RefusalCode::wrong_form, "a fluid can be put only in a machine"};
  if (Reply refusal = check_count(view, put.lot)) return refusal;
  const std::optional<TileId> tile = view.read<Grid>().find<TileId>(put.at);
  if (tile && view.read<Tiles>()[*tile].carrier == Carrier::belt)
    return put_on_belt(view, put, *tile);
  if (Reply refusal = check_free(view, put.at)) return refusal;
  if (put.at.level == Level::under)
    return Refusal{RefusalCode::nothing_there, "there is no belt at " + text(put.at)};
  put_on_ground(view, put);
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
