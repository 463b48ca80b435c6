// Between our text, which is UTF-8, and the system's paths.
#pragma once

#include <filesystem>
#include <string>

namespace floorproof {

/// Windows would take a narrow path to be in a code page of its own.
inline std::filesystem::path native(const std::string& path) {
  return std::u8string{path.begin(), path.end()};
}

/// With forward slashes, which every system takes.
inline std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

inline std::string path_in(const std::string& folder, const std::string& name) {
  return path_text(native(folder) / native(name));
}

}  // namespace floorproof
