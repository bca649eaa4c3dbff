# The rogue command.
pkg_check_modules(ROGUE REQUIRED libevent_openssl libevent_core openssl)

set(headers ${PROJECT_BINARY_DIR}/include/terminal)
file(MAKE_DIRECTORY ${headers}/clients)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/clients/terminal SYMBOLIC)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(rogue ${sources})
target_include_directories(rogue PRIVATE ${headers})
target_link_libraries(rogue protocol ${ROGUE_LIBRARIES})
