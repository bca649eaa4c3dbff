"""Stopwatches, and a player who costs as little as Python can."""
import contextlib
import multiprocessing
import os
import re
import select
import statistics
import time
import unittest
from pathlib import Path

from tests.mega65.bot import hello
from tests.support.server import TIMEOUT, children
from tests.support.terminal import connect, read_to, size_report
from tests.web.site import Site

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
    "cells in WebSocket": ("http", hello() + b"n27\r", b"Exp", (masked(b"l"), masked(b"h"))),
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
def serving(routes=("telnet", "cells"), database=None, **settings):
    """It starts on a copy of any `database`. In the name of a setting, `__` stands for the dot."""
    with owner() as test:
        settings = {name.replace("__", "."): value for name, value in settings.items()}
        server = Site(test, {"limits.per_address": 0, **settings}, routes, start=False)
        if database:
            server.start_with(database)
            os.sync()  # Or writing the copy out would hold up the first commits.
        else:
            server.start()
        yield server


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median(action, count):
    return statistics.median(timed(action) for _ in range(count))


def report(name, **figures):
    """Each figure is named by its unit."""
    cells = [f"{value:>11.{2 if abs(value) < 10 else 1}f} {unit.replace('_', ' ')}" for unit, value in figures.items()]
    print(f"{name:<44}" + "".join(cells), flush=True)


def cpu_ms(server):
    """So far, of all the server's threads, but not of its games."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


def cost(server, action):
    """Milliseconds of waiting, and of the server's CPU."""
    before = cpu_ms(server)
    return timed(action) * 1e3, cpu_ms(server) - before


def report_costs(name, costs):
    waits, cpus = zip(*costs)
    report(name, ms=statistics.median(waits), ms_of_CPU=statistics.median(cpus))


def await_all(connections, landmark):
    """Returns when each was sent the landmark, by time.perf_counter(), earliest first."""
    by_number, times = {connection.fileno(): connection for connection in connections}, []
    heard = dict.fromkeys(by_number, b"")
    with select.epoll() as poller:
        for number in by_number:
            poller.register(number, select.EPOLLIN)
        while len(times) < len(by_number):
            ready = poller.poll(TIMEOUT)
            assert ready, f"only {len(times)} of {len(by_number)} were sent {landmark}"
            for number, _ in ready:
                more = by_number[number].recv(65536)
                assert more, heard[number]
                heard[number] += more
                if landmark in heard[number]:
                    times.append(time.perf_counter())
                    poller.unregister(number)
    return times


@contextlib.contextmanager
def bystander(server, pause):
    """Meanwhile another process presses keys that take no turn. Afterwards, the list has each one's milliseconds."""
    context, player, times = multiprocessing.get_context("fork"), Walker(server, "cells"), []
    done, results = context.Event(), context.SimpleQueue()
    player.steps = b"v", b"\x1b"

    def press():
        while not done.wait(pause) or not times:
            times.append(timed(player.step) * 1e3)
        results.put(times)

    process = context.Process(target=press, daemon=True)
    process.start()
    try:
        yield times
    finally:
        done.set()
    times += results.get()
    process.join()


def dial(server, route, first_words):
    """On the site's ports it speaks through the Play page's WebSocket."""
    connection = connect(server, route)
    if route in ("http", "https"):
        connection.sendall(UPGRADE)
        read_to(connection, b"CELLS")
        first_words = masked(first_words)
    connection.sendall(first_words)
    return connection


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
        self.socket, self.taken, self.received = dial(server, route, opening), 0, 0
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
