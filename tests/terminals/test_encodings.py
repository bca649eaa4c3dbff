"""Whole visits on old terminals, each shown by a model of that terminal."""
import unittest

from tests.support.emulator import Emulator
from tests.support.server import Server
from tests.support.terminal import Terminal
from tests.terminals.terminal_model import TerminalModel
from tests.terminals.script import LOBBY, TO_LEVEL_2, WIN, enter_dungeon, hero, press, settle, step

RED, BROWN = 1, 130


def petscii(text):
    return bytes(ord(letter) + 0x80 if letter.isupper() else ord(letter.upper()) for letter in text)


class Encodings(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet", "raw", "petscii40", "petscii80"),
                             settings={"limits.per_address": 0})

    def reference(self):
        terminal = Terminal(self.server)
        enter_dungeon(terminal, 7)
        return terminal

    def test_terminals_by_name(self):
        picture = self.reference().text()
        for name, emulator, north in (
                ("DEC-VT100", Emulator(), "\x1bOA"), ("vt52", TerminalModel("vt52"), "\x1bA"),
                ("ADM-3A", TerminalModel("adm3a"), "\v"), ("WYSE-50", TerminalModel("wy50"), "\v"),
                ("wy60", TerminalModel("wy60"), "\v"), ("syncterm", Emulator(), "\x1b[A")):
            with self.subTest(name):
                terminal = Terminal(self.server, names=(name,))
                settle(terminal, emulator)
                enter_dungeon(terminal, 7)
                self.assertEqual(terminal.text(), picture)
                step(terminal, north, -1, 0)
                terminal.send("?*")
                terminal.expect("Press space")
                terminal.send(" Sq")
                terminal.expect_end()
                self.assertEqual(terminal.text().strip(), "Goodbye.")

    def test_a_vt100_gets_padding_and_no_color(self):
        terminal = Terminal(self.server, names=("vt100",))
        enter_dungeon(terminal, 7)
        self.assertIn(b"\x1b[H\x1b[J" + bytes(48), terminal.received)  # 50 ms at 9600 baud.
        self.assertNotIn(b"$<", terminal.received)
        self.assertNotRegex(terminal.received, rb"\x1b\[3\dm")

    def test_the_terminal_page_can_be_read_on_anything_and_overrides_the_guess(self):
        for keys, model in (("3", "vt52"), ("4", "adm3a"), ("5", "wy50"), ("7", "petscii"), ("9WY60\r", "wy60")):
            with self.subTest(model):
                terminal = Terminal(self.server, "raw")
                terminal.expect_bytes(rb"choice\? ")
                terminal.send("T")
                page = terminal.expect_bytes(rb"CHOICE\? ")
                self.assertRegex(page[page.index(b"TERMINAL NOW"):], rb"^[ -Z\r\n]+$")
                terminal.send(keys)
                terminal.expect_bytes(keys[-3:].rstrip("\r").encode() + rb"\r\n(?!.*NAME:)")
                terminal.emulator = TerminalModel(model)
                terminal.emulator.feed(terminal.received)
                enter_dungeon(terminal, 7)
                self.assertEqual(hero(terminal), (12, 37))

    def test_the_terminal_page_takes_a_size_and_refuses_nonsense(self):
        terminal = Terminal(self.server, "raw")
        terminal.send("t9nonesuch\r")
        terminal.expect("No terminal of that name")
        terminal.send("t0wide\r")
        terminal.expect("GIVE TWO NUMBERS")
        terminal.send("32x16\rp")
        terminal.expect("Level:1")
        self.assertFalse(any(terminal.emulator.lines()[16:]))

    def test_color_monochrome_and_walls(self):
        terminal = self.reference()
        self.assertEqual([terminal.emulator.color(*at) for at in ((11, 49), (12, 49), (12, 37))], [RED, BROWN, None])
        terminal.send("Socwqn")
        terminal.expect("┌─{11}\\+─{6}┐")
        self.assertEqual([terminal.emulator.color(*at) for at in ((11, 49), (12, 49))], [None, None])
        terminal.send("Sowqn")
        terminal.expect_bytes(rb"\xda\xc4{11}\+\xc4{6}\xbf")

    def test_petscii_in_80_columns(self):
        picture = self.reference().text()
        terminal = Terminal(self.server, "petscii80", emulator=TerminalModel("petscii", 80, 25))
        terminal.expect(LOBBY)
        terminal.send(petscii("n71") + b"\x14\r")
        terminal.expect("Hp:")
        self.assertEqual(terminal.text(), picture + "\n")
        self.assertEqual(terminal.emulator.color(11, 49), RED)
        for key, down, right in ((b"\x91", -1, 0), (b"\x9d", 0, -1), (b"\x11", 1, 0), (b"\x1d", 0, 1)):
            step(terminal, key, down, right)
        terminal.send(petscii('cc"Ab\r i'))
        terminal.expect("mace called 'Ab")
        terminal.send(petscii(" o"))
        terminal.expect(r"\('terse'\)")
        terminal.send(b"\x5f \x03")
        terminal.expect("Give up")

    def test_petscii_in_40_columns_reaches_level_2(self):
        terminal = Terminal(self.server, "petscii40", emulator=TerminalModel("petscii", 40, 25))
        terminal.expect(LOBBY)
        terminal.send(petscii(f"n{WIN.dungeon}\r"))
        terminal.expect("Hp:")
        for key in TO_LEVEL_2:
            if key != "?":
                hero(terminal)
            press(terminal, petscii(key))
        terminal.expect("Level:2")

    def test_petscii_by_name(self):
        terminal = Terminal(self.server, names=("PETSCII",), size=(40, 25))
        terminal.expect_bytes(b"\x0e")
        model = TerminalModel("petscii", 40, 25)
        terminal.emulator = model
        model.feed(b"\x0e" + terminal.received)
        terminal.expect("ROGUE: the Dungeons of Doom")
