# Every library comes from the system.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Debian's Z3 comes with pkg-config only.
find_package(Z3 CONFIG QUIET)
if(NOT TARGET z3::libz3)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
  add_library(z3::libz3 ALIAS PkgConfig::Z3)
endif()
