# Writes OUTPUT, a C++ file that says where under ROOT each rule has its code, tests and theorems.
cmake_minimum_required(VERSION 3.25)
file(READ ${ROOT}/spec/rules/rule_id.hpp registry)
string(REGEX MATCHALL "[a-z]+/[a-z-]+" rules "${registry}")
file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/spec/*.?pp ${ROOT}/reference/*.?pp
     ${ROOT}/model/*.?pp ${ROOT}/orders/*.?pp ${ROOT}/properties/*.cpp)
list(FILTER paths EXCLUDE REGEX "^spec/(laws/|rules/statements/|rules/rule_id)|^model/(explore|mass)/|peaks|gantt")

foreach(path IN LISTS paths)
  file(READ ${ROOT}/${path} text)
  if(path MATCHES "^properties/")
    string(REGEX MATCHALL "\n(TEST|RC_GTEST_PROP)\\([a-z_]+,[ \n]+[a-z0-9_]+" found "${text}")
    list(TRANSFORM found REPLACE "^\nTEST\\(([a-z_]+),[ \n]+(.*)$" "\\1.\\2")
    list(TRANSFORM found REPLACE "^\nRC_GTEST_PROP\\(([a-z_]+),[ \n]+(.*)$" "\\1.\\2?")
    set(table tests)
  elseif(path MATCHES "^model/proofs/")
    if(text MATCHES "RuleId rule = (\"[a-z/-]+\"_rule)")
      string(REPLACE "{rule," "{${CMAKE_MATCH_1}," text "${text}")
    endif()
    string(REGEX MATCHALL "\"[a-z/-]+\"_rule,[ \n]+\"[a-z0-9-]+\"" found "${text}")
    list(TRANSFORM found REPLACE "^\"(.*)\"_rule,[ \n]+\"(.*)\"$" "\\1/\\2")
    set(table theorems)
  else()
    string(REGEX REPLACE "#include [^\n]*" "" text "${text}")
    string(REGEX MATCHALL "[a-z]+/[a-z-]+" found "${text}")
    list(REMOVE_DUPLICATES found)
    set(table code)
  endif()
  foreach(name IN LISTS found)
    if(NOT table STREQUAL "code" OR name IN_LIST rules)
      # A property's name was marked with a "?".
      string(REGEX MATCH "^([^?]*)([?]?)$" name "${name}")
      string(COMPARE EQUAL "${CMAKE_MATCH_2}" "?" is_property)
      string(APPEND ${table}_rows "      {\"${CMAKE_MATCH_1}\", \"${path}\", ${is_property} == 1},\n")
    endif()
  endforeach()
endforeach()

set(source "#include <vector>\n\n#include \"tools/rulebook/source_index.hpp\"\n")
foreach(table code tests theorems)
  string(APPEND source "
std::span<const floorproof::tools::Mention> floorproof::tools::index_of_${table}() {
  static const std::vector<Mention> all{
${${table}_rows}  };
  return all;
}
")
endforeach()
# This leaves the file alone if it would not change, so that nothing is built again.
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "${source}" @ONLY)
