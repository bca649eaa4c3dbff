"""How a game ended: on its page, as text, and in the preview of a link. Also for the games that 0.1 stored."""
import re
import socket

from tests.game import recording
from tests.scores.folders import add_copies, allow_conversion, await_chores, format_1, hold_back_conversion, renamings
from tests.server.players import SCORE_FILE, Player, in_dungeon, traced_rows
from tests.support.server import until
from tests.web.site import SiteTest
from tests.web.test_games import Page


def preview(page):
    return {tag["property"]: tag["content"] for _, tag in Page(page).tags if "property" in tag}


class EndingsTest(SiteTest):
    def assert_tells_all(self, site, number):
        game, text = site.api(f"games/{number}"), site.fetch(f"/games/{number}.txt")
        self.assertEqual(text.headers["Content-Type"], "text/plain; charset=utf-8")
        self.assertEqual(len(game["last_messages"]), 8)
        self.assertEqual(game["last_messages"][-1], game["last_screen"][0])
        for part in ("last_screen", "last_messages", "pack"):
            self.assertIn("\n".join(game[part]) + "\n", text.text)
        page = Page(site.page(f"/games/{number}")).text
        self.assertIn("\n".join(game["last_messages"]), page)
        samples = [sample | extremes for sample, extremes in zip(game["history"], game["extremes"], strict=True)]
        for sample in samples:
            self.assertIn("{turn}{deepest}{lowest_hit_points} of {max_hit_points}\n".format(**sample), page)
        self.assertTrue(any(sample["lowest_hit_points"] < sample["hit_points"] for sample in samples))
        return game

    def with_old_game(self, settings=None, lead_in=b"", count=1):
        site = self.serve(settings, start=False)
        with format_1(site) as database:
            return site, add_copies(database, count, lead_in)

    def test_the_page_the_text_and_the_preview(self):
        site = self.serve_ranked({"server.name": "The <Club>"})
        site.finish("death", "Mortimer")
        self.assertNotIn("Which way?", self.assert_tells_all(site, 1)["last_messages"])
        fate = "Mortimer: Killed by a hobgoblin on level 2, with 87 gold."
        self.assertTrue(site.page("/games/1.txt").startswith(f"The <Club>, game 1\n\n{fate}\nRanked 1 of 1.\n"))
        for path in ("/games/1", "/games/1/replay"):
            self.assertEqual(preview(site.page(path)), {"og:title": fate, "og:description": fate + " Ranked 1 of 1.",
                                                        "og:site_name": "The <Club>", "og:type": "website"}, path)
        self.assertIn("1 ranked game of", preview(site.page("/players/mortimer"))["og:description"])

        site.control("import-scores", SCORE_FILE)
        self.assertIn("From an old score file", site.page("/games/2.txt"))
        site.control("delete-recording", 1)
        self.assertIn("recording has been deleted", site.page("/games/1.txt"))
        site.control("remove-score", 1)
        self.assertEqual(site.fetch("/games/1.txt").status, 404)

    def test_the_chart_has_the_lowest_that_the_player_saw(self):
        site, game = self.serve(), recording.load("death")
        in_dungeon(site, game.dungeon).press(game.keys)
        extremes = until(lambda: site.fetch("/api/v1/games/1").status == 200 and site.api("games/1").get("extremes"))
        seen = {int(re.search(r"Hp: *(\d+)", rows[-1])[1])
                for rows, at_command in traced_rows(game.dungeon, game.keys) if at_command}
        lows = [each["lowest_hit_points"] for each in extremes]
        self.assertEqual(min(lows[:-1]), min(seen))
        health = re.search(r'class="health" d="(.*?)"', site.page("/games/1"))[1]
        top = max(sample["max_hit_points"] for sample in site.api("games/1")["history"])
        self.assertEqual([top - int(y) for y in re.findall(r"L\d+ (\d+)", health)], lows)

    def test_a_game_of_format_1_tells_as_much(self):
        site, number = self.with_old_game()
        hold_back_conversion(site)
        site.start()
        before = self.assert_tells_all(site, number)
        site.stop()
        allow_conversion(site)
        site.start()
        await_chores(site)
        self.assertEqual(self.assert_tells_all(site, number), before)

    def test_without_a_replay_to_spare_an_old_game_shows_what_was_stored(self):
        site, number = self.with_old_game({"limits.replays": 1})
        site.start()
        viewer = Player(site)
        viewer.socket.sendall(b"wra")
        viewer.expect("Hp:")
        game = site.api(f"games/{number}")
        self.assertEqual((game["last_messages"], game["extremes"]), (None, None))
        for path in (f"/games/{number}", f"/games/{number}.txt"):
            self.assertRegex(site.page(path), "(?s)^(?=.*cannot be had just now)(?=.*ring mail)(?=.*Hp:)")
        viewer.close()
        until(lambda: site.api(f"games/{number}")["last_messages"])

    def test_an_old_game_is_replayed_once_and_still_goes_with_its_recording(self):
        site, number = self.with_old_game({"limits.replays": 1}, count=257)
        site.start()
        game = site.api(f"games/{number}")
        viewer = Player(site)  # Who takes the only replay that there is.
        viewer.socket.sendall(b"wra")
        viewer.expect("Hp:")
        self.assertEqual(self.assert_tells_all(site, number), game)
        self.assertIsNone(site.api(f"games/{number + 256}")["last_messages"])  # It would be kept in the same place.
        site.control("delete-recording", str(number))
        self.assertNotIn("last_messages", site.api(f"games/{number}"))

    def test_a_visitor_who_leaves_or_a_stop_ends_the_replay(self):
        site, number = self.with_old_game({"limits.replays": 1}, renamings(300000))
        site.start()
        request = f"GET /games/{number} HTTP/1.0\r\n\r\n".encode()
        for _ in range(5):
            with socket.create_connection(site.address("http")) as visitor:
                visitor.sendall(request)
        until(lambda: site.api(f"games/{number}")["last_messages"])
        site.stop()  # So that it forgets that replay.
        site.start()
        with socket.create_connection(site.address("http")) as visitor:
            visitor.sendall(request)
            site.stop()
