# The files of the site, which are built into the server as the table that server/web/assets.h declares.
file(GLOB files CONFIGURE_DEPENDS *.css *.js *.svg robots.txt)
add_custom_command(OUTPUT assets.c DEPENDS embed.cmake ${files}
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake VERBATIM)
add_library(web_assets STATIC assets.c)
target_include_directories(web_assets PRIVATE ${PROJECT_BINARY_DIR}/include/server_web)
target_link_libraries(server_web PRIVATE web_assets)
