// Valid order books: small ones at random, with destruction, and a large one for the benchmark.
#pragma once

#include "orders/book/book.hpp"

namespace floorproof::orders {

/// The same arguments always give the same book. All that is destroyed or switched off comes back
/// in the end, so every order must complete.
Book generate_book(std::uint64_t seed, std::uint64_t index, const Repairs& repairs);

/// Orders of ten operations that fork and join, on 200 machines with 100 bots. Each order takes one
/// material and leaves one product, so there are always at least as many live parts as orders.
Book large_book(std::size_t orders);

}  // namespace floorproof::orders
