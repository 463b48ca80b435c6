// The bot-walk processor: it moves bots along their paths.
#include "reference/bots/navigation.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {

/// Rule bot/walk (step, assumed, §4.10). A bot walks a shortest four-way path, taking the first of
/// north, east, south and west where several are as short. Bots never collide. A bot is on a cell
/// once it has walked the whole way to it. A rebuild finds each path again, and a bot loses its
/// part of a step unless its next cell stays the same. It always loses that part when it gets a job
/// or a new destination.
void bot_walk(ViewOf<ProcessorId::bot_walk> view) {
  const Navigation& navigation = view.read<Navigation>();
  for (auto& [id, bot] : view.write<Bots>().all) {
    if (bot.path.empty())
      if (const Cell goal = goal_of(navigation, bot); goal != bot.cell)
        bot.path = find_path(navigation, bot.cell, goal);
    if (bot.path.empty()) continue;

    const bool built_over = navigation.blocked.contains(bot.cell);
    bot.progress += view.pass_budget().bot;
    for (; !bot.path.empty() && bot.progress >= cell_length; bot.path.pop_back()) {
      bot.progress -= cell_length;
      bot.cell = bot.path.back();
    }
    if (bot.path.empty()) bot.stop();
    view.fire({built_over ? "bot/walk-out"_rule : "bot/walk"_rule, id});
  }
}

}  // namespace floorproof::reference::processor
