add_executable(guess-driver guess_driver.c ${PROJECT_SOURCE_DIR}/clients/terminal/guess.c)
target_include_directories(guess-driver PRIVATE $<TARGET_PROPERTY:rogue,INCLUDE_DIRECTORIES>)
target_link_libraries(guess-driver protocol ${ZLIB_LIBRARIES})

add_tests_here()
