cmake_minimum_required(VERSION 3.25)
project(floorproof VERSION 0.1.0 LANGUAGES CXX)

option(FLOORPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLOORPROOF_UNITY "Compile the sources of each folder as one" ON)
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
floorproof_layer(networks model/networks USES reference PRIVATE fmt::fmt)
floorproof_layer(schedule model/schedule USES reference format PRIVATE fmt::fmt)
floorproof_layer(mass model/mass USES schedule PRIVATE fmt::fmt)
floorproof_layer(checking model/checking USES networks schedule PRIVATE fmt::fmt)
floorproof_layer(explore model/explore USES checking PRIVATE fmt::fmt)
floorproof_layer(replication model/replication USES reference format)
floorproof_layer(book spec/orders USES format PRIVATE fmt::fmt)
floorproof_layer(works reference/orders USES book PRIVATE fmt::fmt)
floorproof_layer(lanes engines/lanes USES data PRIVATE hwy::hwy fmt::fmt ${boost})
floorproof_layer(fast engines/floor USES data PRIVATE TBB::tbb ${boost})
floorproof_layer(proofs model/proofs USES rules lanes book PRIVATE z3::libz3 fmt::fmt Threads::Threads)
floorproof_layer(fuzz fuzz USES checking PUBLIC rapidcheck Threads::Threads)
floorproof_layer(orders model/orders USES works explore fuzz)
floorproof_layer(protocol oracle/protocol USES reference format PRIVATE simdjson::simdjson)
floorproof_layer(oracle oracle/judge USES fuzz protocol PRIVATE fmt::fmt)
floorproof_layer(process oracle/process USES protocol PRIVATE fmt::fmt)
floorproof_layer(cli cli USES oracle process explore mass proofs fast replication orders
                 PRIVATE ZLIB::ZLIB CLI11::CLI11 benchmark::benchmark fmt::fmt Threads::Threads)

floorproof_embed(oracle fixtures oracle/judge/fixtures.json)
file(GLOB page_parts CONFIGURE_DEPENDS cli/viewer/page/*)
floorproof_embed(cli page cli/viewer/page/page.html ${page_parts})

add_library(floorproof_c SHARED oracle/c/api.cpp)
set_target_properties(floorproof_c PROPERTIES OUTPUT_NAME floorproof SOVERSION 1
                                              DEFINE_SYMBOL FLOORPROOF_BUILDING)
target_link_libraries(floorproof_c PRIVATE floorproof_protocol)
target_compile_options(floorproof_c PRIVATE ${FLOORPROOF_WARNINGS})
foreach(public floorproof_oracle floorproof_c)
  target_include_directories(${public} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/oracle/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
target_include_directories(floorproof_oracle
                           PUBLIC $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/floorproof>)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS properties/*.cpp)
add_custom_command(
  OUTPUT test_index.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/properties -DOUTPUT=test_index.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/IndexTests.cmake
  DEPENDS ${test_sources} cmake/IndexTests.cmake
  VERBATIM)
target_sources(floorproof_cli PRIVATE ${PROJECT_BINARY_DIR}/test_index.cpp)

add_executable(floorproof cli/main.cpp)
target_link_libraries(floorproof PRIVATE floorproof_cli)
target_compile_options(floorproof PRIVATE ${FLOORPROOF_WARNINGS})

include(cmake/Install.cmake)

if(FLOORPROOF_LIBFUZZER)
  foreach(guided format rules reference)
    target_compile_options(floorproof_${guided} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  foreach(target reader script)
    add_executable(fuzz_${target} fuzz/targets/${target}_main.cpp)
    target_link_libraries(fuzz_${target} PRIVATE floorproof_fuzz)
    target_compile_options(fuzz_${target} PRIVATE ${FLOORPROOF_WARNINGS})
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

# Only the fast engine's threads are watched, so the rest of the build stays as it is.
if(FLOORPROOF_THREAD_SANITIZER)
  target_compile_options(floorproof_fast PRIVATE -fsanitize=thread -g1)
  target_link_options(floorproof_fast INTERFACE -fsanitize=thread)
  set_source_files_properties(engines/floor/threads/crew.cpp PROPERTIES
                              COMPILE_OPTIONS -fno-sanitize=thread
                              COMPILE_DEFINITIONS FLOORPROOF_THREAD_SANITIZER)
  add_executable(race_canary engines/floor/threads/race_canary_main.cpp)
  target_link_libraries(race_canary PRIVATE floorproof_fast)
  target_compile_options(race_canary PRIVATE -fsanitize=thread ${FLOORPROOF_WARNINGS})
endif()

if(FLOORPROOF_TESTS)
  enable_testing()
  add_subdirectory(properties)
  # So that it is linted. `./dev clients` builds it against the installed package.
  add_subdirectory(examples/clients/cpp EXCLUDE_FROM_ALL)
endif()
