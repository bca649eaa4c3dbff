# The rogue command.
pkg_check_modules(ROGUE REQUIRED libevent_openssl libevent_core openssl)

set(headers ${PROJECT_BINARY_DIR}/include/terminal)
file(MAKE_DIRECTORY ${headers}/clients ${headers}/server/links)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/clients/terminal SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/server/links/terminfo.h ${headers}/server/links/terminfo.h SYMBOLIC)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(rogue ${sources} ${PROJECT_SOURCE_DIR}/server/links/terminfo.c)
target_include_directories(rogue PRIVATE ${headers})
target_link_libraries(rogue protocol ${ROGUE_LIBRARIES})
