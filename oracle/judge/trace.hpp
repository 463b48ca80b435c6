// Judging a trace.
#pragma once

#include <floorproof/conform.hpp>

namespace floorproof::oracle {

/// `-` is stdin. Throws BadInput if the file or a request in it cannot be read.
Conformance conform_trace(const std::string& path, const ConformOptions& options);

}  // namespace floorproof::oracle
