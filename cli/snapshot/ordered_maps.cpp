#include "cli/snapshot/ordered_maps.hpp"

#include <algorithm>

namespace floorproof::cli {
namespace {

bool is_named_value(const Json& json) {
  return json.is(Json::Type::array) && json.items().size() == 2 &&
         json.items()[0].is(Json::Type::string);
}

}  // namespace

// In a catalogue, and in each of its entries, a member that is an object is a map.
Json maps_as_lists(const Json& catalogue) {
  if (!catalogue.is(Json::Type::object)) return catalogue;
  Json result = Json::object();
  for (std::size_t i = 0; i < catalogue.keys().size(); ++i) {
    const Json& member = catalogue.items()[i];
    if (!member.is(Json::Type::object)) {
      result.add(catalogue.keys()[i], member);
    } else if (!member.keys().empty()) {
      Json& list = result.add(catalogue.keys()[i], Json::array());
      for (std::size_t entry = 0; entry < member.keys().size(); ++entry)
        list.push(Json::array({member.keys()[entry], maps_as_lists(member.items()[entry])}));
    }
  }
  return result;
}

Json lists_as_maps(const Json& catalogue) {
  if (!catalogue.is(Json::Type::object)) return catalogue;
  Json result = Json::object();
  for (std::size_t i = 0; i < catalogue.keys().size(); ++i) {
    const Json& member = catalogue.items()[i];
    if (member.items().empty() || !std::ranges::all_of(member.items(), is_named_value)) {
      result.add(catalogue.keys()[i], member);
    } else {
      Json& map = result.add(catalogue.keys()[i], Json::object());
      for (const Json& entry : member.items())
        map.add(entry.items()[0].text(), lists_as_maps(entry.items()[1]));
    }
  }
  return result;
}

}  // namespace floorproof::cli
