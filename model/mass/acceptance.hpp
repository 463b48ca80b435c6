// The findings that a user has looked at and accepted, each with a reason.
#pragma once

#include "model/mass/survey.hpp"

namespace floorproof::mass {

/// Marks the findings that the file accepts, and returns its entries that match none. A pair is
/// accepted only for the fragments that its entry lists, if it lists any. Throws BadInput.
std::vector<Remark> apply_accepted(const std::string& path, Survey& survey);

/// Adds each finding that is still `unknown` to the file, which need not exist. Throws BadInput.
void accept_the_rest(const std::string& path, const std::string& reason, Survey& survey);

}  // namespace floorproof::mass
