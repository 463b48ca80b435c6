# The reference, its checks and the theorems about its steps, compiled a second time from the same
# files. Only two things differ: the headers in model/symbolic/replaced, which make `Count` a Z3
# term, and the namespace, so that both builds can be in one program.
function(floorproof_on_terms name)
  set(target floorproof_${name}_on_terms)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "reference/(replication/|single_lane)")
  # CMake's own grouping belongs to a file, and these files are grouped already.
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN sources "" sources)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "@sources@" @ONLY)
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/${target}.cpp)
  target_include_directories(${target} PRIVATE model/symbolic/replaced ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE floorproof=floorproof_symbolic)
  target_link_libraries(${target} PRIVATE fmt::fmt Boost::headers z3::libz3)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Most of a proof's time is Z3's, and the sanitizers see the same code in the ordinary build.
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${FLOORPROOF_SANITIZE}>,-O0,-O1> -fno-sanitize=all -w)
  endif()
  target_sources(floorproof_proofs PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

floorproof_on_terms(reference spec/data/*.cpp spec/rules/layout.cpp spec/rules/precedence.cpp reference/*.cpp)
floorproof_on_terms(checks model/invariants/*.cpp model/schedule/orders.cpp fuzz/mutants/*.cpp)
floorproof_on_terms(steps model/steps/*.cpp model/proofs/on_terms_main.cpp)
