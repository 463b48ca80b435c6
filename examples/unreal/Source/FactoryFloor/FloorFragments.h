// The fragments that the processors declare, with their members left to you.
// It has not been compiled against Unreal.
#pragma once

#include "MassEntityTypes.h"
#include "Subsystems/WorldSubsystem.h"
// Unreal wants this one last.
#include "FloorFragments.generated.h"

USTRUCT()
struct FMachineBufferFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineLedgerFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineKindFilterFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineRecipeAssignmentFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineLinksFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineConsumedFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineRepStateFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FMachineRunFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FCarrierStacksFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FRailStacksFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FCarrierLinksFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FCarrierBuildOrderFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FCarrierNetworkFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FBeltSplitterFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FLogisticsBotOrderFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FFloorPileFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FFactoryFloorSupplyFragment : public FMassFragment {
  GENERATED_BODY()
};

USTRUCT()
struct FFloorSuppliedTag : public FMassTag {
  GENERATED_BODY()
};

USTRUCT()
struct FProxyDirtyTag : public FMassTag {
  GENERATED_BODY()
};

/// It holds the occupancy grid.
UCLASS()
class UFactoryFloorSubsystem : public UWorldSubsystem {
  GENERATED_BODY()
};
