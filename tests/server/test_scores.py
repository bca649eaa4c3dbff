"""The top ten, and that every finished game is kept once."""
import re

from tests.mega65.bot import ENTER
from tests.server.players import FAULTY, SCORE_FILE, Player, ServerTest, copy_game, finish_ranked, in_ranked_game, named
from tests.support.server import FULL

STANDOUT = 0x10


class Scores(ServerTest):
    def table(self, server, count):
        self.await_rows(server, "SELECT count(*) FROM games WHERE standing = 1", [(count,)])
        return server.control("scores").stdout.splitlines()

    def test_the_table_after_a_game(self):
        server = self.serve(FAULTY)
        finish_ranked(server, "win", named(server, "Ada").key)
        finish_ranked(server, "quit")
        self.table(server, 2)
        player = finish_ranked(server, "death")
        self.assertIn(f"Play key: {player.key}", player.text)
        self.assertEqual(server.query("SELECT count(*) FROM games"), [(3,)])
        player.answer(b"a", "Bea")
        player.expect(r"Your game took \d+ turns, and ranks 3 of 3")
        self.assertEqual(player.rows[:5],
                         ["Top Ten Scores:", "   Score Name", " 1  1508 Ada: A total winner on level 26.",
                          " 2   106 guest-2: quit on level 4.",
                          " 3    87 Bea: killed on level 2 by a hobgoblin."])
        self.assertEqual([bool(player.styles[row * 80 + 5] & STANDOUT) for row in (2, 3, 4)], [False, False, True])
        self.assertEqual(self.table(server, 3), player.rows[:5])
        self.assertEqual(server.query("SELECT sum(games) FROM counts_by_fate"), [(3,)])

    def test_the_name_option_reaches_only_the_tombstone(self):
        server = self.serve(FAULTY)
        player = Player(server, options="name=Impostor")
        player.press(b"a")
        player.answer(b"n", "Ada")
        self.assertIn("Impostor", finish_ranked(server, "death", player.key).text)
        self.assertIn("Ada: killed", self.table(server, 1)[2])

    def test_top_players_and_length(self):
        server = self.serve({**FAULTY, "scores.top_players": "yes", "scores.length": 3})
        key = named(server, "Ada").key
        for name, who in (("death", key), ("quit", key), ("win", key), ("death", ""), ("death", "")):
            finish_ranked(server, name, who)
        self.assertEqual([line[:16] for line in self.table(server, 5)],
                         ["Top 3 Rogueists:", "   Score Name", " 1  1508 Ada: A ", " 2   106 Ada: qu",
                          " 3    87 guest-2"])
        server.control("remove-score", 2)
        self.assertEqual([line[:16] for line in self.table(server, 4)[3:]], [" 2    87 Ada: ki", " 3    87 guest-2"])

    def test_simultaneous_endings_each_make_one_record(self):
        server, count = self.serve({"limits.per_address": 0}), 200 if FULL else 40
        players = [in_ranked_game(server) for _ in range(count)]
        for player in players:
            player.press(b"Q")
        for player in players:
            player.socket.sendall(b"y")
        for player in players:
            player.expect("Quit on level 1")
        server.kill()
        server.start()
        self.table(server, count)
        self.assertEqual(server.query("SELECT count(*), count(DISTINCT player) FROM games"), [(count, count)])
        self.assertEqual(server.query("SELECT sum(games) FROM counts_by_fate"), [(count,)])
        server.stop()
        self.assertIn(f"{count} confirmed, 0 not", server.control("verify").stdout)

    def test_verify_finds_a_score_that_was_tampered_with(self):
        server = self.serve(FAULTY)
        finish_ranked(server, "quit")
        server.stop()
        server.query("UPDATE games SET gold = 5000")
        result = server.control("verify", check=False)
        self.assertEqual((result.returncode, result.stderr), (1, "roguectl: game 1 does not replay to its score\n"))
        self.assertEqual(server.query("SELECT standing != 0 FROM games"), [(1,)])
        server.query("UPDATE games SET gold = 106")
        server.control("remove-score", 1)
        self.assertIn("Replayed 0 games", server.control("verify").stdout)

    def test_verify_names_every_bad_game_among_many_and_says_when_it_cannot_finish(self):
        server = self.serve(FAULTY)
        finish_ranked(server, "quit")
        self.table(server, 1)
        copy_game(server, 1, 49)
        server.query("UPDATE games SET depth = 9 WHERE id IN (2, 3, 50)")
        result = server.control("verify", check=False)
        self.assertEqual(result.stdout, "Replayed 50 games: 47 confirmed, 3 not.\n")
        self.assertCountEqual(re.findall(r"game (\d+) does not", result.stderr), ["2", "3", "50"])
        server.stop()
        result = server.control("--set=games.program=/bin/false", "verify", check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("stopped before the last game: no game process could be started", result.stderr)

    def test_import(self):
        server = self.serve(start=False)
        self.assertIn("Imported 4 scores", server.control("import-scores", SCORE_FILE).stdout)
        server.start()
        self.assertIn("Imported 0 scores; 4 already here", server.control("import-scores", SCORE_FILE).stdout)
        self.assertEqual(self.table(server, 4)[2:], [
            " 1 15000 Winner: A total winner on level 26. (imported)",
            " 2  4000 ?[2J<b>: killed with Amulet on level 20 by a dragon. (imported)",
            " 3   300 Quitter: quit on level 5. (imported)",
            " 4    20 Hungry: killed on level 2 by starvation. (imported)"])
        player = Player(server)
        player.press(b"s")
        self.assertIn("15000 Winner", player.text)
        player.press(ENTER)
        self.assertIn("Play", player.text)

    def test_a_wrong_or_cut_file_is_refused_by_name(self):
        server, whole = self.serve(), SCORE_FILE.read_bytes()
        for name, content in (("cut", whole[:-7]), ("half", whole[:1124 * 5]), ("empty", b""),
                              ("text", b"x" * len(whole)),
                              ("huge", whole * 200)):
            (server.folder / name).write_bytes(content)
            result = server.control("import-scores", server.folder / name, check=False)
            self.assertEqual((result.returncode, result.stderr.count("\n")), (1, 1), name)
            self.assertIn(f"/{name}: ", result.stderr)
        self.assertEqual(server.query("SELECT * FROM games"), [])
