# The builds that look for faults in floorproof itself.
if(FLOORPROOF_LIBFUZZER)
  foreach(guided format rules reference)
    target_compile_options(floorproof_${guided} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  foreach(target reader script)
    add_executable(fuzz_${target} fuzz/targets/${target}_main.cpp)
    target_link_libraries(fuzz_${target} PRIVATE floorproof_fuzz)
    target_compile_options(fuzz_${target} PRIVATE ${FLOORPROOF_WARNINGS})
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

# Optimising these under the sanitizers takes far longer than they ever run.
if(FLOORPROOF_SANITIZE)
  foreach(layer cli tools proofs mass process)
    target_compile_options(floorproof_${layer} PRIVATE -O0)
  endforeach()
endif()

# Only the fast engine's threads are watched, so the rest of the build stays as it is.
if(FLOORPROOF_THREAD_SANITIZER)
  target_compile_options(floorproof_fast PRIVATE -fsanitize=thread -g1)
  target_link_options(floorproof_fast INTERFACE -fsanitize=thread)
  set_source_files_properties(engines/floor/threads/thread_pool.cpp PROPERTIES
                              COMPILE_OPTIONS -fno-sanitize=thread
                              COMPILE_DEFINITIONS FLOORPROOF_THREAD_SANITIZER)
  add_executable(race_canary engines/floor/threads/race_canary_main.cpp)
  target_link_libraries(race_canary PRIVATE floorproof_fast)
  target_compile_options(race_canary PRIVATE -fsanitize=thread ${FLOORPROOF_WARNINGS})
endif()
