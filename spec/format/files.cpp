#include "spec/format/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <random>
#include <set>

#include "spec/data/limits.hpp"
#include "spec/data/words.hpp"
#include "spec/format/paths.hpp"

namespace floorproof {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& path, std::string_view cause) {
  throw BadInput{fmt::format("{}: {}", printable(path), cause)};
}

[[noreturn]] void fail_too_large(const std::string& path) {
  fail(path, fmt::format("larger than the limit of {} MiB", limits::file_bytes >> 20U));
}

std::string last_error() { return std::generic_category().message(errno); }

void write_to(const std::string& name, const fs::path& path, std::ios::openmode mode,
              const std::function<void(std::ostream&)>& write) {
  std::ofstream file{path, std::ios::binary | mode};
  try {
    // It throws at the first failure, while errno still says why.
    file.exceptions(std::ios::failbit | std::ios::badbit);
    write(file);
    file.close();
  } catch (const std::ios::failure&) {
    fail(name, "cannot be written: " + last_error());
  }
}

constexpr std::string_view draft_ending = ".floorproof-draft";

std::mutex drafts_mutex;
std::set<fs::path> open_drafts;

/// The file that is written beside a target, and that takes its place once it is whole.
class DraftFile {
 public:
  explicit DraftFile(fs::path target)
      : target_{std::move(target)},
        path_{fs::path{target_} += fmt::format(".{:08x}{}", std::random_device{}(), draft_ending)} {
    const std::scoped_lock lock{drafts_mutex};
    open_drafts.insert(path_);
    std::ofstream{path_}.close();
    // Before anything is in it, since the file that it replaces may be private.
    std::error_code ignored;
    if (fs::exists(target_, ignored))
      fs::permissions(path_, fs::status(target_).permissions() | fs::perms::owner_write, ignored);
  }
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  ~DraftFile() {
    const std::scoped_lock lock{drafts_mutex};
    std::error_code ignored;
    fs::remove(path_, ignored);
    open_drafts.erase(path_);
  }

  const fs::path& path() const { return path_; }

  std::error_code replace_target() const {
    const std::scoped_lock lock{drafts_mutex};
    std::error_code error;
    // Then another run has just written the same file, and removed this draft as stale.
    if (!fs::exists(path_, error) && fs::exists(target_, error)) return {};
    fs::rename(path_, target_, error);
    if (!error) remove_stale();
    return error;
  }

 private:
  /// Those of this target that a killed run has left.
  void remove_stale() const {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{target_.parent_path(), ignored})
      if (entry.path().extension() == draft_ending &&
          entry.path().stem().stem() == target_.filename())
        fs::remove(entry.path(), ignored);
  }

  fs::path target_;
  fs::path path_;
};

}  // namespace

void abandon_drafts() {
  drafts_mutex.lock();
  std::error_code ignored;
  for (const fs::path& draft : open_drafts) fs::remove(draft, ignored);
}

std::string read_file(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(native(path), ignored)) fail(path, "this is a folder, not a file");
  if (fs::is_regular_file(native(path), ignored) &&
      fs::file_size(native(path)) > limits::file_bytes)
    fail_too_large(path);
  std::ifstream file{native(path), std::ios::binary};
  if (!file) fail(path, "cannot be opened: " + last_error());
  std::string bytes;
  if (fs::is_regular_file(native(path), ignored)) bytes.reserve(fs::file_size(native(path)));
  std::array<char, 1U << 16U> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > limits::file_bytes) fail_too_large(path);
  }
  if (file.bad()) fail(path, "cannot be read: " + last_error());
  return bytes;
}

void write_file(const std::string& path, std::string_view contents) {
  write_file(path, [&](std::ostream& file) { file << contents; });
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  // These lead to a regular file when the shell has sent the stream to one.
  const bool is_inherited = path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
                            path.starts_with("/proc/self/fd/");
  return is_inherited ||
         (fs::exists(native(path), ignored) && !fs::is_regular_file(native(path), ignored));
}

void write_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  if (fs::is_directory(native(path), error)) fail(path, "this is a folder, not a file");
  if (is_stream(path)) return write_to(path, native(path), std::ios::app, write);
  const fs::path target = fs::weakly_canonical(fs::absolute(native(path)), error);
  fs::create_directories(target.parent_path(), error);
  const DraftFile draft{target};
  // Opened for reading too, so that a draft that has been abandoned is not made again.
  write_to(path, draft.path(), fs::exists(draft.path(), error) ? std::ios::in : std::ios::trunc,
           write);
  if (error = draft.replace_target(); error) fail(path, "cannot be written: " + error.message());
}

void write_new_file(const std::string& path, std::string_view contents) {
  std::error_code ignored;
  if (!is_stream(path) && fs::exists(native(path), ignored) && read_file(path) != contents)
    fail(path, "a file of this name is there already, so nothing was written");
  write_file(path, contents);
}

std::string path_beside(const std::string& neighbour, const std::string& path) {
  // A file that was written on Windows may have its slashes the other way.
  std::string forward = path;
  std::ranges::replace(forward, '\\', '/');
  // Not normalised: under a linked folder, `..` leads elsewhere than the path's text suggests.
  return path_text(native(neighbour).parent_path() / native(forward));
}

std::string to_utf8(std::string bytes, const std::string& file_name) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::u16string wide;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const auto low = static_cast<unsigned char>(bytes[little_endian ? i : i + 1]);
    const auto high = static_cast<unsigned char>(bytes[little_endian ? i + 1 : i]);
    wide += static_cast<char16_t>(high * 256U + low);
  }
  if (bytes.size() % 2 != 0) fail(file_name, "looks like UTF-16 but ends in half a character");
  if (wide.find(u'\0') != std::u16string::npos) fail(file_name, "is not UTF-8 or UTF-16 text");
  try {
    return boost::locale::conv::utf_to_utf<char>(wide, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    fail(file_name, "looks like UTF-16 but holds an invalid character");
  }
}

}  // namespace floorproof
