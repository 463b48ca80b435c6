// A book's operations as a graph, and whether they can be done at all.
#pragma once

#include "orders/book/book.hpp"

namespace floorproof::orders {

using Successors = Column<OperationId, std::vector<OperationId>>;

Successors successors_in(const Book& book);
/// Each after all that it follows. Those on a cycle, or behind one, are left out.
std::vector<OperationId> in_working_order(const Book& book, const Successors& successors);

/// To the nearest microsecond.
Microseconds time_at(Microseconds time, Speed speed);

/// `order/operation`
std::string full_name(const Book& book, OperationId id);

struct BookFault {
  OperationId operation{};
  std::string cause;
};

/// A cycle, a process that no machine has, or materials that the bins lack.
std::vector<BookFault> order_graph(const Book& book);

}  // namespace floorproof::orders
