add_tests_here()
