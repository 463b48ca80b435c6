# Writes OUTPUT, a C++ file that lists the tests under FOLDER, so that `rules` can cite them.
file(GLOB_RECURSE files ${FOLDER}/*.cpp)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  string(REGEX MATCHALL "\n(TEST|RC_GTEST_PROP)\\([a-z_]+,[ \n]+[a-z0-9_]+" tests "${text}")
  foreach(test IN LISTS tests)
    string(REGEX REPLACE ".*\\(([a-z_]+),[ \n]+(.*)" "      {\"\\1\", \"\\2\"},\n" entry "${test}")
    string(APPEND entries "${entry}")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "#include <vector>

#include \"cli/test_index.hpp\"

std::span<const floorproof::cli::TestName> floorproof::cli::test_index() {
  static const std::vector<TestName> tests{
${entries}  };
  return tests;
}
")
