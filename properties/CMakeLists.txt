find_package(GTest CONFIG REQUIRED)

add_executable(floorproof_tests ${test_sources})
set_target_properties(floorproof_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(floorproof_tests PRIVATE floorproof_cli floorproof_c fmt::fmt GTest::gmock rapidcheck
                                               rapidcheck_gtest)
if(FLOORPROOF_WHOLE_LAYERS)
  floorproof_compile_as_one(floorproof_tests)
else()
  floorproof_compile_by_folder(floorproof_tests ${test_sources})
endif()
target_compile_definitions(floorproof_tests PRIVATE FLOORPROOF_SANITIZE=$<BOOL:${FLOORPROOF_SANITIZE}>
                                                    FLOORPROOF_SOURCE="${PROJECT_SOURCE_DIR}"
                                                    FLOORPROOF_PROGRAM="$<TARGET_FILE:floorproof>")
add_dependencies(floorproof_tests floorproof)
# The time goes in the libraries, and optimising the tests themselves doubles the build.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(floorproof_tests PRIVATE -O0)
endif()

add_test(NAME properties COMMAND floorproof_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

function(has_jsonschema result python)
  execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
# If none is found, this test fails and the others still build.
find_program(FLOORPROOF_PYTHON python3 VALIDATOR has_jsonschema DOC "A Python that has jsonschema")
add_test(NAME schemas COMMAND ${FLOORPROOF_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/formats/schemas.py
                              $<TARGET_FILE:floorproof>)

add_test(NAME layers
         COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/reference -DALLOWED=reference
                 -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
set_tests_properties(layers PROPERTIES PASS_REGULAR_EXPRESSION "points[ \n]+the[ \n]+wrong")
