#include "model/mass/project_files.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "spec/format/files.hpp"
#include "spec/format/node.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::mass {
namespace {

namespace fs = std::filesystem;

bool is_one_of(const fs::path& part, std::initializer_list<std::string_view> words) {
  return find_word(path_text(part), words).has_value();
}

std::vector<std::string> files_under(const fs::path& folder,
                                     std::initializer_list<std::string_view> endings) {
  std::vector<std::string> paths;
  // A plugin is often a link. One that leads back up would never end.
  constexpr auto options = fs::directory_options::skip_permission_denied |
                           fs::directory_options::follow_directory_symlink;
  std::set<fs::path> entered{fs::canonical(folder)};
  for (fs::recursive_directory_iterator entry{folder, options}, end; entry != end; ++entry) {
    std::error_code ignored;
    if (entry->is_directory(ignored) &&
        (is_one_of(entry->path().filename(),
                   {"Intermediate", "Binaries", "Saved", "DerivedDataCache", ".git", ".vs"}) ||
         !entered.insert(fs::canonical(entry->path(), ignored)).second))
      entry.disable_recursion_pending();
    if (entry->is_regular_file(ignored) && is_one_of(entry->path().extension(), endings))
      paths.push_back(path_text(entry->path().lexically_normal()));
  }
  std::ranges::sort(paths);
  return paths;
}

std::optional<fs::path> descriptor_in(const fs::path& folder, std::string_view ending) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored})
    if (is_one_of(entry.path().extension(), {ending})) return entry.path();
  return std::nullopt;
}

/// The nearest folder at or above it that has a `.uproject`, or else the nearest that holds it in
/// its `Source`.
fs::path root_of(const fs::path& folder) {
  std::optional<fs::path> above_source;
  fs::path relative = folder;
  for (fs::path whole = fs::canonical(folder); whole.has_relative_path();
       whole = whole.parent_path()) {
    if (descriptor_in(whole, ".uproject")) return relative;
    relative = (relative / "..").lexically_normal();
    // Under a link, the text of a path does not lead where `..` does.
    if (std::error_code ignored; !fs::equivalent(relative, whole.parent_path(), ignored))
      relative = whole.parent_path();
    if (!above_source && is_one_of(whole.filename(), {"Source"}) &&
        fs::is_directory(relative / "Config"))
      above_source = relative;
  }
  return above_source.value_or(folder);
}

std::optional<EngineVersion> engine_of(const fs::path& root) {
  for (const auto& [ending, key] :
       {std::pair{".uproject", "EngineAssociation"}, {".uplugin", "EngineVersion"}}) {
    const std::optional<fs::path> descriptor = descriptor_in(root, ending);
    if (!descriptor) continue;
    const Document document{path_text(*descriptor), read_file(path_text(*descriptor))};
    const std::optional<Node> stated = Node{document}.optional(key);
    std::istringstream text{stated ? stated->text() : ""};
    EngineVersion version;
    if (char dot = 0; text >> version.major >> dot >> version.minor && dot == '.') return version;
  }
  return std::nullopt;
}

void follow_plugin_list(const fs::path& root, ProjectFiles& files) {
  const std::optional<fs::path> descriptor = descriptor_in(root, ".uproject");
  if (!descriptor) return;
  std::map<std::string, fs::path> folders;
  for (const std::string& path : files_under(root, {".uplugin"}))
    folders[folded(path_text(native(path).stem()))] = native(path).parent_path() / "";
  const Document document{path_text(*descriptor), read_file(path_text(*descriptor))};
  for (const Node& plugin : Node{document}.items_under("Plugins")) {
    const std::string& name = plugin.required("Name").text();
    const std::optional<Node> enabled = plugin.optional("Enabled");
    const bool is_off = enabled && !enabled->boolean();
    const auto folder = folders.find(folded(name));
    if (folder == folders.end() && !is_off) files.outside_plugins.push_back(name);
    if (folder == folders.end() || !is_off) continue;
    for (std::vector<std::string>* const paths : {&files.sources, &files.inis})
      std::erase_if(*paths, [&](const std::string& path) {
        return path.starts_with(path_text(folder->second));
      });
  }
}

}  // namespace

ProjectFiles files_of(const std::string& folder) {
  const fs::path given = native(folder);
  if (!fs::is_directory(given)) throw BadInput{quote(folder) + " is not a folder"};
  const fs::path root = root_of(given);
  std::error_code ignored;
  const bool is_its_source = fs::equivalent(given, root / "Source", ignored);
  ProjectFiles files{files_under(is_its_source ? root : given,
                                 {".h", ".hh", ".hpp", ".inl", ".cpp", ".cc", ".cxx"}),
                     files_under(root, {".ini"}), engine_of(root)};
  // Whoever names a plugin's own folder wants it read.
  if (is_its_source || fs::equivalent(given, root, ignored)) follow_plugin_list(root, files);
  return files;
}

}  // namespace floorproof::mass
