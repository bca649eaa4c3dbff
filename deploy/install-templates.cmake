# Runs during `cmake --install`, since only then is the prefix known. Lists of settings and commands come from the
# programs themselves, so that no file can disagree with them.
cmake_policy(VERSION 3.25)

get_filename_component(PREFIX "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
if(PREFIX STREQUAL /usr)
    set(CONFIG /etc/rogued/rogued.conf)
else()
    set(CONFIG "${PREFIX}/etc/rogued/rogued.conf")
endif()
set(GATEWAY "${PREFIX}/libexec/rogued/gateway")

function(ask result program flag)
    execute_process(COMMAND "${programs}/${program}" ${flag} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${output}" PARENT_SCOPE)
endfunction()

# Turns each "  TERM\n      Meaning" of a program's --help into a manual's tagged paragraph.
function(help_as_roff result program)
    ask(help ${program} --help)
    string(REPLACE "\\" "\\e" help "${help}")
    string(REPLACE "-" "\\-" help "${help}")
    string(REGEX REPLACE "\n  ([^ \n]([^\n]*[^ \n])?) *\n      ([^\n]*)" "\n.TP\n.B \\1\n.  \\3" help "\n${help}")
    string(REGEX REPLACE "\n[^.\n][^\n]*" "" help "${help}")
    string(REGEX REPLACE "\n+" "\n" help "${help}")
    string(REPLACE "\n.  " "\n\\&" help "${help}")
    string(STRIP "${help}" help)
    set(${result} "${help}" PARENT_SCOPE)
endfunction()

# Further arguments are more permissions.
macro(fill_in template path)
    message(STATUS "Installing: $ENV{DESTDIR}${path}")
    configure_file("${CMAKE_CURRENT_LIST_DIR}/${template}" "$ENV{DESTDIR}${path}" @ONLY
                   FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ ${ARGN})
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${path}")
endmacro()

fill_in(rogued.service.in "${PREFIX}/lib/systemd/system/rogued.service")
fill_in(ssh/sshd.conf.in "${PREFIX}/share/rogued/sshd.conf")
fill_in(ssh/banner.in "${PREFIX}/share/rogued/ssh-banner")
fill_in(ssh/gateway.in "${GATEWAY}" OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)
fill_in(ssh/any-key.in "${GATEWAY}-any-key" OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)
fill_in(ssh/rogued-ssh.in "${PREFIX}/sbin/rogued-ssh" OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)

help_as_roff(OPTIONS rogue)
help_as_roff(SETTINGS rogued)
help_as_roff(COMMANDS roguectl)
ask(help rogued --help)
string(REGEX MATCHALL "\n  --[a-z0-9-]+ +[0-9]+ " LISTENERS "${help}")
list(TRANSFORM LISTENERS REPLACE "\n  --([^ ]+) +([0-9]+) " "\\\\fB\\\\-\\\\-\\1\\\\fR\\\\ (\\2)")
list(JOIN LISTENERS ",\n" LISTENERS)
fill_in(man/rogue.6.in "${PREFIX}/share/man/man6/rogue.6")
foreach(page rogued roguectl rogued-ssh rogue-game)
    fill_in(man/${page}.8.in "${PREFIX}/share/man/man8/${page}.8")
endforeach()

if(EXISTS "$ENV{DESTDIR}${CONFIG}")
    message(STATUS "Keeping: $ENV{DESTDIR}${CONFIG}")
else()
    ask(SAMPLE rogued --sample-config)
    foreach(setting "data = /var/lib/rogued" "user = rogued" "socket = /run/rogued/play")
        string(REGEX MATCH "^[a-z]+ =" name "${setting}")
        string(REPLACE "\n#${name}\n" "\n${setting}\n" SAMPLE "${SAMPLE}")
    endforeach()
    string(STRIP "${SAMPLE}" SAMPLE)
    fill_in(rogued.conf.in "${CONFIG}")
endif()

# How the programs find the file when root gives them no flags.
file(CREATE_LINK "${CONFIG}" "$ENV{DESTDIR}${PREFIX}/share/rogued/rogued.conf" SYMBOLIC)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${PREFIX}/share/rogued/rogued.conf")

if(NOT DEFINED ENV{DESTDIR})
    message(STATUS "To run it as a service, type as root:\n"
                   "     systemd-sysusers ${PREFIX}/lib/sysusers.d/rogued.conf\n"
                   "     systemctl enable --now ${PREFIX}/lib/systemd/system/rogued.service")
endif()
