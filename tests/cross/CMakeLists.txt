add_executable(write-snapshots write_snapshots.c)
target_link_libraries(write-snapshots game_harness)
