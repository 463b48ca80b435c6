#include "properties/rules/property.hpp"

#include "properties/support/filing.hpp"

namespace floorproof::properties {
namespace {

std::int64_t claims = 0;

enum class Span : std::uint8_t { processor, pass, edit };

class ChangeRecorder final : public Observer {
 public:
  ChangeRecorder(const Setup& setup, Span span, ProcessorId processor, const ChangeCheck& check)
      : context_{setup, true_mechanics().kernels},
        span_{span},
        processor_{processor},
        check_{check} {}

  void on_event(const World&, const Event& event) override {
    if (before_) events_.push_back(event);
  }
  void on_note(RuleId rule) override {
    if (before_) notes_.push_back(rule);
  }
  void before_edit(const World& world, const Command&) override { begin(Span::edit, world); }
  void after_edit(const World& world, const Command& command, const Reply& reply) override {
    end(Span::edit, world, &command, reply.has_value());
  }
  void before_pass(const World& world, const Context& context) override {
    context_.pass_budget = context.pass_budget;
    begin(Span::pass, world);
  }
  void after_pass(const World& world) override { end(Span::pass, world); }
  void before_processor(const World& world, ProcessorId processor) override {
    if (processor == processor_) begin(Span::processor, world);
    if (before_) processors_.push_back(processor);
  }
  void after_processor(const World& world, ProcessorId processor) override {
    if (processor == processor_) end(Span::processor, world);
  }

 private:
  void begin(Span span, const World& world) {
    if (span != span_) return;
    before_ = world;
    events_.clear();
    notes_.clear();
    processors_.clear();
  }
  void end(Span span, const World& world, const Command* command = nullptr, bool refused = false) {
    if (span != span_) return;
    check_({{before_.value(), context_},
            {world, context_},
            events_,
            notes_,
            processors_,
            command,
            refused});
    before_.reset();
  }

  Context context_;
  Span span_;
  ProcessorId processor_;
  const ChangeCheck& check_;
  std::optional<World> before_;
  std::vector<Event> events_;
  std::vector<RuleId> notes_;
  std::vector<ProcessorId> processors_;
};

void play_with(const FloorFile& file, Span span, ProcessorId processor, const ChangeCheck& check) {
  Floor floor{file.catalogue, file.rules};
  ChangeRecorder recorder{floor.setup(), span, processor, check};
  floor.watch(&recorder);
  for (const Line& line : file.script) std::ignore = floor.apply(std::get<Command>(line.action));
}

}  // namespace

void claim(bool holds, const char* text, const char* file, int line) {
  ++claims;
  if (!holds) RC_FAIL(std::string{file} + ":" + std::to_string(line) + ": " + text);
}

rc::detail::TestResult try_cases(const std::function<void()>& one_case) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  // One floor is hundreds of frames.
  params.maxSuccess = std::max(1, params.maxSuccess / 10);
  params.maxDiscardRatio = std::max(200, 2000 / params.maxSuccess);
  // Some premises are rare, so the seed is fixed unless one is given.
  const char* const given = std::getenv("RC_PARAMS");
  if (given == nullptr || std::string_view{given}.find("seed") == std::string_view::npos)
    params.seed = 1;
  const auto classified = [&] {
    claims = 0;
    one_case();
    RC_PRE(claims > 0);
    RC_TAG(claims < 10 ? "premise met under 10 times" : "premise met 10 times or more");
  };
  return rc::detail::checkTestable(classified, rc::detail::TestMetadata{}, params);
}

void for_all(const std::function<void()>& one_case) {
  const rc::detail::TestResult result = try_cases(one_case);
  std::ostringstream message;
  printResultMessage(result, message);
  testing::Test::RecordProperty("cases", message.str());
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

void for_all_floors(const std::function<void(const FloorFile&)>& check, fuzz::Features features) {
  if (const auto rule = rule_of_suite(*testing::UnitTest::GetInstance()->current_test_info()))
    features = features | fuzz::features_for(*rule);
  for_all([&] { check(*fuzz::floors({.required = features})); });
}

void check_changes(const FloorFile& floor, ProcessorId processor, const ChangeCheck& check) {
  play_with(floor, Span::processor, processor, check);
}

void across(ProcessorId processor, const ChangeCheck& check, fuzz::Features features) {
  for_all_floors([&](const FloorFile& floor) { check_changes(floor, processor, check); }, features);
}

void across_passes(const ChangeCheck& check, fuzz::Features features) {
  for_all_floors([&](const FloorFile& floor) { play_with(floor, Span::pass, {}, check); },
                 features);
}

void across_edits(const ChangeCheck& check, fuzz::Features features) {
  for_all_floors([&](const FloorFile& floor) { play_with(floor, Span::edit, {}, check); },
                 features);
}

TEST(rule_properties, fail_if_their_premise_is_never_met) {
  EXPECT_TRUE(try_cases([] {}).is<rc::detail::GaveUpResult>());
}

TEST(rule_properties, shrink_a_failing_floor_to_a_few_commands) {
  const rc::detail::TestResult result = try_cases([] {
    check_changes(*fuzz::floors({.required = {Feature::belts}}), P::belts, [](const Change& c) {
      for (const Event& load : c.of({"belt/load"_rule})) HOLDS(load.lot.amount != one_unit);
    });
  });
  const std::string floor = result.get<rc::detail::FailureResult>().counterExample.at(0).second;
  EXPECT_LE(parse_floor("", floor).script.size(), 10) << floor;
}

}  // namespace floorproof::properties
