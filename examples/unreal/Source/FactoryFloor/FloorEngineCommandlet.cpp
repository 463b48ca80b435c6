// It has not been compiled against Unreal.
#include "FloorEngineCommandlet.h"

#include <iostream>
#include <string>

#include "Engine/Engine.h"
#include "Engine/World.h"
#include "Serialization/JsonSerializer.h"

DEFINE_LOG_CATEGORY_STATIC(LogFloor, Display, All);

static void WriteToLog(const char* Line) {
  UE_LOG(LogFloor, Display, TEXT("%s"), UTF8_TO_TCHAR(Line));
  GLog->Flush();
}

UFloorEngineCommandlet::UFloorEngineCommandlet() {
  IsClient = false;
  IsServer = true;
  LogToConsole = false;
}

int32 UFloorEngineCommandlet::Main(const FString&) {
  for (std::string Line; std::getline(std::cin, Line);) Answer(UTF8_TO_TCHAR(Line.c_str()));
  EndWorld();
  return 0;
}

/// Each request is logged with its reply, so the log file is a trace too.
void UFloorEngineCommandlet::Answer(const FString& Line) {
  TSharedPtr<FJsonObject> Request;
  if (!FJsonSerializer::Deserialize(TJsonReaderFactory<>::Create(Line), Request)) return;
  const floorproof::TraceRecorder Recorder{WriteToLog};
  const FString Verb = Request->GetStringField(TEXT("do"));
  if (Verb == TEXT("hello")) return Recorder.hello(Parts());
  if (Verb == TEXT("observe")) {
    floorproof::StateWriter State{Frame};
    Observe(*FloorWorld, State);
    return Recorder.observe(State);
  }
  const char* Refusal = nullptr;
  if (Verb == TEXT("reset"))
    StartWorld(*Request);
  else if (Verb == TEXT("step"))
    Step(*Request);
  else
    Refusal = Apply(*FloorWorld, *Request);
  Recorder.request(TCHAR_TO_UTF8(*Line), Refusal);
}

void UFloorEngineCommandlet::StartWorld(const FJsonObject& Request) {
  EndWorld();
  FloorWorld = UWorld::CreateWorld(EWorldType::Game, false);
  GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(FloorWorld);
  FloorWorld->InitializeActorsForPlay(FURL{});
  FloorWorld->BeginPlay();
  TickSeconds =
      1.0 / Request.GetObjectField(TEXT("rules"))->GetNumberField(TEXT("ticks_per_second"));
  Frame = 0;
  Reset(*FloorWorld, Request);
}

void UFloorEngineCommandlet::EndWorld() {
  if (FloorWorld == nullptr) return;
  GEngine->DestroyWorldContext(FloorWorld);
  FloorWorld->DestroyWorld(false);
  FloorWorld = nullptr;
  CollectGarbage(RF_NoFlags);
}

void UFloorEngineCommandlet::Step(const FJsonObject& Request) {
  const auto Tick = [&](double Seconds) {
    // A tick function runs once for each value of this counter.
    ++GFrameCounter;
    FloorWorld->Tick(LEVELTICK_All, static_cast<float>(Seconds));
    ++Frame;
  };
  const TArray<TSharedPtr<FJsonValue>>* Lengths = nullptr;
  if (Request.TryGetArrayField(TEXT("frame_seconds"), Lengths))
    for (const TSharedPtr<FJsonValue>& Length : *Lengths) Tick(Length->AsNumber());
  else
    for (int32 Left = Request.GetIntegerField(TEXT("frames")); Left > 0; --Left) Tick(TickSeconds);
}
