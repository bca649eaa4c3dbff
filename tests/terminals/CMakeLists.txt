include(../fuzz/fuzz.cmake)
pkg_check_modules(VTERM REQUIRED vterm)

# Python loads it too, and cannot load a sanitizer.
add_library(terminal_model SHARED terminal_model.c)
target_compile_options(terminal_model PRIVATE -fno-sanitize=all)
target_link_options(terminal_model PRIVATE -fno-sanitize=all)

add_tests_here(server terminal_model ${VTERM_LIBRARIES})
add_fuzz_test(fuzz_telnet fuzz_telnet.c FULL_SECONDS 300 RUNS 20000 MAX_LENGTH 512 LIBRARIES protocol_terminal)
add_fuzz_test(fuzz_keyboard fuzz_keyboard.c FULL_SECONDS 300 RUNS 20000 MAX_LENGTH 256 LIBRARIES protocol_terminal)
target_link_libraries(terminals_test_told game_harness)
