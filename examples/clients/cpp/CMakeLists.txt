# A project of its own, built against the installed package:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/client_tests
cmake_minimum_required(VERSION 3.25)
project(floorproof_client LANGUAGES C CXX)

if(NOT TARGET floorproof::oracle)
  find_package(floorproof CONFIG REQUIRED)
endif()
find_package(GTest CONFIG REQUIRED)

add_executable(client_tests client_tests.cpp)
target_link_libraries(client_tests PRIVATE floorproof::oracle GTest::gtest_main)

add_executable(c_client c_client.c)
target_link_libraries(c_client PRIVATE floorproof::c)
