cmake_minimum_required(VERSION 3.25)
project(floorproof VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A checked specification of a factory game's logistics floor")

option(FLOORPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLOORPROOF_C_API_ONLY "Build only the reference, as the shared library of the C API" ${WIN32})
option(FLOORPROOF_Z3 "Build the proofs. Without them, the commands that need one say so" ON)
option(FLOORPROOF_UNITY "Compile the sources of each layer as one" ON)
option(FLOORPROOF_WHOLE_LAYERS "So too the reference and the tests: quicker from nothing, slower after an edit" OFF)
option(FLOORPROOF_STRICT "Treat warnings in the source as errors" OFF)
option(FLOORPROOF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLOORPROOF_THREAD_SANITIZER "Build the fast engine with ThreadSanitizer" OFF)
option(FLOORPROOF_LIBFUZZER "Build the libFuzzer targets; needs Clang" OFF)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Header-only libraries are no concern of the installed package.
set(boost $<BUILD_INTERFACE:Boost::headers>)
add_compile_definitions(FLOORPROOF_VERSION="${PROJECT_VERSION}")

# Each layer is a folder, and may include only the layers it uses.
floorproof_layer(data spec/data PRIVATE fmt::fmt ${boost})
floorproof_layer(rules spec/rules USES data PRIVATE fmt::fmt ${boost})
floorproof_layer(format spec/format USES rules
                 PRIVATE fmt::fmt ${boost} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
floorproof_layer(reference reference USES rules PUBLIC ${boost} PRIVATE fmt::fmt)
floorproof_layer(laws spec/laws USES format PRIVATE fmt::fmt ${boost})
floorproof_layer(protocol oracle/protocol USES reference laws PRIVATE simdjson::simdjson)

# The build fails here for a rule with no function, or with two.
file(GLOB_RECURSE rule_sources CONFIGURE_DEPENDS cmake/ReadRules.cmake spec/rules/*.?pp
     reference/*.?pp model/*.?pp orders/*.?pp)
floorproof_generate(rules rule_registry WriteRegistry ${rule_sources})

add_library(floorproof_c SHARED oracle/c/api.cpp)
set_target_properties(floorproof_c PROPERTIES OUTPUT_NAME floorproof SOVERSION 1
                                              DEFINE_SYMBOL FLOORPROOF_BUILDING)
target_link_libraries(floorproof_c PRIVATE floorproof_protocol)
target_compile_options(floorproof_c PRIVATE ${FLOORPROOF_WARNINGS})
if(MINGW)
  # One file, with no runtime of MinGW's to ship beside it.
  set_target_properties(floorproof_c PROPERTIES PREFIX "")
  target_link_options(floorproof_c PRIVATE -static)
endif()

if(FLOORPROOF_C_API_ONLY)
  include(cmake/Install.cmake)
  return()
endif()

floorproof_layer(invariants model/invariants USES reference PRIVATE fmt::fmt)
floorproof_layer(networks model/networks USES invariants PRIVATE fmt::fmt)
floorproof_layer(waits model/waits USES networks PRIVATE fmt::fmt)
floorproof_layer(schedule model/schedule USES reference format PRIVATE fmt::fmt)
floorproof_layer(mass model/mass USES schedule PRIVATE fmt::fmt ${boost})
floorproof_layer(checking model/checking USES waits schedule PRIVATE fmt::fmt)
floorproof_layer(explore model/explore USES checking PRIVATE fmt::fmt TBB::tbb)
floorproof_layer(replication model/replication USES reference format PRIVATE fmt::fmt)
floorproof_layer(book orders/book USES format PRIVATE fmt::fmt)
floorproof_layer(shop orders/shop USES book PRIVATE fmt::fmt)
floorproof_layer(lanes engines/lanes USES data PRIVATE hwy::hwy fmt::fmt ${boost})
floorproof_layer(fast engines/floor USES data PRIVATE TBB::tbb ${boost})
floorproof_layer(fuzz fuzz USES checking PUBLIC rapidcheck Threads::Threads)
floorproof_layer(studies model/studies USES explore fuzz PRIVATE fmt::fmt)
if(FLOORPROOF_Z3)
  floorproof_layer(symbolic model/symbolic PRIVATE z3::libz3 ${boost})
  floorproof_layer(steps model/steps USES symbolic invariants schedule)
  floorproof_layer(proofs model/proofs USES steps fuzz lanes book PRIVATE z3::libz3 fmt::fmt TBB::tbb)
  target_compile_definitions(floorproof_proofs PUBLIC FLOORPROOF_Z3)
  include(cmake/SymbolicBuild.cmake)
else()
  add_library(floorproof_proofs INTERFACE)
  set_target_properties(floorproof_proofs PROPERTIES FLOORPROOF_VISIBLE model/proofs)
endif()
floorproof_layer(orders orders/checking USES shop explore fuzz PRIVATE fmt::fmt)
floorproof_layer(oracle oracle/judge USES fuzz protocol PRIVATE fmt::fmt)
floorproof_layer(process oracle/process USES protocol PRIVATE fmt::fmt Threads::Threads)
floorproof_layer(tools tools USES oracle proofs lanes fast replication orders studies
                 PUBLIC benchmark::benchmark PRIVATE ZLIB::ZLIB fmt::fmt)
floorproof_layer(cli cli USES tools process mass PRIVATE CLI11::CLI11 fmt::fmt ${boost} Threads::Threads)
# <windows.h> takes many plain words for itself.
if(WIN32)
  set_source_files_properties(tools/bench/memory.cpp oracle/process/child.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(floorproof_process PRIVATE ws2_32)
endif()
floorproof_embed(oracle fixtures oracle/judge/fixtures.json)
floorproof_embed(tools page tools/viewer/page/page.html)
floorproof_embed(tools rulebook spec/rulebook/contents.json.in)
floorproof_embed(tools preface spec/rulebook/preface.md)
floorproof_embed(cli schemas schemas/all.json.in)
floorproof_embed(cli starter examples/starter.floor.json)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS properties/*.cpp)
floorproof_generate(tools source_index IndexSources ${rule_sources} ${test_sources})

add_executable(floorproof cli/main.cpp)
target_link_libraries(floorproof PRIVATE floorproof_cli)
target_compile_options(floorproof PRIVATE ${FLOORPROOF_WARNINGS})
# The manifest makes arguments and paths UTF-8. The stack is as large as on Linux.
if(MSVC)
  target_sources(floorproof PRIVATE packaging/floorproof.manifest)
  target_link_options(floorproof PRIVATE /STACK:8388608)
elseif(MINGW)
  enable_language(RC)
  target_sources(floorproof PRIVATE packaging/floorproof.rc)
  target_link_options(floorproof PRIVATE -static -Wl,--stack,8388608)
endif()

include(cmake/Install.cmake)
include(cmake/Checkers.cmake)

if(FLOORPROOF_TESTS)
  enable_testing()
  add_subdirectory(properties)
  # So that it is linted. `./dev clients` builds it against the installed package.
  add_subdirectory(examples/clients/cpp EXCLUDE_FROM_ALL)
endif()
