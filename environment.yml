# Everything that building floorproof and running its tests needs; docs/installing.md has the steps.
name: floorproof
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - benchmark
  - cli11
  - fmt
  - libboost-devel
  - libhwy
  - libz3
  - nlohmann_json
  - rapidcheck
  - simdjson
  - tbb-devel
  - zlib
  # For the tests alone.
  - gmock
  - python
  - jsonschema
  - parallel
