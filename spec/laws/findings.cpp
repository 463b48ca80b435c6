#include "spec/laws/findings.hpp"

#include <fmt/format.h>

#include "spec/rules/rulebook.hpp"

namespace floorproof::laws {

std::string sentence_of(const Breach& breach) {
  return fmt::format("{} (§{}) is broken: {}. Allowed: {}", name_of(breach.rule),
                     rule_of(breach.rule).section, breach.complaint.did, breach.complaint.allowed);
}

}  // namespace floorproof::laws
