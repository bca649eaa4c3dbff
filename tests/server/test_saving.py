"""No game is lost, whatever stops."""
import contextlib
import gzip
import os
import random
import shutil
import sqlite3
import subprocess
import time
from pathlib import Path

from tests.game import recording
from tests.mega65.bot import COMMAND, ENTER, IDLE, MORE, REFUSED, RESTARTING, TAKEN_OVER
from tests.server.players import Player, ServerTest, in_dungeon, traced_rows
from tests.support.server import FULL, limited, until

FIXTURES = Path(__file__).with_name("fixtures")


def reference(server, game):
    """The picture after each number of keys, from a game that nothing disturbs."""
    player = in_dungeon(server, game.dungeon)
    pictures = [player.picture()]
    for key in game.keys[:-1]:
        player.press(bytes([key]))
        pictures.append(player.picture())
    player.close()
    return pictures


@contextlib.contextmanager
def filled(disk):
    with contextlib.suppress(OSError), open(disk / "filler", "wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    yield
    (disk / "filler").unlink()


@contextlib.contextmanager
def locked(database):
    with contextlib.closing(sqlite3.connect(database, 60, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


class Saving(ServerTest):
    def test_every_interruption_resumes_at_the_same_prompt(self):
        server, game = self.serve(), recording.load("win")
        pictures = reference(server, game)
        stops = [at for at, picture in enumerate(pictures) if picture[2] != COMMAND][3::7]
        self.assertIn(MORE, [pictures[at][2] for at in stops])
        player, sent = in_dungeon(server, game.dungeon), 0
        for turn, stop in enumerate(stops):
            player.press(game.keys[sent:stop])
            sent = stop
            if turn % 8 == 0:
                server.kill()
                server.start()
            elif turn % 8 == 1:
                server.stop()
                self.assertEqual(player.await_goodbye(), RESTARTING)
                server.start()
            elif turn % 2:
                player.close()
            former, player = player, Player(server, player.key, resume=True)
            self.assertEqual(player.picture(), pictures[stop])
            if turn % 8 in (2, 4, 6):
                self.assertEqual(former.await_goodbye(), TAKEN_OVER)
        player.press(game.keys[sent:])
        self.assertIn("A total winner, with 1508 gold", player.text)
        self.assertIn("1 confirmed, 0 not", server.control("verify").stdout)

    def test_saving_shows_the_key_again_and_keeps_both_games(self):
        player = in_dungeon(self.serve(), 27)
        player.press(b"l")
        numbered = player.dungeon()
        player.press(b"S")
        self.assertRegex(player.text, f"(?s)Play key: {player.key}.*Your game is saved")
        player.press(b"p")
        player.take_turn()
        ranked = player.dungeon()
        player.press(b"Sn")
        self.assertEqual(player.dungeon(), numbered)
        player.press(b"Sp")
        self.assertEqual(player.dungeon(), ranked)

    def test_kills_at_random_moments_lose_no_shown_key(self):
        server, game, chance = self.serve(), recording.load("win"), random.Random(4)
        pictures = reference(server, game)
        player, shown = in_dungeon(server, game.dungeon), 20
        player.press(game.keys[:shown])
        for kill in range(200 if FULL else 20):
            player.socket.sendall(game.keys[shown:shown + 4])
            time.sleep(chance.random() / 3000)
            if kill % 2:
                server.kill()
            else:
                for process in server.games():
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(process, 9)
                time.sleep(chance.random() / 20)
                server.kill()
            sent = shown + 4
            with contextlib.suppress(AssertionError, ConnectionError):
                while True:
                    player.settle()
                    shown += shown < sent and player.picture() == pictures[shown + 1]
            server.start()
            recorded = self.count_inputs(server)
            self.assertTrue(shown <= recorded <= sent, (shown, recorded, sent))
            player, shown = Player(server, player.key, resume=True), recorded
            self.assertEqual(player.picture(), pictures[shown])

    @staticmethod
    def count_inputs(server):
        """Each is a number in base 128, then a key."""
        rows = server.query("SELECT bytes FROM save_inputs WHERE save = (SELECT max(id) FROM saves) ORDER BY start")
        return sum(byte < 128 for (piece,) in rows for byte in piece) // 2

    def test_a_killed_game_is_back_by_itself(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l")
        os.kill(*server.games(), 9)
        player.expect("Nothing is lost")
        player.press(b"i")
        player.expect("Some food")

    def test_a_long_game_resumes_from_its_snapshot(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l" + b"i " * 600 + b"hi")
        self.await_rows(server, "SELECT inputs > 999 FROM snapshots", [(1,)])
        server.kill()
        for snapshot in (None, b"\x01damaged"):
            if snapshot:
                server.query("UPDATE snapshots SET bytes = ?", snapshot)
            server.start()
            self.assertEqual(Player(server, player.key, resume=True).picture(), player.picture())
            server.stop()

    def test_a_game_left_inside_a_count_gets_a_snapshot(self):
        server = self.serve()
        player, twin = in_dungeon(server, 7), in_dungeon(server, 7)
        twin.press(b"s12s")
        player.press(b"s" + b"0" * 1010 + b"1")
        self.await_rows(server, "SELECT inputs > 999 FROM snapshots", [(1,)])
        server.kill()
        server.start()
        resumed = Player(server, player.key, resume=True)
        resumed.press(b"2s")
        self.assertEqual(resumed.picture(), twin.picture())

    def test_a_power_cut_keeps_what_was_committed(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"lh")
        until(lambda: self.count_inputs(server) == 2)
        finisher = in_dungeon(server, 28)
        finisher.take_turn()
        finisher.quit_game()
        server.kill()
        journal = server.data / "journal"
        journal.write_bytes(random.Random(1).randbytes(journal.stat().st_size))
        server.start()
        self.assertEqual(Player(server, player.key, resume=True).picture(), player.picture())
        self.assertEqual(server.query("SELECT dungeon FROM games"), [(28,)])

    def test_hanging_up_dodges_no_death(self):
        server, game = self.serve(), recording.load("death")
        player = in_dungeon(server, game.dungeon)
        player.press(game.keys[:-1])
        player.socket.sendall(game.keys[-1:])
        player.close()
        self.await_rows(server, "SELECT ending, gold FROM games", [(0, 87)])
        self.assertEqual(server.query("SELECT * FROM saves"), [])

    def test_an_idle_game_sleeps_and_wakes_unnoticed(self):
        server = self.serve({"games.sleep_seconds": 1})
        player = in_dungeon(server, 27)
        for keys in (b"l", b"lh"):
            until(lambda: not server.games(), "the game to sleep")
            player.press(keys[-1:])
            self.assertEqual(player.dungeon(), traced_rows(27, keys)[-1][0])
            self.assertEqual(len(server.games()), 1)

    def test_an_idle_connection_is_closed(self):
        self.assertEqual(Player(self.serve({"limits.idle_seconds": 1})).await_goodbye(), IDLE)

    def test_a_game_of_unknown_rules_is_not_called_a_mismatch(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.take_turn()
        player.quit_game()
        self.await_rows(server, "SELECT outcome IS NOT NULL FROM recordings", [(1,)])
        (origin,), = server.query("SELECT origin FROM recordings")
        server.query("UPDATE recordings SET origin = ?, outcome = NULL", bytes([99]) + origin[1:])
        server.query("UPDATE games SET standing = 0")
        self.assertIn("0 confirmed, 1 not", server.control("verify", check=False).stdout)
        self.assertEqual(server.query("SELECT standing FROM games"), [(0,)])

    def test_a_game_ends_at_its_most_inputs(self):
        server = self.serve({"games.max_inputs": 10})
        player = in_dungeon(server, 27)
        player.press(b"l" + b"i " * 4 + b"i")
        player.expect("Quit on level 1")
        self.assertIn("1 confirmed, 0 not", server.control("verify").stdout)

    def test_the_most_inputs_dodge_no_death(self):
        game = recording.load("death")
        player = in_dungeon(self.serve({"games.max_inputs": len(game.keys) - 1}), game.dungeon)
        player.press(game.keys[:-1])
        player.expect("Killed by a hobgoblin")

    def test_the_write_that_finds_the_disk_full_loses_nothing(self):
        server = self.serve()
        old_hand = in_dungeon(server, 27)
        old_hand.press(b"lS")
        self.await_rows(server, "SELECT dropped FROM saves", [(0,)])
        newcomer = in_dungeon(server, 27)
        with limited(server.process.pid, "fsize", 8192):
            newcomer.press(b"l")
            old_hand.press(b"p")
            old_hand.expect("Play is paused")
            again = Player(server, newcomer.key)
            self.assertEqual((again.goodbye, again.play_key), (None, ""))
            self.assertIn("You are guest-2", again.text)
            refused = Player(server, "k7mq-2xfd-9wha")
            self.assertEqual((refused.goodbye, refused.play_key), (REFUSED, ""))
        until(lambda: "works again" in server.log())
        self.assertEqual(Player(server, newcomer.key, resume=True).dungeon(), traced_rows(27, b"l")[-1][0])
        old_hand.press(ENTER + b"p")
        old_hand.expect("Hp:")

    def survive(self, server, failure):
        player, finisher = in_dungeon(server, 27), in_dungeon(server, 28)
        player.press(b"l")
        finisher.take_turn()
        finisher.press(b"Q")
        with failure:
            finisher.socket.sendall(b"y")
            player.expect("Paused: the server cannot write")
            player.socket.sendall(b"hhh")
            newcomer = Player(server, resume=True)
            self.assertIn("Play is paused", newcomer.text)
            newcomer.press(b"s")
            self.assertIn("Top Ten", newcomer.text)
        finisher.expect("Quit on level 1")
        while "Paused" in player.text:
            player.settle()
        player.press(b"h")
        self.assertEqual(player.dungeon(), traced_rows(27, b"lh")[-1][0])
        self.assertIn("1 confirmed, 0 not", server.control("verify").stdout)

    def test_a_full_disk(self):
        if subprocess.run(["unshare", "-rm", "true"], check=False).returncode != 0:
            self.skipTest("may not make a mount namespace")
        server = self.serve(start=False)
        disk = server.data
        disk.mkdir()
        server.wrapper = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@"', str(disk)]
        server.start()
        server.data = Path(f"/proc/{server.process.pid}/root{disk}")
        self.survive(server, filled(server.data))

    def test_a_file_size_limit(self):
        server = self.serve()
        self.survive(server, limited(server.process.pid, "fsize", 8192))
        self.assertEqual(server.query("PRAGMA integrity_check"), [("ok",)])

    def test_a_locked_database(self):
        server = self.serve()
        self.survive(server, locked(server.data / "rogue.db"))

    def test_data_in_format_1_opens_whole(self):
        """The fixture was left by a kill: its saved game is a snapshot, inputs after it, and more in the journal."""
        server, game = self.serve(start=False), recording.load("win")
        shutil.copytree(FIXTURES / "format-1", server.data)
        key, played = (server.data / "player.txt").read_text().split()
        (server.data / "journal").write_bytes(gzip.decompress((server.data / "journal.gz").read_bytes()))
        server.start()
        self.assertIn(" 1 15000 Winner: A total winner on level 26.", server.control("scores").stdout)
        self.assertIn("2 confirmed, 0 not", server.control("verify").stdout)
        player = Player(server, key)
        self.assertIn("You are Keeper", player.text)
        player.press(b"o")
        self.assertIn("Color: no", player.text)
        player.press(b"qn" + game.keys[int(played):] + ENTER)
        self.assertIn("3 confirmed, 0 not", server.control("verify").stdout)
        self.assertEqual(server.query("SELECT gold FROM games ORDER BY id DESC LIMIT 1"), [(1508,)])
        self.assertNotIn("crash", server.log())
