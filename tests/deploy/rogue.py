"""The rogue command on a pseudo-terminal, with a home folder of its own."""
import fcntl
import os
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

from tests.support.server import TIMEOUT, program
from tests.support.terminal import Client, Terminal

STATUS = r"Level: ?1 +Gold:"
SECOND_SCREEN, FIRST_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


def resize(client, columns, rows):
    client.emulator.resize(columns, rows)
    fcntl.ioctl(client.slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


def start_game(client):
    """Takes a turn too, after which the server keeps the player."""
    client.expect("Your choice")
    client.send("p")
    client.expect(STATUS)
    client.send("s")
    show_pack(client)
    client.send(" ")
    client.expect(STATUS)


def start_game_by_telnet(server):
    """Returns that player's key."""
    terminal = Terminal(server)
    key = terminal.play_key()
    start_game(terminal)
    return key


def show_pack(client):
    """A monster may have something to say first."""
    client.send("  i")
    client.expect(r"a\) .*food")


def is_restored(client):
    return (termios.tcgetattr(client.slave) == client.modes
            and client.received.count(SECOND_SCREEN) == client.received.count(FIRST_SCREEN))


class RogueTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.state = self.home / ".local/state/rogue"
        self.environment = {"HOME": str(self.home), "XDG_STATE_HOME": "", "ROGUEOPTS": "", "ROGUE_KEY": "",
                            "NO_COLOR": ""}

    def rogue(self, *arguments, size=(80, 24), **environment):
        return Client(self, [program("rogue"), *arguments], size, **{**self.environment, **environment})

    def output(self, *arguments, **environment):
        """With no terminal."""
        return subprocess.run([program("rogue"), *map(str, arguments)], stdin=subprocess.DEVNULL, capture_output=True,
                              text=True, timeout=TIMEOUT, check=False,
                              env={**os.environ, **self.environment, **environment})

    def assert_ends(self, client, status, words="^"):
        client.expect_end()
        self.assertRegex(client.received.decode(), words)
        self.assertEqual(client.process.returncode, status, client.received)
        self.assertTrue(is_restored(client))
