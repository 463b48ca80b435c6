// What the design calls the reference's processors and fragments in Unreal.
#pragma once

#include <string_view>

#include "spec/data/schedule.hpp"
#include "spec/rules/access.hpp"

namespace floorproof {

/// Unreal's own names for classes drop the `U` or `F`.
bool same_class(std::string_view a, std::string_view b);

std::string_view class_of(ProcessorId processor);
std::optional<ProcessorId> processor_of_class(std::string_view name);

/// Our fragments that hold what the design's fragment or subsystem of this name does.
Fragments fragments_of_class(std::string_view name);

std::vector<std::string_view> fragment_class_names();

std::optional<OutsideId> outside_of_class(std::string_view name);

}  // namespace floorproof
