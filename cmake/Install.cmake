# The installed package: the command, floorproof::oracle and floorproof::c.
include(CMakePackageConfigHelpers)

set(layers data rules format reference networks schedule checking fuzz protocol)
foreach(layer IN LISTS layers)
  set_target_properties(floorproof_${layer} PROPERTIES EXPORT_NAME internal_${layer})
endforeach()
list(TRANSFORM layers PREPEND floorproof_)
set_target_properties(floorproof_oracle PROPERTIES EXPORT_NAME oracle)
set_target_properties(floorproof_c PROPERTIES EXPORT_NAME c)
add_library(floorproof::oracle ALIAS floorproof_oracle)
add_library(floorproof::c ALIAS floorproof_c)

install(TARGETS floorproof)
install(TARGETS floorproof_oracle floorproof_c ${layers} EXPORT floorproof
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/floorproof)
install(DIRECTORY oracle/include/ TYPE INCLUDE)
# Only the types that an engine is written against.
set(types candidate catalogue commands engine floor_rules geometry ids state units verdict words)
list(TRANSFORM types REPLACE ".+" "spec/data/\\0.hpp")
install(FILES ${types} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/floorproof/spec/data)

set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/floorproof)
install(EXPORT floorproof NAMESPACE floorproof:: FILE floorproofTargets.cmake DESTINATION ${folder})
write_basic_package_version_file(floorproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/floorproofConfig.cmake ${PROJECT_BINARY_DIR}/floorproofConfigVersion.cmake
        DESTINATION ${folder})
