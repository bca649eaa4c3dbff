# The files of the site, which are built into the server as the table that server/web/assets.h declares.
file(GLOB files CONFIGURE_DEPENDS *.css *.js *.svg robots.txt)

find_program(CMARK cmark-gfm REQUIRED)
set(guide ${PROJECT_SOURCE_DIR}/docs/playing.md)
add_custom_command(OUTPUT guide.html DEPENDS guide.cmake ${guide} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DCMARK=${CMARK} -DSOURCE=${guide} -P ${CMAKE_CURRENT_SOURCE_DIR}/guide.cmake)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/guide/*.svg)
list(APPEND files ${CMAKE_CURRENT_BINARY_DIR}/guide.html ${pictures})
list(APPEND files ${PROJECT_BINARY_DIR}/clients/tiles/tiles.json)

add_custom_command(OUTPUT assets.c DEPENDS embed.cmake ${files}
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake VERBATIM)
add_library(web_assets STATIC assets.c)
add_dependencies(web_assets tiles)
target_include_directories(web_assets PRIVATE ${PROJECT_BINARY_DIR}/include/server_web)
target_link_libraries(server_web PRIVATE web_assets)
