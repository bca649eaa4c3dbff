"""From connecting to the lobby that knows the player, by each kind of proof through each route that takes it."""
import os
import pwd
import socket
from functools import partial

from tests.bench.material import SIZES, ranked
from tests.bench.measure import TELNET_ANSWERS, cost, dial, report_costs, serving
from tests.mega65.bot import hello
from tests.support.server import TIMEOUT
from tests.support.terminal import Terminal, read_to

NAME, PASSWORD = b"Winifred", b"long enough"
ROUTES = {"telnet": "terminal", "tls": "terminal in TLS", "cells": "cells", "cells-tls": "cells in TLS",
          "http": "browser's socket", "https": "browser's socket in TLS"}


def by_route(server, route, first_words, landmark):
    with dial(server, route, first_words) as connection:
        read_to(connection, landmark)


def by_ssh_key(server, keys=b""):
    """As the gateway, once sshd has checked the key."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(TIMEOUT)
        connection.connect(str(server.data / "play"))
        connection.sendall(b"FROM 192.0.2.1 " + b"A" * 43 + b"=\n" + hello() + keys)
        read_to(connection, NAME)


def enrol(server):
    """Returns the play key."""
    terminal = Terminal(server, "tls")
    key = terminal.play_key()
    terminal.send(b"an%s\rp%s\r%s\r" % (NAME, PASSWORD, PASSWORD))
    terminal.expect("password is set")
    terminal.socket.close()
    by_ssh_key(server, f"k{key}\r".encode())
    return key


def logins(*sizes):
    """Logins by play key, password and SSH key, among SIZE finished games and a tenth as many players."""
    for games in sizes or SIZES:
        with serving(ROUTES, ranked(games), local__gateway_user=pwd.getpwuid(os.geteuid()).pw_name) as server:
            print(f"Among {games // 10:,} players:")
            key = enrol(server)
            report_costs("SSH key", [cost(server, partial(by_ssh_key, server)) for _ in range(25)])
            for route, name in ROUTES.items():
                words = TELNET_ANSWERS + f"k{key}\r".encode() if "terminal" in name else hello(key)
                report_costs(f"play key, {name}",
                             [cost(server, partial(by_route, server, route, words, NAME)) for _ in range(25)])
            for route in "tls", "cells-tls", "https":
                words = (TELNET_ANSWERS if route == "tls" else hello()) + b"l%s\r%s\r" % (NAME, PASSWORD)
                report_costs(f"password, {ROUTES[route]}",
                             [cost(server, partial(by_route, server, route, words, b"back,")) for _ in range(5)])
