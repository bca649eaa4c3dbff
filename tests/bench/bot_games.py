"""Real games, played by the example bot, for benchmarks that need a server with a past."""
import collections
import contextlib
import multiprocessing
import statistics

from clients.bot.connection import Connection
from clients.bot.player import Player, play
from tests.bench.measure import report, serving
from tests.server.players import named


def play_as_one_player(address, play_key, dungeons):
    with contextlib.closing(Connection(address, play_key)) as connection:
        return [play(connection, dungeon) for dungeon in dungeons]


def play_games(server, count, first_dungeon=None, play_keys=("",) * 4):
    """
    Plays ranked games, or else numbered dungeons, and returns their results. They are shared out among the play keys,
    and an empty key is a new player. Many games need a server without limits by address, as `serving` gives.
    """
    dungeons = [None] * count if first_dungeon is None else range(first_dungeon, first_dungeon + count)
    shares = [(server.address("cells"), key, dungeons[index::len(play_keys)]) for index, key in enumerate(play_keys)]
    with multiprocessing.get_context("fork").Pool(min(len(shares), 8)) as pool:
        return [result for results in pool.starmap(play_as_one_player, shares) for result in results]


def play_in_contest(server, count):
    """In a new contest with one dungeon for all, which must be the server's only one."""
    server.control("contest", "create", "cup", "--from", "now", "--to", "+1d", "--tries", count)
    entrant = named(server, "Entrant")
    entrant.close()
    server.control("contest", "invite", "cup", "Entrant")
    for _ in range(count):
        with contextlib.closing(Connection(server.address("cells"), entrant.key)) as connection:
            for key in "cap":
                connection.choose(key)
            assert not connection.in_lobby, connection.lines
            Player(connection).play()


def bot():
    """How deep the example bot gets, in dungeons that it was not tuned on."""
    with serving(["cells", "metrics"]) as server:
        depths = [result.deepest for result in play_games(server, 200, first_dungeon=10001)]
        keys = server.metric("keys_total")
    report(f"the bot's {len(depths)} games", median_level=statistics.median(depths), keys_a_game=keys / len(depths),
           percent_to_level_5=100 * sum(depth >= 5 for depth in depths) / len(depths))
    print("games by deepest level:", dict(sorted(collections.Counter(depths).items())))
