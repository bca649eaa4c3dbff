"""Until a contest in one dungeon closes, nothing shows more of it than names, scores and tries."""
import re
from pathlib import Path

import websocket  # type: ignore[import]

from tests.contests.contest import (ContestTest, await_table, close, create, entrant, open_page, push, quit_to_table,
                                    xlog)
from tests.contests.test_entering import rigged
from tests.game import recording
from tests.mega65.bot import ENTER, hello
from tests.server.players import Player, in_dungeon
from tests.support.server import TIMEOUT

ROUTER = Path(__file__).parents[2] / "server" / "web" / "router.c"
# What the two games below would give away: how and where one died, its pack and its screen, and the other's depth.
SECRETS = re.compile(r"hobgoblin|[Ll]evel:? [24]\b|\"(depth|deepest)\":[24]|deathlev"
                     r"|ring mail|Hp:|/games/1\b|/watch/(\d|Bea)")
COMMANDS = ("scores", "scores --numbers", "who", "status", "export xlogfile", "export csv", "export json",
            "contest list", "contest results cup")
LOBBY_KEYS = (b"", b"s", b"w", b"wa", b"wr", b"wra", b"wrn1" + ENTER, b"c", b"ca")


def addresses():
    """Every one in the router's table, so that a new page is crawled without being named here."""
    for pattern in re.findall(r'\{"(/[^"]*)", \.', ROUTER.read_text()):
        if not pattern.startswith(("/static", "/mega65", "/guide")):  # These are fixed when the server is built.
            yield from {pattern.replace("#", number).replace("*", name)
                        for number in "12" for name in ("Ada", "Bea", "cup")}
    for board in ("month", "week", "winners", "deepest"):
        yield from (f"/scores?board={board}", f"/api/v1/scores?board={board}")


def lobby_screen(site, keys):
    player = Player(site)
    player.press(keys)
    player.close()
    return player.text


def socket_screen(site, path):
    """All that comes, up to a goodbye or a status line."""
    link = websocket.create_connection(site.url(path).replace("http", "ws"), TIMEOUT, http_no_proxy=["*"])
    heard = b""
    link.send_binary(hello())
    while b"Hp:" not in heard and (message := link.recv()):
        heard += message if isinstance(message, bytes) else message.encode()
    link.shutdown()
    return heard.decode("latin-1")


def leaks(site, sockets):
    seen = {path: site.fetch(path).text for path in addresses()}
    seen |= {words: site.control(*words.split()).stdout for words in COMMANDS}
    seen |= {f"lobby {keys!r}": lobby_screen(site, keys) for keys in LOBBY_KEYS}
    seen |= {f"socket {path}": socket_screen(site, path) for path in sockets}
    seen["log"] = site.log()
    return {where for where, text in seen.items() if SECRETS.search(text)}


class Secrecy(ContestTest):
    def play(self, *options):
        site, death, longer = self.serve_ranked(), recording.load("death"), recording.load("quit")
        create(site, "cup", *options, to="+2h")
        rigged(site, "Ada", death).press(death.keys)
        bea = rigged(site, "Bea", longer)
        bea.press(longer.keys[:longer.keys.rindex(b"Q")])
        self.assertIn("Level: 4", bea.text)
        await_table(site, [("Ada", 87, 1), ("Bea", None, 1)])
        return site

    def test_nothing_leaks_until_the_close(self):
        site = self.play()
        self.assertEqual(leaks(site, ["/games/1/replay", "/watch/1", "/watch/2"]), set())
        self.assertEqual((site.api("live")["total"], site.api("stats")["games"], site.api("players/Ada")["games"]),
                         (0, 0, 0))
        push(open_page(Player(site)), b"", r"87 Ada")
        close(site)
        self.assertLessEqual({"/games/1", "/api/v1/games/1", "/games/1.cast", "/xlogfile", "/players/Ada", "export csv",
                              "/contests/cup", "contest results cup", "socket /games/1/replay", "lobby b'wr'"},
                             leaks(site, ["/games/1/replay"]))
        self.assertEqual([(line["name"], line["standing"], line["mode"]) for line in xlog(site)],
                         [("Ada", "contest", "setseed"), ("Bea", "contest", "setseed")])
        self.assertEqual((site.api("scores")["total"], site.api("stats")["games"]), (0, 0))
        self.assertNotIn("Bea", site.control("scores").stdout)
        self.assertIn("2 confirmed", site.control("verify").stdout)

    def test_the_closing_screen_gives_an_address_that_answers(self):
        for dungeon, words, page in ("same", "After the contest, see", "is secret until"), ("own", "See", "The end"):
            site = self.serve()
            create(site, "cup", "--dungeon", dungeon)
            path = push(entrant(site, "Ada"), b" Qy", rf"{words} http://[^/]*(/games/1)")[1]
            self.assertIn(page, site.page(path))

    def test_lists_skip_a_run_of_secret_games_and_nothing_else(self):
        site = self.serve()
        create(site, "cup", "--tries", "unlimited")
        in_dungeon(site, 7).press(b"s Qy")
        ada = quit_to_table(entrant(site, "Ada"))
        for game in range(3, 43):
            if game == 40:
                in_dungeon(site, 7).press(b"s Qy")
            else:
                push(ada, b"p", "Hp:")
                quit_to_table(ada)
        self.assertEqual(site.query("SELECT run_start, max(id) FROM games WHERE contest GROUP BY 1"),
                         [(2, 39), (41, 42)])
        self.assertEqual([game["id"] for game in site.api("games")["games"]], [40, 1])
        self.assertEqual(site.api("games?limit=1")["next"], 1)
        close(site)
        self.assertEqual(len(site.api("games?limit=100")["games"]), 42)

    def test_the_crawl_finds_a_live_game_that_is_not_secret(self):
        self.assertLessEqual({"/api/v1/live", "/watch", "who", "lobby b'w'", "socket /watch/2", "log", "scores"},
                             leaks(self.play("--dungeon", "own"), ["/watch/2"]))
