"""The pages that show games, contests and the news, on the site and in the lobby. None is timed from the cache."""
import http.client
import random
import time
from functools import partial

from tests.bench.material import SIZES, dealt
from tests.bench.measure import cost, report_costs, serving
from tests.server.players import Player
from tests.web.site import CACHE_SECONDS

ROUNDS = 5


def time_pages(site, paths, lobby_pages):
    """In a path, N is another game in each round. `lobby_pages` has, by name, the keys that go there and back."""
    client, player, dice = http.client.HTTPConnection(*site.address("http")), Player(site), random.Random(1)
    (last,), = site.query("SELECT max(id) FROM games")

    def fetch(path):
        client.request("GET", path.replace("N", str(dice.randint(1, last))))
        response = client.getresponse()
        assert response.read() and response.status == 200, (path, response.status)

    actions = {path: partial(fetch, path) for path in paths}
    actions |= {f"lobby: {name}, and back": partial(player.press, keys) for name, keys in lobby_pages.items()}
    costs = {name: [] for name in actions}
    for _ in range(ROUNDS):
        time.sleep(CACHE_SECONDS)
        for name, action in actions.items():
            costs[name].append(cost(site, action))
    client.close()
    for name, each in costs.items():
        report_costs(name, each)


def pages(*sizes):
    """Game pages, downloads, /tv and the news, among SIZE of the bot's games."""
    for games in sizes or SIZES:
        with serving(["http", "cells"], dealt(games)) as site:
            print(f"Among {games:,} games and {site.query('SELECT count(*) FROM news')[0][0]:,} items of news:")
            time_pages(site, ["/", "/tv", "/scores", "/stats", "/players/guest-1", "/games/N", "/games/N.txt",
                              "/games/N/replay", "/api/v1/games/N", "/games/N.ttyrec", "/games/N.cast", "/news",
                              f"/news?from={games // 20}", "/news.atom", "/api/v1/news?limit=100"],
                       {"the news": b"eq", "the scores": b"sq"})
