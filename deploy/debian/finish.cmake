# Runs in cpack, on the installed files, and does what Debian's policy asks beyond `cmake --install`.
cmake_policy(VERSION 3.25)
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(doc ${usr}/share/doc/rogued)

# bsdgames-nonfree owns rogue.6.gz. `man rogue` finds a section with a suffix too.
file(READ ${usr}/share/man/man6/rogue.6 page)
string(REPLACE ".TH ROGUE 6 " ".TH ROGUE 6rogued " page "${page}")
file(WRITE ${usr}/share/man/man6/rogue.6rogued "${page}")
file(REMOVE ${usr}/share/man/man6/rogue.6)

# postinst copies this into place once. As a conffile, it would stop every upgrade that brought a new setting to ask an
# operator who had edited it which one to keep.
file(RENAME ${CPACK_TEMPORARY_DIRECTORY}/etc/rogued/rogued.conf ${usr}/share/rogued/sample.conf)

set(ENV{LC_ALL} C)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "rogued (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * CHANGELOG.md, in this folder, lists the changes in each release.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")

file(READ ${doc}/LICENSE licence)
file(WRITE ${doc}/copyright "${licence}\n"
     "rogue-game also holds parts of glibc and libseccomp, under the LGPL in\n"
     "/usr/share/common-licenses/LGPL-2.1, and of libsodium, under the ISC licence.\n"
     "Their notices are in the packages libc6, libseccomp2 and libsodium23.\n")
file(REMOVE ${doc}/LICENSE)

configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${usr}/share/lintian/overrides/rogued COPYONLY
               NO_SOURCE_PERMISSIONS)

file(GLOB pages ${usr}/share/man/*/*)
execute_process(COMMAND gzip -9n ${pages} ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)
file(GLOB programs ${usr}/bin/*)
execute_process(COMMAND ${CPACK_STRIP} --remove-section=.comment ${programs} COMMAND_ERROR_IS_FATAL ANY)
