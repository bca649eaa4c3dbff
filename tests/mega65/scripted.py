"""A MachineTest with a cells server that says only what a test tells it to."""

import select
import socket

from tests.mega65.bot import GREETING, hello
from tests.mega65.network import SERVER
from tests.mega65.machine_test import MachineTest
from tests.mega65.picture import Picture

END = b"\xa0"


def client_hello(play_key: str = "", resume: bool = False) -> bytes:
    """It always asks for the view as data."""
    plain = hello(play_key, resume)
    return GREETING + bytes([resume | 4]) + plain[len(GREETING) + 1:]


NEW_PLAYER = client_hello()


def busiest_screen(turn: int) -> tuple[list[tuple[int, int]], bytes]:
    """Each cell's style and glyph, no two neighbours alike, and the instructions that draw them."""
    cells = [(1 + (at + turn) % 31, 33 + (at * 7 + turn) % 94) for at in range(24 * 80)]
    rows = [bytes([y, 0]) + b"".join(bytes([0x80 + style, glyph]) for style, glyph in cells[y * 80:][:80])
            for y in range(24)]
    return cells, b"".join(rows)


def is_readable(connection: socket.socket) -> bool:
    return bool(select.select([connection], [], [], 0)[0])


class ScriptedServer(MachineTest):
    def setUp(self) -> None:
        super().setUp()
        self.listener = self.enterContext(socket.create_server((SERVER, 0)))
        self.port = self.listener.getsockname()[1]

    def accept(self, first_words: bytes) -> None:
        self.run_until(lambda: is_readable(self.listener))
        self.client = self.enterContext(self.listener.accept()[0])
        self.client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.expect(first_words)

    def expect(self, wanted: bytes) -> None:
        got = b""
        while len(got) < len(wanted):
            self.run_until(lambda: is_readable(self.client))
            got += self.client.recv(100) or self.fail("the client hung up")
        self.assertEqual(got, wanted)

    def show(self, text: str, before: bytes = b"") -> Picture:
        """Ends a frame with the text on its last row."""
        self.client.sendall(before + b"\x17\x00\x80" + text.encode() + b"\x19" + END)
        return self.see(text)

    def go_online(self, nic: str = "xemu", standard: str = "pal") -> Picture:
        self.start_router()
        self.switch_on(nic, standard)
        self.connect_to(self.port)
        self.accept(NEW_PLAYER)
        return self.show("welcome", GREETING + b"\x1d\x03abc")
