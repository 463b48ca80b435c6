// The settings that a project's inis give its processors. They replace what the constructors set.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <charconv>
#include <sstream>

#include "model/mass/engine_classes.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::mass {
namespace {

enum class IniKey : std::uint8_t { phase, flags, order, registers, game_thread, activation };
constexpr auto words_for(IniKey) {
  return word_list("ProcessingPhase", "ExecutionFlags", "ExecutionOrder",
                   "bAutoRegisterWithProcessingPhases", "bRequiresGameThreadExecution",
                   "ActivationState");
}

struct IniLine {
  Location where;
  /// From its section, which is `[/Script/Module.Class]`.
  std::string module;
  std::string owner;
  IniKey key{};
  std::string value;
  /// It is in the project's `DefaultMass.ini`, and simply sets the key.
  bool always_applies = false;
};

std::optional<bool> truth_in(const std::string& value) {
  const auto place = find_word(value, {"false", "true", "0", "1", "no", "yes", "off", "on"});
  return place ? std::optional{*place % 2 == 1} : std::nullopt;
}

void read_ini(const std::string& path, std::vector<IniLine>& lines, Project& project) {
  const std::filesystem::path folder = native(path).parent_path();
  const bool is_default = same_word(path_text(native(path).filename()), "DefaultMass.ini") &&
                          same_word(path_text(folder.filename()), "Config") &&
                          !boost::icontains(path_text(folder), "Plugins/");
  std::istringstream text{to_utf8(read_file(path), path)};
  if (text.view().find('\0') != std::string_view::npos)
    throw BadInput{"it is neither UTF-8, nor UTF-16 with a byte order mark"};
  IniLine next{{printable(path), 0}, {}, {}, {}, {}};
  for (std::string line; std::getline(text, line);) {
    ++next.where.line;
    boost::trim(line);
    if (line.starts_with('[')) {
      const std::size_t dot = line.rfind('.');
      const std::size_t slash = line.rfind('/') + 1;
      next.module = dot == std::string::npos ? "" : line.substr(slash, dot - slash);
      next.owner = dot == std::string::npos ? "" : line.substr(dot + 1, line.find(']') - dot - 1);
    }
    const std::size_t equals = line.find('=');
    if (line.starts_with(';') || equals == std::string::npos) continue;
    const std::string written = boost::trim_copy(line.substr(0, equals));
    next.value = boost::trim_copy_if(line.substr(equals + 1), boost::is_any_of(" \t\""));
    if (same_word(written, "mass.UseProcessingQueue"))
      project.nests_groups = truth_in(next.value) == false ? std::optional{true}
                             : truth_in(next.value)        ? std::optional{false}
                                                           : std::nullopt;
    const std::string name = boost::trim_left_copy_if(written, boost::is_any_of("+-.!"));
    if (const auto key = find_word(name.substr(0, name.find_first_of(".[")), all_words<IniKey>())) {
      next.key = id_at<IniKey>(*key);
      next.always_applies = is_default && same_word(written, word(next.key));
      lines.push_back(next);
    }
  }
}

std::vector<Reference> names_in(Tokens value, const Location& where) {
  std::vector<Reference> names;
  for (const Tokens item :
       arguments_in(!value.empty() && value.front().is("(") ? inside(value, 0) : value)) {
    const std::string name = item.size() == 1 ? item.front().spelling : spelling_of(item);
    if (!name.empty() && !same_word(name, "None")) names.push_back({name, where, true});
  }
  return names;
}

/// A member that it leaves out keeps its value.
bool apply_order(const IniLine& line, Processor& processor) {
  const std::vector<Token> tokens = tokenise(line.value).tokens;
  if (tokens.empty() || !tokens.front().is("(") || closing(tokens, 0) + 1 != tokens.size())
    return false;
  for (const Tokens member : arguments_in(inside(tokens, 0))) {
    const auto key =
        member.size() > 1 && member[1].is("=")
            ? find_word(member[0].spelling, {"ExecuteInGroup", "ExecuteAfter", "ExecuteBefore"})
            : std::nullopt;
    if (!key) return false;
    std::vector<Reference> names = names_in(member.subspan(2), line.where);
    if (*key == 0)
      processor.group = names.empty() ? "" : names.front().name;
    else
      (*key == 1 ? processor.after : processor.before) = std::move(names);
  }
  return true;
}

/// Returns whether its value was understood.
bool apply(const IniLine& line, Processor& processor) {
  const std::string& value = line.value;
  if (line.key == IniKey::order) return apply_order(line, processor);
  if (line.key == IniKey::phase) {
    const auto phase = find_word(value.substr(value.rfind(':') + 1), all_words<Phase>());
    if (phase) processor.phase = id_at<Phase>(*phase);
    return phase.has_value();
  }
  if (line.key == IniKey::flags) {
    unsigned flags = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), flags);
    processor.modes = error == std::errc{} ? modes_of(flags) : processor.modes;
    return error == std::errc{} && end == value.data() + value.size();
  }
  if (line.key == IniKey::activation) return same_word(value, "Active");
  const std::optional<bool> truth = truth_in(value);
  if (truth && line.key == IniKey::game_thread) processor.game_thread = *truth;
  if (truth && line.key == IniKey::registers)
    processor.registration = *truth ? Registration::automatic : Registration::none;
  return truth.has_value();
}

/// Whether the section surely is this class's: its module is the folder that the class is in, and
/// the class is configured from the Mass ini.
bool is_its_section(const Outline& outline, const std::string& class_name, const IniLine& line) {
  const auto declared = outline.classes.find(class_name);
  if (declared == outline.classes.end()) return true;
  const std::string file = "/" + declared->second.where.file;
  const std::size_t source = folded(file).rfind("/source/");
  const bool has_module =
      source != std::string::npos && file.find('/', source + 8) != std::string::npos;
  return (!has_module || boost::icontains(file.substr(source), "/" + line.module + "/")) &&
         (declared->second.config.empty() || same_word(declared->second.config, "Mass"));
}

}  // namespace

void read_inis(const Outline& outline, const std::vector<std::string>& paths, Project& project) {
  std::vector<IniLine> lines;
  for (const std::string& path : paths) {
    try {
      read_ini(path, lines, project);
    } catch (const BadInput& error) {
      project.unread.push_back({{printable(path), 1}, error.what()});
    }
  }
  for (Processor& processor : project.processors) {
    // A class takes the sections of its bases too, the root's first.
    Lineage owners = processor.lineage;
    for (std::string base = processor.outer_base; base.size() > 1;) {
      owners.insert(owners.begin(), base);
      const EngineProcessor* const known = engine_processor(base.substr(1));
      base = known == nullptr ? "" : "U" + std::string{known->base};
    }
    for (const std::string& owner : owners)
      for (const IniLine& line : lines) {
        if (!same_word(line.owner, owner.substr(1))) continue;
        const bool applies = line.always_applies && is_its_section(outline, owner, line);
        if ((applies && apply(line, processor)) || line.key == IniKey::game_thread) continue;
        processor.doubt(Aspect::place, line.where,
                        fmt::format("this sets {} of {}, {}", word(line.key), processor.class_name,
                                    applies ? "to a value that is not understood"
                                            : "but may not apply in every build"));
      }
  }
}

}  // namespace floorproof::mass
