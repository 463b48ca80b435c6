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

using OtherFiles = std::map<std::string, std::string>;

Call read_source(const std::string& source, std::vector<std::string> flags = {},
                 const OtherFiles& others = {}) {
  const Scratch folder;
  for (const auto& [name, text] : others) write_file(folder.path(name), text);
  write_file(folder.path("Source/Game.cpp"), source);
  write_file(folder.path("Intermediate/Game.gen.cpp"), processor("Generated", ""));
  flags.insert(flags.begin(),
               {"schedule", "--from-source", folder.path(others.empty() ? "" : "Source"), "--out",
                folder.path("out")});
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
  expect(processor("Cooler", after("Heater")), 0, "1 ordered");
  expect(processor("Cooler", ""), 3, "Game.cpp(3): warning unordered: Cooler and Heater");
  expect(processor("Cooler", "ExecutionFlags = (int32)EProcessorExecutionFlags::Client;"), 0,
         "1 by their net modes");
  expect(
      processor("Cooler", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("Haeter"));)"), 1,
      R"(Game.cpp(6): error misspelt: Cooler names "Haeter", which is no processor or group; did you mean "Heater"?)");
  expect(processor("Cooler", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("UHeater"));)"), 1,
         "a name drops the U");
  expect(processor("Cooler", after("Heater") + "ProcessingPhase = EMassProcessingPhase::FrameEnd;"),
         1, "Game.cpp(6): error cross-phase: Cooler runs in FrameEnd");
  expect(
      processor("Cooler", after("Heater") + R"(ExecutionOrder.ExecuteBefore.Add(TEXT("Heater"));)"),
      1, "cycle: Heater -> Cooler -> Heater");
  expect(processor("Cooler", after("Fan")) + processor("Fan", after("Heater"), ""), 3,
         "lose their order if Fan is pruned");
  expect(processor("Cooler", after("Fan")) + processor("Fan", after("Heater") + never_pruned, ""),
         0, "3 ordered");
  expect(processor("Cooler", after("Fan"), "") +
             processor("Fan", "bAutoRegisterWithProcessingPhases = false;"),
         1, "does not register");
}

TEST(mass, what_it_cannot_read_is_listed_and_never_holds) {
  const auto expect_unread = [](const std::string& source, const std::string& text) {
    const Call result = read_source(processor("Heater", "") + source);
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr("warning not-read"), HasSubstr(text)));
  };
  expect_unread(processor("A", "if (bFast) { " + after("Heater") + " }"), "A and Heater");
  expect_unread(processor("A", "\n#if WITH_EDITOR\n" + after("Heater") + "\n#endif\n"),
                "only on a condition");
  expect_unread(processor("A", "ExecutionOrder.ExecuteAfter.Add(Settings.Name());", ""),
                "could not be worked out");
  expect_unread(processor("A", "", "FHelper::Configure(EntityQuery);"),
                "Configure may add to a query");
  expect_unread(processor("A", "bAutoRegisterWithProcessingPhases = true;",
                          "Super::ConfigureQueries(M);", "UMassVisualizationProcessor"),
                "UMassVisualizationProcessor");
  expect_unread("namespace Open {\n", "never closed");
}

TEST(mass, no_way_to_reach_a_query_or_a_fragment_is_passed_over) {
  const std::string reads = "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadOnly);";
  const auto executing = [](const std::string& body) {
    return processor("A", "", "") + "void UA::Execute(FMassEntityManager& EM) { " + body + " }";
  };
  for (const std::string& racing :
       {processor("A", "", "Q = Lib::Make(M);"), processor("A", "", "Lib::Fill(*OwnedQueries[0]);"),
        processor("A", "", "for (FMassEntityQuery* X : {&Q}) Lib::Fill(*X);"),
        processor("A", "", "Thing.Fill(Q);") +
            "struct FOther { void Fill(FMassEntityQuery& X) {} };",
        processor("A", "", "auto Fill = [](FMassEntityQuery& X) { Lib::Fill(X); }; Fill(Q);"),
        processor("A", "", "Need<FHeat>(Q);") +
            "template <class T> void Need(FMassEntityQuery& X) {} template <> void Need<FHeat>("
            "FMassEntityQuery& X) { X.AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite); }",
        processor("A", "", "") + "void USub::Go(UA* P) { P->Q.AddRequirement<FHeat>(Access); }",
        executing("AutoExecuteQuery = Given;"),
        executing("const bool B = EM.GetFragmentDataChecked<FHeat>(E).Spend(1);"),
        executing("const int32 N = EM.GetFragmentDataChecked<FHeat>(E).Count++;"),
        executing("FHeat* const H = EM.GetFragmentDataPtr<FHeat>(E);"),
        executing("const auto H = EM.GetFragmentDataPtr<FHeat>(E);"),
        executing("EM.GetSharedFragmentDataChecked<FHeat>(E).N = 1;"),
        executing("Fill(EM.GetFragmentDataStruct(E, FHeat::StaticStruct()));")})
    EXPECT_EQ(read_source(processor("Reader", "", reads) + racing).status, 3) << racing;
  for (const std::string& harmless :
       {executing("Out.R = View.GetFragmentData<FHeat>().Radius;"),
        executing("const FVector& V = EM.GetFragmentDataChecked<FHeat>(E).GetPlace();"),
        executing("if (const FHeat* H = EM.GetFragmentDataPtr<FHeat>(E)) {}"),
        processor("A", "", "auto Fill = [&](FMassEntityQuery& Q) { " + reads + " }; Fill(Q);")})
    EXPECT_EQ(read_source(processor("Reader", "", reads) + harmless).status, 0) << harmless;
}

TEST(mass, an_order_that_some_build_or_caller_may_undo_does_not_count) {
  const std::string heater = processor("Heater", "");
  for (const std::string& source :
       {processor("A", after("Heater")) +
            "void Start() { GetMutableDefault<UA>()->GetExecutionOrder().ExecuteAfter.Reset(); }",
        "#if WITH_EDITOR\n" + processor("Mid", after("Heater") + never_pruned, "") + "#endif\n" +
            processor("A", after("Mid")),
        "#ifndef PHASE\n#define PHASE EMassProcessingPhase::FrameEnd\n#endif\n" +
            processor("A", "ProcessingPhase = PHASE;"),
        processor("Base", "Order();", "") + "void UBase::Order() {} void UA::Order() { " +
            after("Heater") + " }" +
            processor("A", "", "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite);",
                      "UBase")})
    EXPECT_EQ(read_source(heater + source).status, 3) << source;
  EXPECT_THAT(read_source(heater, {}, {{"Config/DefaultMass.ini", std::string{"[\0/\0", 4}}}).out,
              HasSubstr("byte order mark"));
}

TEST(mass, a_name_that_may_exist_and_a_plugin_that_is_off_do_not_fail) {
  const std::string heater = processor("Heater", R"(ExecutionOrder.ExecuteInGroup = "Stage1";)");
  EXPECT_EQ(read_source("const FName Next = TEXT(\"Stage2\");" + heater +
                        processor("A", "ExecutionOrder.ExecuteAfter.Add(Next);", ""))
                .status,
            3);
  const auto with_plugins = [](const std::string& list) {
    return R"({"Plugins": [)" + list + "]}";
  };
  const std::string near = processor("A", R"(ExecutionOrder.ExecuteAfter.Add("Heaters");)", "");
  EXPECT_EQ(read_source(heater + near, {}, {{"Game.uproject", with_plugins("")}}).status, 1);
  EXPECT_EQ(
      read_source(heater + near, {},
                  {{"Game.uproject", with_plugins(R"({"Name": "Heaters", "Enabled": true})")}})
          .status,
      3);
  for (const std::string enabled : {"true", "false"})
    EXPECT_EQ(read_source(heater, {},
                          {{"Game.uproject",
                            with_plugins(R"({"Name": "Old", "Enabled": )" + enabled + "}")},
                           {"Plugins/Old/Old.uplugin", "{}"},
                           {"Plugins/Old/Source/Old.cpp", near}})
                  .status,
              enabled == "true" ? 1 : 0);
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
        processor("A", "", "NEEDS_HEAT;"),
        processor("A", "", "NEEDS_HEAT"),
        processor("A", "", "NeedsHeat;"),
        processor("A", "", "Q.NEEDS_HEAT;"),
        processor("A", "", "if (b) NEEDS_HEAT;"),
        processor("A", "", "\n#include \"Queries.inl\"\n"),
        "#define NEED(T, A) Q.AddRequirement<F##T>(EMassFragmentAccess::A)\n" +
            processor("A", "", "NEED(Heat, ReadOnly);"),
        "#if X\n#define NEED Q." + write + "\n#else\n#define NEED\n#endif\n" +
            processor("A", "", "NEED;"),
        processor("A", after("Heater") + "LATE_PHASE();"),
        std::string{"GAME_PROCESSOR(UA)\n"},
        std::string{"class UA : public UMassProcessor { GENERATED_BODY() USUAL_QUERIES() };"},
        std::string{"class UA : public UMassProcessor { void ConfigureQueries() override { "
                    "Prepare(); } void Prepare(); };"},
        processor("A", "", "Helper->Prepare(*this);"),
        processor("A", "",
                  "Q.AddLinkedEntityRequirement<FHeat, FLink>(EMassFragmentAccess::ReadOnly);"),
        processor("A", "", "Q.AddSparseRequirement<FHeat>();"),
        processor("A", "", "Q.AddCreatedArchetype(Bits);"),
        processor("A", "", "") + "void UA::ExportRequirements(FOut& Out) const { "
                                 "Super::ExportRequirements(Out); Out.Add<FHeat>(); }",
        processor("A", "", "") +
            "void UA::Execute() { Manager.GetFragmentDataChecked<FHeat>(Other).Value = 0; }",
        processor("A", "AutoExecuteQuery = FQueryExecutor::CreateQuery<FElsewhere>(Q);", ""),
        "struct FE : FQueryExecutor { FQueryDefinition<FConstFragmentAccess<FHeat>> A; };" +
            processor("A", "AutoExecuteQuery = FQueryExecutor::CreateQuery<FE>(Q);", ""),
        "struct FE : FQueryExecutor { FQueryDefinition<FNovelAccess<FOther>> A; };" +
            processor("A", "AutoExecuteQuery = FQueryExecutor::CreateQuery<FE>(Q);", ""),
        processor("A", after("Heater")) +
            "void Start() { GetMutableDefault<UA>()->SetProcessingPhase(Phase); }",
        processor("A", after("Heater") + "if (b) ExecutionOrder.ExecuteAfter.Reset();"),
        processor("A", "Other->ProcessingPhase = EMassProcessingPhase::FrameEnd;"),
        processor("A",
                  "ExecutionFlags = (int32)EProcessorExecutionFlags::Client; ExecutionFlags |= "
                  "(int32)EProcessorExecutionFlags::Server;"),
        processor("A", "ExecutionFlags = ~(int32)EProcessorExecutionFlags::Client;"),
        processor("A", "bAutoRegisterWithProcessingPhases = false;") +
            "void Start() { Mass->RegisterDynamicProcessor(*NewObject<UA>()); }",
        "using UAlias = UMassProcessor;" + processor("A", "", "Q." + write, "UAlias"),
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

TEST(mass, tags_part_two_processors_only_if_every_query_keeps_them) {
  const std::string write = "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite);";
  const std::string without = "Q.AddTagRequirement<FHot>(EMassFragmentPresence::None);";
  const std::string heater =
      processor("Heater", "", write + "Q.AddTagRequirement<FHot>(EMassFragmentPresence::All);");
  const auto status = [&](const std::string& queries, const std::string& more = "") {
    return read_source(heater + more + processor("A", "", queries)).status;
  };
  EXPECT_EQ(status(write + without), 0);
  EXPECT_EQ(status("Q.AddTagRequirement<FHot>(EMassFragmentPresence::None).AddRequirement<FHeat>("
                   "EMassFragmentAccess::ReadOnly);"),
            0);
  EXPECT_EQ(status(write + "Cold(Q);", "void Cold(FMassEntityQuery& Q) {" + without + "}"), 0);
  EXPECT_EQ(status("FMassEntityQuery Base; "
                   "Base.AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite); Q = Base;" +
                   without),
            0);
  const std::vector<std::string> unsure{
      write + "if (b) " + without,
      write + "if (b) { " + without + " }",
      write + without + "Q.ClearTagRequirements(Bits);",
      write + "Q.AddTagRequirement<FHot>(EMassFragmentPresence::Any);",
      write + "FMassEntityQuery Other; Other.AddTagRequirement<FHot>(EMassFragmentPresence::None);",
      write + "FMassEntityQuery Copy = Q;" + without,
      without + "Q = Make();" + write,
      without + "Q.AddIndirectFragmentRequirement<FHeat>(EMassFragmentAccess::ReadOnly);",
      without + "Q.AddSharedRequirement<FHeat>(EMassFragmentAccess::ReadOnly);"};
  for (const std::string& queries : unsure) EXPECT_EQ(status(queries), 3) << queries;
}

TEST(mass, a_sound_project_is_not_failed_or_doubted) {
  const std::string heater =
      processor("Heater", R"(ExecutionOrder.ExecuteInGroup = TEXT("Warm.Early");)");
  const std::string off = "bAutoRegisterWithProcessingPhases = false;";
  const auto for_engine = [](const std::string& version) {
    return OtherFiles{{"Game.uproject", R"({"EngineAssociation": ")" + version + "\"}"}};
  };
  const std::string in_parent =
      heater + processor("A", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("Warm"));)");
  EXPECT_EQ(read_source(in_parent, {}, for_engine("5.4")).status, 0);
  EXPECT_EQ(read_source(in_parent, {}, for_engine("5.8")).status, 1);
  EXPECT_EQ(read_source(in_parent, {}, for_engine("{6B5A0F61-0000}")).status, 3);
  for (const std::string& source :
       {processor("A", "Place();") + "void UA::Place() {" + after("Heater") + "}",
        "#define AFTER(X) ExecutionOrder.ExecuteAfter.Add(U##X::StaticClass()->GetFName())\n" +
            processor("A", "AFTER(Heater); UE_LOG(LogMass, Log, TEXT(\"made\"));"),
        processor("A", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("MassApplyMovementProcessor"));)",
                  ""),
        processor("A",
                  "ProcessingPhase = EMassProcessingPhase::FrameEnd; ExecutionOrder.ExecuteInGroup "
                  "= ProcessorGroupNames::LOD;") +
            processor("B", "ExecutionOrder.ExecuteAfter.Add(ProcessorGroupNames::LOD);", ""),
        processor("A", "", "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadOnly);",
                  "UMassReplicationProcessor"),
        processor("A", "", "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadOnly);",
                  "UMassEntitySpawnDataGeneratorBase"),
        processor("A", "", "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadOnly);",
                  "UMassSmartObjectInitializerBase"),
        processor("A", off, "") + processor("B", after("A"), "") +
            "void Start() { Mass->RegisterDynamicProcessor(*NewObject<UA>()); }",
        "struct FE : UE::Mass::FQueryExecutor { FQueryDefinition<FMutableFragmentAccess<FCold>, "
        "FMassTagRequired<FTag>> A{*this}; };" +
            processor("A", "AutoExecuteQuery = FQueryExecutor::CreateQuery<FE>(Q, this);", "")})
    EXPECT_EQ(read_source(heater + source).status, 0) << source << read_source(heater + source).out;
}

TEST(mass, the_inis_have_the_last_word) {
  const std::string late =
      processor("Heater", "") + processor("A", "ProcessingPhase = EMassProcessingPhase::FrameEnd;");
  const auto with_ini = [](const std::string& source, const std::string& text,
                           const std::string& file = "Config/DefaultMass.ini") {
    return read_source(source, {}, {{file, text}});
  };
  EXPECT_EQ(with_ini(late, "[/Script/Game.A]\n;ProcessingPhase=PrePhysics\nSpeed=2\n").status, 0);
  EXPECT_EQ(with_ini(late, "\xEF\xBB\xBF[/script/game.a]\r\n\r\n processingphase = prephysics \r\n")
                .status,
            3);
  EXPECT_EQ(with_ini(late, "[/Script/MassEntity.MassProcessor]\nProcessingPhase=FrameEnd\n").status,
            3);
  EXPECT_THAT(with_ini(late, "[/Script/Game.A]\nProcessingPhase=Soon\n").out,
              HasSubstr("DefaultMass.ini(2): warning not-read"));
  EXPECT_THAT(
      with_ini(late, "[/Script/Game.A]\nExecutionFlags=4\n", "Config/Windows/WindowsMass.ini").out,
      HasSubstr("may not apply in every build"));
  const std::string unordered = processor("Heater", "") + processor("A", "");
  EXPECT_EQ(
      with_ini(
          unordered,
          "[/Script/"
          "Game.A]\nExecutionOrder=(ExecuteInGroup=,ExecuteBefore=,ExecuteAfter=(\"Heater\"))\n")
          .status,
      0);
  EXPECT_EQ(with_ini(processor("Heater", "") + processor("A", after("Heater")),
                     "[/Script/Game.A]\nExecutionOrder=(ExecuteAfter=)\n")
                .status,
            3);
  EXPECT_EQ(with_ini(unordered, "[/Script/Game.A]\nExecutionFlags=4\n").status, 0);
  EXPECT_EQ(read_source(unordered, {"--listen-server"},
                        {{"Config/DefaultMass.ini", "[/Script/Game.A]\nExecutionFlags=4\n"}})
                .status,
            3);
}

TEST(mass, an_accepted_pair_stays_quiet_until_it_contests_more) {
  const Scratch folder;
  const std::string file = folder.path("accepted.json");
  const std::string both = processor("Heater", "") + processor("A", "");
  EXPECT_EQ(read_source(both, {"--accept", file}).status, 2);
  EXPECT_EQ(read_source(both, {"--accept", file, "--accept-new", "heat is only drawn"}).status, 0);
  EXPECT_THAT(read_source(both, {"--accept", file, "--sarif", folder.path("a.sarif")}).out,
              HasSubstr("accepted by you, and not judged: 1 finding"));
  EXPECT_THAT(read_file(folder.path("a.sarif")),
              testing::AllOf(HasSubstr("heat is only drawn"), HasSubstr(R"("startLine")"),
                             HasSubstr("Source/Game.cpp")));
  const std::string more =
      "Q.AddRequirement<FHeat>(EMassFragmentAccess::ReadWrite); "
      "Q.AddRequirement<FFuel>(EMassFragmentAccess::ReadWrite);";
  EXPECT_EQ(
      read_source(processor("Heater", "", more) + processor("A", "", more), {"--accept", file})
          .status,
      3);
  EXPECT_EQ(read_source(both + processor("B", ""), {"--accept", file}).status, 3);
  EXPECT_THAT(read_source(processor("Heater", ""), {"--accept", file}).out,
              HasSubstr("accepts nothing"));
  EXPECT_EQ(
      read_source(both + processor("B", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("Haeter"));)"),
                  {"--accept", file, "--accept-new", "no"})
          .status,
      1);
  EXPECT_EQ(
      read_source(both, {"--accept",
                         folder.write("bare.json",
                                      "{'accepted': [{'pair': ['A', 'Heater'], 'reason': ' '}]}")})
          .status,
      2);
}

TEST(mass, fifty_processors_fit_a_screen_and_the_advice_mends_them_all) {
  const auto source = [](const std::map<std::string, std::string>& constructors) {
    std::string text;
    for (int nth = 0; nth < 50; ++nth) {
      const std::string name = fmt::format("P{}", nth);
      text += processor(name, constructors.contains(name) ? constructors.at(name) : "",
                        fmt::format("Q.AddRequirement<FKind{}>(EMassFragmentAccess::ReadWrite); "
                                    "Q.AddRequirement<FKind{}>(EMassFragmentAccess::ReadOnly);",
                                    nth % 13, 13 + nth % 3 - nth % 2 * 7));
    }
    return text;
  };
  EXPECT_LE(std::ranges::count(read_source(source({})).out, '\n'), 35);
  std::map<std::string, std::string> advice;
  const Json report = read_source(source({}), {"--json"}).json();
  for (const Json& finding : report.find("findings")->items())
    advice[finding.find("pair")->items()[1].text()] += finding.find("add")->text() + '\n';
  EXPECT_EQ(read_source(source(advice)).status, 0);
}

TEST(mass, the_engines_log_settles_names_and_contradicts_a_misreading) {
  const Scratch folder;
  const auto with_log = [&](const std::string& source, const std::string& rows) {
    write_file(folder.path("Game.log"),
               "LogInit: hello\r\n[2026.01.05-10.11.12:345][  3]LogMass: Pre Physics Group flat "
               "processing graph:\r\n" +
                   rows);
    return read_source(source, {"--mass-log", folder.path("Game.log")});
  };
  const std::string heater = processor("Heater", "");
  const std::string named =
      heater + processor("A", R"(ExecutionOrder.ExecuteAfter.Add(TEXT("PluginMover"));)", "");
  EXPECT_EQ(read_source(named).status, 3);
  EXPECT_EQ(
      with_log(named, "LogMass: [ 0]  PluginMover_0\nLogMass: [ 1]    A_0 depends on 0, \n").status,
      0);
  const std::string apart =
      "[2026.01.05-10.11.12:345][  3]LogMass: [ 0]  Heater_0\r\nLogMass: [ 1]  A_12\r\n";
  EXPECT_THAT(with_log(heater + processor("A", after("Heater")), apart).out,
              HasSubstr("Game.log(4): warning not-read: the engine did not put A after Heater"));
  EXPECT_THAT(
      with_log(heater + processor("A", "ProcessingPhase = EMassProcessingPhase::FrameEnd;"), apart)
          .out,
      HasSubstr("the engine ran A in PrePhysics"));
  EXPECT_THAT(with_log(heater + processor("A", ""), apart).out,
              HasSubstr("Add(UHeater::StaticClass()->GetFName());  // in UA"));
  EXPECT_EQ(with_log(heater, "").status, 2);
}

TEST(mass, the_designs_own_skeleton_passes_and_has_the_whole_table) {
  const Scratch folder;
  const Call judged = call({"schedule", "--from-source", "examples/unreal", "--no-edge-witnesses"});
  EXPECT_EQ(judged.status, 0) << judged.out;
  write_file(folder.path("t.json"),
             call({"schedule", "--from-source", "examples/unreal", "--print"}).out);
  const Schedule read = read_schedule_file(folder.path("t.json"));
  EXPECT_TRUE(read.dependencies == whole_schedule().dependencies);
  EXPECT_TRUE(std::ranges::equal(read.entries, whole_schedule().entries, {}, is_on_game_thread,
                                 is_on_game_thread));
}
