// The catalogue as JSON.
#pragma once

#include "spec/format/mistakes.hpp"
#include "spec/format/ordered_maps.hpp"

namespace floorproof {

const Catalogue& built_in_catalogue();

/// The built-in catalogue with the node's entries added, validated. Text is a path to a file.
/// `format` is that of the file that holds or names it, and applies unless it states its own.
Catalogue read_catalogue(const Node& node, Format format = current_format);

/// The same, but an entry with a mistake keeps only its name, so that reading can go on.
Catalogue read_catalogue(const Node& node, Format format, Mistakes& mistakes);

/// In brief, it leaves out what is the same as in the built-in catalogue.
Json to_json(const Catalogue& catalogue, Detail detail = Detail::brief);

/// A map from the name of each lot's kind to its amount.
Json to_json(const std::vector<Lot>& lots, const Catalogue& catalogue);
Json to_json(const std::vector<KindId>& kinds, const Catalogue& catalogue);

}  // namespace floorproof
