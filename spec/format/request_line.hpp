// A player's request as a line of a script.
#pragma once

#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"

namespace floorproof {

/// What the server makes of a request: the `set` that it stands for, or an invalid request.
Line request_line(SetMachine asked, const Catalogue& catalogue);

Line read_request(const Node& node, const CatalogueNames& names, const Catalogue& catalogue);
/// None if the line is no request, or has been changed into more than one.
std::optional<Json> request_json(const Line& line, const Catalogue& catalogue);

}  // namespace floorproof
