# add_fuzz_test(name source FULL_SECONDS n [RUNS n] [MAX_LENGTH n] [SEEDS folder] LIBRARIES ...)
#
# Makes the test FOLDER/name from a source that defines the entry point in tests/fuzz/fuzz.h. An ordinary run gives it
# RUNS seeded inputs of up to MAX_LENGTH bytes, some of them made from the files in SEEDS. With ROGUED_TEST_FULL=1, the
# sanitized build goes on to run it under libFuzzer for FULL_SECONDS, or for ROGUED_FUZZ_SECONDS if that is set.
include_guard()
option(ROGUED_LIBFUZZER "Link the fuzz targets with libFuzzer; tests/fuzz/run sets this in a build of its own" OFF)

function(add_fuzz_test name source)
    set(fuzz_RUNS 2000)
    set(fuzz_MAX_LENGTH 1024)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "FULL_SECONDS;RUNS;MAX_LENGTH;SEEDS" LIBRARIES)
    foreach(setting RUNS MAX_LENGTH)
        if(given_${setting})
            set(fuzz_${setting} ${given_${setting}})
        endif()
    endforeach()
    if(given_SEEDS)
        get_filename_component(given_SEEDS ${given_SEEDS} ABSOLUTE)
    endif()
    if(NOT ROGUED_SANITIZE)
        set(given_FULL_SECONDS 0)
    endif()

    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(target ${folder}_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} ${given_LIBRARIES})
    if(ROGUED_LIBFUZZER)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/seeded_main.c)
    endif()
    add_test(NAME ${folder}/${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run ${PROJECT_BINARY_DIR} ${target} ${fuzz_RUNS}
                     ${fuzz_MAX_LENGTH} ${given_FULL_SECONDS} ${given_SEEDS})
endfunction()
