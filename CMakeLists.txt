cmake_minimum_required(VERSION 3.25)
project(floorproof VERSION 0.1.0 LANGUAGES CXX)

option(FLOORPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLOORPROOF_UNITY "Compile the sources of each folder as one" ON)
option(FLOORPROOF_STRICT "Treat warnings in the source as errors" OFF)
option(FLOORPROOF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLOORPROOF_LIBFUZZER "Build the libFuzzer targets; needs Clang" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer is a folder, and may include only the layers it uses.
floorproof_layer(data spec/data PRIVATE fmt::fmt Boost::headers)
floorproof_layer(rules spec/rules USES data PRIVATE fmt::fmt Boost::headers)
floorproof_layer(format spec/format USES rules
                 PRIVATE fmt::fmt Boost::headers nlohmann_json::nlohmann_json)
floorproof_layer(reference reference USES rules PUBLIC Boost::headers PRIVATE fmt::fmt)
floorproof_layer(networks model/networks USES reference PRIVATE fmt::fmt)
floorproof_layer(schedule model/schedule USES reference format PRIVATE fmt::fmt)
floorproof_layer(mass model/mass USES schedule PRIVATE fmt::fmt)
floorproof_layer(checking model/checking USES networks schedule PRIVATE fmt::fmt)
floorproof_layer(explore model/explore USES checking PRIVATE fmt::fmt)
floorproof_layer(proofs model/proofs USES rules PRIVATE z3::libz3 fmt::fmt Threads::Threads)
floorproof_layer(fuzz fuzz USES checking PUBLIC rapidcheck Threads::Threads)
floorproof_layer(cli cli USES fuzz explore mass proofs
                 PRIVATE CLI11::CLI11 benchmark::benchmark fmt::fmt Threads::Threads)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS properties/*.cpp)
add_custom_command(
  OUTPUT test_index.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/properties -DOUTPUT=test_index.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/IndexTests.cmake
  DEPENDS ${test_sources} cmake/IndexTests.cmake
  VERBATIM)
target_sources(floorproof_cli PRIVATE ${PROJECT_BINARY_DIR}/test_index.cpp)
target_compile_definitions(floorproof_cli PRIVATE FLOORPROOF_VERSION="${PROJECT_VERSION}")

add_executable(floorproof cli/main.cpp)
target_link_libraries(floorproof PRIVATE floorproof_cli)
target_compile_options(floorproof PRIVATE ${FLOORPROOF_WARNINGS})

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

if(FLOORPROOF_TESTS)
  enable_testing()
  add_subdirectory(properties)
endif()
