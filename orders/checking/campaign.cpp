#include "orders/checking/campaign.hpp"

#include "fuzz/in_order.hpp"
#include "fuzz/ranges.hpp"

namespace floorproof::orders {
namespace {

using BookSize = std::pair<std::size_t, std::int64_t>;
using BookShrinker = fuzz::Shrinker<Book, BookSize>;

BookSize size_of(const Book& book) {
  BookSize size{
      book.operations.size() + book.machines.size() + book.bots.size() + book.events.size(), 0};
  for (const Operation& operation : book.operations)
    size.second += std::ssize(operation.after) + std::ssize(operation.takes) +
                   (operation.time == seconds(1) ? 0 : 1);
  for (const Order& order : book.orders) size.second += order.placed.value;
  for (const Event& event : book.events) size.second += event.after_steps;
  for (const Machine& machine : book.machines)
    size.second += static_cast<std::int64_t>(machine.slots);
  for (const Bin& bin : book.bins) size.second += std::ssize(bin.stock);
  return size;
}

template <Id I, class T>
void erase_at(Column<I, T>& column, I gone) {
  column.erase(column.begin() + static_cast<std::ptrdiff_t>(gone));
}

template <Id I>
void close_up(I& id, I gone) {
  if (id > gone) id = id_at<I>(number(id) - 1);
}

Book without(Book book, OperationId gone) {
  const OrderId order = book.operations[gone].order;
  erase_at(book.operations, gone);
  const bool order_is_empty = std::ranges::count(book.operations, order, &Operation::order) == 0;
  if (order_is_empty) erase_at(book.orders, order);
  for (Operation& operation : book.operations) {
    std::erase(operation.after, gone);
    for (OperationId& earlier : operation.after) close_up(earlier, gone);
    if (order_is_empty) close_up(operation.order, order);
  }
  return book;
}

template <Id I, class T>
Book without(Book book, Column<I, T> Book::*column, I gone) {
  erase_at(book.*column, gone);
  std::erase_if(book.events,
                [&](const Event& event) { return event.target == decltype(event.target){gone}; });
  for (Event& event : book.events)
    if (I* const id = std::get_if<I>(&event.target)) close_up(*id, gone);
  return book;
}

void drop_things(BookShrinker& shrinker) {
  const Book& best = shrinker.best();
  shrinker.delete_from(&Book::events);
  for (std::size_t place = best.operations.size(); place-- > 0;)
    shrinker.attempt(without(best, id_at<OperationId>(place)));
  for (std::size_t place = best.machines.size(); place-- > 0;)
    shrinker.attempt(without(best, &Book::machines, id_at<MachineId>(place)));
  for (std::size_t place = best.bots.size(); place-- > 0;)
    shrinker.attempt(without(best, &Book::bots, id_at<BotId>(place)));
}

void simplify(BookShrinker& shrinker) {
  const auto try_each = [&](auto list, auto change) {
    for (std::size_t place = 0; place < (shrinker.best().*list).size(); ++place) {
      Book candidate = shrinker.best();
      change((candidate.*list).at(place));
      shrinker.attempt(std::move(candidate));
    }
  };
  try_each(&Book::operations, [](Operation& operation) { operation.takes.clear(); });
  try_each(&Book::operations, [](Operation& operation) { operation.after.clear(); });
  try_each(&Book::operations, [](Operation& operation) { operation.time = seconds(1); });
  try_each(&Book::orders, [](Order& order) { order.placed = {}; });
  try_each(&Book::machines, [](Machine& machine) { machine.slots = 1; });
  try_each(&Book::bins, [](Bin& bin) { bin.stock.clear(); });
}

void add_ranges(Ranges& ranges, const Book& book) {
  fuzz::widen(ranges, "operations", std::ssize(book.operations));
  fuzz::widen(ranges, "machines", std::ssize(book.machines));
  fuzz::widen(ranges, "bots", std::ssize(book.bots));
  for (const Operation& operation : book.operations)
    fuzz::widen(ranges, "seconds", operation.time / seconds(1));
  for (const Machine& machine : book.machines) {
    fuzz::widen(ranges, "slots", static_cast<std::int64_t>(machine.slots));
    fuzz::widen(ranges, "coordinates", machine.at.x);
    fuzz::widen(ranges, "coordinates", machine.at.y);
  }
}

}  // namespace

Counterexample shrink(const Counterexample& failing) {
  const auto check = [](Book& book) {
    return order_graph(book).empty() ? check_book(book) : std::nullopt;
  };
  BookShrinker shrinker{failing.book, failing.failure, check, size_of};
  shrinker.run(std::array<BookShrinker::Pass, 2>{drop_things, simplify});
  Counterexample small{shrinker.best(), shrinker.failure()};
  small.book.about = small.failure.signature + ": " + small.failure.text;
  return small;
}

Campaign fuzz_books(std::uint64_t seed, std::uint64_t cases, const Repairs& repairs, unsigned jobs,
                    const std::function<bool(const Campaign&)>& go_on) {
  struct Tried {
    Book book;
    Journal journal{};
    std::optional<fuzz::Failure> failure{};
  };
  const auto try_one = [&](std::uint64_t index) {
    Tried tried{generate_book(seed, index, repairs)};
    tried.failure = check_book(tried.book, &tried.journal);
    return tried;
  };
  Campaign campaign;
  fuzz::work_in_order(cases, jobs, try_one, [&](const Tried& tried) {
    ++campaign.cases;
    add_ranges(campaign.ranges, tried.book);
    std::ranges::transform(campaign.fired, tried.journal.fired, campaign.fired.begin(),
                           std::plus{});
    const auto is_known = [&](const Counterexample& known) {
      return known.failure.signature == tried.failure->signature;
    };
    if (tried.failure && std::ranges::none_of(campaign.failures, is_known))
      campaign.failures.push_back(shrink({tried.book, *tried.failure}));
    return go_on(campaign);
  });
  return campaign;
}

}  // namespace floorproof::orders
