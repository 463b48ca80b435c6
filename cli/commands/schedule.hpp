// What the two forms of `schedule` share.
#pragma once

#include "cli/commands/commands.hpp"
#include "model/schedule/analysis.hpp"

namespace floorproof::cli {

/// The catalogue and rules that `--catalogue` names, or the built-in ones.
reference::Setup setup_for(const ScheduleOptions& options);
/// With Z3 as its prover and the fuzzer as its finder of witnesses.
schedule::Analysis analyse_table(const Console& console, const ScheduleOptions& options,
                                 const Schedule& table, const reference::Setup& setup);
void write_drawings(const ScheduleOptions& options, const Schedule& table,
                    const schedule::Analysis& analysis);

Exit schedule_from_source(const Console& console, const ScheduleOptions& options);

}  // namespace floorproof::cli
