cmake_minimum_required(VERSION 3.25)
project(floorproof VERSION 0.1.0 LANGUAGES CXX)

option(FLOORPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLOORPROOF_STRICT "Treat warnings in the source as errors" OFF)
option(FLOORPROOF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer is a folder, and may include only the layers it uses.
floorproof_layer(data spec/data PRIVATE fmt::fmt Boost::headers)
floorproof_layer(rules spec/rules USES data PRIVATE fmt::fmt Boost::headers)
floorproof_layer(format spec/format USES rules
                 PRIVATE fmt::fmt Boost::headers nlohmann_json::nlohmann_json)
floorproof_layer(reference reference USES rules PUBLIC Boost::headers PRIVATE fmt::fmt)
