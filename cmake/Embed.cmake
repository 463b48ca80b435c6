# Writes OUTPUT, a source that defines floorproof::SPACE::NAME() as the bytes of INPUT. A line of
# INPUT that is `@include FILE@` stands for that file, which lies beside it.
file(READ ${INPUT} text)
cmake_path(GET INPUT PARENT_PATH folder)
string(REGEX MATCHALL "@include [a-z_.]+@" includes "${text}")
foreach(include IN LISTS includes)
  string(REGEX REPLACE "@include (.+)@" "\\1" name ${include})
  file(READ ${folder}/${name} part)
  string(REPLACE "${include}" "${part}" text "${text}")
endforeach()
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace floorproof::${SPACE} {
std::string_view ${NAME}() {
  static const unsigned char bytes[]{${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
")
