"""Ways to misuse a server, on loopback, each for a set time. The tests and the benchmark share them."""
import contextlib
import multiprocessing
import os
import socket
import time

from tests.mega65.bot import ENTER, hello
from tests.server.players import FAULTY
from tests.support.server import MIB, PATIENCE, SANITIZED, Server, children, limited
from tests.support.terminal import encrypt

DEFAULTS = {"limits.keys_per_second": None, "games.frame_ms": None}
UNPRIVILEGED = {"server.user": "nobody"} if os.geteuid() == 0 else {}  # No limit on processes binds root.
CAPS = [] if SANITIZED else ["prlimit", f"--data={256 * MIB}", "--cpu=60"]  # A sanitizer reserves terabytes.
START_A_GAME = hello(resume=True) + b"s"


class Abuser:
    def __init__(self, server, seconds):
        self.server, self.deadline, self.held = server, time.monotonic() + seconds, []

    def going(self):
        return time.monotonic() < self.deadline

    def connect(self, route, first_words=b"", source=2):
        connection = socket.create_connection(self.server.address(route), 1, (f"127.0.0.{source}", 0))
        connection.sendall(first_words)
        return connection

    def repeat(self, action):
        while self.going():
            with contextlib.suppress(OSError):
                action()

    def hold(self, count, open_one):
        for index in range(count):
            with contextlib.suppress(OSError):
                self.held.append(open_one(index))

    def wait_out(self):
        time.sleep(max(self.deadline - time.monotonic(), 0))

    def pour(self, keys, reading, pause=0.002):
        for connection in self.held:
            connection.setblocking(False)

        def once():
            for connection in self.held:
                with contextlib.suppress(OSError):
                    connection.send(keys)
                with contextlib.suppress(OSError):
                    connection.recv(1 << 20 if reading else 0)
            time.sleep(pause)
        self.repeat(once)


def connection_flood(abuser):
    abuser.repeat(lambda: abuser.connect("telnet").close())


def handshake_flood(abuser):
    abuser.repeat(lambda: encrypt(abuser.connect("tls")).close())


def stalled_handshakes(abuser):
    abuser.hold(300, lambda _: abuser.connect("tls", b"\x16\x03\x01\x02\x00\x01"))
    abuser.wait_out()


def stalled_requests(abuser):
    abuser.hold(300, lambda _: abuser.connect("http", b"GET / HTTP/1.1\r\nHost: x\r\nX-Slow: "))
    abuser.wait_out()


def never_reading(abuser):
    abuser.hold(20, lambda _: abuser.connect("raw", b"p"))
    abuser.pour(b"? \x12" * 100, reading=False)


def pasted_megabytes(abuser):
    abuser.hold(10, lambda index: abuser.connect("telnet", b"p" * (index % 2)))
    abuser.pour(bytes(range(32, 96)) * 1000 + b"\xff\xfa\x18" + b"x" * 100000 + b"\xff\xf0", reading=True)


def guessed_keys(abuser):
    def guess():
        with abuser.connect("cells", hello(os.urandom(6).hex())) as connection:
            connection.recv(100)
    abuser.repeat(guess)


def guessed_passwords(abuser):
    def register():
        connection = encrypt(abuser.connect("cells-tls", source=3))
        connection.sendall(hello() + b"anAda\rplong enough\rlong enough\r")
        return connection

    abuser.hold(1, lambda _: register())
    abuser.hold(40, lambda index: encrypt(abuser.connect("tls", source=4 + index % 4)))
    abuser.held, owner = abuser.held[1:], abuser.held[0]
    with owner:
        for connection in abuser.held:
            connection.sendall(b"a")
        abuser.pour(b"lAda\rwrong guess\r", reading=True)


def games_started_and_dropped(abuser):
    def drop():
        with abuser.connect("cells", START_A_GAME) as connection:
            connection.recv(100)
    abuser.repeat(drop)


def keys_without_end(abuser):
    abuser.hold(1, lambda _: abuser.connect("cells", START_A_GAME))
    abuser.pour((b"i \x1b" + ENTER) * 1000, reading=True)


def out_of_descriptors(abuser):
    with limited(abuser.server.process.pid, "nofile", abuser.server.descriptors() + 40):
        abuser.hold(100, lambda index: abuser.connect("cells", START_A_GAME, source=2 + index % 8))
        abuser.repeat(lambda: abuser.connect("telnet", source=10).close())


def no_more_processes(server):
    return limited(*children(server.process.pid), "nproc", 1)


def out_of_processes(abuser):
    with no_more_processes(abuser.server):
        abuser.hold(100, lambda index: abuser.connect("cells", hello(resume=True), source=2 + index % 8))
        abuser.pour(ENTER + b"p", reading=True, pause=0.1)


def subverted_games(abuser):
    abuser.hold(4, lambda _: abuser.connect("cells", START_A_GAME))
    for connection, key in zip(abuser.held, b"`{~}"):
        connection.sendall(b" " + bytes([key]) * 200)
    abuser.pour(b"", reading=True)


ABUSES = (connection_flood, handshake_flood, stalled_handshakes, stalled_requests, never_reading, pasted_megabytes,
          guessed_keys, guessed_passwords, games_started_and_dropped, keys_without_end, out_of_descriptors,
          out_of_processes, subverted_games)


def target(test):
    """A server with its default limits, under caps on memory and processor time."""
    return Server(test, ["telnet", "tls", "raw", "cells", "cells-tls", "http"], {**DEFAULTS, **FAULTY, **UNPRIVILEGED},
                  wrapper=CAPS)


@contextlib.contextmanager
def going_on(abuse, server, seconds):
    process = multiprocessing.get_context("fork").Process(target=abuse, args=[Abuser(server, seconds)])
    process.start()
    try:
        yield process
    finally:
        process.join(seconds + PATIENCE)
        process.kill()
    assert process.exitcode == 0
