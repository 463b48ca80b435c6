# Parsing the same headers once a file took most of the time of a build and nearly all of a lint. So
# a layer compiles as one unit, and a name must be unique in its layer, not just its file.
function(floorproof_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FLOORPROOF_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# For what is edited most, a folder is a unit.
function(floorproof_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FLOORPROOF_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# floorproof_layer(NAME FOLDER [USES layer...] [PUBLIC library...] [PRIVATE library...])
#
# Builds FOLDER as the library floorproof_NAME. The build fails if a file there includes a project
# header from outside FOLDER and the layers it uses.
function(floorproof_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;PUBLIC;PRIVATE")
  set(target floorproof_${name})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  set(sources ${files})
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")

  set(visible ${folder})
  list(TRANSFORM layer_USES PREPEND floorproof_)
  foreach(used IN LISTS layer_USES)
    get_target_property(inherited ${used} FLOORPROOF_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  list(JOIN visible "," allowed)

  set(stamp ${PROJECT_BINARY_DIR}/${target}.includes)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${allowed}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files}
    COMMENT "Checking the includes of ${folder}"
    VERBATIM)

  add_library(${target} STATIC ${sources} ${stamp})
  set_target_properties(${target} PROPERTIES FLOORPROOF_VISIBLE "${visible}")
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE ${FLOORPROOF_WARNINGS})
  target_link_libraries(${target} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  if(name STREQUAL "reference" AND NOT FLOORPROOF_WHOLE_LAYERS)
    floorproof_compile_by_folder(${target} ${sources})
  else()
    floorproof_compile_as_one(${target})
  endif()
endfunction()

# floorproof_generate(LAYER NAME SCRIPT INPUT... [DEFINE -DX=Y...]): gives the layer a source,
# NAME.cpp, that cmake/SCRIPT.cmake writes.
function(floorproof_generate layer name script)
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" "DEFINE")
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${name}.cpp ${given_DEFINE}
            -P ${PROJECT_SOURCE_DIR}/cmake/${script}.cmake
    DEPENDS ${given_UNPARSED_ARGUMENTS} cmake/${script}.cmake
    VERBATIM)
  target_sources(floorproof_${layer} PRIVATE ${PROJECT_BINARY_DIR}/${name}.cpp)
  set_source_files_properties(${PROJECT_BINARY_DIR}/${name}.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# floorproof_embed(LAYER NAME FILE): gives the layer a function embedded_NAME.
function(floorproof_embed layer name file)
  # It may include the files beside it.
  cmake_path(GET file PARENT_PATH folder)
  file(GLOB neighbours LIST_DIRECTORIES false CONFIGURE_DEPENDS ${folder}/*)
  floorproof_generate(${layer} embedded_${name} Embed ${neighbours} DEFINE
                      -DINPUT=${PROJECT_SOURCE_DIR}/${file} -DSPACE=${layer} -DNAME=embedded_${name})
endfunction()
