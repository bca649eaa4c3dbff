"""A cells client that asks for the extensions, written from docs/cells-protocol.md."""
import struct
from collections import namedtuple

from tests.mega65.bot import GREETING, Bot

RESUME, COUNT, DATA, BOT, HINTS = 1, 2, 4, 8, 16
ACCEPTED, FRAME, STATUS, HERO, LAYOUT, MESSAGE, TYPED, NOTICE, ENTRIES, ENTRY, PLACE, HINT, STEPS, WAYS = range(1, 15)
NO_HINT, WARY, CALM, TYPING = range(4)
EXPLORE, TO_STAIRS = b"\x86", b"\x87"

Status = namedtuple("Status", "depth gold hit_points max_hit_points strength max_strength armor level points hunger")
Entry = namedtuple("Entry", "key text place")


def hello(flags, play_key="", options=""):
    return GREETING + bytes([flags, len(play_key)]) + play_key.encode() + bytes([len(options)]) + options.encode()


class Client(Bot):
    def __init__(self, address, flags=DATA | HINTS, play_key="", options="", encrypted=False):
        self.records, self.entries, self.frame, self.answered, self.sent = {}, [], 0, 0, 0
        self.heard = bytearray()  # All that has come.
        self.ways = bytearray(24 * 80)
        super().__init__(address, hello(flags, play_key, options), encrypted)

    def take(self, count):
        data = super().take(count)
        self.heard += data
        return data

    def draw(self, op):
        if op != 0x1F:
            super().draw(op)
            return
        kind, length = self.take(2)
        self.records[kind] = data = self.take(length)
        if kind == FRAME:
            self.frame, self.answered = struct.unpack("<HH", data)
        elif kind == ENTRIES:
            self.entries = []
        elif kind == ENTRY:
            self.entries.append(Entry(data[0], data[1:].decode(), None))
        elif kind == PLACE:
            self.entries[-1] = self.entries[-1]._replace(place=tuple(data))
        elif kind == WAYS:
            start = data[0] * 80 + data[1]
            self.ways[start:start + length - 2] = data[2:]

    @property
    def status(self):
        return Status(*struct.unpack("<10i", self.records[STATUS]))

    @property
    def hero(self):
        return tuple(self.records[HERO])

    @property
    def notice(self):
        return self.records[NOTICE].decode()

    @property
    def choices(self):
        return {entry.text: entry for entry in self.entries if entry.key > 3}

    def find(self, glyph):
        return [divmod(at, 80) for at in range(80, 23 * 80) if self.glyphs[at] == ord(glyph)]

    def send(self, *inputs):
        """Each counts as one key."""
        self.socket.sendall(b"".join(inputs))
        self.sent += len(inputs)

    def catch_up(self):
        while self.answered != self.sent % 0x10000:
            assert self.goodbye is None, self.farewell
            self.settle()

    def ask(self, *inputs):
        self.send(*inputs)
        self.catch_up()

    def press(self, keys):
        self.ask(*(bytes([key]) for key in keys))

    def resize(self, columns, rows):
        self.socket.sendall(bytes([0xFD, columns, rows]))
        self.settle()

    def choice(self, key):
        return struct.pack("<BHB", 0xFB, self.frame, key)

    def choose(self, text):
        self.ask(self.choice(self.choices[text].key))

    def walk(self, place):
        return struct.pack("<BHBB", 0xFC, self.frame, *place)

    def begin(self, dungeon):
        self.press(f"n{dungeon}\r".encode())
        assert self.wait == 0, self.text
