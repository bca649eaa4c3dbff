"""Presets and redefined keys."""
import unittest

from tests.support.server import Server
from tests.support.terminal import Terminal
from tests.terminals.script import LOBBY, enter_dungeon, hero, step

# In the order of hjklyubn, but taken in pairs that undo each other.
ROUND = ((2, -1, 0), (1, 1, 0), (0, 0, -1), (3, 0, 1), (4, -1, -1), (7, 1, 1), (5, -1, 1), (6, 1, -1))


class Keys(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet",))

    def at_keys_page(self):
        terminal = Terminal(self.server)
        terminal.key = terminal.play_key()
        terminal.send("ok")
        terminal.expect("Redefine")
        return terminal

    def walk_round(self, terminal, moves):
        for index, down, right in ROUND:
            step(terminal, moves[index], down, right)

    def test_presets(self):
        for preset, moves, wait in (("1", "hjklyubn", "."), ("2", "42867913", "5"), ("3", "aswdqezc", "."),
                                    ("4", "oaqpyubn", ".")):
            with self.subTest(moves):
                terminal = self.at_keys_page()
                terminal.send(preset + "yqq")
                enter_dungeon(terminal, 7)
                self.walk_round(terminal, moves)
                terminal.send(wait + "\x03y")
                terminal.expect("Press return")
                terminal.send("\r")
                terminal.expect("took 9 turns")

    def test_displaced_commands_move_but_answers_do_not(self):
        terminal = self.at_keys_page()
        terminal.send("3")
        terminal.expect("u   eat(?s:.*)Use these keys")
        terminal.send("yqq")
        enter_dungeon(terminal, 7)
        terminal.send("?*")
        terminal.expect("a   step west(?s:.*)u   eat")
        terminal.send(" twe")
        terminal.expect(r"\)")
        terminal.send("ua")
        terminal.expect("builds character")

    def test_shift_and_ctrl_run_with_the_new_keys(self):
        for key in ("W", "\x17"):
            terminal = self.at_keys_page()
            terminal.send("3yqq")
            enter_dungeon(terminal, 7)
            step(terminal, key, -2, 0)

    def test_nothing_changes_without_a_yes(self):
        terminal = self.at_keys_page()
        terminal.send("3nr12\x1bnqq")
        enter_dungeon(terminal, 7)
        self.walk_round(terminal, "hjklyubn")

    def test_pressed_keys_are_checked_and_kept_with_the_player(self):
        terminal = self.at_keys_page()
        terminal.send("rA ")
        terminal.expect("keeps its own meaning")
        terminal.send("A")
        terminal.expect("given that key to another")
        terminal.send("a[]\r\r\r\r\x1b")
        terminal.expect("A   step west\na   step south(?s:.*)Use these keys")
        terminal.send("yqq")
        enter_dungeon(terminal, 7)
        self.walk_round(terminal, "Aa[]yubn")
        start = hero(terminal)
        terminal.send("Sq")
        terminal.expect_end()
        self.server.stop()
        self.server.start()
        again = Terminal(self.server)
        again.expect(LOBBY)
        again.send(f"k{terminal.key}\rn")
        again.expect("Hp:")
        self.assertEqual(hero(again), start)
        self.walk_round(again, "Aa[]yubn")
