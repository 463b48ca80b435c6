cmake_minimum_required(VERSION 3.20)
project(floor_engine LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(EnTT CONFIG REQUIRED)
find_package(nlohmann_json 3.9 CONFIG REQUIRED)

add_executable(floor-engine
  src/belts.cpp
  src/bots.cpp
  src/building.cpp
  src/carriers.cpp
  src/catalogue.cpp
  src/demand.cpp
  src/direct.cpp
  src/floor.cpp
  src/main.cpp
  src/observe.cpp
  src/piles.cpp
  src/pipes.cpp
  src/protocol.cpp
  src/rails.cpp
  src/recipes.cpp
  src/recording.cpp
  src/room.cpp
  src/shares.cpp
  src/splitters.cpp
  src/supply.cpp
  src/topology.cpp)
target_compile_features(floor-engine PRIVATE cxx_std_20)
target_link_libraries(floor-engine PRIVATE EnTT::EnTT nlohmann_json::nlohmann_json)

# Both libraries are all templates, so one translation unit builds far faster than twenty.
set_target_properties(floor-engine PROPERTIES
  CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(MSVC)
  target_compile_options(floor-engine PRIVATE /W4 /bigobj /permissive-)
else()
  target_compile_options(floor-engine PRIVATE -Wall -Wextra $<$<CONFIG:Release>:-O2>)
endif()
