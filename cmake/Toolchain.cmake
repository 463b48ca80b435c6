# Compiler settings.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The layers also go into the shared library, which exports only the C API.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # -O3 takes longer to compile and runs the floor no faster.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  find_program(FLOORPROOF_CCACHE ccache)
  if(FLOORPROOF_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
        ${FLOORPROOF_CCACHE})
  endif()
endif()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
endif()
if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive- /Zc:preprocessor /constexpr:steps10000000)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()

set(FLOORPROOF_WARNINGS "")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(FLOORPROOF_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wold-style-cast
      $<$<BOOL:${FLOORPROOF_STRICT}>:-Werror>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12's optimiser raises these falsely inside std::optional and small_vector. The sanitizers
  # look for the real thing.
  list(APPEND FLOORPROOF_WARNINGS -Wno-array-bounds -Wno-maybe-uninitialized -Wno-restrict
       -Wno-stringop-overread -Wno-stringop-overflow)
  # Its note on passing AVX vectors is of calls that are always inlined.
  list(APPEND FLOORPROOF_WARNINGS $<$<STREQUAL:$<TARGET_PROPERTY:NAME>,floorproof_lanes>:-Wno-psabi>)
endif()

if(FLOORPROOF_SANITIZE)
  # UBSan's checks on each use of a pointer nearly double the build, and ASan catches a bad one.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
                      -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
