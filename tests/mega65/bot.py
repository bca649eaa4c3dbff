"""A cells client written from docs/cells-protocol.md, which shares no code with the MEGA65's."""

import socket


class Bot:
    def __init__(self, address: tuple[str, int], play_key: str = "", resume: bool = False) -> None:
        self.socket = socket.create_connection(address, timeout=60)
        self.stream = self.socket.makefile("rb")
        self.glyphs, self.styles = bytearray(b" " * 24 * 80), bytearray(24 * 80)
        self.pen = self.wait = self.received = 0
        self.play_key = play_key
        self.socket.sendall(b"CELLS\x01" + bytes([resume, len(play_key)]) + play_key.encode() + b"\x00")
        assert self.take(6) == b"CELLS\x01"
        self.settle()

    def close(self) -> None:
        self.stream.close()
        self.socket.close()

    def take(self, count: int) -> bytes:
        data = self.stream.read(count)
        assert len(data) == count, "the server hung up"
        self.received += count
        return data

    def fill(self, count: int, glyph: int, style: int) -> None:
        self.glyphs[self.pen:self.pen + count] = [glyph] * count
        self.styles[self.pen:self.pen + count] = [style] * count

    def read_frame(self) -> None:
        style = 0
        while not 0xA0 <= (op := self.take(1)[0]) <= 0xC5:
            if op < 0x18:
                self.pen = op * 80 + self.take(1)[0]
            elif op == 0x18:
                self.pen = 0
                self.fill(24 * 80, 32, 0)
            elif op == 0x19:
                self.fill(80 - self.pen % 80, 32, 0)
            elif op == 0x1A or 0x20 <= op <= 0x7E:
                count, glyph = self.take(2) if op == 0x1A else (1, op)
                self.fill(count, glyph, style)
                self.pen += count
            elif op == 0x1B:
                self.take(1)
            elif op == 0x1D:
                self.play_key = self.take(self.take(1)[0]).decode()
            elif 0x80 <= op <= 0x9F:
                style = op - 0x80
            else:
                assert 0xD0 <= op <= 0xF7, f"unexpected instruction {op:02x}"
                self.pen += ((op - 0xD0) // 8 - 2) * 80 + (op - 0xD0) % 8 - 4
        self.wait = (op - 0xA0) // 8

    def settle(self) -> None:
        """Reads frames until the server waits for a key."""
        self.read_frame()
        while self.wait == 4:
            self.read_frame()

    def press(self, keys: str) -> None:
        for key in keys:
            self.socket.sendall(bytes([ord(key)]))
            self.settle()
