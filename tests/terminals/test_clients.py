"""Real clients, each on a pseudo-terminal, against the real server."""
import fcntl
import signal
import struct
import termios
import unittest

from tests.support.server import Server
from tests.support.terminal import Client
from tests.terminals.script import LOBBY, LOBBY_IN_LINES, enter_dungeon, hero, step

HOST = "127.0.0.1"
DUNGEON = 7  # Its first room is wide, and the hero starts well inside it.


class Clients(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet", "raw", "tls"))
        self.port = self.server.ports["telnet"]

    def run_client(self, *command, **options):
        return Client(self, command, HOME=str(self.server.folder), **options)

    def tintin(self, *settings):
        script = self.server.folder / "script.tin"
        script.write_text("\n".join([*settings, f"#session rogue {HOST} {self.port}", ""]))
        return self.run_client("/usr/games/tt++", "-G", script, TERM="xterm-256color")

    def s_client(self):
        return f"openssl s_client -quiet -connect {HOST}:{self.server.ports['tls']}"

    def shows_name(self, client, name):
        """A busy machine can show the lobby before the client has given all its names."""
        client.expect(LOBBY)
        client.send("t")
        shown = client.expect("TERMINAL NOW: (.*)(?s:.*)CHOICE")[1]
        client.send("\r")
        client.expect("Play key")
        return shown == name

    def play_on_screen(self, client, taken_for, stray=b"\xff"):
        client.wait(lambda: self.shows_name(client, taken_for))
        client.send("n71\x7f2\b\r")
        client.expect("Hp:")
        start = hero(client)
        step(client, "l", 0, 1)
        step(client, "\r\x1b[A", -1, 0)
        step(client, "\x1bOD", 0, -1)
        step(client, stray + b"j", 1, 0)
        self.assertEqual(hero(client), start)
        client.send("\x1a")
        client.expect(r"No such command: \^Z")
        client.send("\x03")
        client.expect("Give up")
        client.send("nSq")
        client.expect("Goodbye|DIED")  # TinTin++ drops what it reads together with the end of the connection.
        self.assertFalse(client.emulator.is_reversed(0, 0) or client.emulator.color(0, 0))

    def play_in_lines(self, client, lobby=LOBBY):
        client.expect(lobby)
        client.send("n\r")
        client.expect(r"choice\? n\nNumbered dungeon\n(?s:.*)number:")
        client.send(f"{DUNGEON}\r")
        client.expect(r"number: 7\n(?s:.*)Gold: 12 east.")
        client.send("east 2\r")
        client.expect(r"> east 2\nYou go 2 east.\n")

    def test_inetutils_telnet(self):
        self.play_on_screen(self.run_client("inetutils-telnet", HOST, self.port, TERM="vt220"), "VT220")

    def test_inetutils_telnet_opening_with_offers(self):
        self.play_on_screen(self.run_client("inetutils-telnet", "--", HOST, -self.port), "XTERM")

    def test_plink(self):
        self.play_on_screen(self.run_client("plink", "-telnet", "-P", self.port, HOST), "XTERM")

    def test_busybox_telnet(self):
        self.play_on_screen(self.run_client("busybox", "telnet", HOST, self.port, TERM="linux"), "LINUX")

    def test_tintin(self):
        self.play_on_screen(self.tintin(), "XTERM-256COLOR")

    def test_nc_after_stty_raw(self):
        command = f"stty raw -echo; exec nc {HOST} {self.server.ports['raw']}"
        self.play_on_screen(self.run_client("sh", "-c", command), "ANSI")

    def test_s_client_after_stty_raw(self):
        self.play_on_screen(self.run_client("sh", "-c", f"stty raw -echo; exec {self.s_client()}"), "ANSI", b"")

    def test_clients_that_send_lines_get_line_mode(self):
        raw = self.server.ports["raw"]
        for command in (f"nc {HOST} {self.port}", f"nc -t {HOST} {self.port}", f"nc {HOST} {raw}", self.s_client(),
                        f"inetutils-telnet {HOST} {raw}", f"plink -raw -P {raw} {HOST}"):
            with self.subTest(command):
                self.play_in_lines(self.run_client(*command.split()))

    def test_tintin_with_a_screen_reader(self):
        self.play_in_lines(self.tintin("#config {screen reader} on"), LOBBY_IN_LINES)

    def test_telnet_on_a_dumb_terminal(self):
        self.play_in_lines(self.run_client("inetutils-telnet", HOST, self.port, TERM="dumb"), LOBBY_IN_LINES)

    def test_resizing(self):
        for command in (f"inetutils-telnet {HOST} {self.port}", f"plink -telnet -P {self.port} {HOST}"):
            with self.subTest(command):
                client = self.run_client(*command.split())
                enter_dungeon(client, DUNGEON)
                for columns, rows, status in ((40, 16, "Level:1 Gold:0"), (255, 30, "Level: 1  Gold: 0")):
                    client.emulator.resize(columns, rows)
                    fcntl.ioctl(client.slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
                    client.process.send_signal(signal.SIGWINCH)
                    client.expect(status)
                    step(client, "l", 0, 1)
