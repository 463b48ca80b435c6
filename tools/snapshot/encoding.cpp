#include "tools/snapshot/encoding.hpp"

#include <zlib.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <new>

namespace floorproof::tools {
namespace {

namespace iterators = boost::archive::iterators;
using ToBase64 = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
using FromBase64 = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }
Bytef* bytes_of(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

}  // namespace

std::string deflated_text(std::string_view bytes) {
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(size, '\0');
  if (compress(bytes_of(packed), &size, bytes_of(bytes), static_cast<uLong>(bytes.size())) != Z_OK)
    throw std::bad_alloc{};
  std::string text{ToBase64{packed.data()}, ToBase64{packed.data() + size}};
  text.append((4 - text.size() % 4) % 4, '=');
  return text;
}

std::optional<std::string> inflated_text(std::string_view text, std::size_t size) {
  text = text.substr(0, text.find('='));
  std::string packed;
  try {
    std::copy_n(FromBase64{text.data()}, text.size() * 6 / 8, std::back_inserter(packed));
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
  std::string bytes(size, '\0');
  auto written = static_cast<uLongf>(size);
  const int status =
      uncompress(bytes_of(bytes), &written, bytes_of(packed), static_cast<uLong>(packed.size()));
  return status == Z_OK && written == size ? std::optional{bytes} : std::nullopt;
}

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes_of(bytes), bytes.size()));
}

}  // namespace floorproof::tools
