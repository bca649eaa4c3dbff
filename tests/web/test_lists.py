"""Addresses as other sites and people really write them, paging both ways, and searches."""
import html
import re
from pathlib import Path

from tests.server.players import Player, in_dungeon, named
from tests.support.server import until
from tests.web.site import FilledSiteTest, score_file_with_names

GAMES, PLAYERS = 1200, 2400  # Over 1,000 of them are guests, so a search for "g" reads along the board.


def link(page, relation):
    found = re.search(f'rel="{relation}" href="(.*?)"', page)
    return found and html.unescape(found[1])


def rows(page):
    """Of the last list on it."""
    return re.findall(r"<tr><td.*|<li>.*", page.rpartition("<h2>")[2])


def games(page):
    return [int(game) for game in re.findall(r'href="/games/(\d+)"', page)]


class ListsTest(FilledSiteTest):
    game_count, player_count = GAMES, PLAYERS

    def filled(self):
        return self.serve_filled({"contests.recurring": "off"})

    def assert_pages_both_ways(self, site, path):
        pages = [site.page(path)]
        while len(pages) < 4 and link(pages[-1], "next"):
            pages.append(site.page(link(pages[-1], "next")))
        self.assertGreater(len(pages), 2, path)
        page = pages.pop()
        while pages:
            page = site.page(link(page, "prev"))
            self.assertEqual(rows(page), rows(pages.pop()), path)
            self.assertTrue(rows(page), path)
        self.assertIsNone(link(page, "prev"), path)

    def test_the_players_are_listed_as_the_api_lists_them(self):
        site = self.filled()
        first = site.page("/players")
        listed = re.findall(r'href="/players/(.*?)".*?"number">(\d+)<', first + site.page(link(first, "next")))
        players = site.api("players?limit=50")["players"]
        self.assertEqual(listed, [(each["name"], str(each["games"])) for each in players])
        self.assertIn('href="/players"', site.page("/scores"))
        self.assertIn("There are no more", site.page("/players?start=zzzz"))

    def test_what_other_sites_add_to_a_link_changes_nothing(self):
        site = self.filled()
        for path in ("/scores", "/games", "/games/7", "/games/7.txt", "/players/bot", "/contests", "/news", "/stats",
                     "/watch", "/play", "/tv", "/guide", "/connect", "/robots.txt", "/api/v1", "/api/v1/scores",
                     "/api/v1/players/bot/games", "/api/v1/live", "/"):
            plain = site.page(path)
            for tail in ("?fbclid", "?", "?&&=&=x&a==b", "?from=&board&limit=&date=&name=", "?x=%00%zz", "/", "//?x"):
                self.assertEqual(site.page(path + tail), plain, path + tail)
        for path in ("/", "/games/7", "/stats"):
            self.assertEqual(site.page(path + "?from=timeline&date=soon&board=x&limit=0"), site.page(path))
        for written, meant in [("/scores?from=timeline", "/scores"), ("/games?from=singlemessage", "/games"),
                               ("//games//7", "/games/7"), ("//", "/"), ("/players/%20bot%20", "/players/bot"),
                               ("/scores?board=Deepest", "/scores?board=deepest"), ("/api/", "/api/v1/")]:
            self.assertEqual(site.page(written), site.page(meant), written)
        self.assertEqual(site.fetch("/api/v1/games?from=timeline").status, 400)
        self.assertEqual(site.page("/scores/?gclid&board=deepest&x"), site.page("/scores?board=deepest"))

    def test_the_api_lists_itself(self):
        site = self.filled()
        site.control("contest", "create", "bot", "--from", "now", "--to", "+1h")
        endpoints = {each["path"]: each["parameters"] for each in site.api("")["endpoints"]}
        documented = re.findall(r"(?m)^\| `([a-zNAME/]+)` \|([^|]*)\| (?:`\{|A [a-z]+[, ]+(?:and )?`)",
                                Path("docs/web.md").read_text())
        self.assertEqual(endpoints, {"/api/v1/" + path.replace("NAME", "{name}").replace("N", "{id}"):
                                     re.findall(r"\w+", parameters) for path, parameters in documented})
        for path in endpoints:
            site.page(path.format(id=1, name="bot"))

    def test_every_list_pages_both_ways(self):
        site = self.filled()
        site.query("INSERT INTO news (time, kind, player, save, contest, number)"
                   " SELECT id, 2, id, 0, 0, id FROM players ORDER BY id LIMIT 60")
        site.query("INSERT INTO contests (name, starts, ends, tries, invited, weekly, state, entrant_count)"
                   " SELECT 'cup-' || id, 1, 9 + id % 7, 1, 0, 0, 3, 120 FROM players ORDER BY id LIMIT 60")
        site.query("INSERT INTO entrants SELECT 1, id, 1, id, 0 FROM players ORDER BY id LIMIT 120")
        for path in ("/scores", "/scores?board=deepest", "/scores?name=bot", "/scores?name=g", "/games", "/players/bot",
                     "/news", "/contests", "/contests/cup-1"):
            self.assert_pages_both_ways(site, path)
        self.assertIn("cup-", site.page("/contests?from=9999"))
        self.assertEqual(link(site.page("/contests/cup-1?from=9999"), "prev"), "/contests/cup-1?from=71")
        best = games(site.page("/scores"))
        self.assertIsNone(link(site.page(f"/scores?from={best[0]}"), "prev"))
        self.assertEqual(link(site.page(f"/scores?from={best[3]}"), "prev"), "/scores?board=all")

    def test_the_live_list_pages_both_ways(self):
        site = self.serve()
        for _ in range(52):
            in_dungeon(site, 1)
        self.assert_pages_both_ways(site, "/watch")
        self.assertIn("There are no more.", site.page("/watch?from=9999"))

    def test_a_page_outlasts_the_game_that_it_starts_with(self):
        site = self.filled()
        for path in ("/scores?board=all", "/scores?board=deepest", "/scores?name=bot", "/games"):
            second = link(site.page(path), "next")
            first, *rest = games(site.page(second))
            site.control("remove-score", first)
            self.assertEqual(games(site.page(second))[:-1], rest, path)
            self.assertEqual(games(site.page(link(site.page(second), "prev"))), games(site.page(path)), path)
        self.assertEqual(site.fetch(f"/api/v1/scores?from={first}").status, 200)
        self.assertEqual(games(site.page("/scores?from=99999")), games(site.page("/scores")))

    def test_a_secret_game_marks_no_place(self):
        site = self.filled()
        site.control("contest", "create", "cup", "--from", "now", "--to", "+1h")
        player = named(site, "Ada")
        player.socket.sendall(b"cap")
        player.expect("Hp:")
        self.assertIn("Someone is playing, but cannot be watched", until(
            lambda: (page := site.page("/watch")) and "is quiet" not in page and page))
        player.quit_game()
        until(lambda: site.fetch(f"/games/{GAMES + 1}").status == 200)
        self.assertEqual(games(site.page(f"/scores?from={GAMES + 1}")), games(site.page("/scores")))
        self.assertEqual(site.fetch(f"/api/v1/scores?from={GAMES + 1}").status, 404)
        self.assertEqual(site.fetch(f"/games/{GAMES + 1}.txt").status, 404)
        self.assertNotRegex(site.page(f"/games/{GAMES + 1}"), "Ada|[Qq]uit")

    def test_a_search_counts_what_it_finds_whatever_spaces_surround_it(self):
        site = self.filled()
        for typed, start in [("bot", "bot"), ("BOT+", "bot"), ("%20bot%20%09", "bot"), ("g", "g"), ("zzz", "zzz")]:
            (count,), = site.query("SELECT count(*) FROM games JOIN players ON players.id = player"
                                   " WHERE shown_name LIKE ? || '%'", start)
            page = site.page(f"/scores?name={typed}")
            self.assertIn(f"<p>{count} games, by gold.", page)
            self.assertEqual(len(games(page)), min(count, 25))
            answer = site.api(f"scores?name={typed}")
            self.assertEqual(([score["id"] for score in answer["scores"]], answer["total"]), (games(page), GAMES))
        self.assertEqual([player["name"] for player in site.api("players?name=+bot+")["players"]], ["bot"])
        self.assertEqual(site.page("/scores?name=+"), site.page("/scores"))

    def test_nobody_is_found(self):
        site = self.filled()
        theirs = games(site.page("/scores?name=bot"))
        count = site.api("players/bot")["games"]
        site.control("delete-player", "bot")
        for typed in ("nobody", "NOB"):
            page = site.page(f"/scores?name={typed}")
            self.assertEqual(games(page), theirs)
            self.assertIn(f"<p>{count} games", page)

    def test_a_score_with_no_name_is_nobodys_but_is_exported_as_it_came(self):
        site = self.serve()
        site.control("import-scores", score_file_with_names(site.folder, [b"", b"  "]))
        for game in 1, 2:
            self.assertIn('<p class="lead">nobody. ', site.page(f"/games/{game}"))
        self.assertEqual(games(site.page("/scores?name=nobody")), [1, 2])
        self.assertEqual(site.api("games/1")["name"], "")
        self.assertTrue(site.page("/xlogfile").startswith("name=_\t"))
        player = Player(site)
        player.socket.sendall(b"s")
        player.expect(r"\d nobody: ")

    def test_a_player_with_no_ranked_game_is_found_and_the_dungeon_is_quiet_only_when_empty(self):
        site = self.serve()
        self.assertIn("The dungeon is quiet", site.page("/"))
        player = named(site, "Shy")
        player.press(b"osq")
        player.answer(b"n", "1")
        for path in ("/", "/watch"):
            until(lambda: "Someone is playing, but cannot be watched" in site.page(path))
            self.assertNotRegex(site.page(path), "Shy|is quiet")
        player.quit_game()
        until(lambda: "The dungeon is quiet" in site.page("/"))
        self.assertIn('<a href="/players/Shy">', site.page("/scores?name=shy"))
