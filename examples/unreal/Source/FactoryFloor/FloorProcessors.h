// The design's processors, with empty bodies. `floorproof schedule --from-source` passes them.
// It has not been compiled against Unreal.
#pragma once

#include "MassEntityQuery.h"
#include "MassProcessor.h"
// Unreal wants this one last.
#include "FloorProcessors.generated.h"

/// Order that passes through a pruned processor is lost, so none of these may be pruned.
UCLASS(Abstract)
class UFloorProcessorBase : public UMassProcessor {
  GENERATED_BODY()

 protected:
  UFloorProcessorBase();
  void Execute(FMassEntityManager& Manager, FMassExecutionContext& Context) override {}

  FMassEntityQuery Query;
};

/// Cuts and joins sections.
UCLASS()
class UTiledMachineSplitProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UTiledMachineSplitProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Adds a machine's cells to the occupancy grid.
UCLASS()
class UMachineFootprintRegistrationProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UMachineFootprintRegistrationProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Gives a bot the next part of its path.
UCLASS()
class ULogisticsBotPathRefillProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsBotPathRefillProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Moves bots along their paths.
UCLASS()
class ULogisticsBotStateProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsBotStateProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Applies players' requests, and tags the floor dirty.
UCLASS()
class UMachineSettingsProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Rebuilds links, networks, reservations and shares.
UCLASS()
class ULogisticsTopologyProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsTopologyProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Fills the stocks that the floor supplies.
UCLASS()
class UFloorSupplyProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UFloorSupplyProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Ends and starts runs, and stamps demand.
UCLASS()
class UMachineRecipeExecutionProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UMachineRecipeExecutionProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Moves components from port to port.
UCLASS()
class UDirectConnectionProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UDirectConnectionProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Moves fluid through each pipe network.
UCLASS()
class UPipeFlowProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UPipeFlowProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Moves and delivers rail stacks.
UCLASS()
class URailAdvanceProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  URailAdvanceProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Sends a bot to a machine that outranks a rail's customers.
UCLASS()
class ULogisticsBotRailPriorityProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsBotRailPriorityProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Loads what is demanded on to rails.
UCLASS()
class URailLoadProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  URailLoadProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Moves belts, merges and splitters.
UCLASS()
class UBeltTransportProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UBeltTransportProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Picks up and delivers.
UCLASS()
class ULogisticsBotHandOffProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsBotHandOffProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Gives idle bots their jobs.
UCLASS()
class ULogisticsBotDispatchProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsBotDispatchProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Places and joins piles.
UCLASS()
class UFloorPileProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UFloorPileProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Writes a machine's utilisation.
UCLASS()
class UMachineUtilizationProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UMachineUtilizationProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Writes an arm's utilisation.
UCLASS()
class UArmWorkProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UArmWorkProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Copies a machine's settings, contents and run.
UCLASS()
class UMachineProductionRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UMachineProductionRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Sends a machine's state.
UCLASS()
class UMachineRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UMachineRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Samples belts and rails.
UCLASS()
class UCarrierRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UCarrierRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Sends a pipe section's fluid.
UCLASS()
class UPipeRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UPipeRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Sends piles.
UCLASS()
class UFloorPileRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UFloorPileRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Sends a bot's cargo.
UCLASS()
class ULogisticsBotRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  ULogisticsBotRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Sends the supply rates.
UCLASS()
class UFactoryFloorRepSyncProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UFactoryFloorRepSyncProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};

/// Marks the proxies of machines and sections.
UCLASS()
class UFactoryProxySendProcessor : public UFloorProcessorBase {
  GENERATED_BODY()

 protected:
  UFactoryProxySendProcessor();
  void ConfigureQueries(const TSharedRef<FMassEntityManager>& Manager) override;
};
