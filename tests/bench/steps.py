"""What a step costs the server in whole games, with each extension of the cells protocol, in walks and in line mode."""
import contextlib
import itertools
from functools import partial
from unittest import mock

from clients.bot import connection as bot_connection
from clients.bot.player import play
from tests.bench.material import played_games
from tests.bench.measure import TELNET_ANSWERS, cpu_ms, dial, report, serving
from tests.cells.client import COUNT, DATA, HINTS, Client
from tests.server.players import in_dungeon


def type_plainly(server, game):
    with contextlib.closing(in_dungeon(server, game.facts["dungeon"])) as player:
        player.press(game.keys)


def type_with(flags, server, game):
    with contextlib.closing(Client(server.address("cells"), flags)) as client:
        client.begin(game.facts["dungeon"])
        for key in game.keys:
            client.ask(bytes([key]))


def walk_with(flags, server, game):
    """The bot plays it afresh. It does not use hints, and skips them."""
    with mock.patch.object(bot_connection, "FLAGS", bot_connection.FLAGS | flags), \
            contextlib.closing(bot_connection.Connection(server.address("cells"))) as connection:
        play(connection, game.facts["dungeon"])


def walk_in_lines(server, game):
    opening = TELNET_ANSWERS.replace(b"xterm", b"dumb") + b"n\r%d\r" % game.facts["dungeon"]
    with dial(server, "telnet", opening) as connection:
        def hear(landmark=b""):
            heard = b""
            while landmark not in heard or not heard.endswith((b"> ", b"continue] ")):
                heard += connection.recv(65536)
            return heard

        hear(b"Level 1")
        for command in itertools.islice(itertools.cycle([b"explore"] * 3 + [b"fight", b"down"]), 100):
            connection.sendall(command + b"\r")
            if hear().endswith(b"continue] "):
                break


def steps(games=4):
    """The server's CPU for a key in SIZE of the bot's games: typed or walked, by extension, and in line mode."""
    ways = {"typed, version 1": type_plainly, "typed, with count": partial(type_with, COUNT),
            "typed, with data": partial(type_with, DATA),
            "typed, with data and hints": partial(type_with, DATA | HINTS),
            "walked, with data": partial(walk_with, 0), "walked, with data and hints": partial(walk_with, HINTS),
            "walked, in line mode": walk_in_lines}
    chosen = played_games()[:games]
    with serving(["telnet", "cells", "metrics"]) as server:
        for name, way in ways.items():
            cpu, keys = cpu_ms(server), server.metric("keys_total")
            for game in chosen:
                way(server, game)
            keys = server.metric("keys_total") - keys
            report(name, us_of_CPU_a_key=(cpu_ms(server) - cpu) * 1e3 / keys, keys=keys)
