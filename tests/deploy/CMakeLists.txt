add_tests_here()
set_tests_properties(deploy/test_install deploy/test_lintian deploy/test_package deploy/test_ssh deploy/test_upgrade
                     PROPERTIES SKIP_REGULAR_EXPRESSION "Ran 0 tests.*OK \\(skipped=")

if(NOT ROGUED_SANITIZE)
    # Told of another generator, cpack does not run make under the other tests' feet.
    add_test(NAME deploy/make_package COMMAND ${CMAKE_CPACK_COMMAND} --config ${PROJECT_BINARY_DIR}/CPackConfig.cmake
             -B ${PROJECT_BINARY_DIR}/tests/package -D CPACK_CMAKE_GENERATOR=Ninja)
    set_tests_properties(deploy/make_package PROPERTIES FIXTURES_SETUP package)
    set_tests_properties(deploy/test_lintian deploy/test_package deploy/test_ssh deploy/test_upgrade
                         PROPERTIES FIXTURES_REQUIRED package)
endif()
