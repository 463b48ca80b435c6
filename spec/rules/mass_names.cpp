#include "spec/rules/mass_names.hpp"

#include "spec/rules/outside.hpp"

namespace floorproof {
namespace {

using F = Fragment;
constexpr std::array<std::pair<std::string_view, Fragments>, 16> fragment_classes{{
    {"FMachineBufferFragment", {F::buffers}},
    {"FMachineLedgerFragment", {F::buffers}},
    {"FMachineStockFragment", {F::buffers}},
    {"FMachineFluidFragment", {F::buffers}},
    {"FMachineConsumedFragment", {F::counters}},
    {"FMachineLinksFragment", {F::machine_links}},
    {"FMachineKindFilterFragment", {F::settings}},
    {"FMachineRecipeAssignmentFragment", {F::settings}},
    {"FCarrierStacksFragment", {F::belt_cargo, F::rail_cargo}},
    {"FCarrierLinksFragment", {F::tile_links, F::sections}},
    {"FCarrierBuildOrderFragment", {F::tiles}},
    {"FCarrierNetworkFragment", {F::pipe_networks, F::rail_networks}},
    {"FRailStacksFragment", {F::rail_cargo}},
    {"FBeltSplitterFragment", {F::belt_cargo, F::settings}},
    {"FFactoryFloorSupplyFragment", {F::supply}},
    {"UFactoryFloorSubsystem", {F::grid}},
}};

bool is_prefixed(std::string_view longer, std::string_view shorter) {
  return (longer.starts_with('U') || longer.starts_with('F')) && longer.substr(1) == shorter;
}

}  // namespace

bool same_class(std::string_view a, std::string_view b) {
  return a == b || is_prefixed(a, b) || is_prefixed(b, a);
}

std::string_view class_of(ProcessorId processor) {
  return declarations[number(processor)].mass_class;
}

std::optional<ProcessorId> processor_of_class(std::string_view name) {
  for (const ProcessorId processor : every<ProcessorId>())
    if (same_class(class_of(processor), name)) return processor;
  return std::nullopt;
}

std::optional<OutsideId> outside_of_class(std::string_view name) {
  for (const OutsideId processor : every<OutsideId>())
    if (same_class(declaration_of(processor).mass_class, name)) return processor;
  return std::nullopt;
}

Fragments fragments_of_class(std::string_view name) {
  for (const auto& [known, fragments] : fragment_classes)
    if (same_class(known, name)) return fragments;
  return {};
}

std::vector<std::string_view> fragment_class_names() {
  std::vector<std::string_view> names;
  for (const auto& entry : fragment_classes) names.push_back(entry.first);
  return names;
}

}  // namespace floorproof
