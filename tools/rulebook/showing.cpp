#include "tools/rulebook/showing.hpp"

#include <fmt/format.h>

#include "orders/book/book_file.hpp"
#include "spec/format/files.hpp"

namespace floorproof::tools {
namespace {

Showing show_file(const Example& example) {
  const std::string text = pretty(example.file);
  if (example.is_book) return show_book(example.rule, orders::parse_book("example.json", text));
  const FloorFile floor = parse_floor("example.json", text);
  Showing showing = show_floor(example, floor);
  if (example.client) add_client(example, floor, showing);
  return showing;
}

}  // namespace

Showing execute(const Example& example) {
  constexpr std::string_view refusal = "bad input: ";
  Showing showing;
  try {
    showing = show_file(example);
  } catch (const BadInput& error) {
    // Its line and column are those of a file that the reader has not seen.
    for (const Mistake& mistake : error.mistakes)
      showing.output += fmt::format("{}{}\n", refusal, mistake.cause);
    if (example.shows.empty() || !example.shows.front().starts_with(refusal))
      showing.faults.emplace_back(error.what());
  }
  for (const std::string& phrase : example.shows)
    if (showing.output.find(phrase) == std::string::npos)
      showing.faults.push_back("it does not show " + quote(phrase));
  return showing;
}

std::string listing(const Example& example) {
  std::string text;
  for (std::size_t i = 0; i < example.written.keys().size(); ++i) {
    const Json& value = example.written.items()[i];
    if (example.written.keys()[i] != "script")
      text += quote(example.written.keys()[i]) + ": " + pretty(value);
    else
      for (const Json& line : value.items()) text += one_line(line) + '\n';
  }
  return text;
}

}  // namespace floorproof::tools
