"""The upgrade from 0.1, which converts every recording in the background."""
import itertools

from tests.bench.chores import time_work
from tests.bench.material import played_games
from tests.bench.measure import owner, report, timed
from tests.scores.folders import file_size, format_1
from tests.server.players import named
from tests.support.server import MIB, Server

FIRST_ID = 100  # Past the fixture's own players and games.


def add_format_1_games(database, count):
    """With their recordings and lines of the xlogfile. The migration reads no board, so they are on none."""
    database.execute("PRAGMA journal_mode = OFF")
    database.executemany("INSERT INTO players (id, key_hash, key_exposed, preferences, created)"
                         " VALUES (?1, ?1, 0, '', 1)",
                         ([FIRST_ID + number] for number in range(count // 10)))
    (start, line), = database.execute("SELECT start + length(line), line FROM xlog ORDER BY start DESC LIMIT 1")
    for number, game in zip(range(FIRST_ID, FIRST_ID + count), itertools.cycle(played_games())):
        database.execute(
            "INSERT INTO games (id, save, player, standing, ending, killer, gold, depth, deepest, turns, rules,"
            " dungeon, started, ended) VALUES (:id, -:id, :player, :standing, :ending, :killer, :gold, :depth,"
            " :deepest, :turns, :rules, :dungeon, :started, :ended)",
            game.facts | {"id": number, "player": FIRST_ID + number % (count // 10)})
        database.execute("INSERT INTO recordings VALUES (?, ?, ?, ?)", [number, game.origin, game.outcome, game.inputs])
        database.execute("INSERT INTO xlog VALUES (?, ?, ?)", [start + (number - FIRST_ID) * len(line), number, line])


def migration(*sizes):
    """The upgrade of a folder of format 1 with SIZE of the bot's games."""
    for games in sizes or (1000, 10000):
        with owner() as test:
            server = Server(test, settings={"limits.per_address": 0}, start=False)
            with format_1(server) as database:
                add_format_1_games(database, games)
            report(f"{games:,} games in format 1", MiB=file_size(server) / MIB, s_to_start=timed(server.start))
            time_work(server, named(server, "Timer").key, "converting them")
            assert server.query("SELECT count(*) FROM recordings")[0][0] >= games
            (used,), = server.query("SELECT (page_count - freelist_count) * page_size"
                                    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
            report("afterwards", MiB=file_size(server) / MIB, MiB_in_use=used / MIB,
                   MiB_of_memory=server.memory("VmHWM") / MIB)
