// The pass that deletes or lowers any one value of a floor file. What no longer reads is skipped.
#include "fuzz/shrinking/floors.hpp"
#include "spec/format/files.hpp"

namespace floorproof::fuzz {
namespace {

using Path = std::vector<std::size_t>;

/// With no replacement, the value at the path is deleted.
Json edited(const Json& json, std::span<const std::size_t> path,
            const std::optional<Json>& replacement) {
  const bool object = json.is(Json::Type::object);
  Json copy = object ? Json::object() : Json::array();
  for (std::size_t i = 0; i < json.items().size(); ++i) {
    const bool target = i == path.front() && path.size() == 1;
    if (target && !replacement) continue;
    Json item = target              ? *replacement
                : i == path.front() ? edited(json.items()[i], path.subspan(1), replacement)
                                    : json.items()[i];
    if (object)
      copy.add(json.keys()[i], std::move(item));
    else
      copy.push(std::move(item));
  }
  return copy;
}

std::vector<std::optional<Json>> simpler_than(const Json& value) {
  std::vector<std::optional<Json>> simpler{std::nullopt};
  if (!value.is(Json::Type::number)) return simpler;
  const std::int64_t whole = value.whole();
  for (const std::int64_t lower : {std::int64_t{0}, std::int64_t{1}, whole / 10, whole / 2,
                                   value.is_whole() && whole < 20 ? whole - 1 : whole})
    if (std::abs(lower) * million < std::abs(value.millionths()) &&
        std::ranges::count(simpler, std::optional<Json>{lower}) == 0)
      simpler.emplace_back(lower);
  return simpler;
}

class Simplifier {
 public:
  explicit Simplifier(FloorShrinker& shrinker)
      : shrinker_{shrinker}, root_{to_json(shrinker.best())} {}

  /// Last first, so that a deletion moves nothing that is still to come.
  void visit_children(Path& path) {
    const Json* const parent = find(path);
    // An expectation is what the failure is judged by, so it stays as written.
    if (parent == nullptr ||
        (parent->find("do") != nullptr && *parent->find("do") == Json("expect")))
      return;
    for (std::size_t i = parent->items().size(); i-- > 0;) {
      // A table is what a race is judged by.
      if (path.empty() && parent->keys()[i] == "schedule") continue;
      path.push_back(i);
      if (!simplify(path)) visit_children(path);
      path.pop_back();
    }
  }

 private:
  const Json* find(const Path& path) const {
    const Json* here = &root_;
    for (const std::size_t i : path) {
      if (i >= here->items().size()) return nullptr;
      here = &here->items()[i];
    }
    return here;
  }

  bool simplify(const Path& path) {
    const Json* const value = find(path);
    if (value == nullptr) return true;
    for (const std::optional<Json>& replacement : simpler_than(*value)) {
      FloorFile candidate;
      try {
        candidate = parse_floor("", one_line(edited(root_, path, replacement)));
      } catch (const BadInput&) {
        continue;
      }
      if (candidate == shrinker_.best() || !attempt_with_time(shrinker_, std::move(candidate)))
        continue;
      root_ = to_json(shrinker_.best());
      return true;
    }
    return false;
  }

  FloorShrinker& shrinker_;
  Json root_;
};

}  // namespace

void simplify_values(FloorShrinker& shrinker) {
  Path path;
  Simplifier{shrinker}.visit_children(path);
}

}  // namespace floorproof::fuzz
