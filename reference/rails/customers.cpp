#include "reference/rails/customers.hpp"

namespace floorproof::reference {

void add_customers(View<customers_access> view, const RailNetwork& network,
                   std::vector<Customer>& customers) {
  for (const auto& [target, route] : network.routes) {
    const auto machine = view.find(target.machine);
    if (!machine) continue;
    for (const Solid kind : machine->demands<Form::solid>())
      if (machine->address_for(kind).target == target)
        customers.push_back(
            {machine->rank(kind), machine->id(), kind, machine->trader(), &network, &route});
  }
}

}  // namespace floorproof::reference
