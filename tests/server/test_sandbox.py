"""A game process is sandboxed, and nothing that it does affects other players."""
import os
import unittest
from pathlib import Path

from tests.mega65.bot import COMMAND, ENTER
from tests.server.players import FAULTY, Player, ServerTest, in_dungeon, in_ranked_game, traced_rows
from tests.support.server import FULL, GAME, allow_most_descriptors, children


class Sandbox(ServerTest):
    def test_a_game_holds_only_its_channel(self):
        server = self.serve()
        in_dungeon(server, 27)
        process = Path("/proc", str(*server.games()))
        self.assertEqual(os.listdir(process / "fd"), ["0"])
        self.assertRegex((process / "status").read_text(), r"NoNewPrivs:\t1\nSeccomp:\t2")
        self.assertEqual((process / "environ").read_bytes(), b"")
        self.assertNotRegex((process / "maps").read_text(), r"\[(heap|stack)\]")

    @unittest.skipUnless(FULL, "it starts a thousand games")
    def test_only_games_in_a_crowd_wait_their_turn_for_a_processor(self):
        allow_most_descriptors()
        server = self.serve({"limits.per_address": 0, "lockout.max_games": 0})
        for _ in range(1003):
            in_dungeon(server, 27)
        self.assertEqual([os.sched_getscheduler(game) for game in server.games()].count(os.SCHED_BATCH), 3)

    def assert_contained(self, key, logged):
        server = self.serve({**FAULTY, "games.cpu_seconds": 1})
        bystander, player = in_dungeon(server, 27), in_dungeon(server, 27)
        player.press(b"l")
        player.socket.sendall(key)
        bystander.press(b"l")
        self.assertEqual(bystander.dungeon(), traced_rows(27, b"l")[-1][0])
        player.expect("A key crashed the game")
        self.assertIn(logged, server.log())
        self.assertIn("input 2 crashes it every time", server.log())
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), bystander.dungeon())

    def test_opening_a_file_is_stopped(self):
        self.assert_contained(b"}", "its process died")

    def test_opening_a_socket_is_stopped(self):
        self.assert_contained(b"|", "its process died")

    def test_forking_is_stopped(self):
        self.assert_contained(b";", "its process died")

    def test_a_crash(self):
        self.assert_contained(b"~", "its process died")

    def test_garbage(self):
        self.assert_contained(b"{", "its process sent garbage")

    def test_spinning(self):
        self.assert_contained(b"`", "overran its CPU deadline")

    def test_a_crash_that_was_never_seen_keeps_the_rank(self):
        server = self.serve(FAULTY)
        player = in_ranked_game(server)
        player.socket.sendall(b"~")
        player.expect("A key crashed the game")
        Player(server, player.key, resume=True).quit_game()
        self.await_rows(server, "SELECT standing FROM games", [(1,)])

    def test_taking_back_what_was_seen_loses_the_rank(self):
        server = self.serve({"games.program": GAME})
        player = in_ranked_game(server)
        player.press(b"~")
        server.stop()
        server.settings.update(FAULTY)
        server.start()
        player = Player(server, player.key, resume=True)
        player.expect("A key crashed the game")
        player.quit_game()
        player.press(ENTER)
        self.assertIn("Not ranked: a crash took back a move", player.text)

    def test_a_false_score_is_kept_and_not_ranked(self):
        server = self.serve(FAULTY)
        player = in_ranked_game(server, options="fruit=cheat")
        player.quit_game()
        player.press(ENTER)
        player.expect("its replay came out differently")
        self.assertIn("does not replay", server.log())
        self.assertNotIn("9000", server.control("scores").stdout)
        self.assertIn("game 1 does not replay", server.control("verify", check=False).stderr)

    def test_the_spawner_is_replaced(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l")
        os.kill(*children(server.process.pid), 9)
        player.expect("Nothing is lost")
        self.assertEqual(in_dungeon(server, 28).wait, COMMAND)
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), traced_rows(27, b"l")[-1][0])
