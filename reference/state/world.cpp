#include "reference/state/world.hpp"
#include <bit>

namespace floorproof::reference {

World::World() {
  std::apply([]<class... F>(std::shared_ptr<F>&... all) { ((all = std::make_shared<F>()), ...); },
             fragments_);
}
World::World(const World&) = default;
World::World(World&&) noexcept = default;
World& World::operator=(const World&) = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::own(Fragments fragments) {
  // Every view does this, so it visits only those asked for.
  static constexpr auto owners = []<class... F>(const Shared<F...>*) {
    std::array<void (*)(World&), fragment_count> all{};
    ((all[number(F::id)] =
          [](World& world) {
            auto& fragment = std::get<std::shared_ptr<F>>(world.fragments_);
            if (fragment.use_count() > 1) fragment = std::make_shared<F>(*fragment);
          }),
     ...);
    return all;
  }(static_cast<const decltype(fragments_)*>(nullptr));
  for (std::uint32_t left = fragments.bits; left != 0; left &= left - 1)
    owners[static_cast<std::size_t>(std::countr_zero(left))](*this);
}

std::optional<Fragment> World::first_difference(const World& other, Fragments ignored) const {
  std::optional<Fragment> differing;
  const auto compare = [&]<class F>(const std::shared_ptr<F>& mine) {
    const F& theirs = other.read<F>();
    if (!differing && !ignored.has(F::id) && mine.get() != &theirs && !(*mine == theirs))
      differing = F::id;
  };
  std::apply([&](const auto&... all) { (compare(all), ...); }, fragments_);
  return differing;
}

void World::share(const World& other, Fragments fragments) {
  const auto share_one = [&]<class F>(std::shared_ptr<F>& fragment) {
    if (fragments.has(F::id)) fragment = std::get<std::shared_ptr<F>>(other.fragments_);
  };
  std::apply([&](auto&... all) { (share_one(all), ...); }, fragments_);
}

Fragments occupied_fragments(const World& world) {
  Fragments occupied;
  const auto add_if = [&](bool condition, Fragment fragment) {
    if (condition) occupied.add(fragment);
  };
  add_if(world.read<Requests>().changed, Fragment::requests);
  add_if(world.read<DirtyTag>().set, Fragment::dirty_tag);
  add_if(!world.read<Supply>().empty(), Fragment::supply);
  add_if(world.read<Bodies>().size() > 0, Fragment::bodies);
  add_if(!world.read<MachineLinks>().direct.empty(), Fragment::machine_links);
  add_if(world.read<PipeNetworks>().all.size() > 0, Fragment::pipe_networks);
  add_if(world.read<RailNetworks>().all.size() > 0, Fragment::rail_networks);
  add_if(!world.read<Sections>().belts.lanes.empty(), Fragment::sections);
  add_if(!world.read<Bots>().all.empty(), Fragment::bots);
  add_if(!world.read<Piles>().all.empty(), Fragment::piles);
  return occupied;
}

}  // namespace floorproof::reference
