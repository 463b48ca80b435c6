# Writes OUTPUT, a source that defines floorproof::oracle::embedded_fixtures() as the bytes of INPUT.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace floorproof::oracle {
std::string_view embedded_fixtures() {
  static const unsigned char bytes[]{${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
")
