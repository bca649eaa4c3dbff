include(../fuzz/fuzz.cmake)

file(GLOB model_sources CONFIGURE_DEPENDS model/*.c)
add_executable(mega65-model ${model_sources})
target_link_libraries(mega65-model protocol)

# Objects, since the stack calls back into them.
add_library(mega65_peer OBJECT peer.c)
target_link_libraries(mega65_peer PUBLIC mega65_net protocol)

add_tests_here(mega65_peer)
set_tests_properties(mega65/test_client mega65/test_disk mega65/test_keys mega65/test_play mega65/test_screens
                     PROPERTIES SKIP_REGULAR_EXPRESSION "skipped .may not make")
# These run nothing of the product but rogue.prg, which is the same in both builds.
set_tests_properties(mega65/test_client mega65/test_disk mega65/test_keys mega65/test_screens
                     PROPERTIES DISABLED ${ROGUED_SANITIZE})
add_fuzz_test(fuzz_frames fuzz_frames.c FULL_SECONDS 300 RUNS 5000 MAX_LENGTH 8192 LIBRARIES mega65_peer)
add_fuzz_test(fuzz_cells fuzz_cells.c FULL_SECONDS 300 RUNS 500 MAX_LENGTH 512 LIBRARIES protocol)
