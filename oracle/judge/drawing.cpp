#include "oracle/judge/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace floorproof::oracle {
namespace {

using namespace reference;

/// Two characters for each cell that has anything on it.
std::map<Cell, std::string> glyphs_of(const Floor& floor, const State& state) {
  const World& world = floor.world();
  std::map<Cell, std::string> glyphs;
  for (const TileId id : world.read<Tiles>()) {
    const Tile& tile = world.read<Tiles>()[id];
    const char arrow = tile.branches.empty() ? std::string_view{"^>v<"}[number(tile.facing)] : 'Y';
    if (tile.place.level == Level::under)
      glyphs.try_emplace(tile.place.cell, " :");
    else
      glyphs[tile.place.cell] = {tile.carrier == Carrier::rail ? '=' : ' ',
                                 tile.carrier == Carrier::pipe ? '+' : arrow};
  }
  for (const MachineId id : world.read<Bodies>()) {
    const Body& body = world.read<Bodies>()[id];
    std::string start = (body.name + ' ').substr(0, 2);
    std::ranges::replace_if(
        start, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    for (const Cell cell : body.footprint.cells())
      glyphs[cell] = cell == body.footprint.at ? start : "##";
  }
  const auto mark = [&](Cell cell, char sign) {
    glyphs.try_emplace(cell, "  ").first->second.front() = sign;
  };
  for (const StackState& stack : state.stacks) mark(stack.at.cell, '*');
  for (const PileState& pile : state.piles) mark(pile.at, '%');
  for (const BotState& bot : state.bots) mark(bot.at, '@');
  return glyphs;
}

Picture draw_glyphs(std::map<Cell, std::string> glyphs, std::string_view whose,
                    std::optional<Cell> marked, Cell reach) {
  if (marked) glyphs.try_emplace(*marked, " .");
  if (glyphs.empty()) return {};
  // As far west as the rows in view go, so long as the first cell stays in view.
  const Cell first = glyphs.begin()->first;
  std::int32_t west = first.x;
  for (const auto& [cell, glyph] : glyphs)
    if (cell.y <= first.y + 2 * reach.y && cell.x >= first.x - 2 * reach.x)
      west = std::min(west, cell.x);
  const Cell centre = marked.value_or(Cell{west, first.y} + reach);
  const Window view{centre + Cell{-reach.x, -reach.y}, centre + reach};
  Cell low = marked.value_or(first);
  Cell high = low;
  bool is_cropped = false;
  for (const auto& [cell, glyph] : glyphs) {
    is_cropped = is_cropped || !view.holds(cell);
    if (!view.holds(cell)) continue;
    low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
    high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
  }
  std::string picture = fmt::format("{:>6} {}, from x = {} to {}\n", "y", whose, low.x, high.x);
  for (std::int32_t y = low.y; y <= high.y; ++y) {
    std::string row = fmt::format("{:>6} ", y);
    for (std::int32_t x = low.x; x <= high.x + 1; ++x) {
      const auto glyph = glyphs.find({x, y});
      row += marked == Cell{x, y} ? '[' : marked == Cell{x - 1, y} ? ']' : ' ';
      if (x <= high.x) row += glyph == glyphs.end() ? " ." : glyph->second;
    }
    picture += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }
  return {picture, {low, high}, is_cropped};
}

}  // namespace

Picture draw(const Floor& floor, std::optional<Cell> marked, Cell reach) {
  return draw_glyphs(glyphs_of(floor, floor.observe()), "the reference", marked, reach);
}

std::string draw(const Floor& floor, std::optional<Cell> marked) {
  return draw(floor, marked, message_reach).text;
}

std::string draw(const Floor& floor, const State& contents, std::optional<Cell> marked) {
  return draw_glyphs(glyphs_of(floor, contents), "the engine", marked, message_reach).text;
}

}  // namespace floorproof::oracle
