#include "spec/laws/checks/reach.hpp"

namespace floorproof::laws {
namespace {

/// The design does not say where on its last tile a run ends, so a stack may leave from the centre.
constexpr Micrometres centre = centimetres(50);

}  // namespace

bool Reach::covers(const StackState& stack) const {
  return std::ranges::any_of(stretches, [&](const Stretch& stretch) {
    return stretch.place == stack.at && stretch.nearest <= stack.offset &&
           stack.offset <= stretch.furthest;
  });
}

Travel::Travel(const Interval& interval) : interval_{interval} {
  for (const StackState& stack : interval.before.stacks)
    if (const Piece* const piece = interval.latest().ways.piece_at(stack.at))
      seats_.emplace_back(piece->lane, piece->start + stack.offset);
  std::ranges::sort(seats_);
}

Micrometres Travel::full(Bearer bearer) const {
  return scaled(interval_.speed_on(bearer), in_seconds(interval_.time));
}

Micrometres Travel::least(const StackState& stack) const {
  const Version& floor = interval_.latest();
  const Piece* piece = floor.ways.piece_at(stack.at);
  if (!interval_.is_settled() || !interval_.puts.on_carriers.empty() || piece == nullptr) return {};
  const bool is_rail = stack.on == Bearer::rail;
  const Machine* const destination = floor.built.machine_named(stack.to);
  if (is_rail && (destination == nullptr ||
                  !floor.leads_to(stack.at, *destination, stack.kind, Certainty::certain)))
    return {};

  const Micrometres spacing = interval_.config.rules.spacing();
  const Micrometres position = piece->start + stack.offset;
  Micrometres limit = position + full(stack.on);
  const auto [same, ahead] = std::ranges::equal_range(seats_, std::pair{piece->lane, position});
  if (ahead - same > 1) return {};
  if (ahead != seats_.end() && ahead->first == piece->lane)
    limit = std::min(limit, ahead->second - spacing);
  // An engine may hold a stack back a spacing short of any tile where another could come or go.
  while (piece->follower && !piece->is_junction && piece->start < limit + spacing)
    piece = floor.ways.piece_at(*piece->follower);
  const bool is_dead_end = !piece->is_junction && !piece->follower;
  limit = std::min(limit, piece->start + (is_dead_end ? centre : Micrometres{}) - spacing);
  return std::max(limit - position, Micrometres{});
}

void Travel::go_on(const Visit& visit, const Piece& piece, std::vector<Visit>& open,
                   Reach& reach) const {
  const auto budget_from = [&](Micrometres offset) {
    return visit.budget - std::max(offset - visit.entry, Micrometres{});
  };
  if (piece.follower && budget_from(cell_length) >= Micrometres{})
    open.push_back({*piece.follower, visit.nearest - cell_length, {}, budget_from(cell_length)});
  if (interval_.slack.frames == 0) return;
  const Micrometres spacing = interval_.config.rules.spacing();
  const bool is_anywhere = piece.bearer == Bearer::splitter || piece.follower;
  const Micrometres budget =
      budget_from(is_anywhere ? Micrometres{} : std::min(centre, cell_length - spacing));
  if (budget < Micrometres{}) return;
  // Nor does the design say where on a tile a stack lands.
  for (const Neighbour& next : piece.hand_overs)
    open.push_back({next.place, {}, cell_length, budget});
  reach.ports.insert(reach.ports.end(), piece.takers.begin(), piece.takers.end());
}

Reach Travel::search(std::vector<Visit> open, Bearer bearer) const {
  const Micrometres slack = interval_.position_slack(bearer);
  Reach reach;
  std::multimap<Place, Visit> done;
  for (std::size_t next = 0; next < open.size(); ++next) {
    Visit visit = open[next];
    visit.nearest = std::max(visit.nearest, Micrometres{});
    const auto [first, last] = done.equal_range(visit.place);
    if (std::any_of(first, last, [&](const auto& other) {
          return other.second.nearest <= visit.nearest && other.second.entry >= visit.entry &&
                 other.second.budget >= visit.budget;
        }))
      continue;
    done.emplace(visit.place, visit);
    reach.stretches.push_back(
        {visit.place, visit.nearest - slack, visit.entry + visit.budget + slack});
    for (const Version& version : interval_.history.versions())
      if (const Piece* const piece = version.ways.piece_at(visit.place))
        go_on(visit, *piece, open, reach);
  }
  return reach;
}

/// Where a stack may be with no travel at all.
void Travel::add_open_places(const StackState& stack, std::vector<Visit>& open) const {
  const Micrometres budget = open.front().budget;
  const auto anywhere_on = [&](const auto& places) {
    if (std::ranges::find(places, stack.at) == places.end()) return;
    for (const Place place : places) open.push_back({place, {}, cell_length, budget});
  };
  if (stack.on == Bearer::splitter) anywhere_on(std::array{stack.at});
  // The design does not say where a flip leaves a stack, or how two that are too close are parted.
  if (interval_.has_recent(Edit::Sort::flip))
    for (const Edit& edit : interval_.history.edits())
      if (edit.sort == Edit::Sort::flip) anywhere_on(edit.places);
  anywhere_on(interval_.crowded);
  // The start of one tile is the end of the tile before it.
  if (stack.offset > interval_.position_slack(stack.on)) return;
  for (const Version& version : interval_.history.versions())
    if (const Piece* const piece = version.ways.piece_at(stack.at))
      for (const Place feeder : piece->feeders)
        if (version.ways.pieces.at(feeder).follower == stack.at || !interval_.is_settled())
          open.push_back({feeder, cell_length + open.front().nearest, cell_length, budget});
}

Reach Travel::of(const StackState& stack, Micrometres least) const {
  std::vector<Visit> open{{stack.at, stack.offset + least, stack.offset, full(stack.on)}};
  // A stack that is a rounding short of a tile's end may be over it.
  const Micrometres slack = interval_.position_slack(stack.on);
  add_open_places(stack, open);
  for (Visit& visit : open) visit.budget += slack;
  return search(std::move(open), stack.on);
}

Reach Travel::of_new_stack(Place place) const {
  const bool is_rail =
      std::ranges::any_of(interval_.history.versions(), [&](const Version& version) {
        const Piece* const piece = version.ways.piece_at(place);
        return piece != nullptr && piece->bearer == Bearer::rail;
      });
  const Micrometres budget = std::max(full(is_rail ? Bearer::rail : Bearer::belt),
                                      interval_.is_settled() ? Micrometres{} : full(Bearer::belt));
  return search({{place, {}, cell_length, budget}}, is_rail ? Bearer::rail : Bearer::belt);
}

}  // namespace floorproof::laws
