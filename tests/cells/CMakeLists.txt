include(../fuzz/fuzz.cmake)

add_library(guess STATIC ${PROJECT_SOURCE_DIR}/clients/terminal/guess.c)
target_include_directories(guess PUBLIC $<TARGET_PROPERTY:rogue,INCLUDE_DIRECTORIES>)
target_link_libraries(guess protocol)

add_executable(guess-driver guess_driver.c)
target_link_libraries(guess-driver guess ${ZLIB_LIBRARIES})
add_fuzz_test(fuzz_guess fuzz_guess.c FULL_SECONDS 120 RUNS 2000 MAX_LENGTH 1024 LIBRARIES guess)

add_tests_here()
