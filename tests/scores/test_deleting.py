"""The operator deletes a player, a saved game or a recording, and gets the space back."""
import unittest

from tests.scores.folders import (DELETE_RECORDINGS, DISOWN_GAMES, KEEPER_KEY, REMOVE_GAMES, add_copies, await_chores,
                                  file_size, format_1, lengthen_save, renamings)
from tests.server.players import Player, finish_ranked, in_dungeon, named
from tests.support.server import FULL, MIB, until
from tests.web.site import SiteTest


class Deleting(SiteTest):
    def assert_refused(self, site, words, text):
        result = site.control(*words, check=False)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(text, result.stderr)

    def test_a_recording_goes_and_its_score_stays(self):
        site = self.serve_ranked()
        site.finish("death", "Ada")
        site.finish("quit", "Bea")
        scores, xlogfile = site.api("scores"), site.page("/xlogfile")
        self.assertIs(site.api("games/1")["recorded"], True)
        site.control("delete-recording", 1)
        self.assertEqual((site.api("scores"), site.page("/xlogfile")), (scores, xlogfile))
        self.assertIs(site.api("games/1")["recorded"], False)
        self.assertNotIn("last_screen", site.api("games/1"))
        self.assertIn("Its recording has been deleted", site.page("/games/1"))
        self.assertNotIn("/games/1/replay", site.page("/games/1"))
        for path in ("/games/1/replay", "/games/1.cast", "/games/1.ttyrec"):
            self.assertEqual(site.fetch(path).status, 404)
        self.assertIn("Replayed 1 games: 1 confirmed", site.control("verify").stdout)
        for wrong in (1, 3, "2x"):
            self.assert_refused(site, ["delete-recording", wrong], "no recording")
        site.control("remove-score", 2)
        site.control("delete-recording", 2)
        self.assertEqual(site.query("SELECT * FROM recordings"), [])

    def test_a_game_keeps_its_recording_until_it_is_ranked(self):
        site = self.serve_ranked()
        site.finish("death", "Ada")
        site.stop()
        site.query("UPDATE games SET standing = 0")
        self.assert_refused(site, ["delete-recording", 1], "until it has been ranked")

    def test_a_deleted_players_last_game_is_ranked_and_then_loses_its_recording(self):
        site = self.serve_ranked()
        site.finish("death", "Ada")
        site.stop()
        site.query("UPDATE games SET standing = 0, player = NULL")
        for table in "places", "counts_by_place", "bests", "xlog":
            site.query(f"DELETE FROM {table}")
        site.start()
        self.await_rows(site, "SELECT standing, (SELECT count(*) FROM recordings) FROM games", [(1, 0)])

    def test_a_salvage_in_the_middle_of_a_deletion_spares_nothing(self):
        for chore, scores in (DELETE_RECORDINGS, 1), (REMOVE_GAMES, 0):
            site = self.serve_ranked()
            site.finish("death", "Ada")
            site.stop()
            site.query("DELETE FROM players")
            site.query("INSERT INTO chores VALUES (?, 1, 0)", chore)
            site.control("salvage")
            site.start()
            await_chores(site)
            self.assertEqual((site.query("SELECT game FROM recordings"), site.api("scores")["total"]), ([], scores))

    def test_the_recordings_go_of_a_player_who_was_deleted_in_format_1(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game, = database.execute("SELECT min(game) FROM recordings").fetchone()
            count, = database.execute("SELECT count(*) FROM recordings").fetchone()
            database.execute("UPDATE games SET player = NULL WHERE id = ?", [game])
        site.start()
        await_chores(site)
        self.assertIs(site.api(f"games/{game}")["recorded"], False)
        self.assertEqual(site.query("SELECT count(*) FROM recordings"), [(count - 1,)])

    def test_a_folder_of_format_1_shrinks_whether_or_not_the_server_runs(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            first = add_copies(database, 3, renamings(2 * MIB + MIB // 4))  # The upgrade adds some empty tables.
        size = file_size(site)
        site.control("delete-recording", first)
        self.assertLess(file_size(site), size - 1.5 * MIB)
        site.start()
        await_chores(site)
        for words in (["delete-recording", first + 1], ["delete-player", "Keeper"]):
            size = file_size(site)
            site.control(*words)
            until(lambda: file_size(site) < size - MIB / 2)
        self.assertEqual(site.query("SELECT * FROM recording_pieces UNION ALL SELECT * FROM save_inputs"), [])
        self.assertIn("not known here", Player(site, KEEPER_KEY).text)

    @unittest.skipUnless(FULL, "it writes a gigabyte")
    def test_a_file_too_large_to_rewrite_at_the_start_shrinks_on_command(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game = add_copies(database, 1, renamings(2 * MIB))
            database.execute("CREATE TABLE ballast AS SELECT zeroblob(260 * 1024 * 1024)")
        size = file_size(site)
        self.assertIn("roguectl shrink", site.control("delete-recording", game).stdout)
        site.start()
        self.assert_refused(site, ["shrink"], "in use")
        site.stop()
        site.control("shrink")
        self.assertLess(file_size(site), size - 1.5 * MIB)
        self.assertNotIn("shrink", site.control("delete-player", "Keeper").stdout)

    def test_a_player_is_deleted_in_the_middle_of_a_game(self):
        site = self.serve_ranked()
        key = site.finish("death", "Ada").key
        site.finish("quit", "Bea")
        player = Player(site, key)
        player.press(b"p")
        player.take_turn()
        site.control("delete-player", "ada")
        while player.goodbye is None:
            player.settle()
        self.assertNotIn("Ada", site.control("who").stdout)
        for _ in range(2):
            self.assertIn("not known here", Player(site, key).text)
            self.assertEqual([(score["name"], score["gold"]) for score in site.api("scores")["scores"]],
                             [("Bea", 106), ("nobody", 87)])
            self.assertNotIn("Ada", site.page("/xlogfile"))
            self.assertEqual(site.query("SELECT game FROM recordings UNION ALL SELECT save FROM save_inputs"), [(2,)])
            site.kill()
            site.start()
        self.assert_refused(site, ["delete-player", "Ada"], "no player")
        named(site, "Ada")
        self.assertEqual(site.api("players/Ada")["games"], 0)

    def test_a_save_is_deleted_in_the_middle_of_its_game(self):
        site = self.serve_ranked()
        key = named(site, "Ada").key
        self.assert_refused(site, ["delete-save", "Ada"], "no saved game")
        ranked, numbered = Player(site, key), Player(site, key)
        ranked.press(b"p")
        ranked.take_turn()
        numbered.answer(b"n", "27")
        numbered.take_turn()
        self.assert_refused(site, ["delete-save", "Ada"], "two saved games")
        self.assert_refused(site, ["delete-save", "Ada", "both"], "ranked or numbered")
        site.control("delete-save", "Ada", "ranked")
        ranked.expect("The operator has deleted your game")
        numbered.take_turn()
        self.assertEqual(site.query("SELECT mode FROM saves"), [(1,)])
        finish_ranked(site, "death", key)
        self.await_rows(site, "SELECT standing, gold FROM games", [(1, 87)])

    def test_a_long_save_gives_its_space_back(self):
        site = self.serve()
        player = in_dungeon(site, 27)
        player.take_turn()
        site.stop()
        lengthen_save(site, renamings(2 * MIB), 700)
        size = file_size(site)
        site.control("delete-save", "guest-1")
        self.assertLess(file_size(site), size - 2 * MIB)
        site.start()
        self.assertNotIn("Resume", Player(site, player.key).text)

    def test_a_deletion_shows_at_once_and_survives_a_kill(self):
        site = self.serve()
        site.fill(8000, 10)
        site.stop()
        # As the first transaction leaves it.
        site.query("DELETE FROM players WHERE name = 'bot'")
        site.query("INSERT INTO chores VALUES (?, 1, 0)", DISOWN_GAMES)
        early = [site.control("export", kind).stdout for kind in ("xlogfile", "csv")]
        self.assertNotIn("bot", early[0] + early[1].partition("\n")[2])  # The CSV has a column of that name.
        owned = "SELECT count(*) FROM games WHERE player = 1"
        (count,), = site.query(owned)
        site.start()
        until(lambda: site.query(owned) != [(count,)])
        site.kill()
        site.start()
        await_chores(site)
        self.assertEqual(site.query(owned), [(0,)])
        self.assertEqual([site.control("export", kind).stdout for kind in ("xlogfile", "csv")], early)
