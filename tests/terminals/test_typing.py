"""Text that cannot be taken as it is, pastes, first lines, and the careful run."""
import unittest

from tests.support.server import Server
from tests.support.terminal import Terminal
from tests.terminals.script import LOBBY, LOBBY_IN_LINES, enter_dungeon, hero, step
from tests.terminals.terminal_model import TerminalModel

ZOE = "Zoë".encode()


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Typing(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet", "tls", "raw", "petscii80"), settings={"limits.per_address": 0})

    def playing(self, dungeon=7):
        terminal = Terminal(self.server)
        enter_dungeon(terminal, dungeon)
        return terminal

    def test_the_lobby_refuses_what_it_cannot_hold(self):
        for keys, prompt in (("an", "Name:"), ("k", "key:"), ("n", "number:"), ("o8", "Name:"), ("or", "Options:")):
            for text, words in ((ZOE, "Only ASCII"), (b"Zo\xeb", "Only ASCII"), (b"1" * 300, "at most 128")):
                with self.subTest(keys=keys, text=text[:9]):
                    terminal = Terminal(self.server, "tls")
                    terminal.expect(LOBBY)
                    terminal.send(keys.encode() + text)
                    terminal.expect(words)
                    terminal.send("\r")
                    terminal.expect(f"(?m){prompt}$")
                    self.assertIn(words, terminal.text())

    def test_a_character_that_is_erased_is_forgiven(self):
        terminal = Terminal(self.server, "tls")
        terminal.expect(LOBBY)
        terminal.send(b"an" + ZOE + b"\x7fe\r")
        terminal.expect("You are now Zoe")

    def test_the_game_refuses_what_it_cannot_hold(self):
        for text, words in ((ZOE, "Only ASCII"), (b"x" * 51, "at most 50")):
            terminal = self.playing()
            terminal.send(b"cc" + text + b"\r")
            terminal.expect(words)
            terminal.send("Biter\r i")
            terminal.expect("mace called Biter ")

    def test_line_mode_refuses_what_it_cannot_hold(self):
        terminal = Terminal(self.server, "raw")
        terminal.send(b"numbered 7\n")
        for line, words in ((b"call c " + ZOE, b"Only ASCII"), (b"keys " + b"s" * 300, b"at most 199"),
                            (b"call c " + b"x" * 51, b"at most 50"), (b"y" * 60, b"at most 50"),
                            (b"Biter\ni", b"called Biter ")):
            terminal.send(line + b"\n")
            terminal.expect_bytes(words)

    def test_reports_and_pastes_are_not_played(self):
        terminal = self.playing()
        step(terminal, "\x1b[tjj\x1b[Tjjjjjjl", 0, 1)
        step(terminal, "\x1b[M jj\x1b]11;rgb:bbbb/0/0\x1b\\\x1b[4;2$y\xc3\xab" + pasted("kkQy\r") + "l", 0, 1)
        terminal.expect("Pasted text is taken only")
        terminal.send("cc" + pasted("Biter\rjj") + " i")
        terminal.expect("mace called Biter ")

    def test_any_first_line_from_nc_is_a_command(self):
        for line, answer in (("numbered 7\n", "You are in a room"), ("play \n", "Type a command"),
                             ("numbered 1985\r\n", "Type a command"), ("\n", LOBBY_IN_LINES),
                             ("\x1b[Anumbered 7\n", "You are in a room"), ("\x1b[I\x1b[M !!play\n", "Type a command")):
            terminal = Terminal(self.server, "raw", size=(80, 80))  # A room full of monsters takes many lines.
            terminal.expect(LOBBY)
            terminal.send(line)
            terminal.expect(answer)

    def test_a_silent_telnet_client_on_the_raw_port_can_interrupt(self):
        terminal = Terminal(self.server, "raw")
        terminal.send("numbered 7\r\n")
        terminal.expect("You are in a room")
        terminal.send(b"\xff\xf4\xff\xfd\x06")
        terminal.expect_bytes(b"\xff\xfb\x06")
        terminal.send("status\r\n")
        terminal.expect("Hit points 12")

    def test_a_play_key_may_come_first(self):
        owner = Terminal(self.server)
        key = owner.play_key()
        enter_dungeon(owner, 7)
        owner.send("sSq")
        owner.expect_end()
        for text, ending in ((key, "\n"), (key, "\r"), (key.replace("-", "").upper(), "\n"), (pasted(key), "\n"),
                             (pasted(key), "\r")):
            terminal = Terminal(self.server, "raw")
            terminal.send(text + ending)
            terminal.expect("Welcome back")
            self.assertEqual(ending == "\n", "----" not in terminal.text())

    def test_both_of_syncterms_fonts_can_type_capitals(self):
        for start, east, quit_key in ((b"N7\r", b"L", b"q"), (b"n7\r", b"l", b"Q")):
            terminal = Terminal(self.server, "petscii80", emulator=TerminalModel("petscii", 80, 25))
            terminal.send(start)
            terminal.expect("Hp:")
            step(terminal, east, 0, 1)
            terminal.send(quit_key)
            terminal.expect("Give up")

    def test_one_shifted_choice_does_not_decide_the_case(self):
        for scores, numbered, east in (("s", "N", "L"), ("S", "n", "l")):
            terminal = Terminal(self.server, "petscii80", emulator=TerminalModel("petscii", 80, 25))
            terminal.expect(LOBBY)
            for key, shown in ((scores, "No one has"), ("\r", "Numbered"), (numbered, "number:"), ("_", "Contests"),
                               (numbered, "number:"), ("7\r", "Hp:")):
                terminal.send(key)
                terminal.expect(shown)
            step(terminal, east, 0, 1)

    def test_g_and_a_step_is_a_careful_run(self):
        for letter, arrow in zip("hjklyubn", ("D", "B", "A", "C", "H", "5~", "F", "6~")):
            modified = f"\x1b[{arrow[:-1] or 1};5{arrow[-1]}"
            screens = []
            for keys in (modified, f"g{letter}", f"g\x1b[{arrow}"):
                terminal = self.playing(1985)
                terminal.send(keys + "   Q")
                terminal.expect("Give up")
                screens.append(terminal.text())
            self.assertEqual(screens[1:], screens[:1] * 2)

    def test_g_asks_the_way_and_can_be_cancelled(self):
        terminal = self.playing()
        row, column = hero(terminal)
        terminal.send("g")
        terminal.expect("Run which way")
        step(terminal, "\x1bk", -1, 0)
        terminal.send("kgj")
        terminal.wait(lambda: hero(terminal)[0] >= row)
        self.assertEqual(hero(terminal)[1], column)
