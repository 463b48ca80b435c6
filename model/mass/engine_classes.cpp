#include "model/mass/engine_classes.hpp"

#include "spec/format/node.hpp"

namespace floorproof::mass {
namespace {

constexpr auto engine_processors = std::to_array<EngineProcessor>({
    {"MassProcessor", ""},
    {"MassCompositeProcessor", "MassProcessor", 3, false},
    {"MassSignalProcessorBase", "MassProcessor", 7, true},
    {"MassTranslator", "MassProcessor", 31, true},
    {"MassLODCollectorProcessor", "MassProcessor", 7, false, "LODCollector", "SyncWorldToMass"},
    {"MassLODDistanceCollectorProcessor", "MassProcessor", 7, true, "LODCollector",
     "SyncWorldToMass"},
    {"MassSimulationLODProcessor", "MassProcessor", 7, true, "LOD", "LODCollector"},
    {"MassVisualizationLODProcessor", "MassProcessor", 3, false, "LOD", "LODCollector"},
    {"MassDistanceLODProcessor", "MassProcessor", 7, true, "LOD", "LODCollector"},
    {"MassRepresentationProcessor", "MassProcessor", 3, false, "Representation", "LOD"},
    {"MassVisualizationProcessor", "MassRepresentationProcessor", 3, false,
     "Representation.VisualizationProcessing", "LOD"},
    {"MassUpdateISMProcessor", "MassProcessor", 5, true, "", "Representation"},
    {"MassStationaryISMSwitcherProcessor", "MassProcessor", 7, true, "Representation",
     "MassVisualizationProcessor"},
    {"MassReplicationProcessor", "MassProcessor", 2, true, "", "", "", Phase::post_physics},
    {"MassReplicationGridProcessor", "MassProcessor", 2, true, "", "", "", Phase::post_physics},
    {"MassCrowdLODCollectorProcessor", "MassLODCollectorProcessor", 7, true, "LODCollector",
     "SyncWorldToMass"},
    {"MassCrowdVisualizationLODProcessor", "MassVisualizationLODProcessor", 5, true, "LOD",
     "LODCollector"},
    {"MassCrowdVisualizationProcessor", "MassVisualizationProcessor", 5, true,
     "Representation.VisualizationProcessing", "LOD"},
    {"MassCrowdServerRepresentationLODProcessor", "MassProcessor", 2, true, "LOD", "LODCollector"},
    {"MassCrowdServerRepresentationProcessor", "MassRepresentationProcessor", 2, true,
     "Representation", "LOD"},
    {"MassCrowdLaneTrackingSignalProcessor", "MassSignalProcessorBase", 7, true, "", "",
     "Behavior"},
    {"MassCrowdDynamicObstacleProcessor", "MassProcessor", 3, true, "", "", "UpdateAnnotationTags"},
    {"MassApplyForceProcessor", "MassProcessor", 7, true, "ApplyForces", "Avoidance"},
    {"MassApplyMovementProcessor", "MassProcessor", 7, true, "Movement", "ApplyForces"},
    {"MassSimpleMovementProcessor", "MassProcessor", 7, true, "Avoidance"},
    {"MassSteerToMoveTargetProcessor", "MassProcessor", 7, true, "", "Tasks", "Avoidance"},
    {"MassMovingAvoidanceProcessor", "MassProcessor", 7, true, "Avoidance", "LOD"},
    {"MassStandingAvoidanceProcessor", "MassProcessor", 7, true, "Avoidance", "LOD"},
    {"MassSmoothOrientationProcessor", "MassProcessor", 7, true, "Movement"},
    {"MassOffLODNavigationProcessor", "MassProcessor", 7, true, "Movement", "Avoidance"},
    {"MassNavigationSmoothHeightProcessor", "MassProcessor", 7, true, "", "Movement"},
    {"MassNavigationObstacleGridProcessor", "MassProcessor", 7, true, "", "Movement"},
    {"MassZoneGraphPathFollowProcessor", "MassProcessor", 7, true, "Tasks", "", "Avoidance"},
    {"MassZoneGraphLaneCacheBoundaryProcessor", "MassProcessor", 7, true, "", "LOD", "Avoidance"},
    {"MassZoneGraphAnnotationTagUpdateProcessor", "MassSignalProcessorBase", 7, true,
     "UpdateAnnotationTags", "SyncWorldToMass", "Behavior"},
    {"MassStateTreeActivationProcessor", "MassProcessor", 3, true, "", "LOD", "Behavior"},
    {"MassStateTreeProcessor", "MassSignalProcessorBase", 7, true, "Behavior", "SyncWorldToMass",
     "Tasks"},
    {"MassLookAtProcessor", "MassProcessor", 5, true, "Tasks", "Representation"},
    {"MassSmartObjectCandidatesFinderProcessor", "MassProcessor", 3, true, "", "", "Behavior"},
    {"MassSmartObjectTimedBehaviorProcessor", "MassProcessor", 3, true, "SyncWorldToMass"},
    {"MassSceneComponentLocationToMassTranslator", "MassTranslator", 7, true, "SyncWorldToMass"},
    {"MassSceneComponentVelocityToMassTranslator", "MassTranslator", 7, true, "SyncWorldToMass"},
    {"MassNavMoverToMassTranslator", "MassTranslator", 7, true, "SyncWorldToMass"},
    {"MassCharacterMovementToMassTranslator", "MassTranslator", 7, true, "SyncWorldToMass"},
    {"MassCapsuleTransformToMassTranslator", "MassTranslator", 7, true, "SyncWorldToMass"},
    {"MassSceneComponentLocationToActorTranslator", "MassTranslator", 7, true,
     "UpdateWorldFromMass", "Movement"},
    {"MassCharacterMovementToActorTranslator", "MassTranslator", 7, true, "UpdateWorldFromMass",
     "Movement"},
});

}  // namespace

const EngineProcessor* engine_processor(std::string_view name) {
  const auto found = std::ranges::find_if(
      engine_processors, [&](const EngineProcessor& each) { return same_word(each.name, name); });
  return found == engine_processors.end() ? nullptr : &*found;
}

bool is_engine_observer(std::string_view name) {
  return find_word(name, {"MassObserverProcessor", "MassSmartObjectInitializerBase",
                          "MassSmartObjectDeinitializerBase", "MassRandomVelocityInitializer",
                          "MassMoveTargetFragmentInitializer", "MassZoneGraphLocationInitializer",
                          "MassNetworkIDFragmentInitializer", "MassStateTreeFragmentDestructor",
                          "MassNavigationObstacleRemoverProcessor"})
      .has_value();
}

bool is_engine_group(std::string_view name) {
  return !name.empty() && std::ranges::any_of(engine_processors, [&](const EngineProcessor& each) {
    return same_word(each.group, name);
  });
}

bool has_no_requirements(std::string_view class_name) {
  return class_name == "UMassProcessor" || class_name == "UMassSignalProcessorBase" ||
         class_name == "UMassTranslator";
}

std::string group_text(const std::string& constant) {
  return constant == "VisualizationProcessing" ? "Representation." + constant : constant;
}

}  // namespace floorproof::mass
