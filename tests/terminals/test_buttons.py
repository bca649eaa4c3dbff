"""Four directions and one button are enough for everything."""
import re
import unittest

from tests.mega65 import bot as cells
from tests.support.server import Server
from tests.support.terminal import Terminal
from tests.terminals.script import LOBBY, TO_LEVEL_2, WIN, hero, press, settle, step

UP, DOWN, RIGHT, LEFT, BUTTON = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"
PUSHES = {"h": LEFT, "j": DOWN, "k": UP, "l": RIGHT}
COMMANDS = {"y": ("move,", "step northwest"), "u": ("move,", "step northeast"), "b": ("move,", "step southwest"),
            "n": ("move,", "step southeast"), "D": ("look things", "list your discoveries")}


class Joystick(Terminal):
    def selection(self):
        match = re.search(r">(\S.*)", self.text())
        return match[1] if match else ""

    def choose(self, label, push=DOWN):
        for _ in range(100):
            if re.match(label + "( |$)", self.selection()):
                return press(self, BUTTON)
            press(self, push)
        raise AssertionError(f"{label} is not on offer in:\n{self.text()}")

    def command(self, *labels):
        press(self, BUTTON)
        for label in labels:
            self.choose(label, UP)

    def start(self, dungeon):
        settle(self)
        self.choose(r"n\)")
        for character in [*str(dungeon), "OK"]:
            self.choose(character, RIGHT if character != "OK" else LEFT)
        self.expect("Hp:")


class Buttons(unittest.TestCase):
    def setUp(self):
        self.server = Server(self)

    def joystick(self, dungeon, size=(40, 24)):
        joystick = Joystick(self.server, size=size)
        joystick.start(dungeon)
        return joystick

    def test_from_the_lobby_to_level_2(self):
        joystick = self.joystick(WIN.dungeon)
        for key in TO_LEVEL_2:
            if key in PUSHES:
                press(joystick, PUSHES[key])
            elif key in COMMANDS:
                joystick.command(*COMMANDS[key])
            elif key == ">":
                press(joystick, BUTTON)
                self.assertRegex(joystick.selection(), "^take the stairs down")
                press(joystick, BUTTON)
            else:
                joystick.choose("scrolls")
        joystick.expect("Level:2")

    def test_only_the_items_that_suit_are_offered(self):
        joystick = self.joystick(7)
        joystick.command("eat,", "eat")
        joystick.expect(r">Some food\n cancel\n")
        joystick.choose("cancel")
        joystick.command("fight,", "throw")
        press(joystick, BUTTON)
        joystick.choose("northeast")
        joystick.choose(r"29 \+0,\+0 arrows")
        joystick.expect(r"\)\.")

    def test_running(self):
        joystick = self.joystick(7, (80, 24))
        joystick.command("move,", "run,")
        step(joystick, UP, -2, 0)
        step(joystick, DOWN, 1, 0)

    def test_naming_and_quitting_on_a_tiny_screen(self):
        joystick = self.joystick(7, (24, 10))
        joystick.command("eat,", "give an item")
        joystick.choose(r"A \+1,\+1 mace")
        for character in ("x", "y", "Del", "Z", "OK"):
            joystick.choose(character, RIGHT)
        joystick.command("list your pack")
        joystick.expect(r"called\s+xZ")
        while "Hp:" not in joystick.text():
            press(joystick, BUTTON)
        joystick.command("save,", "quit,")
        joystick.choose("yes,")
        joystick.expect("Quit on level 1")

    def test_a_score_is_named_at_the_end(self):
        for size, name in (((80, 24), "abc"), ((24, 10), "bcd")):
            joystick = self.joystick(7, size)
            joystick.command("wait one turn")
            joystick.command("save,", "quit,")
            joystick.choose("yes,")
            joystick.expect("Quit on level 1")
            while not joystick.selection():
                press(joystick, BUTTON)
            joystick.choose(r"a\)")
            for character in (*name, "OK"):
                joystick.choose(character, RIGHT)
            joystick.expect(f"You are now {name}")

    def test_the_option_keeps_the_button_after_a_key_from_the_keyboard(self):
        terminal = Joystick(self.server, size=(80, 24))
        terminal.expect(LOBBY)
        terminal.send("ofqp")
        hero(terminal)
        terminal.send(BUTTON)
        terminal.expect(" list your pack(?s:.*) close this menu")

    def test_the_terminal_page_has_a_way_out(self):
        joystick = Joystick(self.server)
        settle(joystick)
        joystick.choose(r"t\)")
        joystick.expect("KEEP IT")
        joystick.send(BUTTON)
        joystick.expect(r">p\) Play")

    def test_a_cells_client_has_the_same_menu(self):
        bot = cells.Bot(self.server.address("cells"), cells.hello())
        self.addCleanup(bot.close)
        bot.press(cells.BUTTON)
        self.assertIn(b"Hp:", bot.glyphs)
        bot.press(cells.BUTTON + 8 * cells.NORTH + cells.BUTTON)
        self.assertIn(b"Some food", bot.glyphs)
