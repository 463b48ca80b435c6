// The networks that a state lists.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

using Shape = std::vector<std::pair<Carrier, std::int64_t>>;

/// Serials are left out: the design gives their order, and not where they start.
template <class Networks>
Shape shape_of(const Networks& networks) {
  Shape shape;
  for (const auto& network : networks) shape.emplace_back(network.carrier, network.tiles);
  return shape;
}

std::string shape_text(const Shape& shape) {
  std::vector<std::string> parts;
  for (const auto& [carrier, tiles] : shape)
    parts.push_back(fmt::format("{} {} tiles", tiles, word(carrier)));
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, "; "));
}

std::string carried_text(const Config& config, Carried carried) {
  return carried.is_mixed ? "mixed" : carried.fluid ? config.name_of(*carried.fluid) : "no fluid";
}

void check_fluid(const Config& config, const NetworkState& state, const Network& network,
                 Findings& findings) {
  if (network.carried.empty()) return;
  const Carried given = state.mixed ? Carried{.is_mixed = true} : Carried{state.fluid};
  const Carried due = *network.carried.begin();
  findings.require(due.is_mixed ? "pipe/mixed"_rule : "pipe/fluid"_rule,
                   network.carried.contains(given), [&] {
                     return Complaint{fmt::format("a pipe network of {} tiles has {}", state.tiles,
                                                  carried_text(config, given)),
                                      carried_text(config, due) + ", by its ports"};
                   });
}

}  // namespace

void check_networks(const Observation& seen, Findings& findings) {
  const std::vector<Network>& due = seen.latest().networks;
  if (!seen.fields.has(Field::networks) || (due.empty() && seen.after.networks.empty()) ||
      !std::ranges::all_of(due, &Network::is_certain))
    return;
  const Shape given = shape_of(seen.after.networks);
  const auto describe = [&] {
    return Complaint{"its networks are, oldest first: " + shape_text(given),
                     shape_text(shape_of(due))};
  };
  if (!findings.require("network/spawn"_rule, std::ranges::is_permutation(given, shape_of(due)),
                        describe))
    return;
  if (due.size() > 1 && !findings.require("floor/age"_rule, given == shape_of(due), describe))
    return;
  for (std::size_t i = 0; i < due.size(); ++i)
    check_fluid(seen.config, seen.after.networks[i], due[i], findings);
}

void check_lasting_networks(const Interval& interval, Findings& findings) {
  if (!interval.has_recent(Edit::Sort::flip) || interval.has_recent(Edit::Sort::building) ||
      interval.has_recent(Edit::Sort::removal) || interval.before.networks.empty())
    return;
  const Shape before = shape_of(interval.before.networks);
  const Shape after = shape_of(interval.after.networks);
  findings.require("network/spawn"_rule, before == after, [&] {
    return Complaint{"after a flip its networks are: " + shape_text(after),
                     shape_text(before) + ", since nothing was built or removed"};
  });
}

}  // namespace floorproof::laws
