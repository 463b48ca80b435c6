// Reading and writing whole text files.
#pragma once

#include <functional>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace floorproof {

struct Mistake {
  /// `file:line:column`. Empty if it has no one place.
  std::string where;
  std::string cause;
  bool operator==(const Mistake&) const = default;
};

/// Its message has a line for each mistake.
class BadInput : public std::runtime_error {
 public:
  explicit BadInput(std::vector<Mistake> all);
  explicit BadInput(std::string cause) : BadInput{std::vector<Mistake>{{"", std::move(cause)}}} {}

  std::vector<Mistake> mistakes;
};

std::string read_file(const std::string& path);

/// Replaces the file whole or not at all, making its folder if need be.
void write_file(const std::string& path, std::string_view contents);
void write_file(const std::string& path, const std::function<void(std::ostream&)>& write);
/// For a program that is about to end: removes what is half written, and stops all further writing.
void abandon_drafts();

/// Refuses to replace a file that holds anything else.
void write_new_file(const std::string& path, std::string_view contents);
/// A device, a pipe or one of the program's own streams, which is added to and not replaced.
bool is_stream(const std::string& path);

/// `path` as seen from the folder of the file `neighbour`.
std::string path_beside(const std::string& neighbour, const std::string& path);

/// UTF-8 without a byte order mark, from UTF-8, or from UTF-16 that has one.
std::string to_utf8(std::string bytes, const std::string& file_name);

}  // namespace floorproof
