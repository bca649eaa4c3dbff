add_tests_here()
set_tests_properties(deploy/test_install deploy/test_package deploy/test_ssh PROPERTIES
                     SKIP_REGULAR_EXPRESSION "Ran 0 tests.*OK \\(skipped=")
