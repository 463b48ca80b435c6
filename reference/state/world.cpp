#include "reference/state/world.hpp"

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
  const auto own_one = [&]<class F>(std::shared_ptr<F>& fragment) {
    if (fragments.has(F::id) && fragment.use_count() > 1) fragment = std::make_shared<F>(*fragment);
  };
  std::apply([&](auto&... all) { (own_one(all), ...); }, fragments_);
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

}  // namespace floorproof::reference
