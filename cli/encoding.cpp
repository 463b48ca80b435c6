#include "cli/encoding.hpp"

#include <zlib.h>

#include <boost/beast/core/detail/base64.hpp>
#include <new>

namespace floorproof::cli {
namespace {

namespace base64 = boost::beast::detail::base64;

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }
Bytef* bytes_of(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

}  // namespace

std::string deflated_text(std::string_view bytes) {
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(size, '\0');
  if (compress(bytes_of(packed), &size, bytes_of(bytes), static_cast<uLong>(bytes.size())) != Z_OK)
    throw std::bad_alloc{};
  std::string text(base64::encoded_size(size), '\0');
  base64::encode(text.data(), packed.data(), size);
  return text;
}

std::optional<std::string> inflated_text(std::string_view text, std::size_t size) {
  std::string packed(text.size(), '\0');
  packed.resize(base64::decode(packed.data(), text.data(), text.size()).first);
  std::string bytes(size, '\0');
  auto written = static_cast<uLongf>(size);
  const int status =
      uncompress(bytes_of(bytes), &written, bytes_of(packed), static_cast<uLong>(packed.size()));
  return status == Z_OK && written == size ? std::optional{bytes} : std::nullopt;
}

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes_of(bytes), bytes.size()));
}

}  // namespace floorproof::cli
