"""The boards, the players and the statistics, against what plain SQL makes of the same games."""
import collections
import datetime
import html
import re

from tests.server.players import SCORE_FILE
from tests.support.server import FULL
from tests.web.site import FilledSiteTest

NAME = "coalesce(imported_name, name, 'guest-' || player)"


class RankingsTest(FilledSiteTest):
    game_count, player_count = (40000, 12000) if FULL else (4000, 2400)

    def setUp(self):
        self.site = self.serve_filled()
        self.site.control("import-scores", SCORE_FILE)

    def expected(self, board):
        today = datetime.datetime.now(datetime.timezone.utc).replace(hour=0, minute=0, second=0, microsecond=0)
        since = {"month": today.replace(day=1), "week": today - datetime.timedelta(today.weekday())}
        condition = (f"imported_name IS NULL AND ended >= {since[board].timestamp()}" if board in since else
                     "ending = 2" if board == "winners" else "true")
        rows = self.site.query(f"SELECT games.id, {NAME} FROM games LEFT JOIN players ON players.id = player"
                               f" WHERE standing = 1 AND {condition}"
                               f" ORDER BY {'deepest DESC,' * (board == 'deepest')} gold DESC, games.id")
        return [(rank, *row) for rank, row in enumerate(rows, 1)]

    def walk(self, path, field, cursor="from"):
        answer = self.site.api(path)
        while True:
            yield from answer[field]
            if answer["next"] is None:
                return
            answer = self.site.api(f"{path}&{cursor}={answer['next']}")

    def listed(self, board, name=""):
        return [(score["rank"], score["id"], score["name"])
                for score in self.walk(f"scores?board={board}&name={name}&limit=100", "scores")]

    def test_every_board_is_whole_and_in_order(self):
        for board in ("all", "month", "week", "winners", "deepest"):
            expected = self.expected(board)
            self.assertGreater(len(expected), 5)
            self.assertEqual(self.listed(board), expected, board)
            self.assertEqual(self.site.api(f"scores?board={board}")["total"], len(expected))

    def test_searches_for_few_names_and_for_many(self):
        for board, start in [("all", "G"), ("deepest", "guest-1"), ("week", "BO"), ("all", "winn"), ("all", "s")]:
            expected = [line for line in self.expected(board) if line[2].lower().startswith(start.lower())]
            self.assertTrue(expected, start)
            self.assertEqual(self.listed(board, start), expected, start)
        for start in ("%25", "_", "'--", "zzz"):
            self.assertEqual(self.listed("all", start), [])

    def test_removing_games_closes_the_gaps_even_among_ties(self):
        lines = self.expected("all")
        removed = [lines[0][1], lines[len(lines) // 2][1], lines[-20][1]]
        for game in removed:
            self.site.control("remove-score", game)
            for path in (f"/games/{game}", f"/api/v1/games/{game}", f"/games/{game}/replay"):
                self.assertEqual(self.site.fetch(path).status, 404, path)
        lines = self.expected("all")
        self.assertEqual(self.listed("all"), lines)
        self.assertEqual(self.site.api(f"games/{lines[-1][1]}")["rank"], len(lines))
        self.assertEqual([game["id"] for game in self.walk("games?limit=100", "games")],
                         sorted((line[1] for line in lines), reverse=True))
        self.assertEqual(self.site.api("stats")["games"], len(lines))

    def test_the_pages_link_onward_and_back(self):
        def games_after(page, relation):
            page = self.site.page(html.unescape(re.search(f'rel="{relation}" href="(.*?)"', page)[1]))
            return page, [int(game) for game in re.findall(r'href="/games/(\d+)"', page)]

        games = [line[1] for line in self.expected("deepest")]
        second, listed = games_after(self.site.page("/scores?board=deepest"), "next")
        self.assertEqual(listed, games[25:50])
        self.assertEqual(games_after(second, "next")[1], games[50:75])
        self.assertEqual(games_after(second, "prev")[1], games[:25])

    def test_players(self):
        bot = "FROM games WHERE player = (SELECT id FROM players WHERE name = 'bot')"
        player = self.site.api("players/BOT")
        self.assertEqual([tuple(player[field] for field in ("games", "wins", "gold", "turns"))],
                         self.site.query(f"SELECT count(*), sum(ending = 2), sum(gold), sum(turns) {bot}"))
        self.assertEqual([(game["rank"], game["id"], "bot") for game in player["best"]],
                         [line for line in self.expected("all") if line[2] == "bot"][:5])
        self.assertEqual([(game["id"],) for game in self.walk("players/bot/games?limit=100", "games")],
                         self.site.query(f"SELECT id {bot} ORDER BY id DESC"))
        self.assertEqual([(each["name"],) for each in self.walk("players?name=s&limit=7", "players", "start")],
                         self.site.query("SELECT name FROM players WHERE name LIKE 's%' ORDER BY name"))
        self.assertEqual(self.site.fetch("/players/bo").status, 404)

    def test_statistics(self):
        deaths = [game for game in self.walk("games?limit=100", "games") if game["killer"]]
        counts = collections.Counter((game["killer"], game["depth"]) for game in deaths)
        statistics = self.site.api("stats")
        self.assertEqual(statistics["deaths"], len(deaths))
        self.assertEqual({(killer["killer"], level): count for killer in statistics["killers"]
                          for level, count in enumerate(killer["by_level"], 1) if count}, counts)
        worst, toll = collections.Counter(game["killer"] for game in deaths).most_common(1)[0]
        self.assertRegex(self.site.page("/stats"), f'<tbody>\n<tr>[^\n]*{worst}</td><td class="number">{toll}<')
