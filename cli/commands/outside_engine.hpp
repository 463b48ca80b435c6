// A user's engine, as one that a floor file can be played on.
#pragma once

#include "oracle/judge/lockstep.hpp"
#include "oracle/process/process_engine.hpp"
#include "reference/floor.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::cli {

/// Its states are put in the form that `expect` lines are written for, with the reference's names.
class OutsideEngine final : public Engine {
 public:
  OutsideEngine(const std::string& command_line, const FloorFile& file)
      : connection_{{.command_line = command_line}}, reference_{file.catalogue, file.rules} {
    if (const Line* const line = oracle::first_misfit(file, oracle::Scope{engine_.hello()}))
      throw BadInput{line->where + ": the engine's hello does not let it be sent this command"};
    engine_.reset(file.catalogue, file.rules);
  }

  [[nodiscard]] Reply apply(const Command& command) override {
    std::ignore = reference_.apply(command);
    return engine_.apply(command);
  }
  [[nodiscard]] State observe() const override {
    State state = engine_.observe();
    respell_names(state, reference_.observe());
    make_canonical(state, reference_.setup().catalogue);
    return state;
  }
  std::int64_t frames() const { return reference_.observe().frame; }

 private:
  oracle::Connection connection_;
  oracle::ProcessEngine engine_{connection_};
  reference::Floor reference_;
};

}  // namespace floorproof::cli
