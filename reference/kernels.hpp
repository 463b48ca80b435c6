// The kernels as the reference calls them: the templates of spec/rules, on integers.
//
// They are called through this table so that a planted fault can swap one, with no flag here.
#pragma once

#include "spec/rules/kernels/claim.hpp"
#include "spec/rules/kernels/lane.hpp"
#include "spec/rules/kernels/order.hpp"
#include "spec/rules/kernels/share.hpp"
#include "spec/rules/kernels/stock.hpp"
#include "spec/rules/kernels/time.hpp"

namespace floorproof::reference {

using Rank = kernel::Rank<std::int64_t>;

struct Kernels {
  using Concrete = kernel::Concrete;
  template <auto Function>
  using Like = decltype(Function);

  // clang-format off
  Like<&kernel::share<Count>>               share = kernel::share<Count>;
  Like<&kernel::equal_share<Count>>         equal_share = kernel::equal_share<Count>;
  Like<&kernel::room_left<Amount>>          room_left = kernel::room_left<Amount>;
  Like<&kernel::fill<Amount>>               fill = kernel::fill<Amount>;
  Like<&kernel::draw<Amount>>               draw = kernel::draw<Amount>;
  Like<&kernel::holds_enough<Amount>>       holds_enough = kernel::holds_enough<Amount>;
  Like<&kernel::stock_room<Concrete>>       stock_room = kernel::stock_room<Concrete>;
  Like<&kernel::stock_offer<Concrete>>      stock_offer = kernel::stock_offer<Concrete>;
  Like<&kernel::find_row<Concrete>>         find_row = kernel::find_row<Concrete>;
  Like<&kernel::advance<Micrometres>>       advance = kernel::advance<Micrometres>;
  Like<&kernel::turn_ring<Micrometres>>     turn_ring = kernel::turn_ring<Micrometres>;
  Like<&kernel::land<Micrometres>>          land = kernel::land<Micrometres>;
  Like<&kernel::mirror<Micrometres>>        mirror = kernel::mirror<Micrometres>;
  Like<&kernel::next_in_turn<std::int64_t>> next_in_turn = kernel::next_in_turn<std::int64_t>;
  Like<&kernel::outranks<std::int64_t>>     outranks = kernel::outranks<std::int64_t>;
  Like<&kernel::may_give<std::int64_t>>     may_give = kernel::may_give<std::int64_t>;
  Like<&kernel::yield_between<Count>>       yield_between = kernel::yield_between<Count>;
  Like<&kernel::equal_part<Count>>          equal_part = kernel::equal_part<Count>;
  Like<&kernel::count_down<Microseconds>>   count_down = kernel::count_down<Microseconds>;
  Like<&kernel::save_supply<Count>>         save_supply = kernel::save_supply<Count>;
  Like<&kernel::open_job<Concrete>>         open_job = kernel::open_job<Concrete>;
  Like<&kernel::address_cargo<Concrete>>    address_cargo = kernel::address_cargo<Concrete>;
  Like<&kernel::pick_up<Concrete>>          pick_up = kernel::pick_up<Concrete>;
  Like<&kernel::arrive<Concrete>>           arrive = kernel::arrive<Concrete>;
  Like<&kernel::lose_ends<Concrete>>        lose_ends = kernel::lose_ends<Concrete>;
  // clang-format on
};

}  // namespace floorproof::reference
