# What `cmake --install` installs, and the Debian package of it. A sanitized build has no game to install.
if(ROGUED_SANITIZE)
    return()
endif()

# The programs find each other and the MEGA65 client by these relative places.
install(TARGETS rogued roguectl rogue rogue-game DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/mega65/rogue.prg ${PROJECT_BINARY_DIR}/mega65/rogue.d81 DESTINATION share/rogued)
install(FILES rogued.sysusers DESTINATION lib/sysusers.d RENAME rogued.conf)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/rogued)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/clients/bot DESTINATION share/doc/rogued/examples PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION share/doc/rogued)
install(CODE "set(programs \"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\")\nset(VERSION ${PROJECT_VERSION})")
install(SCRIPT install-templates.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_STRIP ${CMAKE_STRIP})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/finish.cmake)
# Debian requires an address. The project has none, and this is the form that says so.
set(CPACK_PACKAGE_CONTACT "The rogued authors <none@rogued.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multi-user Rogue 5.4.4 server, and the rogue command")
set(CPACK_PACKAGE_DESCRIPTION "Serves Rogue to terminals, browsers and the MEGA65, with saved games and one\n\
table of scores. It listens on loopback until told otherwise.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "systemd | systemd-sysusers, init-system-helpers (>= 1.54~)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, ncurses-term")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openssh-server (>= 1:9.2)")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
include(CPack)
