"""A server that runs hostile_game.c, and visitors who type ahead and hang up at any moment, by every kind of link."""
import contextlib
import json
import random
import re
import shutil
import socket
import ssl
import struct
import threading
import time

from tests.mega65.bot import BUTTON, EAST, ENTER, NORTH, SOUTH, WEST, hello
from tests.support.server import GAME, TIMEOUT
from tests.support.terminal import encrypt, size_report
from tests.web.site import Site

ROUTES = ("telnet", "tls", "raw", "petscii40", "cells", "cells-tls", "http", "https", "metrics")
REQUESTS = ("start", "restore", "replay", "show", "input", "snapshot")
STATE = struct.Struct(f"QQ{len(REQUESTS)}Q")  # The game's `struct shared`.
MARK = b"31415"
TEXT, BINARY, CLOSE, PING = 1, 2, 8, 9

UP, DOWN, RIGHT, LEFT = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D"
KEYS = [bytes([key]) for key in b"hjklsssi? .<>+-=\r\x12\x18"] + [b"\x1b "]
CELLS_KEYS = KEYS + [ENTER, BUTTON, WEST, SOUTH, NORTH, EAST, b"\x98", b"\xfe", b"\xfd\x28\x10", b"\xfd\x50\x18"]
TERMINAL_KEYS = KEYS + [UP, DOWN, RIGHT, LEFT]
BUTTONS = [UP, DOWN, DOWN, RIGHT, LEFT, b"\r", b"\r"]
LINES = [line.encode() + b"\r\n" for line in (
    "", "a", "look", "level", "map", "status", "inventory", "explore", "hunt", "go stairs", "go door 2", "where gold",
    "attack", "fight", "rest", "search 10", "east 5", "run west", "throw a east", "zap a bat", "quaff a", "call a b",
    "again", "keys sss", "down")]
PAGES = ("/", "/scores", "/games", "/games/#", "/stats", "/watch", "/players/guest-#", "/xlogfile", "/api/v1/live",
         "/api/v1/games/#", "/api/v1/players", "/api/v1/stats")


def frame(payload, opcode=BINARY):
    """A WebSocket message from a client, under a mask of zeros."""
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack(">BH", 0x80 | 126, len(payload))
    return bytes([0x80 | opcode]) + size + bytes(4) + payload


def upgrade(path):
    return (f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n").encode()


class HostileSite(Site):
    def __init__(self, test, seed, settings=None):
        super().__init__(test, {"limits.per_address": 0, **(settings or {})}, ROUTES, start=False)
        self.settings["games.program"] = shutil.copy(GAME.parent.parent / "tests/bin/hostile-game", self.folder)
        self.state = self.folder / "hostile-game.state"
        self.state.write_bytes(struct.pack("Q", seed).ljust(STATE.size, b"\0"))

    def requests(self):
        """How many of each kind the hostile processes have been sent."""
        return dict(zip(REQUESTS, STATE.unpack(self.state.read_bytes())[2:]))


class Crowd:
    """A thread of visits for each plan. `keys` gathers their play keys, and `note` is told what they reach."""

    def __init__(self, site, chance, plans, keys, note):
        self.site, self.keys, self.note = site, keys, note
        self.door, self.leaving, self.errors = threading.Lock(), False, []
        self.last_game, self.longest_game, self.live_games = 1, 1, []
        self.threads = [threading.Thread(target=self.run, args=[random.Random(chance.random()), plan], daemon=True)
                        for plan in plans]
        for thread in self.threads:
            thread.start()

    def run(self, chance, plan):
        try:
            while not self.leaving:
                Visit(self, chance).run(plan)
        except Exception as error:
            self.errors.append(error)

    def connect(self, route, source):
        with self.door:
            if self.leaving:
                raise ConnectionAbortedError
            try:
                return socket.create_connection(self.site.address(route), TIMEOUT, (source, 0))
            except ConnectionRefusedError:
                self.leaving = True
                raise

    def stop_coming(self):
        """Must come before the server stops: its ports may then be anyone's."""
        with self.door:
            self.leaving = True

    def join(self):
        self.stop_coming()
        for thread in self.threads:
            thread.join()
        if self.errors:
            raise self.errors[0]


class Visit:
    """One connection. It never waits for a prompt, so its keys also land on pages that they were not meant for."""

    SIGHTS = {"takeover": b"taken over", "kick": b"operator has disconnected", "line": b"in line",
              "stop": b"going down"}

    def __init__(self, crowd, chance):
        self.crowd, self.chance = crowd, chance
        self.stream, self.heard, self.shown_to = None, b"", []
        self.wrap, self.keys, self.enter = bytes, TERMINAL_KEYS, b"\r"
        self.reads = chance.random() < 0.9
        self.held = None  # While it is bytes, what is sent gathers there.

    def run(self, plan):
        try:
            # The server may hang up too. What the visits reach is counted, so this cannot hide that none got in.
            with contextlib.suppress(ConnectionError, ssl.SSLError, TimeoutError):
                plan(self)
                self.hang_up()
        finally:
            if self.stream:
                self.stream.close()
        self.report()

    def do_anything(self):
        plans = [self.by_cells, self.by_websocket, self.by_terminal, self.watch_on_the_web, self.replay_on_the_web,
                 self.download, self.read_pages]
        self.chance.choices(plans, (4, 5, 6, 1, 2, 2, 1))[0]()

    def report(self):
        if MARK in self.heard:
            self.crowd.note(*self.shown_to)
        self.crowd.note(*(sight for sight, words in self.SIGHTS.items() if words in self.heard))

    def connect(self, *routes):
        route = self.chance.choice(routes)
        self.stream = self.crowd.connect(route, f"127.0.0.{self.chance.randint(2, 5)}")
        self.stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if route in ("tls", "cells-tls", "https"):
            self.stream = encrypt(self.stream)
        self.shown_to.append(route)
        return route

    def send(self, data):
        if self.held is not None:
            self.held += data
            return
        self.stream.settimeout(1)
        self.stream.sendall(data)

    @contextlib.contextmanager
    def in_one_write(self):
        self.held = b""
        yield
        data, self.held = self.held, None
        self.send(data)

    def type(self, keys):
        self.send(self.wrap(keys))

    def receive(self, seconds):
        self.stream.settimeout(seconds)
        data = self.stream.recv(65536)
        if not data:
            raise ConnectionResetError
        self.heard += data

    def linger(self, seconds):
        deadline = time.monotonic() + seconds
        while self.reads and (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(TimeoutError):
                self.receive(left)
        time.sleep(max(deadline - time.monotonic(), 0))

    def await_quiet(self, seconds):
        """Reads until nothing has come for that long, but for a second at most."""
        deadline = time.monotonic() + 1
        with contextlib.suppress(TimeoutError):
            while time.monotonic() < deadline:
                self.receive(seconds)

    def await_frame(self):
        with contextlib.suppress(TimeoutError):
            while MARK not in self.heard:
                self.receive(0.3)

    def pause(self):
        if self.reads and self.chance.random() < 0.3:
            self.await_quiet(0.05)
        else:
            self.linger(self.chance.choice((0, 0, 0.001, 0.005, 0.02, 0.1)))

    def hang_up(self):
        way = self.chance.choice(("close", "reset", "half"))
        if way == "reset":
            self.stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        elif way == "half" and not self.stream.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            with contextlib.suppress(OSError):  # The server may have reset it first.
                self.stream.shutdown(socket.SHUT_WR)
            self.pause()

    def known_key(self):
        """Half of the visits are a recent player's, whose game may still be in play."""
        return self.chance.choice(self.crowd.keys[-8:]) if self.crowd.keys and self.chance.random() < 0.5 else ""

    def finished_game(self):
        recent = max(self.crowd.last_game - int(self.chance.expovariate(0.2)), 1)
        return self.chance.choice((self.crowd.longest_game, recent))

    def choose_from_lobby(self):
        chance, enter = self.chance, self.enter
        if chance.random() < 0.15:
            self.type(b"o" + chance.choice(b"1 2 7 s w".split()) + b"q")
        purpose, keys = chance.choices([
            ("play", b"p"), ("play", b"n%d%s" % (chance.randrange(1000), enter)),
            ("watch", b"w" + chance.choice(b"a b c".split())), ("replay", b"wr" + chance.choice(b"a b c".split())),
        ], (5, 3, 1, 1))[0]
        self.shown_to.append(purpose)
        self.type(keys)
        if self.reads and self.held is None and chance.random() < 0.6:
            self.await_frame()

    def type_ahead(self):
        """A flood is more than the server reads at once."""
        chance = self.chance
        flood = chance.choice((b"\x1b", b"s")) if self.keys is not LINES else b"keys " + b"s" * 20 + b"\r\n"
        self.type(chance.choices([
            chance.choice(self.keys), b"".join(chance.choices(self.keys, k=20)), flood * (400 // len(flood)),
            b"S", b"Sp", b"So1qp", self.enter * 2 + b"p", b"q",
        ], (6, 6, 5, 1, 1, 1, 1, 1))[0])

    def act(self, interject=lambda: None):
        for _ in range(self.chance.choice((0, 1, 2, 5, 15))):
            with self.in_one_write():
                self.type_ahead()
                interject()
            self.pause()
            if keys := re.findall(rb"(?:\x1d\x0e|key: )(\w{4}-\w{4}-\w{4})", self.heard[:4096]):
                self.crowd.keys.extend({key.decode() for key in keys} - set(self.crowd.keys))
        if self.chance.random() < 0.04:
            self.idle()

    def idle(self):
        """Long enough for the game to sleep, or for the lockout to close."""
        for _ in range(self.chance.randint(20, 40)):
            self.linger(0 if self.crowd.leaving else 0.1)
        self.type_ahead()
        self.pause()

    def play_idly(self):
        self.connect("cells")
        self.type(hello(resume=True, options="fruit=long"))
        self.idle()

    def greet(self):
        self.keys, self.enter = CELLS_KEYS, ENTER
        self.type(hello(self.known_key(), resume=self.chance.random() < 0.2))

    def by_cells(self):
        self.connect("cells", "cells-tls")
        self.greet()
        self.choose_from_lobby()
        self.act()

    def play_long_game(self):
        """Saves and resumes now and then. Enter and p lead back to a game from most pages."""
        self.connect("cells")
        self.type(hello(resume=True, options="fruit=long"))
        while not self.crowd.leaving:
            self.type(b"\x1b" * 600)
            self.await_quiet(0.05)
            self.type(b"S" * self.chance.randrange(2) + ENTER * 2 + b"p")
            self.heard = b""

    def by_terminal(self):
        chance, route = self.chance, self.connect("telnet", "telnet", "tls", "raw", "petscii40")
        if route in ("telnet", "tls"):
            size = chance.choice(((80, 24), (132, 50), (40, 16), (16, 6)))
            self.send(b"\xff\xfd\x01\xff\xfb\x1f" + size_report(*size) + b"\xff\xfb\x18\xff\xfa\x18\0xterm\xff\xf0")
            self.shown_to += ["small screen"] * (size < (80, 24))
        swap = bytes.upper if route == "petscii40" else bytes  # In PETSCII, ASCII's capitals are the small letters.
        self.wrap = swap
        if key := self.known_key():
            self.type(b"k" + key.encode() + b"\r")
        manner = chance.choice(("screen", "five buttons", "line mode"))
        self.shown_to.append(manner)
        if manner == "line mode":
            self.type(b"t8\r\n")
            self.keys, self.wrap = LINES, lambda keys: swap(keys if b"\n" in keys else self.as_lines(keys))
        elif manner == "five buttons":
            self.type(b"ofq")
            self.keys = BUTTONS
        self.choose_from_lobby()
        self.act()

    @staticmethod
    def as_lines(keys):
        return b"".join(word.replace(b"S", b"save") + b"\r\n" for word in re.findall(rb"\d+|[^\r]", keys))

    def open_websocket(self, path):
        self.connect("http", "https")
        self.shown_to.append("websocket")
        self.send(upgrade(path))
        self.receive(TIMEOUT)
        self.wrap = frame
        self.greet()

    def interject(self, odds):
        """Outside a replay, a text message ends the visit."""
        chance = self.chance
        if chance.random() < odds:
            control = {"seek": chance.choice((0, 1, chance.randrange(3000), 2**40)), "speed": chance.choice((0, 1, 64))}
            message = json.dumps(dict(chance.sample(sorted(control.items()), chance.randint(1, 2)))).encode()
            self.send(chance.choices([frame(message, TEXT), frame(b"", PING), frame(b"", CLOSE)], (10, 1, 1))[0])

    def by_websocket(self):
        odds = self.chance.choice((0, 0.2, 1))
        self.open_websocket("/play")
        self.choose_from_lobby()
        self.act(lambda: self.interject(odds))

    def say_all_at_once(self):
        """So that the end of what it says is still unread when the game first answers."""
        self.open_websocket("/play")
        with self.in_one_write():
            self.choose_from_lobby()
            self.type(b"\x1b" * self.chance.choice((0, 200, 400, 1000)))
            self.interject(0.8)
        self.await_frame()

    def watch_on_the_web(self):
        self.open_websocket(f"/watch/{self.chance.choice(self.crowd.live_games or [1])}")
        self.shown_to.append("web watcher")
        self.await_frame()
        self.act(lambda: self.interject(0.1))

    def replay_on_the_web(self):
        self.open_websocket(f"/games/{self.finished_game()}/replay")
        self.shown_to.append("web replay")
        for _ in range(self.chance.randrange(10)):
            self.interject(1)
            self.pause()
        self.act(lambda: self.interject(0.5))

    def request(self, path):
        method = self.chance.choice(("GET", "GET", "GET", "HEAD"))
        path = path.replace("#", str(self.finished_game()))
        self.send(f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    def download(self):
        self.connect("http", "https")
        self.shown_to = ["download"]
        for _ in range(self.chance.randint(1, 3)):
            self.request(self.chance.choice(("/games/#.ttyrec", "/games/#.cast")))
            self.pause()
        if self.reads and self.chance.random() < 0.5:
            self.await_quiet(0.3)

    def read_pages(self):
        self.connect("http", "https")
        self.shown_to = ["page"]
        for path in ["/games/#", *self.chance.sample(PAGES, 4)]:
            self.request(path)
            self.pause()
