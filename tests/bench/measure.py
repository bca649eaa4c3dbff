"""Stopwatches, and a player who costs as little as Python can."""
import contextlib
import re
import statistics
import time
import unittest
from pathlib import Path

from tests.mega65.bot import hello
from tests.support.server import Server, children
from tests.support.terminal import connect, read_to, size_report

TELNET_ANSWERS = (b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x18\xff\xfb\x1f" + size_report(80, 24)
                  + b"\xff\xfa\x18\x00xterm\xff\xf0")
STEPS = 50  # No monster comes to the first room of dungeon 27 in so few.
UPGRADE = (b"GET /play HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")


def masked(message):
    """As a short binary WebSocket message, with a mask that changes nothing."""
    return bytes([0x82, 0x80 | len(message), 0, 0, 0, 0]) + message


# For each: the route, what starts dungeon 27, how its first screen is known, and two steps that undo each other.
WAYS = {
    "telnet": ("telnet", TELNET_ANSWERS + b"n27\r", b"Exp", (b"l", b"h")),
    "telnet in TLS": ("tls", TELNET_ANSWERS + b"n27\r", b"Exp", (b"l", b"h")),
    "PETSCII, 40 columns": ("petscii40", b"N27\r", b"\xc5XP", (b"L", b"H")),
    "PETSCII, 80 columns": ("petscii80", b"N27\r", b"\xc5XP", (b"L", b"H")),
    "line mode": ("telnet", TELNET_ANSWERS.replace(b"xterm", b"dumb") + b"n\r27\r", b"Level 1", (b"e\r", b"w\r")),
    "cells": ("cells", hello() + b"n27\r", b"Exp", (b"l", b"h")),
    "cells in WebSocket": ("http", masked(hello() + b"n27\r"), b"Exp", (masked(b"l"), masked(b"h"))),
    "cells in TLS": ("cells-tls", hello() + b"n27\r", b"Exp", (b"l", b"h")),
}


@contextlib.contextmanager
def owner():
    """Stands in for the test that would stop a server and close its sockets."""
    test = unittest.TestCase()
    try:
        yield test
    finally:
        test.doCleanups()


@contextlib.contextmanager
def serving(routes=("telnet", "cells"), **settings):
    with owner() as test:
        yield Server(test, routes,
                     {"limits.per_address": 0, **{name.replace("__", "."): value for name, value in settings.items()}})


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median(action, count):
    return statistics.median(timed(action) for _ in range(count))


def report(name, **figures):
    print(f"{name:<34}" + "".join(f"{value:>11.1f} {unit.replace('_', ' ')}" for unit, value in figures.items()),
          flush=True)


def tree_kib(server):
    """Proportional set size and page tables, of the server and all that it has started."""
    total = 0
    for pid in [server.process.pid, *children(server.process.pid), *server.games()]:
        text = Path(f"/proc/{pid}/smaps_rollup").read_text() + Path(f"/proc/{pid}/status").read_text()
        total += sum(map(int, re.findall(r"(?m)^(?:Pss|VmPTE):\s+(\d+)", text)))
    return total


class Walker:
    def __init__(self, server, way="telnet"):
        route, opening, landmark, self.steps = WAYS[way]
        self.ending = b"> " if way == "line mode" else b""
        self.socket, self.taken, self.received = connect(server, route), 0, 0
        if route == "http":
            self.socket.sendall(UPGRADE)
            read_to(self.socket, b"CELLS")
        self.socket.sendall(opening)
        read_to(self.socket, landmark)

    def begin_step(self):
        self.socket.sendall(self.steps[self.taken % 2])
        self.taken += 1

    def step(self):
        self.begin_step()
        self.received += read_to(self.socket, self.ending)

    def stroll(self, pause):
        """The median time of a step."""
        times = []
        for _ in range(STEPS):
            time.sleep(pause)
            times.append(timed(self.step))
        return statistics.median(times)
