#include "cli/reports/stoppage_report.hpp"

#include <fmt/format.h>

#include "cli/reports/report.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {

std::string outlook_text(const waits::Outlook& outlook) {
  constexpr std::size_t most_causes = 3;
  constexpr std::size_t most_links = 12;
  std::string lines;
  for (std::size_t i = 0; i < std::min(outlook.stoppages.size(), most_causes); ++i) {
    const auto& [cause, waiters, machines, chain, root] = outlook.stoppages[i];
    const std::string who =
        machines.size() == 1 ? quote(machines.front()) : counted(std::ssize(machines), "machine");
    lines += outlook.within == Microseconds{}
                 ? fmt::format("  {} will never run again: {}\n", who, cause)
                 : fmt::format("  left alone, {} will stop for good within {}: {}\n", who,
                               text(outlook.within), cause);
    if (i > 0 || chain.size() < 2) continue;
    // From the cause outward.
    for (std::size_t link = 1; link < std::min(chain.size(), most_links); ++link)
      lines += fmt::format("    so {}\n", chain[chain.size() - 1 - link]);
  }
  if (outlook.stoppages.size() > most_causes)
    lines += fmt::format(
        "  and {} of stopping\n",
        counted(std::ssize(outlook.stoppages) - std::int64_t{most_causes}, "more cause"));
  return lines;
}

Json outlook_json(const waits::Outlook& outlook) {
  return array_of(outlook.stoppages, [&](const waits::Stoppage& stoppage) {
    return Json::object({{"cause", stoppage.cause},
                         {"root", stoppage.root.empty() ? Json{} : Json(stoppage.root)},
                         {"within_seconds", to_json(outlook.within)},
                         {"machines", texts_json(stoppage.machines)},
                         {"chain", texts_json(stoppage.chain)}});
  });
}

}  // namespace floorproof::cli
