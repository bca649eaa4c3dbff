"""Clients that are known from their manuals and sources, and clients that misbehave, imitated on a socket."""
import unittest

from tests.support.server import Server
from tests.support.terminal import ASK_TYPE, Terminal, size_report
from tests.terminals.script import LOBBY_IN_LINES, enter_dungeon, hero, step

WILL_ECHO, WONT_ECHO, GO_AHEAD = b"\xff\xfb\x01", b"\xff\xfc\x01", b"\xff\xf9"
REFUSALS = b"\xff\xfe\x01\xff\xfe\x03\xff\xfc\x1f"


def name_report(name):
    return b"\xff\xfb\x18\xff\xfa\x18\x00" + name + b"\xff\xf0"


class Negotiation(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet", "raw", "tls"), settings={"limits.per_address": 0})

    def opening_with(self, opening, route="telnet"):
        terminal = Terminal(self.server, route, names=None)
        terminal.send(opening)
        return terminal

    def test_clients_that_answer_nothing_or_half_get_a_screen(self):
        openings = (b"", b"\xff\xfb\x18", b"\xff\xfb\x1f", b"\xff\xfd\x01", name_report(b"Zimodem") + REFUSALS,
                    name_report(b"ANSI"), name_report(b"nonesuch"), name_report(b"../x/xterm"), name_report(b""))
        for terminal in [self.opening_with(opening) for opening in openings]:
            enter_dungeon(terminal, 7)
            step(terminal, "l", 0, 1)

    def test_a_late_answer_is_still_heeded(self):
        terminal = self.opening_with(b"")
        enter_dungeon(terminal, 7)
        terminal.send(size_report(40, 24))
        terminal.expect("Level:1")
        terminal.send(name_report(b"dumb"))
        terminal.expect("You are in a room")

    def test_a_name_is_heeded_while_the_server_is_busy_with_another(self):
        self.opening_with(name_report(b"nonesuch") + name_report(b"dumb")).expect(LOBBY_IN_LINES)

    def test_nothing_of_the_protocol_reaches_the_game(self):
        terminal = Terminal(self.server)
        enter_dungeon(terminal, 7)
        noise = (b"\xff\xf1\xff\xff\xff\xfbQ\xff\xfdj\xff\xfaj" + b"jjQy\xff\xff" * 5000 + b"\xff\xf0" +
                 b"\xff\xfa\x1f\x00\xff\x00j\xff\xf0" + b"\xff\xfa\x27\x00\xff\xf0" * 1000 + b"\xff\xfc\x05" * 1000)
        terminal.send(noise + b".Qy")
        terminal.expect("Press return")
        terminal.send("\r")
        terminal.expect("took 1 turn")

    def test_enter_in_any_spelling_and_any_pieces_is_one_key(self):
        for first, rest in (("\r", ""), ("\r", "\0"), ("\r", "\n"), ("\r\0", ""), ("\r\n", ""), ("\n", "")):
            with self.subTest(first + rest):
                terminal = Terminal(self.server)
                enter_dungeon(terminal, 7)
                terminal.send(".ccBiter" + first)
                terminal.expect("Biter(?s:.*)Hp:")
                terminal.send(rest + f" {first}{rest}Qy")
                terminal.expect("Press return")
                terminal.send(first)
                terminal.expect("took 1 turn")
                terminal.send(rest + "qs")
                terminal.expect(r"gold yet.\s+\[Press")

    def test_odd_sizes(self):
        for size, status in (((0, 0), "Level: 1"), ((65535, 65535), "Level: 1"), ((255, 255), "Level: 1"),
                             ((0, 20), "Level:1"), ((1, 1), "Hp:12")):
            with self.subTest(size):
                terminal = Terminal(self.server)
                enter_dungeon(terminal, 7)
                terminal.send(size_report(50, 20))
                terminal.expect("Level:1")
                terminal.send(size_report(*size) + b"i")
                terminal.expect("Some food")
                terminal.send(" " * 9)
                terminal.expect(status)

    def test_a_lone_escape_cancels_and_a_split_arrow_steps(self):
        terminal = Terminal(self.server)
        enter_dungeon(terminal, 7)
        terminal.send("d")
        terminal.expect("Drop what")
        terminal.send("\x1b")
        terminal.wait(lambda: "Drop" not in terminal.text())
        row, column = hero(terminal)
        for byte in "\x1b[C":
            terminal.send(byte)
        terminal.wait(lambda: hero(terminal) == (row, column + 1))
        step(terminal, "\x1bOw", -1, -1)

    def test_the_raw_port_sends_no_telnet_commands(self):
        terminal = self.opening_with(b"", "raw")
        enter_dungeon(terminal, 7)
        terminal.send("St8help\r\rq\r")
        terminal.expect_end()
        self.assertNotIn(b"\xff", terminal.received)

    def test_mtts_chooses_line_mode(self):
        for abilities, lines in ((271, False), (335, True), (1, True)):
            with self.subTest(abilities):
                terminal = Terminal(self.server, names=("SOMECLIENT", "xterm-256color", f"MTTS {abilities}"))
                terminal.wait(lambda: terminal.commands.count(ASK_TYPE) == 3)
                terminal.send("p\r\n")
                terminal.expect_bytes(b"Type a command" if lines else b"Hp:")

    def test_mudlet_keeps_its_input_line_but_for_a_password(self):
        terminal = self.opening_with(b"\xff\xfd\x01\xff\xfe\x03\xff\xfc\x1f" + name_report(b"Mudlet 4.17"), "tls")
        terminal.expect(LOBBY_IN_LINES)
        self.assertTrue(terminal.commands.endswith(WONT_ECHO + GO_AHEAD))
        terminal.send(b"\xff\xfe\x01account\r\nlog\r\nrodney\r\n")
        terminal.expect("Password:")
        self.assertTrue(terminal.commands.endswith(WILL_ECHO + GO_AHEAD))
        terminal.send(b"\xff\xfd\x01\r\nq\r\nhelp\r\n")
        terminal.expect_bytes(rb"Go down through[^\r\n]*your gold\.")
        self.assertGreater(terminal.commands.rindex(WONT_ECHO), terminal.commands.rindex(WILL_ECHO))

    def test_a_first_line_may_be_a_word(self):
        terminal = self.opening_with(b"play\nstatus\n", "raw")
        terminal.expect("Hit points 12 of 12")
