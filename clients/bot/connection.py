"""The cells protocol with the view as data, as docs/cells-protocol.md gives it. It knows nothing of how to play."""
import socket
import struct
from enum import IntEnum
from typing import NamedTuple

Place = tuple[int, int]  # Row and column. On a whole screen, the dungeon's places are the screen's.
Cells = dict[Place, tuple[str, int]]  # The glyph and role of all that is not blank.
Role = IntEnum("Role", "TEXT WALL FLOOR PASSAGE DOOR STAIRS TRAP HERO MONSTER GOLD FOOD MAGIC GEAR AMULET BOLT HEADING",
               start=0)
Wait = IntEnum("Wait", "COMMAND MORE PAGE ANSWER NOTHING", start=0)
Prompt = IntEnum("Prompt", "NONE CHOICE DIRECTION KEY TEXT SECRET", start=0)
Record = IntEnum("Record", "ACCEPTED FRAME STATUS HERO LAYOUT MESSAGE TYPED NOTICE ENTRIES ENTRY")
Goal = IntEnum("Goal", "UNEXPLORED STAIRS", start=0x86)
Input = IntEnum("Input", "MEANT CHOOSE WALK", start=0xFA)
Op = IntEnum("Op", "CLEAR ERASE REPEAT SOUNDS PONG PLAY_KEY GOODBYE RECORD", start=0x18)
MOVES, GLYPHS, STYLES = range(0x18), range(0x20, 0x7F), range(0x80, 0xA0)  # Instructions that hold their argument.
ENDS, NUDGES, MAP_GLYPHS = range(0xA0, 0xC6), range(0xD0, 0xF8), range(0xF8, 0x100)
GREETING = b"CELLS\x01"
FLAGS = 0x02 | 0x04 | 0x08  # Count, data and bot.
LOBBY = 4  # Of what the layout record says is shown.
GOODBYES = dict(enumerate(["left", "taken over", "idle", "kicked", "restarting", "refused"]))


class ServerError(Exception):
    """The server will not, or cannot, let the bot play."""


class Status(NamedTuple):
    depth: int = 0
    gold: int = 0
    hit_points: int = 0
    max_hit_points: int = 0
    strength: int = 0
    max_strength: int = 0
    armor: int = 0
    level: int = 0
    experience: int = 0
    hunger: int = 0


class Connection:
    """What the server shows. Each input returns once it has been answered, or raises OSError if the link is lost."""

    def __init__(self, address: tuple[str, int], play_key: str = "") -> None:
        if len(play_key) > 31 or not play_key.isascii():
            raise ServerError("that is not a play key")
        self.play_key = play_key
        self.cells: Cells = {}
        self.status, self.hero, self.in_lobby = Status(), (0, 0), False
        self.messages: list[str] = []  # They gather until someone clears them.
        self.notice = ""
        self.lines: list[str] = []  # The entries that are plain text,
        self.choices: dict[str, str] = {}  # and those that have a key.
        self.wait = self.prompt = self._accepted = self._frame = self._sent = self._answered = 0
        self._row = self._column = self._role = 0  # The pen.
        self._socket = socket.create_connection(address, timeout=60)
        self._stream = self._socket.makefile("rb")
        try:
            self._socket.sendall(GREETING + bytes([FLAGS, len(play_key)]) + play_key.encode() + b"\0")
            if self._read(len(GREETING)) != GREETING:
                raise ServerError("this port does not speak version 1 of the cells protocol")
            self._read_frame()
            if self._accepted != FLAGS:
                raise ServerError("this server is too old to send the view as data: it needs rogued 0.2.0")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._stream.close()
        self._socket.close()

    def press(self, keys: str) -> None:
        """The keys have Rogue's own meaning, whichever the player has chosen."""
        self._send(*(bytes([Input.MEANT, ord(key)]) for key in keys))

    def choose(self, key: str) -> None:
        self._send(struct.pack("<BHB", Input.CHOOSE, self._frame, ord(key)))

    def walk(self, goal: Place | Goal) -> None:
        """To a place next to the hero, this is one step or one blow."""
        self._send(bytes([goal]) if isinstance(goal, Goal) else struct.pack("<BHBB", Input.WALK, self._frame, *goal))

    def _send(self, *inputs: bytes) -> None:
        """Each input counts as one key."""
        self._socket.sendall(b"".join(inputs))
        self._sent = (self._sent + len(inputs)) % 0x10000
        while self._answered != self._sent:
            self._read_frame()

    def _read(self, count: int) -> bytes:
        data = self._stream.read(count)
        if len(data) < count:
            raise ConnectionError("the connection was lost")
        return data

    def _read_counted(self) -> bytes:
        return self._read(self._read(1)[0])

    def _read_frame(self) -> None:
        while (op := self._read(1)[0]) not in ENDS:
            if op == Op.RECORD:
                kind = self._read(1)[0]
                self._take_record(kind, self._read_counted())
            elif op == Op.GOODBYE:
                reason = GOODBYES.get(self._read(1)[0], "goodbye")
                raise ConnectionError(f"{reason}. {self._read_counted().decode()}".strip())
            elif op == Op.PLAY_KEY:
                self.play_key = self._read_counted().decode()
            elif op == Op.SOUNDS:
                self._read(1)
            else:
                self._draw(op)
        self.wait, self.prompt = divmod(op - ENDS.start, 8)
        self._role = Role.TEXT

    def _take_record(self, kind: int, data: bytes) -> None:
        match kind:
            case Record.ACCEPTED:
                self._accepted = data[0]
            case Record.FRAME:
                self._frame, self._answered = struct.unpack_from("<HH", data)
            case Record.STATUS:
                self.status = Status(*struct.unpack_from("<10i", data))
            case Record.HERO:
                self.hero = data[0], data[1]
            case Record.LAYOUT:
                self.in_lobby = data[0] == LOBBY
            case Record.MESSAGE:
                self.messages.append(data.decode())
            case Record.NOTICE:
                self.notice = data.decode()
            case Record.ENTRIES:
                self.lines, self.choices = [], {}
            case Record.ENTRY if data[0] == 0:
                self.lines.append(data[1:].decode())
            case Record.ENTRY if data[0] > 3:
                self.choices[chr(data[0])] = data[1:].decode()

    def _draw(self, op: int) -> None:
        if op in MOVES:
            self._row, self._column = op, self._read(1)[0]
        elif op == Op.CLEAR:
            self.cells, self._row, self._column = {}, 0, 0
        elif op == Op.ERASE:
            for column in range(self._column, 80):
                self.cells.pop((self._row, column), None)
        elif op == Op.REPEAT or op in GLYPHS:
            count, glyph = self._read(2) if op == Op.REPEAT else (1, op)
            for _ in range(count):
                self._put(chr(glyph), self._role)
        elif op in STYLES:
            self._role = op & 0x0F
        elif op in NUDGES:
            rows, columns = divmod(op - NUDGES.start, 8)
            self._row, self._column = self._row + rows - 2, self._column + columns - 4
        elif op in MAP_GLYPHS:
            index = op - MAP_GLYPHS.start
            self._put("-|.#+%^@"[index], max(index, Role.WALL))
        else:
            raise ServerError(f"the server sent {op:02x}, which is not in the protocol")

    def _put(self, glyph: str, role: int) -> None:
        if glyph == " ":
            self.cells.pop((self._row, self._column), None)
        else:
            self.cells[self._row, self._column] = glyph, role
        self._column += 1
