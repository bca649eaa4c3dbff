# The library `static_program`, which links a program with no shared library, at a random address where that can be.
include(CheckCSourceCompiles)

function(choose_static_link result)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_REQUIRED_LIBRARIES ${SODIUM_LIBRARIES} ${SECCOMP_LIBRARIES})
    # glibc for 32-bit ARM has no start-up code for -static-pie.
    foreach(option -static-pie -static)
        set(CMAKE_REQUIRED_LINK_OPTIONS ${option})
        string(MAKE_C_IDENTIFIER LINKS${option} links)
        check_c_source_compiles("int main(void) { return 0; }" ${links})
        if(${links})
            set(${result} ${option} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    unset(LINKS_static_pie CACHE)
    unset(LINKS_static CACHE)
    message(FATAL_ERROR "rogue-game is linked statically, and needs libc.a, libsodium.a and libseccomp.a. Debian has "
                        "them in libc6-dev, libsodium-dev and libseccomp-dev; other systems often in NAME-static.")
endfunction()

choose_static_link(static_link_option)
add_library(static_program INTERFACE)
target_link_options(static_program INTERFACE ${static_link_option})
