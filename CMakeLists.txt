cmake_minimum_required(VERSION 3.25)
project(rogued VERSION 0.2.0 LANGUAGES C)

option(ROGUED_TESTS "Build the tests" OFF)
set(ROGUED_SANITIZE OFF CACHE STRING "ON for ASan and UBSan, or thread for TSan. Both leave out the static rogue-game")
option(ROGUED_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # A layer need not wait for those below it to be built.
set(CMAKE_COMPILE_WARNING_AS_ERROR ${ROGUED_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# No _TIME_BITS: time_t must be the size that libevent and OpenSSL were built with.
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 ROGUED_VERSION="${PROJECT_VERSION}")
# Text is cut to fit on purpose, so truncation is no fault.
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> -fstack-protector-strong)
add_link_options(LINKER:-z,relro,-z,now)
if(ROGUED_SANITIZE STREQUAL thread)
    add_compile_options(-fsanitize=thread -O1)
    add_link_options(-fsanitize=thread)
elseif(ROGUED_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1)
    add_link_options(-fsanitize=address,undefined)
else()
    add_compile_definitions($<$<NOT:$<CONFIG:Debug>>:_FORTIFY_SOURCE=2>)
endif()

# Sets `result` to a folder of the build in which only `folder` of the source appears, under its own path.
function(make_include_folder result folder)
    string(REPLACE / _ name ${folder})
    set(root ${PROJECT_BINARY_DIR}/include/${name})
    get_filename_component(parent ${root}/${folder} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
    set(${result} ${root} PARENT_SCOPE)
endfunction()

# A library of every C file under a folder, but for its programs: server/base makes server_base. It can include the
# headers of that folder and of the libraries that it links, and no others. That is what keeps the layers in order.
function(add_layer folder)
    string(REPLACE / _ name ${folder})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/programs/")
    # A folder inside it may have been made a layer of its own.
    get_property(taken GLOBAL PROPERTY LAYER_SOURCES)
    list(REMOVE_ITEM sources ${taken})
    set_property(GLOBAL APPEND PROPERTY LAYER_SOURCES ${sources})
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
    add_library(${name} STATIC ${sources})
    make_include_folder(headers ${folder})
    target_include_directories(${name} PUBLIC ${headers})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SODIUM REQUIRED libsodium)
pkg_check_modules(SECCOMP REQUIRED libseccomp)
pkg_check_modules(UNIBILIUM REQUIRED unibilium)
pkg_check_modules(SQLITE REQUIRED sqlite3)
pkg_check_modules(ZLIB REQUIRED zlib)
pkg_check_modules(JANSSON REQUIRED jansson)
pkg_check_modules(SERVER REQUIRED libevent_core libevent_extra openssl inih libsystemd)
pkg_check_modules(CURL REQUIRED libcurl>=7.87)
find_package(Threads REQUIRED)
find_library(HTTP_PARSER http_parser REQUIRED)
find_library(WSLAY wslay REQUIRED)

add_layer(protocol/terminal protocol ${UNIBILIUM_LIBRARIES})
add_layer(protocol)
add_layer(scores protocol ${SQLITE_LIBRARIES} ${ZLIB_LIBRARIES} ${JANSSON_LIBRARIES} ${SODIUM_LIBRARIES})
add_layer(game protocol ${SODIUM_LIBRARIES})

add_subdirectory(server)

add_executable(rogue-trace game/programs/rogue_trace.c)
target_link_libraries(rogue-trace game)

# Static, so that a fork has few pages to map and no loader to attack.
add_library(game_process STATIC game/programs/channel_host.c game/programs/sandbox.c game/programs/small_process.c
            game/programs/spawner.c)
target_link_libraries(game_process PUBLIC game ${SECCOMP_LIBRARIES})
if(NOT ROGUED_SANITIZE)
    include(game/programs/static.cmake)
    add_executable(rogue-game game/programs/rogue_game.c)
    target_link_libraries(rogue-game game_process static_program)
endif()

add_subdirectory(clients/tiles)
add_subdirectory(clients/mega65)
add_subdirectory(clients/terminal)
add_subdirectory(clients/web)
add_subdirectory(deploy)

# The programs find the MEGA65 client in the same place here as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ../mega65 ${PROJECT_BINARY_DIR}/share/rogued SYMBOLIC)

if(ROGUED_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
