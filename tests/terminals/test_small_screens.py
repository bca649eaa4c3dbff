"""A small screen shows a true piece of the large one, and folds all else to fit."""
import re
import unittest

from tests.support.server import Server
from tests.support.terminal import Terminal, size_report
from tests.terminals.script import TO_LEVEL_2, enter_dungeon, hero, press


class SmallScreens(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet",))

    def playing(self, size, *dungeon):
        terminal = Terminal(self.server, size=size)
        enter_dungeon(terminal, *dungeon)
        return terminal

    def assert_window(self, small, large):
        """As far around the hero as any of these screens must show."""
        def surroundings(terminal):
            row, column = hero(terminal)
            return [line.ljust(80)[column - 2:column + 3] for line in terminal.emulator.lines()[row - 1:row + 1]]
        self.assertEqual(surroundings(small), surroundings(large))

    def test_the_window_follows_the_hero_to_level_2(self):
        large, smalls = self.playing((80, 24)), [self.playing(size) for size in ((40, 24), (32, 16), (20, 8))]
        for key in TO_LEVEL_2:
            for terminal in (large, *smalls):
                press(terminal, key)
            for small in smalls if key != "D" else ():
                self.assert_window(small, large)
        for small in smalls:
            small.expect("Level:2")

    def test_a_message_folds_and_leaves_the_hero_in_sight(self):
        terminal = self.playing((20, 10), 7)
        terminal.send("@")
        terminal.expect(r"Level: 1\s+Gold: 0\s+Hp: 12\(12\)\s+Str:\s+16\(16\)\s+Arm: 4\s+Exp: 1/0")
        self.assertGreater(hero(terminal)[0], 4)

    def test_a_chart_is_shrunk_to_fit(self):
        terminal = self.playing((40, 16), 136)
        terminal.send("yrf")
        terminal.expect(r"scent\s+of\s+a\s+meal.*(?s:[^:]*:){3}")

    def test_a_long_list_is_read_a_page_at_a_time(self):
        large, small = self.playing((80, 24), 7), self.playing((24, 10), 7)
        for terminal in (large, small):
            terminal.send("?*")
            terminal.expect("step west")
        read = ""
        while "Hp:" not in small.text():
            read += small.text() + "\n"
            press(small, " ")
        read = " ".join(re.sub("--Space for more--", "", read).split())
        for line in large.emulator.lines()[:23]:
            for entry in (line[:40], line[40:]):
                self.assertIn(" ".join(entry.split()), read)

    def test_the_minimap_shows_what_is_out_of_the_window_and_costs_no_turn(self):
        terminal = self.playing((16, 14), 7)
        self.assertNotIn("K", terminal.text())
        terminal.send("M")
        terminal.expect("Minimap(?s:.*)[K@](?s:.*)[K@]")
        terminal.send("l.Qy")
        terminal.expect("Quit on")
        terminal.send(size_report(80, 24) + b"\r")
        terminal.emulator.resize(80, 24)
        terminal.expect("took 1 turn")
