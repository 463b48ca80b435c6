// It has not been compiled against Unreal.
#include "FloorProcessors.h"

#include "FloorFragments.h"

/// For a processor that follows a link to a machine, and takes from it or gives to it.
static void AddMachineAccess(FMassEntityQuery& Query) {
  Query.AddIndirectFragmentRequirement<FMachineBufferFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FMachineLedgerFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FMachineKindFilterFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FMachineRecipeAssignmentFragment>(
      EMassFragmentAccess::ReadOnly);
}

UFloorProcessorBase::UFloorProcessorBase() : Query(*this) {
  QueryBasedPruning = EMassQueryBasedPruning::Never;
}

UTiledMachineSplitProcessor::UTiledMachineSplitProcessor() { bRequiresGameThreadExecution = true; }

void UTiledMachineSplitProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierBuildOrderFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FCarrierStacksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FCarrierLinksFragment>(EMassFragmentAccess::ReadWrite);
}

UMachineFootprintRegistrationProcessor::UMachineFootprintRegistrationProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UTiledMachineSplitProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void UMachineFootprintRegistrationProcessor::ConfigureQueries(
    const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierBuildOrderFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddSubsystemRequirement<UFactoryFloorSubsystem>(EMassFragmentAccess::ReadWrite);
}

ULogisticsBotPathRefillProcessor::ULogisticsBotPathRefillProcessor() {
  bRequiresGameThreadExecution = true;
}

void ULogisticsBotPathRefillProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadWrite);
}

ULogisticsBotStateProcessor::ULogisticsBotStateProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotPathRefillProcessor::StaticClass()->GetFName());
}

void ULogisticsBotStateProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadWrite);
}

void UMachineSettingsProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineKindFilterFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FMachineRecipeAssignmentFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FMachineBufferFragment>(EMassFragmentAccess::ReadWrite);
}

ULogisticsTopologyProcessor::ULogisticsTopologyProcessor() {
  ExecutionOrder.ExecuteAfter.Add(
      UMachineFootprintRegistrationProcessor::StaticClass()->GetFName());
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotStateProcessor::StaticClass()->GetFName());
  ExecutionOrder.ExecuteAfter.Add(UMachineSettingsProcessor::StaticClass()->GetFName());
}

void ULogisticsTopologyProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FFactoryFloorSupplyFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddSubsystemRequirement<UFactoryFloorSubsystem>(EMassFragmentAccess::ReadOnly);
  AddMachineAccess(Query);
  Query.AddIndirectFragmentRequirement<FMachineLinksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FCarrierBuildOrderFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FCarrierLinksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FCarrierNetworkFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FCarrierStacksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FRailStacksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FFloorPileFragment>(EMassFragmentAccess::ReadWrite);
}

UFloorSupplyProcessor::UFloorSupplyProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsTopologyProcessor::StaticClass()->GetFName());
}

void UFloorSupplyProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineBufferFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FMachineKindFilterFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FFactoryFloorSupplyFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddTagRequirement<FFloorSuppliedTag>(EMassFragmentPresence::All);
}

UMachineRecipeExecutionProcessor::UMachineRecipeExecutionProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsTopologyProcessor::StaticClass()->GetFName());
}

void UMachineRecipeExecutionProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineBufferFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FMachineLedgerFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FMachineRunFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddRequirement<FMachineRecipeAssignmentFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddRequirement<FMachineConsumedFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddTagRequirement<FFloorSuppliedTag>(EMassFragmentPresence::None);
}

UDirectConnectionProcessor::UDirectConnectionProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UFloorSupplyProcessor::StaticClass()->GetFName());
  ExecutionOrder.ExecuteAfter.Add(UMachineRecipeExecutionProcessor::StaticClass()->GetFName());
}

void UDirectConnectionProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineLinksFragment>(EMassFragmentAccess::ReadOnly);
  AddMachineAccess(Query);
}

UPipeFlowProcessor::UPipeFlowProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UDirectConnectionProcessor::StaticClass()->GetFName());
}

void UPipeFlowProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierNetworkFragment>(EMassFragmentAccess::ReadOnly);
  AddMachineAccess(Query);
}

URailAdvanceProcessor::URailAdvanceProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UDirectConnectionProcessor::StaticClass()->GetFName());
}

void URailAdvanceProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierNetworkFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FCarrierLinksFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FCarrierStacksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FRailStacksFragment>(EMassFragmentAccess::ReadWrite);
  AddMachineAccess(Query);
}

ULogisticsBotRailPriorityProcessor::ULogisticsBotRailPriorityProcessor() {
  ExecutionOrder.ExecuteAfter.Add(URailAdvanceProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void ULogisticsBotRailPriorityProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FCarrierNetworkFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FFloorPileFragment>(EMassFragmentAccess::ReadWrite);
  AddMachineAccess(Query);
}

URailLoadProcessor::URailLoadProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotRailPriorityProcessor::StaticClass()->GetFName());
}

void URailLoadProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierNetworkFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FCarrierLinksFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FCarrierStacksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FRailStacksFragment>(EMassFragmentAccess::ReadWrite);
  AddMachineAccess(Query);
}

UBeltTransportProcessor::UBeltTransportProcessor() {
  ExecutionOrder.ExecuteAfter.Add(URailLoadProcessor::StaticClass()->GetFName());
}

void UBeltTransportProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierLinksFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FCarrierStacksFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FBeltSplitterFragment>(EMassFragmentAccess::ReadWrite);
  AddMachineAccess(Query);
}

ULogisticsBotHandOffProcessor::ULogisticsBotHandOffProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UBeltTransportProcessor::StaticClass()->GetFName());
}

void ULogisticsBotHandOffProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FFloorPileFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FMachineConsumedFragment>(EMassFragmentAccess::ReadWrite);
  AddMachineAccess(Query);
}

ULogisticsBotDispatchProcessor::ULogisticsBotDispatchProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotHandOffProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void ULogisticsBotDispatchProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddIndirectFragmentRequirement<FFloorPileFragment>(EMassFragmentAccess::ReadWrite);
  AddMachineAccess(Query);
}

UFloorPileProcessor::UFloorPileProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotDispatchProcessor::StaticClass()->GetFName());
}

void UFloorPileProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FFloorPileFragment>(EMassFragmentAccess::ReadWrite);
  Query.AddSubsystemRequirement<UFactoryFloorSubsystem>(EMassFragmentAccess::ReadOnly);
}

UMachineUtilizationProcessor::UMachineUtilizationProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UMachineRecipeExecutionProcessor::StaticClass()->GetFName());
}

void UMachineUtilizationProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineRunFragment>(EMassFragmentAccess::ReadOnly);
}

UArmWorkProcessor::UArmWorkProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UMachineRecipeExecutionProcessor::StaticClass()->GetFName());
}

void UArmWorkProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineRunFragment>(EMassFragmentAccess::ReadOnly);
}

UMachineProductionRepSyncProcessor::UMachineProductionRepSyncProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UPipeFlowProcessor::StaticClass()->GetFName());
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotDispatchProcessor::StaticClass()->GetFName());
}

void UMachineProductionRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineBufferFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddRequirement<FMachineKindFilterFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddRequirement<FMachineRunFragment>(EMassFragmentAccess::ReadOnly);
}

UMachineRepSyncProcessor::UMachineRepSyncProcessor() { bRequiresGameThreadExecution = true; }

void UMachineRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FMachineRepStateFragment>(EMassFragmentAccess::ReadWrite);
}

UCarrierRepSyncProcessor::UCarrierRepSyncProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UBeltTransportProcessor::StaticClass()->GetFName());
}

void UCarrierRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierStacksFragment>(EMassFragmentAccess::ReadOnly);
}

UPipeRepSyncProcessor::UPipeRepSyncProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UPipeFlowProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void UPipeRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FCarrierLinksFragment>(EMassFragmentAccess::ReadOnly);
  Query.AddIndirectFragmentRequirement<FCarrierNetworkFragment>(EMassFragmentAccess::ReadOnly);
}

UFloorPileRepSyncProcessor::UFloorPileRepSyncProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UFloorPileProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void UFloorPileRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FFloorPileFragment>(EMassFragmentAccess::ReadOnly);
}

ULogisticsBotRepSyncProcessor::ULogisticsBotRepSyncProcessor() {
  ExecutionOrder.ExecuteAfter.Add(ULogisticsBotDispatchProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void ULogisticsBotRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FLogisticsBotOrderFragment>(EMassFragmentAccess::ReadOnly);
}

UFactoryFloorRepSyncProcessor::UFactoryFloorRepSyncProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UFloorSupplyProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void UFactoryFloorRepSyncProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddRequirement<FFactoryFloorSupplyFragment>(EMassFragmentAccess::ReadOnly);
}

UFactoryProxySendProcessor::UFactoryProxySendProcessor() {
  ExecutionOrder.ExecuteAfter.Add(UMachineProductionRepSyncProcessor::StaticClass()->GetFName());
  ExecutionOrder.ExecuteAfter.Add(UCarrierRepSyncProcessor::StaticClass()->GetFName());
  bRequiresGameThreadExecution = true;
}

void UFactoryProxySendProcessor::ConfigureQueries(const TSharedRef<FMassEntityManager>&) {
  Query.AddTagRequirement<FProxyDirtyTag>(EMassFragmentPresence::All);
}
