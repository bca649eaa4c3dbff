include(../fuzz/fuzz.cmake)

# rogue-game as a player might have subverted it. The sanitized server runs the plain build's, as with the real one.
if(NOT ROGUED_SANITIZE)
    add_executable(faulty-game faulty_game.c)
    target_link_libraries(faulty-game game_process static_program)
    target_link_options(faulty-game PRIVATE LINKER:--wrap=input_transfer,--wrap=game_init,--wrap=view_transfer,--wrap=ending_report)
    add_executable(hostile-game hostile_game.c)
    target_link_libraries(hostile-game game_process static_program)
    target_link_options(hostile-game PRIVATE LINKER:--wrap=game_init,--wrap=snapshot_load,--wrap=sandbox_enter)
    add_library(failing-disk MODULE failing_disk.c)
    target_compile_options(failing-disk PRIVATE -U_FORTIFY_SOURCE)
endif()

add_tests_here(server)
add_fuzz_test(fuzz_game_messages fuzz_game_messages.c FULL_SECONDS 300 RUNS 3000 MAX_LENGTH 8192 LIBRARIES server)
add_fuzz_test(fuzz_score_file fuzz_score_file.c FULL_SECONDS 300 RUNS 3000 MAX_LENGTH 12000 SEEDS fixtures/scores LIBRARIES scores)
