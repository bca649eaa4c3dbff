include(../fuzz/fuzz.cmake)

add_executable(play-games play_games.c)
target_link_libraries(play-games scores game m)
add_executable(deal-games deal_games.c)
target_link_libraries(deal-games scores m)

add_tests_here(scores)
add_fuzz_test(fuzz_compression fuzz_compression.c FULL_SECONDS 60 RUNS 300 MAX_LENGTH 20000 LIBRARIES scores)
