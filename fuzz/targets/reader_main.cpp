// libFuzzer target: any bytes are either bad input or a floor that reads back as it is written.
#include <cstdlib>

#include "spec/format/files.hpp"
#include "spec/format/floor_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace floorproof;
  FloorFile floor;
  try {
    floor = parse_floor("", {bytes, size}, {}, Reach::this_text);
  } catch (const BadInput&) {
    return 0;
  }
  if (parse_floor("", pretty(to_json(floor))) != floor) std::abort();
  return 0;
}
