// The floor's rules as JSON.
#pragma once

#include "spec/format/node.hpp"

namespace floorproof {

/// `profile` stands in for the file's own. Choices that the file makes one by one stay.
FloorRules read_rules(const Node& node, std::optional<Profile> profile = {});

Json to_json(const FloorRules& rules, Detail detail = Detail::brief);

/// Takes `KEY=VALUE`. Throws BadInput.
void make_choice(Choices& choices, std::string_view stated);

}  // namespace floorproof
