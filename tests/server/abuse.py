"""
Ways to misuse a server, on loopback. The tests and the benchmark share them.

Each goes on for a set time, and beyond it until the server has shown that the abuse reached it: by what it said, by
its metrics or by its log. One that never does so fails.
"""
import collections
import contextlib
import itertools
import multiprocessing
import os
import re
import socket
import ssl
import struct
import time
from pathlib import Path

from tests.cells import client as extended
from tests.contests.contest import push
from tests.game import recording
from tests.mega65.bot import ENTER, hello
from tests.server.players import ESCAPE, FAULTY, Player
from tests.support.server import MIB, SANITIZED, TIMEOUT, Server, children, limited, until
from tests.support.terminal import encrypt, read_to

DEFAULTS = dict.fromkeys(["limits.keys_per_second", "limits.connections_per_second", "games.frame_ms"])
UNPRIVILEGED = {"server.user": "nobody"} if os.geteuid() == 0 else {}  # No limit on processes binds root.
CAPS = [] if SANITIZED else ["prlimit", f"--data={256 * MIB}", "--cpu=60"]  # A sanitizer reserves terabytes.
START_A_GAME = hello(resume=True) + b"s"
WITH_EXTENSIONS = extended.hello(extended.RESUME | extended.DATA | extended.HINTS)
PER_ADDRESS, KEYS_PER_SECOND, KEY_BURST = 128, 100, 500  # As the default limits have them.
CROWD = 100  # Nearly all the connections, and the new players, that one address is allowed.
HUNG_UP = (ConnectionResetError, BrokenPipeError, ssl.SSLEOFError, ssl.SSLZeroReturnError)
WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
Backlog = collections.namedtuple("Backlog", "unsent unread")


class Abuser:
    def __init__(self, server, seconds, patience):
        self.server, self.held, self.heard = server, [], collections.defaultdict(bytearray)
        self.deadline = time.monotonic() + seconds
        self.last_chance = self.deadline + patience
        self.cut_off = 0  # Held connections that the server has closed.

    def connect(self, route, first_words=b"", source=2, receive_buffer=None):
        connection = socket.socket()
        connection.settimeout(TIMEOUT)
        # Closing by a reset frees the port at once. A flood would otherwise use them all up.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        if receive_buffer:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        connection.bind((f"127.0.0.{source}", 0))
        connection.connect(self.server.address(route))
        if first_words:
            connection.sendall(first_words)
        return connection

    def hold(self, count, open_one):
        self.held += [open_one(index) for index in range(count)]

    def visit(self, route, first_words, *answers, source=2):
        """Leaves as soon as the server gives one of the answers, or turns the address away. It must do one."""
        said = b""
        with self.connect(route, source=source) as connection:
            self.trade(connection, first_words, reading=False)
            connection.settimeout(TIMEOUT)
            while not any(answer in said for answer in (*answers, b"Too many", b"too often")):
                more = connection.recv(65536)
                assert more, f"the server hung up after {said!r}"
                said += more
        self.heard[route] += said

    def was_told(self, pattern):
        return any(re.search(pattern, said) for said in self.heard.values())

    def each_was_told(self, words, times):
        return all(self.heard[connection].count(words) >= times for connection in self.held)

    def repeat(self, action, landed):
        proven, next_look = False, 0.0
        while not proven or time.monotonic() < self.deadline:
            assert proven or time.monotonic() < self.last_chance, f"it did not land:\n{self.server.log()[-500:]}"
            action()
            if not proven and time.monotonic() > next_look:
                proven, next_look = landed(), time.monotonic() + 0.2

    def wait(self, landed):
        self.repeat(lambda: time.sleep(0.02), landed)

    def trade(self, connection, keys, reading):
        """Reads and sends what can be without waiting. False once the server has hung up."""
        connection.setblocking(False)
        try:
            with contextlib.suppress(*WOULD_BLOCK):
                while reading:
                    more = connection.recv(1 << 20)
                    if not more:
                        return False
                    self.heard[connection] += more
            with contextlib.suppress(*WOULD_BLOCK):
                if keys:
                    connection.send(keys)
        except HUNG_UP:
            return False
        return True

    def pour(self, keys, pause, landed, reading=True):
        def once():
            still_open = [connection for connection in self.held if self.trade(connection, keys, reading)]
            self.cut_off += len(self.held) - len(still_open)
            self.held = still_open
            time.sleep(pause)
        self.repeat(once, landed)


def connection_flood(abuser):
    abuser.repeat(lambda: abuser.connect("telnet").close(), lambda: abuser.server.metric("refusals_total") > 0)


def handshake_flood(abuser):
    outcomes = collections.Counter()

    def shake():
        try:
            encrypt(abuser.connect("tls")).close()
            outcomes["done"] += 1
        except HUNG_UP:
            outcomes["refused"] += 1

    abuser.repeat(shake, lambda: outcomes["done"] >= 20)
    assert outcomes["refused"] <= abuser.server.metric("refusals_total"), f"not refused by a limit: {outcomes}"


def stall(abuser, route, beginning, gauge):
    """The server holds all that it allows one address, and refuses the rest."""
    def open_one(_):
        connection = abuser.connect(route)
        abuser.trade(connection, beginning, reading=False)
        return connection

    abuser.hold(300, open_one)
    abuser.wait(lambda: abuser.server.metric(gauge) >= PER_ADDRESS and abuser.server.metric("refusals_total") > 0)


def stalled_handshakes(abuser):
    stall(abuser, "tls", b"\x16\x03\x01\x02\x00\x01", "sessions")


def stalled_requests(abuser):
    stall(abuser, "http", b"GET / HTTP/1.1\r\nHost: x\r\nX-Slow: ", "http_connections")


def server_sockets(server, route):
    """The bytes that wait in each, by the kernel's word."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return [Backlog(*(int(count, 16) for count in queues.split(":")))
            for _, local, _, _, queues, *_ in rows if local.endswith(f":{server.ports[route]:04X}")]


def never_reading(abuser, route="raw", first_words=b"p"):
    def all_are_blocked():
        return sum(each.unsent > 2000 for each in server_sockets(abuser.server, route)) == 20

    abuser.hold(20, lambda _: abuser.connect(route, first_words, receive_buffer=1024))
    abuser.pour(b"?* \x12", 0.03, all_are_blocked, reading=False)


def never_reading_records(abuser):
    never_reading(abuser, "cells", WITH_EXTENSIONS)


def pasted_megabytes(abuser):
    abuser.hold(10, lambda index: abuser.connect("telnet", b"p" * (index % 2)))
    text = bytes(range(32, 96)).replace(b"Q", b"")  # Which would leave before the paste was noticed.
    abuser.pour(text * 1000 + b"\xff\xfa\x18" + b"x" * 100000 + b"\xff\xf0", 0.002,
                lambda: abuser.cut_off == 10 and abuser.was_told(b"far more than anyone can type"))


def guessed_keys(abuser):
    abuser.repeat(lambda: abuser.visit("cells", hello(os.urandom(6).hex()), b"not known"),
                  lambda: abuser.was_told(b"not known") and abuser.was_told(b"Too many wrong tries"))


def guessed_passwords(abuser):
    with encrypt(abuser.connect("cells-tls", source=3)) as owner:
        owner.sendall(hello() + b"anAda\rplong enough\rlong enough\r")
        read_to(owner, b"password is set")
    abuser.hold(40, lambda index: encrypt(abuser.connect("cells-tls", source=4 + index % 4)))
    for connection in abuser.held:
        connection.sendall(hello() + b"a")
    abuser.pour(b"lAda\rwrong guess\r", 0.1,
                lambda: abuser.was_told(b"do not match") and abuser.was_told(b"Too many wrong tries"))


def games_started_and_dropped(abuser):
    abuser.repeat(lambda: abuser.visit("cells", START_A_GAME, b"Exp"),
                  lambda: abuser.server.metric("games_opened_total") > 50)


def keys_without_end(abuser):
    """Faster than the limit, but not so fast as to be taken for a paste."""
    def is_held_back():
        return (abuser.server.metric("keys_total") > KEY_BURST
                and any(each.unread > 1000 for each in server_sockets(abuser.server, "cells")))

    keys = b"i \x1b" + ENTER
    abuser.hold(1, lambda _: abuser.connect("cells", START_A_GAME + keys * 1000))
    abuser.pour(keys, 0.02, is_held_back)
    assert abuser.cut_off == 0


def pointing(frame):
    """One of each input that comes with the view as data: some stand, some are stale and some are off the map."""
    key, row, column = os.urandom(3)
    return (struct.pack("<BHB", 0xFB, frame, key) + struct.pack("<BHBB", 0xFC, frame, row % 32, column % 96)
            + b"\xfa\x1b" + extended.EXPLORE + extended.TO_STAIRS)


def every_flag(abuser):
    """With inputs that the flags may not allow, the last of them cut short."""
    flags, tried = itertools.cycle(range(32)), set()

    def visit():
        known = next(flags)
        words = extended.hello(known | os.urandom(1)[0] & 0xE0) + pointing(1) + b"\xfc\x01"
        abuser.visit("cells", words, b"Exp", b"Dungeons", source=2 + known % 8)
        tried.add(known)

    abuser.repeat(visit, lambda: len(tried) == 32 and abuser.was_told(b"\x1f\x01\x01\x1e"))


def walks_without_end(abuser):
    """Each has the server search the map for a route. They are held back as keys are."""
    def are_held_back():
        return (abuser.was_told(b"You know of no stairs")
                and sum(each.unread > 1000 for each in server_sockets(abuser.server, "cells")) == 10)

    flood = b"".join(pointing(frame % 8) for frame in range(500))
    abuser.hold(10, lambda _: abuser.connect("cells", WITH_EXTENSIONS + flood))
    abuser.pour(pointing(2) * 5, 0.05, are_held_back)  # A death empties a backlog, which must build up again.
    assert abuser.cut_off == 0


def named(abuser, name, keys, route="cells"):
    connection = abuser.connect(route)
    if route == "cells-tls":
        connection = encrypt(connection)
    connection.sendall(hello() + b"an%b\rq" % name.encode())
    read_to(connection, b"You are now")
    connection.sendall(keys)
    return connection


def at_the_key_limit(abuser, keys, landed):
    """Every held connection sends them over and over, as fast as the server will take them."""
    abuser.pour(keys, len(keys) / KEYS_PER_SECOND, landed)
    assert abuser.cut_off == 0


def talk_without_end(abuser):
    """The player talks too. Only a few of the lines are passed on, but each of those to all."""
    abuser.hold(1, lambda _: named(abuser, "Mallory", b"n27\r"))
    abuser.hold(CROWD, lambda index: named(abuser, f"Heckler{index}", b"wpMallory\r"))
    abuser.wait(lambda: abuser.server.metric("watchers") == CROWD)
    at_the_key_limit(abuser, b'"rhubarb\r',
                     lambda: abuser.was_told(b"too much talk") and abuser.was_told(rb"Heckler\d+: rhubarb"))


def watchers_coming_and_going(abuser):
    """By name, which is looked up each time. Each arrival costs a whole screen."""
    with named(abuser, "Mallory", b"n27\r") as player:
        read_to(player, b"Exp")
        abuser.hold(CROWD, lambda _: abuser.connect("cells", hello() + b"w"))
        at_the_key_limit(abuser, b"pMallory\r\x1b", lambda: abuser.each_was_told(b"Exp", times=4))


def televisions_on_and_off(abuser):
    """The socket of /tv, which follows whoever is deepest, opened and dropped."""
    request = Path("tests/web/requests/socket").read_bytes().replace(b"/play", b"/deepest")
    abuser.repeat(lambda: abuser.visit("http", request, b"CELLS"),
                  lambda: abuser.was_told(b"CELLS") and abuser.was_told(b"Too many"))


def lists_without_end(abuser):
    """Each of these pages is read from the database: the contests, one's table, the news and the scores."""
    abuser.hold(CROWD, lambda _: abuser.connect("cells", hello()))
    at_the_key_limit(abuser, b"ca\x1b\x1be\x1bs\r", lambda: abuser.each_was_told(b"Top Ten", times=2))


def contest_entries(abuser):
    """Each try is stored, replayed and counted. After some hundreds, the limit on stored data holds them back."""
    abuser.server.control("contest", "create", "cup", "--from", "now", "--to", "+1h", "--tries", "unlimited")
    letter = push(Player(abuser.server), b"c", r"(\w)\) cup: ")[1].encode()
    abuser.hold(20, lambda index: named(abuser, f"Entrant{index}", b"c" + letter))
    at_the_key_limit(abuser, b"pQy\r\r", lambda: abuser.server.query("SELECT sum(tries) >= 40 FROM entrants")[0][0])


def replays_without_end(abuser):
    """Each is opened, sought from end to end, and left."""
    game = recording.load("quit")
    with abuser.connect("cells", hello() + b"n%d\r" % game.dungeon + game.keys, source=3):
        until(lambda: abuser.server.query("SELECT 1 FROM recordings"), "a game to replay")
    abuser.hold(CROWD, lambda _: abuser.connect("cells", hello()))
    at_the_key_limit(abuser, b"wrn1\r$0$," + 3 * ESCAPE,
                     lambda: abuser.was_told(b"Exp") and abuser.was_told(b"Too many replays"))
    assert abuser.server.metric("games_opened_total") < CROWD / 10, "they strayed into games of their own"


def account_changes(abuser):
    """Each is written to the disk before it is answered."""
    abuser.hold(CROWD, lambda index: named(abuser, f"Fickle{index}", b"a", "cells-tls"))
    at_the_key_limit(abuser, b"ry", lambda: len(abuser.server.query("SELECT 1 FROM keys WHERE revoked")) > CROWD)


def out_of_descriptors(abuser):
    with limited(abuser.server.process.pid, "nofile", abuser.server.descriptors() + 40):
        abuser.hold(100, lambda index: abuser.connect("cells", source=2 + index % 8))
        for connection in abuser.held:
            abuser.trade(connection, START_A_GAME, reading=False)
        abuser.repeat(lambda: abuser.visit("telnet", b"", b"\xff", b"is full", source=10),
                      lambda: abuser.was_told(b"The server is full"))


def no_more_processes(server):
    return limited(*children(server.process.pid), "nproc", 1)


def out_of_processes(abuser):
    with no_more_processes(abuser.server):
        abuser.hold(100, lambda index: abuser.connect("cells", hello(resume=True), source=2 + index % 8))
        abuser.pour(ENTER + b"p", 0.1, lambda: abuser.server.log().count("no sandboxed process") >= 100)


def subverted_games(abuser):
    def each_was_stopped():
        losses = set(re.findall(r"game (\d+): its process (.*)", abuser.server.log()))
        return sorted(reason for _, reason in losses) == ["died", "died", "overran its CPU deadline", "sent garbage"]

    abuser.hold(4, lambda _: abuser.connect("cells", START_A_GAME))
    for connection, key in zip(abuser.held, b"`{~}"):
        connection.sendall(b" " + bytes([key]) * 200)
    abuser.pour(b"", 0.02, each_was_stopped)


ABUSES = (connection_flood, handshake_flood, stalled_handshakes, stalled_requests, never_reading, pasted_megabytes,
          guessed_keys, guessed_passwords, games_started_and_dropped, keys_without_end, out_of_descriptors,
          out_of_processes, subverted_games, never_reading_records, every_flag, walks_without_end, talk_without_end,
          watchers_coming_and_going, televisions_on_and_off, lists_without_end, contest_entries, replays_without_end,
          account_changes)


def target(test):
    """A server with its default limits, under caps on memory and processor time."""
    return Server(test, ["telnet", "tls", "raw", "cells", "cells-tls", "http", "metrics"],
                  {**DEFAULTS, **FAULTY, **UNPRIVILEGED}, wrapper=CAPS)


@contextlib.contextmanager
def going_on(abuse, server, seconds):
    process = multiprocessing.get_context("fork").Process(target=abuse, args=[Abuser(server, seconds, TIMEOUT)])
    process.start()
    try:
        yield process
    finally:
        process.join(seconds + 2 * TIMEOUT)
        process.kill()
    assert process.exitcode == 0, f"{abuse.__name__} failed, as its traceback says"
