#include "orders/checking/exploration.hpp"

#include "model/explore/cycles.hpp"
#include "orders/shop/steps.hpp"

namespace floorproof::orders {
namespace {

using explore::LabelId;
using explore::MoveId;

/// The first move is a step of the chain. Each other is an event.
constexpr MoveId chain_move{};
/// A step that leaves orders unfinished though there are the means to finish them, and all else.
constexpr LabelId owing{0};
constexpr LabelId excused{1};
/// A guess at a small book's state, for the limit on memory.
constexpr std::size_t bytes_a_task = 600;

class BookSystem final : public explore::System {
 public:
  BookSystem(const Book& book, const ExploreOptions& options)
      : options_{options},
        start_{ShopState{std::make_shared<const Plan>(book)}, options.budget},
        open_{start_} {
    for (const MachineId id : book.machines.ids())
      for (const Verb verb : every<Verb>()) moves_.push_back({.verb = verb, .target = id});
    for (const BotId id : book.bots.ids())
      for (const Verb verb : {Verb::destroy, Verb::rebuild})
        moves_.push_back({.verb = verb, .target = id});
  }

  std::string start() const { return bytes_of(start_); }
  bool can_finish() const { return can_finish_; }
  const std::optional<MoveId>& breaking_move() const { return breaking_move_; }

  bool expand(explore::StateGraph& graph) override {
    const Position from = std::move(open_.front());
    open_.pop_front();
    can_finish_ = can_finish_ || from.state.is_finished();
    for (const MoveId move : from.state.is_finished() ? IdRange<MoveId>{0} : moves_.ids()) {
      if (!is_open(from, move)) continue;
      Position to = from;
      try {
        make(to, move);
        audit(to.state);
      } catch (const Breach&) {
        breaking_move_ = move;
        return false;
      }
      const std::size_t known = graph.states();
      graph.add(bytes_of(to), move,
                move == chain_move && !missing_means(to.state) ? owing : excused);
      if (graph.states() > known) open_.push_back(std::move(to));
    }
    return true;
  }

  std::size_t memory_bytes() const override {
    return open_.size() * bytes_a_task *
           (start_.state.tasks.size() + start_.state.registry.records.size() + 4);
  }

  /// The book, with each event of the path put in at its moment.
  Book book_of(const std::vector<MoveId>& path) const {
    Book book = start_.state.book();
    Position position = start_;
    std::size_t added = 0;
    for (const MoveId& move : path) {
      if (move != chain_move) {
        Event event = moves_[move];
        event.time = position.state.now;
        event.after_steps = position.state.steps_now;
        book.events.insert(
            book.events.begin() + static_cast<std::ptrdiff_t>(position.state.events_done + added++),
            event);
      }
      // The last may be the one that breaks a law.
      if (&move != &path.back()) make(position, move);
    }
    return book;
  }

 private:
  struct Position {
    ShopState state;
    std::int64_t budget = 0;
  };

  static std::string bytes_of(const Position& position) {
    return fingerprint_of(position.state) + std::to_string(position.budget);
  }

  static bool is_disruption(Verb verb) { return verb == Verb::destroy || verb == Verb::power_off; }

  bool is_open(const Position& position, MoveId move) const {
    if (move == chain_move) return true;
    const Event& event = moves_[move];
    const auto* const machine = std::get_if<MachineId>(&event.target);
    const ShopState& state = position.state;
    const bool is_up = machine == nullptr ? state.bots[std::get<BotId>(event.target)].standing
                       : event.verb >= Verb::power_off ? state.machines[*machine].powered
                                                       : state.machines[*machine].standing;
    return is_disruption(event.verb) ? is_up && position.budget > 0 : !is_up;
  }

  void make(Position& position, MoveId move) const {
    Journal unread;
    if (move == chain_move) {
      step(position.state, unread, options_.tick);
      return;
    }
    apply_event(position.state, unread, moves_[move].verb, moves_[move].target);
    if (is_disruption(moves_[move].verb)) --position.budget;
  }

  const ExploreOptions& options_;
  Position start_;
  /// The states from the graph's frontier on.
  std::deque<Position> open_;
  Column<MoveId, Event> moves_{Event{}};
  bool can_finish_ = false;
  std::optional<MoveId> breaking_move_;
};

std::vector<MoveId> moves_of(const std::vector<explore::Transition>& path) {
  std::vector<MoveId> moves(path.size());
  std::ranges::transform(path, moves.begin(), &explore::Transition::move);
  return moves;
}

}  // namespace

Exploration explore_book(const Book& book, const ExploreOptions& options) {
  using explore::Bearing;
  BookSystem system{book, options};
  explore::StateGraph graph{system.start()};
  const explore::Stop stop = explore::search(graph, system, options.limits);
  Exploration result{graph.states(), graph.transitions(), stop, system.can_finish()};

  std::vector<MoveId> path;
  if (system.breaking_move()) {
    path = moves_of(graph.path_to(graph.frontier()));
    path.push_back(*system.breaking_move());
  } else if (const auto lasso =
                 explore::Cycles{graph}.find({Bearing::shows_it, Bearing::ends_it})) {
    path = moves_of(lasso->stem);
  } else {
    return result;
  }
  Book failing = system.book_of(path);
  const std::optional<fuzz::Failure> failure = check_book(failing);
  if (!failure) throw std::logic_error{"the search found a failure that its book does not replay"};
  failing.about = failure->signature + ": " + failure->text;
  result.failure = {failing, *failure};
  return result;
}

}  // namespace floorproof::orders
