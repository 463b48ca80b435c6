// Reading a dependency table from the C++ of a Mass project.
#include <fmt/format.h>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"
#include "spec/format/schedule_file.hpp"
#include "spec/rules/mass_names.hpp"

namespace {

/// Four lines: the class, its constructor and its queries.
std::string processor(
    const std::string& name, const std::string& constructor,
    const std::string& queries = "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite);",
    const std::string& base = "UMassProcessor") {
  return fmt::format(
      "UCLASS() class GAME_API U{0} final : public {3} {{ GENERATED_BODY() public: U{0}(); "
      "FMassEntityQuery Q; }};\n"
      "U{0}::U{0}() : Q{{*this}} {{ {1} }}\n"
      "void U{0}::ConfigureQueries(const TSharedRef<FMassEntityManager>& M) {{ {2} }}\n\n",
      name, constructor, queries, base);
}

std::string after(const std::string& name) {
  return "ExecutionOrder.ExecuteAfter.Add(U" + name + "::StaticClass()->GetFName());";
}

const std::string never_pruned = "QueryBasedPruning = EMassQueryBasedPruning::Never;";

Call read_source(const std::string& source, std::vector<std::string> flags = {}) {
  const Scratch folder;
  write_file(folder.path("Source/Game.cpp"), source);
  write_file(folder.path("Intermediate/Game.gen.cpp"), processor("Generated", ""));
  flags.insert(flags.begin(),
               {"schedule", "--from-source", folder.path(), "--out", folder.path("out")});
  return call(flags);
}

Json processor_read(const std::string& source, std::size_t place = 0) {
  return read_source(source, {"--json"}).json().find("processors")->items().at(place);
}

}  // namespace

TEST(mass, reads_each_way_of_spelling_an_order) {
  const Json read = processor_read(R"(
#define BY_MACRO TEXT("Macro")
namespace Game::Groups { inline const FName Early = FName(TEXT("Game.Early")); const FName Late("Late"); }
namespace Other { const FName Early = TEXT("Wrong"); }
)" + processor("A", R"(
  // ExecutionOrder.ExecuteAfter.Add(TEXT("Comment"));
  ExecutionOrder.ExecuteAfter.Add(TEXT("Dropped")); ExecutionOrder.ExecuteAfter.Reset();
  /* ExecutionOrder.ExecuteAfter.Add(TEXT("Block")); */ Log(R"x(ExecuteAfter.Add("Raw");)x", '"', 1'000);
#if 0
  ExecutionOrder.ExecuteAfter.Add(TEXT("Hidden"));
#endif
  ExecutionOrder.ExecuteAfter.AddUnique(FName("Named"));
  ExecutionOrder.ExecuteAfter.Append({Groups::Early, UE::Mass::ProcessorGroupNames::Movement, BY_MACRO});
  ExecutionOrder.ExecuteBefore = {UB::StaticClass()->GetFName(), TEXT("Text")};
  ExecutionOrder.ExecuteInGroup = Game::Groups::Late;
  ProcessingPhase = EMassProcessingPhase::PostPhysics; bRequiresGameThreadExecution = true;)" +
                        never_pruned));
  EXPECT_EQ(one_line(*read.find("after")), R"(["Named", "Game.Early", "Movement", "Macro"])");
  EXPECT_EQ(one_line(*read.find("before")), R"(["B", "Text"])");
  EXPECT_EQ(read.find("group")->text(), "Late");
  EXPECT_EQ(read.find("phase")->text(), "PostPhysics");
  EXPECT_TRUE(read.find("game_thread")->truth());
  EXPECT_FALSE(read.find("prunable")->truth());
}

TEST(mass, reads_each_way_of_spelling_a_requirement) {
  const Json read = processor_read(
      "static void Helper(FMassEntityQuery& Query) { "
      "Query.AddChunkRequirement<FChunk>(EMassFragmentAccess::ReadWrite); }\n" +
      processor("A", "", R"(
  Q.AddRequirement<FRead>(EMassFragmentAccess::ReadOnly, EMassFragmentPresence::Optional).AddTagRequirement<FTag>(EMassFragmentPresence::All);
  Q.AddRequirement<FAbsent>(EMassFragmentAccess::None, EMassFragmentPresence::None); Q.AddConstSharedRequirement<FConst>();
  Q.AddIndirectFragmentRequirement(FIndirect::StaticStruct(), EMassFragmentAccess::ReadWrite);
  ProcessorRequirements.AddSubsystemRequirement<USystem>(EMassFragmentAccess::ReadOnly); Helper(OtherQuery);)"));
  EXPECT_EQ(one_line(*read.find("reads")), R"(["FRead", "USystem"])");
  EXPECT_EQ(one_line(*read.find("writes")), R"(["FChunk", "FIndirect"])");
}

TEST(mass, follows_base_classes_and_leaves_out_what_is_not_scheduled) {
  const std::string source = R"(
UCLASS(Abstract) class UBase : public UMassProcessor { GENERATED_BODY()
  UBase() { ExecutionOrder.ExecuteAfter.Add(TEXT("FromBase")); }
  virtual bool ShouldAllowQueryBasedPruning(const bool bRuntime = true) const override { return false; }
protected:
  virtual void ConfigureQueries() override { Q.AddRequirement<FBase>(EMassFragmentAccess::ReadOnly); } };
)" + processor("A", "", "Super::ConfigureQueries(M);", "UBase") +
                             processor("B", "ExecutionOrder.ExecuteAfter.Empty();", "", "UBase") +
                             processor("Watcher", "", "", "UMassObserverProcessor");
  const Json all = *read_source(source, {"--json"}).json().find("processors");
  ASSERT_EQ(all.items().size(), 2);
  EXPECT_THAT(one_line(all.items()[0]), testing::AllOf(HasSubstr("FromBase"), HasSubstr("FBase"),
                                                       HasSubstr(R"("prunable": false)")));
  EXPECT_THAT(one_line(all.items()[1]),
              testing::Not(testing::AnyOf(HasSubstr("FromBase"), HasSubstr("FBase"))));
}

TEST(mass, reports_each_flaw_with_its_line) {
  const std::string heater = processor("Heater", "");
  const auto expect = [&](const std::string& source, int status, const std::string& text) {
    const Call result = read_source(heater + source);
    EXPECT_EQ(result.status, status) << result.out;
    EXPECT_THAT(result.out, HasSubstr(text));
  };
  expect(processor("Cooler", after("Heater")), 0, "1 pair, by their");
  expect(processor("Cooler", ""), 3, "Game.cpp:7: Cooler and Heater");
  expect(processor("Cooler", "ExecutionFlags = (int32)EProcessorExecutionFlags::Client;"), 0,
         "disjoint  1 pair");
  expect(
      processor("Cooler", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("Haeter"));)"), 1,
      R"(Game.cpp:6: Cooler names "Haeter", which is no processor or group; did you mean "Heater"?)");
  expect(processor("Cooler", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("UHeater"));)"), 1,
         "a name drops the U");
  expect(processor("Cooler", after("Heater") + "ProcessingPhase = EMassProcessingPhase::FrameEnd;"),
         1, "Game.cpp:6: Cooler runs in FrameEnd");
  expect(
      processor("Cooler", after("Heater") + R"(ExecutionOrder.ExecuteBefore.Add(TEXT("Heater"));)"),
      1, "cycle: Heater -> Cooler -> Heater");
  expect(processor("Cooler", after("Fan")) + processor("Fan", after("Heater"), ""), 3,
         "lose their order if Fan is pruned");
  expect(processor("Cooler", after("Fan")) + processor("Fan", after("Heater") + never_pruned, ""),
         0, "3 pairs");
  expect(processor("Cooler", after("Fan"), "") +
             processor("Fan", "bAutoRegisterWithProcessingPhases = false;"),
         1, "does not register");
}

TEST(mass, what_it_cannot_read_is_listed_and_never_holds) {
  const auto expect_unread = [](const std::string& source, const std::string& text) {
    const Call result = read_source(processor("Heater", "") + source);
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr("not read"), HasSubstr(text)));
  };
  expect_unread(processor("A", "if (bFast) { " + after("Heater") + " }"), "A and Heater");
  expect_unread(processor("A", "\n#if WITH_EDITOR\n" + after("Heater") + "\n#endif\n"),
                "only on a condition");
  expect_unread(processor("A", "ExecutionOrder.ExecuteAfter.Add(Settings.Name());", ""),
                "could not be worked out");
  expect_unread(processor("A", "", "FHelper::Configure(EntityQuery);"),
                "Configure may add to a query");
  expect_unread(processor("A", "", "", "UMassVisualizationProcessor"),
                "UMassVisualizationProcessor");
  expect_unread("namespace Open {\n", "never closed");
}

RC_GTEST_PROP(mass, mangled_source_never_crashes_the_reader, ()) {
  std::string source = "namespace N { const FName G = TEXT(\"G\"); }\n#if X\n" +
                       processor("A", after("B") + "ExecutionOrder.ExecuteBefore = {N::G};") +
                       "#endif\n" + processor("B", "", "Super::ConfigureQueries(M);", "UA");
  for (int cuts = 0; cuts < 6; ++cuts) {
    const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, source.size()));
    source.replace(
        at, *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 12)),
        *rc::gen::element<std::string>("", "{", "(", ")", "<", "\"", ":", ";", "class ", "="));
  }
  RC_ASSERT(read_source(source).err.find("could not finish") == std::string::npos);
}

TEST(mass, the_designs_own_classes_are_judged_by_their_models) {
  const auto source = [](bool with_edge) {
    std::string text;
    for (const ProcessorId each : every<ProcessorId>()) {
      std::string constructor = never_pruned;
      for (const ProcessorId earlier : every<ProcessorId>())
        if (declaration_of(each).after.has(earlier) &&
            (with_edge || earlier != ProcessorId::recipes))
          constructor += after(std::string{class_of(earlier).substr(1)});
      const bool buffers = declaration_of(each).access.all_writes().has(Fragment::buffers);
      text += processor(
          std::string{class_of(each).substr(1)}, constructor,
          buffers ? "Q.AddRequirement<FMachineBufferFragment>(EMassFragmentAccess::ReadWrite);"
                  : "");
    }
    return text;
  };
  const Call whole = read_source(source(true), {"--no-edge-witnesses"});
  EXPECT_EQ(whole.status, 0) << whole.out;
  EXPECT_THAT(whole.out, HasSubstr("32 legal orders"));
  const Call cut = read_source(source(false), {"--cases", "4"});
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.out, HasSubstr("race: "));
  const Scratch folder;
  write_file(folder.path("t.json"), read_source(source(true), {"--print"}).out);
  EXPECT_TRUE(read_schedule_file(folder.path("t.json")).dependencies ==
              built_in_schedule().dependencies);
}
TEST(mass, no_way_of_writing_a_conflict_hides_it) {
  const std::string heater = processor("Heater", "");
  const std::string write = "AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite);";
  const std::string client =
      "ExecutionFlags = (int32)EProcessorExecutionFlags::Client;" + never_pruned;
  for (const std::string& source :
       {"void Add(FMassEntityQuery& X) { X." + write + " }" + processor("A", "", "Add(Q);"),
        "FMassEntityQuery Make() { FMassEntityQuery X; X." + write + " return X; }" +
            processor("A", "", "Q = Make();"),
        "template <typename FT> void Add(FMassEntityQuery& X) { "
        "X.AddRequirement<FT>(EMassFragmentAccess::ReadWrite); }" +
            processor("A", "", "Add<FHeat>(Q);"),
        "using FWarmth = FHeat;" +
            processor("A", "", "Q.AddRequirement<FWarmth>(EMassFragmentAccess::ReadOnly);"),
        processor("A", "", "REQUIRE(FHeat);"),
        processor("A", "", "Q.AddNovelRequirement<FHeat>();"),
        processor("A", "", "Q = FMassEntityQuery(M, {FHeat::StaticStruct()});"),
        processor("A", "", "") + "void UA::ConfigureQueries() { Q." + write + " }",
        processor("A", "", "") + "void UA::InitializeInternal() { Q." + write + " }",
        processor("A", after("Middle")) + processor("Middle", after("Heater") + client, ""),
        processor("A", "bAutoRegisterWithProcessingPhases = false;"),
        processor("A", "", "", "UPluginProcessor"),
        processor("A", "if (bOld) return;" + after("Heater")),
        processor("A", after("Heater") + "ExecutionOrder.ExecuteAfter.Pop();"),
        processor("A", after("Heater") + "ProcessingPhase = b ? EMassProcessingPhase::FrameEnd : "
                                         "EMassProcessingPhase::PrePhysics;"),
        processor("A", after("Heater")) +
            "void UA::Late() { ProcessingPhase = EMassProcessingPhase::FrameEnd; }",
        "#if X\nUA::UA(int) {}\n#endif\n" + processor("A", after("Heater")),
        R"(const FName N = TEXT("Heater");)" +
            processor("A",
                      R"(const FName N = TEXT("MassOther"); ExecutionOrder.ExecuteAfter.Add(N);)"),
        processor("A", after("Watcher"), "") +
            processor("Watcher", "", "", "UMassObserverProcessor"),
        processor("BeltTransportProcessor", "", "") +
            processor("A", "",
                      "Q.AddRequirement<FMachineLedgerFragment>(EMassFragmentAccess::ReadOnly);")})
    EXPECT_THAT(read_source(heater + source).status, testing::AnyOf(1, 3)) << source;
}
