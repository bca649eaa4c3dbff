# The tiles: convert-tiles turns the drawings into tiles.inc for the MEGA65 and tiles.json for the browser.
# A target that uses either must depend on the target "tiles".
add_executable(convert-tiles convert_tiles.c tile_set.c)
make_include_folder(headers clients/tiles)
target_include_directories(convert-tiles PRIVATE ${headers} ${PROJECT_BINARY_DIR}/include/protocol)
set_target_properties(convert-tiles PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(drawings palette.txt dungeon.txt items.txt creatures.txt)
list(TRANSFORM drawings PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(OUTPUT tiles.inc tiles.json DEPENDS convert-tiles ${drawings}
                   COMMAND convert-tiles tiles.inc tiles.json ${drawings} VERBATIM)
add_custom_target(tiles ALL DEPENDS tiles.inc tiles.json)
