add_tests_here()

add_executable(list-map-cells list_map_cells.c)
target_link_libraries(list-map-cells protocol)
