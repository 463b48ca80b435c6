// Colour, which a stream has only once it is known to be a terminal.
#pragma once

#include <iosfwd>
#include <string>

#include "spec/data/verdict.hpp"

namespace floorproof::cli {

/// Does nothing if NO_COLOR is set, or the terminal is dumb.
void allow_colour(std::ostream& terminal);

/// The verdict's word, in its colour if the stream allows that.
std::string painted(std::ostream& out, Verdict verdict);

}  // namespace floorproof::cli
