include(../fuzz/fuzz.cmake)

add_library(game_harness STATIC harness.c invariants.c random_player.c recording.c scene.c)
target_link_libraries(game_harness PUBLIC game)

add_tests_here(game_harness)
target_link_libraries(game_test_channel game_process)
add_test(NAME game/original COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:rogue-trace>)
add_fuzz_test(fuzz_keys fuzz_keys.c FULL_SECONDS 1200 RUNS 300 MAX_LENGTH 2048 LIBRARIES game_harness)
add_fuzz_test(fuzz_snapshot fuzz_snapshot.c FULL_SECONDS 300 RUNS 2000 MAX_LENGTH 256 LIBRARIES game_harness)

add_executable(bench_keys bench_keys.c)
target_link_libraries(bench_keys game_harness)
