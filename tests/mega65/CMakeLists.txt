add_tests_here(protocol)
