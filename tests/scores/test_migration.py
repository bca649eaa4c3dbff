"""Format 1 becomes format 2 in place, and nothing that anyone can see changes."""
import shutil
import sqlite3
import time

from tests.scores.folders import (KEEPER_KEY, add_copies, allow_conversion, await_chores, file_size, format_1,
                                  hold_back_conversion, renamings, spoil)
from tests.server.players import Player
from tests.support.server import until
from tests.web.site import SiteTest

UNCONVERTED = "SELECT count(*) FROM format_1_recordings"


class Migration(SiteTest):
    def test_both_forms_show_the_same(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            long_game = add_copies(database, 1, renamings(300000))
            games = [game for game, in database.execute("SELECT game FROM recordings")]
            xlogfile = "".join(line for line, in database.execute("SELECT line FROM xlog ORDER BY start"))
        paths = [f"/api/v1/games/{game}" for game in games] + [f"/games/{game}.ttyrec" for game in games]
        hold_back_conversion(site)
        site.start()
        before = [site.fetch(path).data for path in paths]
        self.assertIn("3 confirmed, 0 not", site.control("verify").stdout)
        self.assertEqual(site.query(UNCONVERTED), [(3,)])
        self.assertIn("hobgoblin", site.api(f"games/{long_game}")["last_screen"][0])
        site.stop()
        allow_conversion(site)
        site.start()
        await_chores(site)
        self.assertEqual(site.query(UNCONVERTED), [(0,)])
        self.assertEqual([site.fetch(path).data for path in paths], before)
        self.assertIn("3 confirmed, 0 not", site.control("verify").stdout)
        self.assertEqual(site.page("/xlogfile"), xlogfile)

    def test_kills_lose_nothing_and_the_file_shrinks(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            add_copies(database, 2, renamings(400000))
            add_copies(database, 600)
        size, left = file_size(site), []
        for pause in range(12):
            site.start()
            time.sleep(pause * 0.004)
            site.kill()
            left += site.query(UNCONVERTED)[0]
        self.assertTrue(any(0 < count < 604 for count in left), left)
        site.start()
        self.assertIn("You are Keeper", Player(site, KEEPER_KEY).text)
        await_chores(site)
        self.assertIn("604 confirmed, 0 not", site.control("verify").stdout)
        self.assertEqual(site.query(UNCONVERTED) + site.query("PRAGMA integrity_check"), [(0,), ("ok",)])
        self.assertEqual(site.query("PRAGMA foreign_key_check"), [])
        until(lambda: file_size(site) < size / 2)

    def test_damage_costs_only_the_games_that_it_touches(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            add_copies(database, 40)
            database.execute("UPDATE recordings SET inputs = CAST(inputs || 'in an overflow page' || zeroblob(9000)"
                             " AS BLOB) WHERE game = 110")
            database.execute("UPDATE recordings SET origin = CAST('in a leaf' AS BLOB) WHERE game = 120")
        spoil(site, b"in an overflow page")
        spoil(site, b"in a leaf")
        site.start()
        await_chores(site)
        self.assertGreater(site.query("SELECT count(*) FROM recordings")[0][0], 25)
        for game in {*range(100, 140)} - {110, *range(117, 124)}:  # A leaf holds several.
            self.assertEqual(site.fetch(f"/games/{game}.cast", method="HEAD").status, 200, game)
        self.assertIn("You are Keeper", Player(site, KEEPER_KEY).text)

    def test_a_game_that_was_still_to_be_ranked_shows_its_replay(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game = add_copies(database, 1)
            database.execute("UPDATE games SET standing = 0 WHERE id = ?", [game])
            database.execute("UPDATE recordings SET outcome = (SELECT outcome FROM recordings) WHERE game = ?", [game])
        hold_back_conversion(site)
        site.start()
        until(lambda: site.api(f"games/{game}")["standing"] == "ranked")
        self.assertIn("hobgoblin", site.api(f"games/{game}")["last_screen"][0])

    def test_a_removed_game_keeps_its_recording(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game, = database.execute("SELECT min(game) FROM recordings").fetchone()
            database.execute("UPDATE games SET standing = 6 WHERE id = ?", [game])
            database.execute("UPDATE xlog SET line = substr(printf('%s%.999c', ?, '_'), 1, length(line) - 1)"
                             " || char(10) WHERE game = ?", ["name=_\tstanding=removed\tpadding=", game])
        site.start()
        await_chores(site)
        self.assertIn((game,), site.query("SELECT game FROM recordings"))

    def test_a_backup_in_format_1_is_restored(self):
        source, site = self.serve(start=False), self.serve(start=False)
        with format_1(source) as database:
            add_copies(database, 5, renamings(50000))
            database.execute("CREATE TABLE backup AS SELECT x'' AS certificate")
        with sqlite3.connect(source.data / "rogue.db") as database:
            database.execute("VACUUM INTO ?", [str(site.folder / "backup")])
        shutil.copy(site.folder / "backup", site.folder / "untouched")
        site.control("restore", site.folder / "backup")
        site.start()
        await_chores(site)
        self.assertEqual(site.query(UNCONVERTED), [(0,)])
        self.assertIn("7 confirmed, 0 not", site.control("verify").stdout)
        self.assertIn("You are Keeper", Player(site, KEEPER_KEY).text)
        self.assertEqual((site.folder / "backup").read_bytes(), (site.folder / "untouched").read_bytes())
