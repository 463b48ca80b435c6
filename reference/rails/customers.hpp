// The demand that a rail network can reach.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access customers_access{
    .operations = {Operation::room}, .forms = {Form::solid}, .machines = any_machine};

struct Customer {
  Rank rank;
  MachineId machine{};
  Solid kind;
  Trader trader;
  const RailNetwork* network = nullptr;
  const Route* route = nullptr;
};

/// Adds each kind that a machine demands through a port on the network. They are not sorted.
void add_customers(View<customers_access> view, const RailNetwork& network,
                   std::vector<Customer>& customers);

}  // namespace floorproof::reference
