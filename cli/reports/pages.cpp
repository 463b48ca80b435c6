#include "cli/reports/report.hpp"

#include <ostream>

#include "cli/commands/commands.hpp"
#include "spec/format/paths.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {

std::string page_path(const Outputs& outputs, std::size_t place, const std::string& name) {
  std::filesystem::path path = native(outputs.html);
  const std::string prefix = path_text(path.stem()) + "-";
  if (place > 0)
    path.replace_filename(
        native((name.starts_with(prefix) ? "" : prefix) + name + path_text(path.extension())));
  return path_text(path);
}

void write_pages(const Console& console, const Outputs& outputs, const std::string& plant) {
  if (outputs.html.empty()) return;
  if (outputs.saved->empty())
    console.err << "no page was written, since nothing was found to show\n";
  const reference::Mechanics mechanics = mechanics_with(plant);
  std::size_t place = 0;
  for (const auto& [saved, repeating_frames] : *outputs.saved)
    console.err << tools::write_failure_page(
                       page_path(outputs, place++, stem_of(saved)),
                       {read_floor(saved), mechanics, saved,
                        tools::read_frame_range(outputs.frames), repeating_frames})
                << '\n';
}

}  // namespace floorproof::cli
