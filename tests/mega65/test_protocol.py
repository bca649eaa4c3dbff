"""What docs/cells-protocol.md promises, asked of the real server."""

import contextlib
import itertools
import unittest

from tests.game import recording
from tests.mega65 import bot as cells
from tests.mega65.bot import Bot, hello
from tests.support.server import Server, until


class Served(unittest.TestCase):
    settings: dict[str, int] = {}

    def setUp(self):
        self.server = Server(self, routes=["cells"], settings=self.settings)

    def connect(self, first_words=hello()):
        bot = Bot(self.server.address("cells"), first_words)
        self.addCleanup(bot.close)
        return bot

    def enter(self, dungeon, first_words=hello()):
        bot = self.connect(first_words)
        bot.press(b"n%d\r" % dungeon)
        return bot

    def take_some_turns(self):
        bot = self.enter(28)
        bot.press(b"kkky")
        return bot

    def assert_resumes(self, earlier, play_key=None):
        bot = self.connect(hello(play_key or earlier.play_key, resume=True))
        self.assertEqual(bot.text, earlier.text)
        self.assertEqual((bot.styles, bot.pen, bot.wait, bot.play_key), (earlier.styles, earlier.pen, earlier.wait, ""))
        return bot


class Hello(Served):
    def test_a_newcomer_gets_a_key_and_the_lobby(self):
        bot = self.connect()
        self.assertRegex(bot.play_key, r"^\w{4}-\w{4}-\w{4}$")
        self.assertIn(f"Play key: {bot.play_key}", bot.text)
        self.assertEqual((bot.wait, bot.prompt), (cells.ANSWER, 1))

    def test_a_known_key_gets_the_lobby_and_no_new_key(self):
        bot = self.connect(hello(self.take_some_turns().play_key.upper().replace("-", "")))
        self.assertEqual(bot.play_key, "")
        self.assertIn("resume it", bot.text)

    def test_an_unknown_key_is_replaced(self):
        unused = "k7mq-2xfd-9wha"
        bot = self.connect(hello(unused, resume=True))
        self.assertNotIn(bot.play_key, ["", unused])
        self.assertIn("not known", bot.text)

    def test_a_newcomer_who_wishes_to_resume_gets_a_game(self):
        bot = self.connect(hello(resume=True))
        self.assertEqual((bot.wait, bot.glyphs[bot.pen], len(bot.play_key)), (cells.COMMAND, ord("@"), 14))

    def test_options_reach_the_game(self):
        bot = self.enter(28, hello(options="terse,fruit=fig"))
        bot.press(b"o")
        self.assertRegex(bot.text, r"(?s)terse.{0,6}True.*fruit.{0,6}fig")

    def test_a_wrong_option_is_named(self):
        self.assertIn("nonsense", self.connect(hello(options="nonsense")).text)

    def test_keys_need_not_wait_for_the_lobby(self):
        bot = self.connect(hello(self.take_some_turns().play_key) + b"q")
        self.assertEqual(bot.await_goodbye(), cells.LEFT)

    def test_anything_else_is_refused(self):
        for first_words in b"CELLS\x02", b"\xff\xfd\x03", b"CELLS\x01\x00\x20":
            self.assertEqual(self.connect(first_words).goodbye, cells.REFUSED)


class Play(Served):
    def test_a_ping_is_answered_and_stray_bytes_are_ignored(self):
        bot = self.take_some_turns()
        before = bot.received
        bot.socket.sendall(b"\x84\x98\xff")
        bot.press(cells.PING)
        self.assertEqual((bot.pongs, bot.received - before), (1, 1))

    def test_directions_and_the_button_suffice(self):
        bot = self.connect()
        bot.press(cells.BUTTON)
        self.assertEqual(bot.wait, cells.COMMAND)
        bot.press(cells.BUTTON)
        for _ in range(100):
            if bot.glyphs[bot.pen:].startswith(b">list your pack"):
                break
            bot.press(cells.EAST)
        bot.press(cells.BUTTON)
        self.assertIn("a) Some food", bot.text)
        bot.press(cells.BUTTON)
        self.assertEqual((bot.wait, bot.glyphs[bot.pen]), (cells.COMMAND, ord("@")))

    def follow(self, name):
        """Plays a recorded game beside rogue-trace. Returns the bot, and the bytes that each walking step took."""
        game = recording.load(name)
        bot, rows, steps = self.enter(game.dungeon), [""] * 24, []
        for line in recording.trace(game.arguments(), game.keys).stdout.decode().splitlines():
            label, _, rest = line.partition(" ")
            if label == "wait":
                self.assertEqual(bot.wait, ["command", "more", "page", "answer"].index(rest.split()[0]))
            elif label == "row":
                rows[int(rest[:2])] = rest[3:]
            elif label == "key":
                key, wait, pen, received = bytes.fromhex(rest), bot.wait, bot.pen, bot.received
                if wait == cells.COMMAND:
                    self.assertEqual(bot.rows[1:], rows[1:])
                bot.press(key)
                if key in b"hjklyubn" and wait == bot.wait == cells.COMMAND and abs(bot.pen - pen) in (1, 79, 80, 81):
                    steps.append(bot.received - received)
        return bot, steps

    def test_a_game_to_the_death_has_every_sound(self):
        self.assertEqual(self.follow("death")[0].sounds, 0x1F)

    def test_a_walking_step_takes_ten_bytes_or_fewer(self):
        steps = sorted(step for name in ("death", "quit", "win") for step in self.follow(name)[1])
        median = steps[len(steps) // 2]
        print(f"{len(steps)} steps: median {median} bytes, mean {sum(steps) / len(steps):.1f}")
        self.assertLessEqual(median, 10)


class Parting(Served):
    def test_leaving(self):
        bot = self.connect()
        bot.press(b"q")
        self.assertEqual(bot.goodbye, cells.LEFT)

    def test_hanging_up_keeps_the_game_at_its_prompt(self):
        bot = self.take_some_turns()
        bot.press(b"d")
        bot.close()
        self.assertEqual(self.assert_resumes(bot).prompt, 1)

    def test_a_second_connection_takes_over(self):
        first = self.take_some_turns()
        self.assert_resumes(first)
        self.assertEqual(first.await_goodbye(), cells.TAKEN_OVER)

    def test_a_kick_keeps_the_game(self):
        bot = self.take_some_turns()
        self.server.control("kick", "guest-1")
        self.assertEqual(bot.await_goodbye(), cells.KICKED)
        self.assert_resumes(bot)

    def test_the_wish_to_resume_starts_no_game_for_a_known_player(self):
        bot = self.take_some_turns()
        bot.press(b"Qy")
        self.assertIn("p) Play\n", self.connect(hello(bot.play_key, resume=True)).text)

    def test_a_restart_is_announced(self):
        bot = self.take_some_turns()
        self.server.stop()
        self.assertEqual(bot.await_goodbye(), cells.RESTARTING)
        self.server.start()
        self.assert_resumes(bot)

    def test_a_crash_has_no_goodbye(self):
        bot = self.take_some_turns()
        self.server.kill()
        self.assertEqual(bot.stream.read(), b"")
        self.server.start()
        self.assert_resumes(bot)

    def test_of_two_games_the_one_last_played_is_resumed(self):
        bot = self.take_some_turns()
        play_key = bot.play_key
        for keys, interrupt in itertools.product((b"Sps", b"Sns", b"Sps"), (self.server.stop, self.server.kill)):
            bot.press(keys)
            until(lambda: self.server.query("SELECT mode FROM saves WHERE dropped < 0") == [(b"n" in keys,)])
            interrupt()
            self.server.start()
            bot = self.assert_resumes(bot, play_key)


class Idle(Served):
    settings = {"limits.idle_seconds": 1}

    def test_pings_do_not_keep_a_connection_open(self):
        bot = self.connect()
        with contextlib.suppress(ConnectionResetError):  # After the goodbye, if a ping crosses the close.
            while bot.goodbye is None:
                bot.press(cells.PING)
        self.assertEqual(bot.goodbye, cells.IDLE)
