"""A cells client written from docs/cells-protocol.md, which shares no code with the MEGA65's."""

import socket

from tests.support.terminal import encrypt

GREETING = b"CELLS\x01"
COMMAND, MORE, PAGE, ANSWER, NOTHING = range(5)
LEFT, TAKEN_OVER, IDLE, KICKED, RESTARTING, REFUSED = range(6)
ENTER, BUTTON, WEST, SOUTH, NORTH, EAST = (bytes([key]) for key in b"\x80\x81\x88\x89\x8a\x8b")
PING = b"\xfe"


def hello(play_key: str = "", resume: bool = False, options: str = "") -> bytes:
    return GREETING + bytes([resume, len(play_key)]) + play_key.encode() + bytes([len(options)]) + options.encode()


class Bot:
    def __init__(self, address: tuple[str, int], first_words: bytes, encrypted: bool = False) -> None:
        self.socket = socket.create_connection(address, timeout=60)
        if encrypted:
            self.socket = encrypt(self.socket)
        self.stream = self.socket.makefile("rb")
        self.glyphs, self.styles = bytearray(b" " * 24 * 80), bytearray(24 * 80)
        self.pen = self.style = self.wait = self.prompt = 0
        self.received = self.pongs = self.sounds = 0  # Totals, and every sound heard.
        self.play_key = ""  # If the server sent one.
        self.goodbye: int | None = None
        self.farewell = ""  # Its words.
        self.socket.sendall(first_words)
        assert self.take(len(GREETING)) == GREETING
        self.settle()

    def close(self) -> None:
        self.stream.close()
        self.socket.close()

    @property
    def rows(self) -> list[str]:
        return [self.glyphs[at:at + 80].decode().rstrip() for at in range(0, len(self.glyphs), 80)]

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    def take(self, count: int) -> bytes:
        data = self.stream.read(count)
        assert len(data) == count, "the server hung up"
        self.received += count
        return data

    def take_text(self) -> str:
        return self.take(self.take(1)[0]).decode("ascii")

    def fill(self, count: int, glyph: int, style: int) -> None:
        self.glyphs[self.pen:self.pen + count] = [glyph] * count
        self.styles[self.pen:self.pen + count] = [style] * count

    def draw(self, op: int) -> None:
        if op < 0x18:
            self.pen = op * 80 + self.take(1)[0]
        elif op == 0x18:
            self.pen = 0
            self.fill(24 * 80, 32, 0)
        elif op == 0x19:
            self.fill(80 - self.pen % 80, 32, 0)
        elif op == 0x1A or 0x20 <= op <= 0x7E:
            count, glyph = self.take(2) if op == 0x1A else (1, op)
            self.fill(count, glyph, self.style)
            self.pen += count
        elif op >= 0xF8:
            self.fill(1, b"-|.#+%^@"[op - 0xF8], max(op - 0xF8, 1))
            self.pen += 1
        elif 0x80 <= op <= 0x9F:
            self.style = op - 0x80
        else:
            assert 0xD0 <= op <= 0xF7, f"unexpected instruction {op:02x}"
            self.pen += ((op - 0xD0) // 8 - 2) * 80 + (op - 0xD0) % 8 - 4

    def obey(self) -> bool:
        """Follows one instruction, and says whether the server has finished answering."""
        op = self.take(1)[0]
        if op == 0x1B:
            self.sounds |= self.take(1)[0]
        elif op == 0x1C:
            self.pongs += 1
            return True
        elif op == 0x1D:
            self.play_key = self.take_text()
        elif op == 0x1E:
            self.goodbye = self.take(1)[0]
            self.farewell = self.take_text()
            assert self.stream.read() == b"", "something followed the goodbye"
            return True
        elif 0xA0 <= op <= 0xC5:
            self.style = 0
            self.wait, self.prompt = divmod(op - 0xA0, 8)
            return self.wait != NOTHING
        else:
            self.draw(op)
        return False

    def settle(self) -> None:
        while not self.obey():
            pass

    def press(self, keys: bytes) -> None:
        for key in keys:
            self.socket.sendall(bytes([key]))
            self.settle()

    def await_goodbye(self) -> int:
        while self.goodbye is None:
            self.obey()
        return self.goodbye
