#include "cli/reports/shell.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "spec/data/words.hpp"

namespace floorproof::cli {
namespace {

bool is_plain_word(const std::string& text, std::string_view signs) {
  return !text.empty() && std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           signs.find(letter) != std::string_view::npos;
  });
}

/// Between double quotes, one of the two shells would act on it. PowerShell takes curly quotes for
/// straight ones.
bool needs_powershell(const std::string& text) {
  return text.find_first_of("$`%!") != std::string::npos || text.ends_with('\\') ||
         std::ranges::any_of(word_list("\\\"", "“", "”", "„"), [&](std::string_view sign) {
           return text.find(sign) != std::string::npos;
         });
}

std::string windows_word(std::string text) {
  // PowerShell splits a word like -a.b at its dot.
  if (is_plain_word(text, text.starts_with('-') ? "-_" : "/\\._-+:")) return text;
  if (!needs_powershell(text)) return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
  for (const std::string quote : {"'", "‘", "’", "‚", "‛"})
    boost::replace_all(text, quote, quote + quote);
  return "'" + text + "'";
}

}  // namespace

std::string shell_word(const std::string& text, Shell shell) {
  if (shell == Shell::windows) return windows_word(text);
  return is_plain_word(text, "/._-+,") ? text
                                       : "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

std::string command_text(const Arguments& arguments, Shell shell) {
  std::string text = "floorproof";
  for (const std::string& argument : arguments) text += ' ' + shell_word(argument, shell);
  const bool is_for_powershell =
      shell == Shell::windows && std::ranges::any_of(arguments, [](const std::string& argument) {
        return windows_word(argument).starts_with('\'');
      });
  return printable(is_for_powershell ? "& " + text : text);
}

}  // namespace floorproof::cli
