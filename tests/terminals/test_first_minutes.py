"""What a newcomer meets: the hint, notices, and the keys that go on."""
import time
import unittest

from tests.game import recording
from tests.support.server import Server
from tests.support.terminal import Terminal
from tests.terminals.line_player import LinePlayer
from tests.terminals.script import LOBBY, enter_dungeon, hero, press, settle

HINT = r"\AArrows or hjkl move, \? is help. Find the Amulet of Yendor"


class FirstMinutes(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet",))

    def playing(self, dungeon=7, **options):
        terminal = Terminal(self.server, **options)
        enter_dungeon(terminal, dungeon)
        return terminal

    def test_only_a_first_game_has_the_hint_and_only_until_a_key(self):
        terminal = self.playing()
        terminal.expect(HINT)
        terminal.send("k")
        terminal.expect(r"\A\n")
        terminal.send("Qy")
        terminal.expect("Quit on level 1")
        terminal.send("\r")
        terminal.expect("Score Name|No one has")
        terminal.send("\rn7\r")
        terminal.expect("Hp:")
        self.assertNotIn("Amulet", terminal.text())

    def test_a_player_who_takes_a_name_first_has_it_too(self):
        terminal = Terminal(self.server)
        settle(terminal)
        terminal.send("anrodney\r")
        terminal.expect("You are now rodney")
        terminal.send("qp")
        terminal.expect(HINT)

    def test_line_mode_is_told_the_goal(self):
        self.assertIn("Find the Amulet of Yendor", LinePlayer(self.server).start(7))

    def test_a_notice_hides_nothing_and_goes_soon_after_a_key(self):
        terminal = self.playing()
        press(terminal, "k")
        before = terminal.emulator.lines()
        self.server.control("notice", "Back soon.")
        terminal.expect("Back soon.")
        self.assertEqual(terminal.emulator.lines()[1:], before[1:])
        terminal.send("\x1b")
        terminal.wait(lambda: terminal.emulator.lines() == before)

    def test_a_tiny_screen_shows_a_long_notice_a_piece_at_a_time(self):
        terminal = self.playing(size=(20, 6))
        self.server.control("notice", "Closing for an hour at noon.")
        terminal.expect(r"noon\.")
        hero(terminal)

    def test_space_and_enter_both_go_on(self):
        for key in " \r":
            terminal = self.playing()
            for keys, shown, after in (("i", "Press space", "Hp:"), ("?*", "Press space", "Hp:"),
                                       ("dz", "--More--", "Drop what"), ("\x1b\x1bkQy", "Quit on", "No one has"),
                                       ("", "Press return", LOBBY), ("?", "How to play\n", LOBBY)):
                terminal.send(keys)
                terminal.expect(shown)
                terminal.send(key)
                terminal.expect(after)

    def test_a_space_goes_on_in_line_mode_too(self):
        player = LinePlayer(self.server)
        self.assertIn("Press return", player.say("help"))
        self.assertIn("Your choice?", player.say(" "))

    def test_the_tombstone_outlasts_a_key_that_is_held_down(self):
        death = recording.load("death")
        terminal = self.playing(death.dungeon, size=(40, 6))  # Where the first space only turns the page.
        terminal.send(death.keys)
        terminal.expect("Killed by")
        terminal.send(" " * 10 + "a")
        terminal.expect("Name:")

    def test_the_tombstone_takes_a_fresh_space(self):
        death = recording.load("death")
        terminal = self.playing(death.dungeon)
        terminal.send(death.keys)
        terminal.expect("PEACE")
        time.sleep(0.3)  # Any sooner, it would be the last --More--'s key, held down.
        terminal.send(" ")
        terminal.expect("Score Name|No one has")
