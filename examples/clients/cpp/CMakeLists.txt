# A project of its own. It takes floorproof from where that is installed, or from a git URL:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
#   cmake -S . -B build -DFLOORPROOF_GIT=URL -DCMAKE_BUILD_TYPE=Release
#   cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(floorproof_client LANGUAGES C CXX)

if(FLOORPROOF_GIT)
  include(FetchContent)
  FetchContent_Declare(floorproof GIT_REPOSITORY ${FLOORPROOF_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(floorproof)
elseif(NOT TARGET floorproof::oracle)
  find_package(floorproof CONFIG REQUIRED)
endif()
find_package(GTest CONFIG REQUIRED)

add_executable(client_tests client_tests.cpp)
target_link_libraries(client_tests PRIVATE floorproof::oracle GTest::gtest_main)

add_executable(c_client c_client.c)
target_link_libraries(c_client PRIVATE floorproof::c)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_test(NAME engine COMMAND client_tests)
  add_test(NAME c_api COMMAND c_client)
  add_test(NAME floor COMMAND floorproof::floorproof verify ${PROJECT_SOURCE_DIR}/belt.floor.json)
endif()
