# Writes OUTPUT, a source with each rule's function, each kernel, and where tests and theorems are.
include(${CMAKE_CURRENT_LIST_DIR}/ReadRules.cmake)

function(add_row table name path code)
  set(${table} "${${table}}      {\"${name}\", \"${path}\", R\"code(${code})code\"},\n" PARENT_SCOPE)
endfunction()

foreach(id IN LISTS rules)
  add_row(functions ${id} ${${id}.file} "${${id}.code}")
endforeach()

file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/spec/rules/kernels/*.hpp
     ${ROOT}/model/proofs/*.?pp ${ROOT}/model/steps/*.cpp ${ROOT}/properties/*.cpp)
foreach(path IN LISTS paths)
  file(READ ${ROOT}/${path} text)
  if(path MATCHES "^spec/")
    while(text MATCHES "\n((constexpr|std::)[^(\n]* ([a-z_]+)\\(.*)")
      set(name ${CMAKE_MATCH_3})
      set(text "${CMAKE_MATCH_1}")
      first_function("${text}" "")
      add_row(kernels ${name} ${path} "${code}")
    endwhile()
  elseif(path MATCHES "^properties/")
    string(REGEX MATCHALL "\n(TEST|RC_GTEST_PROP|PROPERTY)\\([a-z_]+,[ \n]+[a-z0-9_]+" found "${text}")
    foreach(test IN LISTS found)
      string(REGEX MATCH "([A-Z_]+)\\(([a-z_]+),[ \n]+(.*)" test "${test}")
      if(CMAKE_MATCH_1 STREQUAL "TEST")
        add_row(examples ${CMAKE_MATCH_2}.${CMAKE_MATCH_3} ${path} "")
      else()
        add_row(properties ${CMAKE_MATCH_2}.${CMAKE_MATCH_3} ${path} "")
      endif()
    endforeach()
  else()
    if(text MATCHES "RuleId rule = (\"[a-z/-]+\"_rule)")
      string(REPLACE "{rule," "{${CMAKE_MATCH_1}," text "${text}")
    endif()
    string(REGEX MATCHALL "\"[a-z/-]+\"_rule,[ \n]+\"[a-z0-9-]+\"" found "${text}")
    list(TRANSFORM found REPLACE "^\"(.*)\"_rule,[ \n]+\"(.*)\"$" "\\1/\\2")
    foreach(name IN LISTS found)
      add_row(theorems ${name} ${path} "")
    endforeach()
  endif()
endforeach()

set(source "#include <vector>\n\n#include \"tools/rulebook/source_index.hpp\"\n")
foreach(table functions kernels properties examples theorems)
  string(APPEND source "
std::span<const floorproof::tools::SourceItem> floorproof::tools::index_of_${table}() {
  static const std::vector<SourceItem> all{
${${table}}  };
  return all;
}
")
endforeach()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "@source@" @ONLY)
