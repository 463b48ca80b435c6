# The installed package: floorproof::c, and unless that is all that is built, floorproof::oracle and
# the command as floorproof::floorproof.
include(CMakePackageConfigHelpers)

function(floorproof_export target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/oracle/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_library(floorproof::${name} ALIAS ${target})
endfunction()

floorproof_export(floorproof_c c)
install(TARGETS floorproof_c EXPORT floorproof)
install(FILES oracle/include/floorproof/floorproof.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/floorproof)

if(NOT FLOORPROOF_C_API_ONLY)
  # The libraries that it was built with may not be the system's, as in a conda environment.
  set_target_properties(floorproof floorproof_c PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  add_executable(floorproof::floorproof ALIAS floorproof)
  floorproof_export(floorproof_oracle oracle)
  target_include_directories(floorproof_oracle
                             PUBLIC $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/floorproof>)
  set(layers data rules format laws reference invariants networks waits schedule checking fuzz protocol)
  foreach(layer IN LISTS layers)
    set_target_properties(floorproof_${layer} PROPERTIES EXPORT_NAME internal_${layer})
  endforeach()
  list(TRANSFORM layers PREPEND floorproof_)
  if(TARGET floorproof_libraries)
    list(APPEND layers floorproof_libraries)
  endif()
  install(TARGETS floorproof floorproof_oracle ${layers} EXPORT floorproof
          ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/floorproof)

  install(DIRECTORY oracle/include/ TYPE INCLUDE)
  # Only the types that an engine is written against.
  set(types candidate catalogue commands count engine floor_rules geometry ids state units verdict words)
  list(TRANSFORM types REPLACE ".+" "spec/data/\\0.hpp")
  install(FILES ${types} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/floorproof/spec/data)

  install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/floorproof)
  # With the sources that the rulebook links to.
  install(DIRECTORY docs examples schemas spec reference model orders properties
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/floorproof
          PATTERN *.in EXCLUDE PATTERN preface.md EXCLUDE PATTERN build EXCLUDE PATTERN node_modules EXCLUDE)
endif()

set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/floorproof)
install(EXPORT floorproof NAMESPACE floorproof:: FILE floorproofTargets.cmake DESTINATION ${folder})
configure_file(cmake/floorproofConfig.cmake.in floorproofConfig.cmake @ONLY)
write_basic_package_version_file(floorproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/floorproofConfig.cmake
              ${PROJECT_BINARY_DIR}/floorproofConfigVersion.cmake DESTINATION ${folder})

if(PROJECT_IS_TOP_LEVEL AND NOT WIN32 AND NOT FLOORPROOF_C_API_ONLY)
  include(packaging/Debian.cmake)
endif()
