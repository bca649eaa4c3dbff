# The programs behind `versus`. They share no code with the server that they measure.
if(ROGUED_SANITIZE)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS keyload/*.c)
add_executable(keyload ${sources})
add_executable(floor floor.c)

add_tests_here()
