// Answers floorproof's protocol from inside the editor, for `conform --engine`.
// It has not been compiled against Unreal.
#pragma once

#include "Commandlets/Commandlet.h"
#include "Dom/JsonObject.h"
#include "trace_recorder.h"
// Unreal wants this one last.
#include "FloorEngineCommandlet.generated.h"

/// Derive from it, and run yours with `-run=NAME`, where NAME is the class without `U` and
/// `Commandlet`.
UCLASS(Abstract)
class UFloorEngineCommandlet : public UCommandlet {
  GENERATED_BODY()

 public:
  UFloorEngineCommandlet();
  int32 Main(const FString& Parameters) override;

 protected:
  /// The parts that your floor has so far, as a JSON list.
  virtual const char* Parts() const { return R"(["belts"])"; }
  /// The world is new and empty. The request has the catalogue and the floor rules.
  virtual void Reset(UWorld& World, const FJsonObject& Request) PURE_VIRTUAL(Reset, );
  /// Raises the request that the game would. Returns null, or the code of a refusal.
  virtual const char* Apply(UWorld& World, const FJsonObject& Command)
      PURE_VIRTUAL(Apply, return nullptr;);
  virtual void Observe(UWorld& World, floorproof::StateWriter& State) PURE_VIRTUAL(Observe, );

 private:
  void Answer(const FString& Line);
  void StartWorld(const FJsonObject& Request);
  void EndWorld();
  void Step(const FJsonObject& Request);

  UPROPERTY()
  TObjectPtr<UWorld> FloorWorld;
  double TickSeconds = 1.0 / 30;
  int64 Frame = 0;
};
