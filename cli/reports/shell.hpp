// Command lines that a shell reads back as they were meant.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace floorproof::cli {

/// `windows` is both cmd.exe and PowerShell.
enum class Shell : std::uint8_t { posix, windows };
#ifdef _WIN32
inline constexpr Shell native_shell = Shell::windows;
#else
inline constexpr Shell native_shell = Shell::posix;
#endif

using Arguments = std::vector<std::string>;

std::string shell_word(const std::string& text, Shell shell = native_shell);

/// No quoting of some words suits both of Windows' shells. A line with one is for PowerShell, and
/// starts with `&`, so that cmd.exe runs none of it.
std::string command_text(const Arguments& arguments, Shell shell = native_shell);

}  // namespace floorproof::cli
