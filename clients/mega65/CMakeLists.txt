# The MEGA65 client: cc65 makes rogue.prg, and cc1541 puts it on a disk.
find_program(CC65 cc65 REQUIRED)
find_program(CA65 ca65 REQUIRED)
find_program(LD65 ld65 REQUIRED)
find_program(CC1541 cc1541 REQUIRED)

set(output ${PROJECT_BINARY_DIR}/mega65)
set(tiles ${PROJECT_BINARY_DIR}/clients/tiles)
file(MAKE_DIRECTORY ${output})
make_include_folder(headers clients/mega65)

file(GLOB net_sources CONFIGURE_DEPENDS net/*.c)
file(GLOB other_sources CONFIGURE_DEPENDS *.c machine/*.c screens/*.c)
file(GLOB assembly CONFIGURE_DEPENDS machine/*.s)
file(GLOB_RECURSE all_headers CONFIGURE_DEPENDS *.h
     ${PROJECT_SOURCE_DIR}/protocol/cells/*.h ${PROJECT_SOURCE_DIR}/protocol/mega65/*.h)
set(shared_sources ${PROJECT_SOURCE_DIR}/protocol/cells/decoder.c ${PROJECT_SOURCE_DIR}/protocol/cells/hello.c)

# Nothing here recurses, so locals can be static, which a 6502 reaches in fewer bytes and cycles than its C stack.
foreach(source ${net_sources} ${other_sources} ${shared_sources})
    get_filename_component(name ${source} NAME_WE)
    set(flags -Or --static-locals $<$<BOOL:${ROGUED_WERROR}>:-W$<SEMICOLON>error>)
    if(name STREQUAL settings)
        list(APPEND flags --data-name SETTINGS)
    elseif(source IN_LIST net_sources OR name STREQUAL known_map)
        list(APPEND flags --bss-name HIGH_BSS)
    elseif(name STREQUAL title_screen)
        list(APPEND flags -DROGUED_VERSION="${PROJECT_VERSION}")
    endif()
    add_custom_command(OUTPUT ${name}.s DEPENDS ${source} ${all_headers} ${PROJECT_SOURCE_DIR}/protocol/key.h
                       COMMAND ${CC65} -t none "${flags}" -I ${headers} -I ${PROJECT_BINARY_DIR}/include/protocol
                               -o ${name}.s ${source}
                       COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND assembly ${CMAKE_CURRENT_BINARY_DIR}/${name}.s)
endforeach()

foreach(source ${assembly})
    get_filename_component(name ${source} NAME_WE)
    add_custom_command(OUTPUT ${name}.o DEPENDS ${source} $<$<STREQUAL:${name},tiles>:${tiles}/tiles.inc>
                       COMMAND ${CA65} -t none -I ${tiles} -o ${name}.o ${source} VERBATIM)
    list(APPEND objects ${name}.o)
endforeach()

add_custom_command(OUTPUT ${output}/rogue.prg DEPENDS ${objects} rogue.cfg
                   COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/rogue.cfg -m rogue.map -o ${output}/rogue.prg
                           ${objects} none.lib
                   VERBATIM)
# The settings file that protocol/mega65/disk.h describes: its signature, and spaces to fill six blocks of 254 bytes.
string(REPEAT " " 1499 spaces)
file(CONFIGURE OUTPUT settings.usr CONTENT "rogued settings, format 1${spaces}")
# The second name is the one that BOOT looks for.
add_custom_command(OUTPUT ${output}/rogue.d81 DEPENDS ${output}/rogue.prg WORKING_DIRECTORY ${output}
                   COMMAND ${CMAKE_COMMAND} -E rm -f rogue.d81
                   COMMAND ${CC1541} -q -n rogue -f rogue -w rogue.prg -f autoboot.c65 -w rogue.prg
                           -f "rogue settings" -T USR -P -r 41 -w ${CMAKE_CURRENT_BINARY_DIR}/settings.usr rogue.d81
                   VERBATIM)
add_custom_target(mega65 ALL DEPENDS ${output}/rogue.d81)
add_dependencies(mega65 tiles)

# For the host: tests run the network stack, and the rest is compiled for the warnings that cc65 does not give.
if(ROGUED_TESTS)
    add_library(mega65_net STATIC ${net_sources})
    target_include_directories(mega65_net PUBLIC ${headers})
    add_library(mega65_checked OBJECT ${other_sources})
    target_link_libraries(mega65_checked mega65_net protocol)
endif()
