// Variants: the reference with something that the design leaves open done another way.
// They are written from the design's text and not from the laws, so that they can show a law to
// be too tight.
#pragma once

#include <functional>
#include <memory>

#include "oracle/judge/reference_engine.hpp"

namespace floorproof::variants {

struct Variant {
  /// The assumed rule that it changes, if it changes just one.
  std::string_view rule;
  std::string_view name;
  std::string_view habit;
  std::function<std::unique_ptr<Candidate>()> make;
  /// False if it only has less than the reference, and says so.
  bool differs = true;
  /// A floor that shows the difference, if no fixture does. Its JSON has single quotes.
  std::string_view floor{};
};

using Variants = std::vector<Variant>;

Variants turned_variants();
Variants carrier_variants();
Variants machine_variants();
Variants ground_variants();
Variants edit_variants();
Variants frame_variants();
Variants reporting_variants();

/// The reference behind hooks, which change nothing until they are overridden.
class Relay : public Candidate {
 public:
  explicit Relay(const reference::Mechanics& mechanics = reference::true_mechanics())
      : mechanics_{mechanics}, inner_{mechanics_} {}
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  Abilities hello() override { return inner_.hello(); }
  void reset(const Catalogue& catalogue, const FloorRules& rules) final {
    Catalogue own_catalogue = catalogue;
    FloorRules own_rules = rules;
    begin(own_catalogue, own_rules);
    inner_.reset(own_catalogue, own_rules);
  }
  Reply apply(const Command& command) override { return inner_.apply(command); }
  State observe() const final {
    State state;
    observe_into(state);
    return state;
  }
  void observe_into(State& state) const final {
    inner_.observe_into(state);
    report(state);
  }

 private:
  virtual void begin(Catalogue&, FloorRules&) {}
  virtual void report(State&) const {}

  reference::Mechanics mechanics_;
  oracle::ReferenceEngine inner_;
};

using Maker = decltype(Variant::make);

template <std::derived_from<Candidate> E>
Maker made_as(auto... arguments) {
  return [=] { return std::make_unique<E>(arguments...); };
}

inline Maker with_mechanics(std::invocable<reference::Mechanics&> auto install) {
  return [=] {
    reference::Mechanics mechanics = reference::true_mechanics();
    install(mechanics);
    return std::make_unique<Relay>(mechanics);
  };
}

inline Maker with_processor(ProcessorId processor, reference::Stage stage) {
  return with_mechanics([=](reference::Mechanics& mechanics) { mechanics[processor] = stage; });
}

inline void run_as_written(ProcessorId processor, reference::World& world,
                           const reference::Context& context) {
  reference::true_mechanics().run(processor, world, context);
}

inline reference::Context calling(const reference::Kernels& kernels,
                                  const reference::Context& context) {
  return {context.setup, kernels, context.observer, context.pass_budget, context.processor};
}

Maker with_no_stop_lines();

/// One processor calls another kernel, and the rest call the true one.
template <ProcessorId P, auto Slot, auto Kernel>
Maker with_kernel_in() {
  return with_processor(P, [](reference::World& world, const reference::Context& context) {
    reference::Kernels kernels = context.kernels;
    kernels.*Slot = Kernel;
    run_as_written(P, world, calling(kernels, context));
  });
}

}  // namespace floorproof::variants
