set(Python3_EXECUTABLE /usr/bin/python3) # The one that sees Debian's WebSocket client.
add_tests_here(scores)
