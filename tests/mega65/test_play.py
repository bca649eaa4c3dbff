"""The shipped program, as roguectl hands it out, against the real server."""

import os
import pwd
import string
import urllib.request

from tests.game import recording
from tests.mega65 import d81
from tests.mega65 import machine as m
from tests.mega65.bot import PAGE, TAKEN_OVER, Bot, hello
from tests.mega65.network import LEASED, SERVER, SERVER_NAME, enter_namespace
from tests.mega65.machine_test import MachineTest
from tests.support.server import FULL, Server


def setUpModule():
    enter_namespace()


class Play(MachineTest):
    """What the server shows is known from a twin: a bot that gets the same keys in the same numbered dungeon."""

    def setUp(self):
        super().setUp()
        self.start_router()
        # A user namespace has no other user to become.
        user = pwd.getpwuid(os.getuid()).pw_name
        self.server = Server(self, routes=["cells", "http"], host=SERVER,
                             settings={"server.user": user, "server.hostname": SERVER_NAME})
        self.game = recording.load("death")
        self.twin = self.connect(hello())

    def connect(self, first_words):
        bot = Bot(self.server.address("cells"), first_words)
        self.addCleanup(bot.close)
        return bot

    def make_copy(self, *options):
        self.server.control("mega65", *options, f"{SERVER_NAME}:{self.server.ports['cells']}", self.server.folder)
        return self.server.folder / "rogue.prg"

    def shows(self, bot):
        picture = self.machine.look()
        return picture.glyphs == bot.glyphs and picture.styles == bot.styles and "Online" in picture.rows[24]

    def enter_dungeon(self, nic, speed=4):
        self.speed = 20  # DHCP's pauses are long.
        self.switch_on(nic, program=self.make_copy())
        self.run_until(lambda: "DHCPACK" in self.router.log.read_text())
        self.speed = speed
        self.see("Play key: ")
        self.type(m.F1)
        self.assertIn(LEASED, self.router.log.read_text())
        self.twin.press(b"n")
        self.type("n")
        self.play(b"%d\r" % self.game.dungeon)

    def play(self, keys):
        for key in keys:
            self.twin.press(bytes([key]))
            self.type(chr(key), m.CTRL if key < 32 and chr(key) not in "\r\x1b" else 0)
            self.run_until(lambda: self.shows(self.twin))

    def test_a_game_is_played_to_its_end(self):
        self.enter_dungeon("hardware", speed=20)
        self.play(self.game.keys[:-1])
        self.type(chr(self.game.keys[-1]))
        self.see("hobgoblin")
        self.assertTrue(self.machine.voice)

    def shows_in_tiles(self, bot):
        """The window is a piece of the map that holds the hero, and the message is the same; or else a list is."""
        picture, rows = self.machine.look(), [row.ljust(80) for row in bot.rows[1:23]]
        if bot.wait == PAGE:
            lines = [row[bot.pen % 80 - len("--Press space to continue--"):] for row in bot.rows[:bot.pen // 80 + 1]]
            return all(line in picture.text for line in lines)
        pieces = ([row[left:left + 20] for row in rows[top:top + 10]] for top in range(13) for left in range(61))
        window = picture.window()
        return ("@" in "".join(window) and window in pieces
                and picture.rows[0].replace(" ", "") == bot.rows[0].replace(" ", ""))

    def test_a_game_is_played_in_tiles_to_its_tombstone(self):
        self.enter_dungeon("xemu", speed=20)
        self.type(m.F1)
        for key in self.game.keys[:-1]:
            self.twin.press(bytes([key]))
            self.type(chr(key))
            self.run_until(lambda: self.shows_in_tiles(self.twin))
        self.type(chr(self.game.keys[-1]))
        self.assertRegex(self.see("REST IN PEACE").text, r"(?s)killed by\s+a hobgoblin.*Play key: \w{4}-\w{4}-\w{4}")

    def play_over_a_bad_cable(self, nic):
        if not FULL:
            self.skipTest("runs in real time")
        self.cable.up.chance = self.cable.down.chance = 0.1
        self.enter_dungeon(nic, speed=1)
        self.play(self.game.keys[:-1])
        for direction in self.cable.up, self.cable.down:
            self.assertNotIn(0, direction.counts.values())

    def test_a_bad_cable_on_the_hardware(self):
        self.play_over_a_bad_cable("hardware")

    def test_a_bad_cable_in_the_emulator(self):
        self.play_over_a_bad_cable("xemu")

    def test_the_game_goes_on_after_a_restart_and_a_crash(self):
        self.enter_dungeon("xemu")
        self.play(self.game.keys[:20])
        twin_key = self.twin.play_key
        for stop, text, keys in ((self.server.stop, "restarting", self.game.keys[20:40]),
                                 (self.server.kill, "link was lost", self.game.keys[40:60])):
            stop()
            self.see(text)
            self.see("refused")
            self.server.start()
            self.twin = self.connect(hello(twin_key, resume=True))
            self.run_until(lambda: self.shows(self.twin))
            self.play(keys)

    def test_a_private_disk_takes_its_game_over_and_gives_it_up(self):
        self.twin.press(b"ps")
        program = self.make_copy("--key", self.twin.play_key)
        self.assertEqual(d81.read_file(program.with_suffix(".d81").read_bytes(), b"ROGUE"), program.read_bytes())
        self.switch_on("xemu", "ntsc", program)
        self.see("resume your game")
        self.type(m.F1)
        self.push(m.FIRE)
        self.run_until(lambda: self.shows(self.twin))
        self.assertEqual(self.twin.await_goodbye(), TAKEN_OVER)
        self.connect(hello(self.twin.play_key, resume=True))
        self.assertIn("Offline", self.see("You connected from elsewhere").rows[24])

    def test_the_disk_from_the_site_remembers_its_player(self):
        disk = self.server.folder / "rogue.d81"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{SERVER}:{self.server.ports['http']}/mega65/rogue.d81") as response:
            disk.write_bytes(response.read())
        self.boot(disk)
        self.see("Play key: ")
        self.type(m.F1)
        self.twin.press(b"n")
        self.type("n")
        self.play(b"%d\r" % self.game.dungeon + self.game.keys[:5])
        self.boot(disk)
        self.run_until(lambda: self.shows(self.twin))
        self.play(self.game.keys[5:10])
        self.assertEqual(self.machine.disk_writes, 0)

    def test_a_mistyped_key_can_be_corrected(self):
        self.twin.press(b"ps")
        key = self.twin.play_key
        self.switch_on("xemu")
        slip = key[:-1] + ("2" if key[-1] == "3" else "3")
        self.connect_to(self.server.ports["cells"], SERVER_NAME, slip)
        self.assertIn(slip, self.see("play key is not known").text)
        self.type(m.DEL + key[-1] + m.RETURN)
        self.see("resume your game")

    def test_a_joystick_is_enough(self):
        self.switch_on("xemu", program=self.make_copy())
        self.see("Play key: ")
        self.push(m.FIRE)
        self.see("Experience")
        self.push(m.FIRE)
        self.see(" close this menu")
        for choice in ">close", ">save,", ">look", ">weapon,", ">eat,", ">fight,", ">move,", ">list your pack":
            self.push(m.STICK_UP)
            self.see(choice)
        self.push(m.FIRE)
        self.see("a) Some food")

    def test_a_joystick_can_see_every_letter_at_a_question_in_the_dungeon(self):
        self.speed = 20
        self.switch_on("xemu", program=self.make_copy())
        self.see("Play key: ")
        self.type("n27\r")  # In a random one, a monster beside the list can join one of its letters.
        self.see("Experience")
        self.type("cb")
        self.see("call it?")
        self.push(m.FIRE)
        self.assertLessEqual({*string.ascii_letters, *string.digits}, {*self.see(">OK").text.split()})
