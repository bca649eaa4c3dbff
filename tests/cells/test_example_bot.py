"""The example bot, as its users run it, against the real server."""
import contextlib
import os
import socket
import sqlite3
import statistics
import subprocess
import sys
import threading
from unittest import mock

from clients.bot import player
from clients.bot.connection import Connection
from tests.bench.bot_games import play_games
from tests.server.abuse import DEFAULTS
from tests.server.players import ServerTest, in_dungeon
from tests.support.server import FULL, TIMEOUT, until

# A dungeon always gives the same game. A change of tactics may need other dungeons for the quick size.
GAMES, FIRST_DUNGEON = (200, 10001) if FULL else (3, 10004)
SHORT_DUNGEON = 10001  # Its game is over in a few hundred keys.


def start_bot(address, *arguments):
    return subprocess.Popen([sys.executable, "-m", "clients.bot", "{}:{}".format(*address), *map(str, arguments)],
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


class ExampleBot(ServerTest):
    def assert_ends(self, bot, status, pattern):
        said = bot.communicate(timeout=5 * TIMEOUT)[0]
        self.assertRegex(said, pattern)
        self.assertNotIn("Traceback", said)
        self.assertEqual(bot.returncode, status, said)

    def stand_in(self, answer):
        """A server that has only this to say."""
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))

        def serve():
            with listener.accept()[0] as connection:
                connection.recv(100)
                connection.sendall(answer)

        threading.Thread(target=serve, daemon=True).start()
        return listener.getsockname()

    def test_it_typically_reaches_level_5_in_games_that_verify_and_are_marked(self):
        server = self.serve()
        depths = [result.deepest for result in play_games(server, GAMES, FIRST_DUNGEON, [""] * 2)]
        self.assertGreaterEqual(statistics.median(depths), 5, depths)
        self.await_rows(server, "SELECT deepest, bot_declared FROM games ORDER BY deepest",
                        [(depth, 1) for depth in sorted(depths)])
        self.assertIn(f"{GAMES} confirmed, 0 not", server.control("verify").stdout)

    def test_a_kept_key_finishes_a_game_that_was_broken_off(self):
        server = self.serve({"limits.keys_per_second": 5})
        key_file = server.folder / "key"
        bot = start_bot(server.address("cells"), "--dungeon", SHORT_DUNGEON, "--key-file", key_file)
        self.await_rows(server, "SELECT count(*) FROM saves", [(1,)])
        server.stop()
        self.assert_ends(bot, 1, "restarting")
        self.assertEqual(os.stat(key_file).st_mode & 0o777, 0o600)
        server.settings.update(DEFAULTS)
        server.start()
        self.assert_ends(start_bot(server.address("cells"), "--dungeon", 0, "--key-file", key_file), 0,
                         r"Game 1: Killed by .*\nDeepest level: median \d")
        self.await_rows(server, "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM saves)", [(1, 0)])
        key_file.write_text("k7mq-2xfd-9wha")
        self.assert_ends(start_bot(server.address("cells"), "--key-file", key_file), 1, "is not known here")

    def test_a_saved_game_that_ends_as_it_resumes_is_followed_by_a_new_one(self):
        server = self.serve()
        quitter = in_dungeon(server, 27)
        quitter.press(b"lQ")
        self.await_rows(server, "SELECT count(*) FROM saves", [(1,)])
        with contextlib.closing(sqlite3.connect(server.data / "rogue.db", 60, isolation_level=None)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            quitter.socket.sendall(b"y")
            until(lambda: not server.games(), "the game to end")
            server.kill()
        server.start()
        with contextlib.closing(Connection(server.address("cells"), quitter.key)) as connection:
            self.assertIn("resume", connection.choices["n"])
            self.assertRegex(player.play(connection, SHORT_DUNGEON).ending, "^Killed")
        self.assertEqual(server.query("SELECT dungeon FROM games ORDER BY id"), [(27,), (SHORT_DUNGEON,)])

    def test_a_game_that_gets_nowhere_is_quit(self):
        with (contextlib.closing(Connection(self.serve().address("cells"))) as connection,
              mock.patch.object(player, "MOST_MOVES", 5)):
            for _ in range(2):
                self.assertRegex(player.play(connection, 27).ending, "^Quit on level 1")

    def test_it_says_why_it_cannot_play(self):
        server = self.serve({"moderation.invite_only": "yes"})
        reasons = {
            server.address("cells"): "no game began: .*invit",
            server.address("telnet"): "does not speak",
            self.stand_in(b"CELLS\x01\x18\xb9"): "too old",
            self.stand_in(b"CELLS\x01\x1e\x05\x07Banned."): "refused. Banned",
            self.stand_in(b"CELLS\x01\x18"): "connection was lost",
        }
        for address, reason in reasons.items():
            self.assert_ends(start_bot(address), 1, reason)
