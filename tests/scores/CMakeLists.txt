add_executable(play-games play_games.c)
target_link_libraries(play-games scores game m)

add_tests_here(scores)
