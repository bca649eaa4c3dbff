# The rogue command.
pkg_check_modules(ROGUE REQUIRED libevent_openssl libevent_core openssl)

make_include_folder(headers clients/terminal)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(rogue ${sources})
target_include_directories(rogue PRIVATE ${headers})
target_link_libraries(rogue protocol_terminal ${ROGUE_LIBRARIES})
