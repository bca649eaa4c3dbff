"""The pages that show games, contests and the news, on the site and in the lobby. None is timed from the cache."""
import http.client
import random
import statistics
import time
from functools import partial

from tests.bench.material import SIZES, ranked
from tests.bench.measure import cost, report_costs, serving
from tests.server.players import Player
from tests.web.site import CACHE_SECONDS

ROUNDS = 5


def time_pages(site, paths, lobby_pages, lists=()):
    """
    In a path, N is another game in each round. `lobby_pages` has, by name, the keys that go there and back.
    `lists` are more paths, of which only the slowest is reported.
    """
    client, player, dice = http.client.HTTPConnection(*site.address("http")), Player(site), random.Random(1)
    (last,), = site.query("SELECT max(id) FROM games")

    def fetch(path):
        client.request("GET", path.replace("N", str(dice.randint(1, last))))
        response = client.getresponse()
        assert response.read() and response.status == 200, (path, response.status)

    actions = {path: partial(fetch, path) for path in [*paths, *lists]}
    actions |= {f"lobby: {name}, and back": partial(player.press, keys) for name, keys in lobby_pages.items()}
    costs = {name: [] for name in actions}
    for _ in range(ROUNDS):
        time.sleep(CACHE_SECONDS)
        for name, action in actions.items():
            costs[name].append(cost(site, action))
    client.close()
    for name, each in costs.items():
        if name not in lists:
            report_costs(name, each)
    if lists:
        slowest = max(lists, key=lambda path: statistics.median(wait for wait, _ in costs[path]))
        report_costs(f"the slowest of {len(lists)} other lists and searches", costs[slowest])
        print(f"  which is {slowest}")


def lists_and_searches(site, games):
    last, middle = (site.query("SELECT id FROM games ORDER BY gold, id DESC LIMIT 1 OFFSET ?", offset)[0][0]
                    for offset in (0, games // 2))
    paths = ["/games", "/watch", "/play", f"/players/guest-1?from={games // 2}", f"/scores?from={last}",
             "/api/v1/stats", "/api/v1/live", "/api/v1/games?limit=100", "/api/v1/players?limit=100",
             "/api/v1/players/guest-1", "/api/v1/players/guest-1/games?limit=100",
             f"/api/v1/scores?limit=100&from={middle}"]
    paths += [f"/scores?board={board}" for board in ("month", "week", "winners", "deepest")]
    for name in ("g", "guest-1", "guest-12", "guest-777", "s", "si", "sil", "nonesuch"):
        paths += [f"/scores?name={name}", f"/scores?board=week&name={name}",
                  f"/api/v1/scores?limit=100&board=deepest&name={name}&from={middle}"]
    return paths


def pages(*sizes):
    """Game pages, downloads, /tv, the news, lists and searches, among SIZE of the bot's games."""
    for games in sizes or SIZES:
        with serving(["http", "cells"], ranked(games)) as site:
            print(f"Among {games:,} games and {site.query('SELECT count(*) FROM news')[0][0]:,} items of news:")
            time_pages(site, ["/", "/tv", "/scores", "/stats", "/players/guest-1", "/games/N", "/games/N.txt",
                              "/games/N/replay", "/api/v1/games/N", "/games/N.ttyrec", "/games/N.cast", "/news",
                              f"/news?from={games // 20}", "/news.atom", "/api/v1/news?limit=100"],
                       {"the news": b"eq", "the scores": b"sq"}, lists_and_searches(site, games))
