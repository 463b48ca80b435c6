// Moves bots along their paths.
#include "reference/bots/navigation.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {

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
