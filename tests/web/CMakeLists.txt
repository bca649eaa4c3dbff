include(../fuzz/fuzz.cmake)

add_executable(fill-games fill_games.c)
target_link_libraries(fill-games scores)

set(Python3_EXECUTABLE /usr/bin/python3) # The one that sees Debian's Selenium.
add_tests_here(server)
add_fuzz_test(fuzz_routes fuzz_routes.c FULL_SECONDS 300 RUNS 3000 MAX_LENGTH 2048 SEEDS requests LIBRARIES server)
