# The programs behind `versus`. They share no code with the server that they measure.
if(ROGUED_SANITIZE)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS keyload/*.c)
add_executable(keyload ${sources})
target_link_libraries(keyload ssl crypto)
add_executable(floor floor.c)

add_tests_here()
