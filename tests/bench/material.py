"""
The databases that benchmarks start on. Each is made when it is first needed, and kept in build/bench/.

Their games are dated from when they were made, so delete that folder when its week's and month's boards have passed.
"""
import contextlib
import functools
import random
import shutil
import sqlite3
import string
import subprocess
from typing import NamedTuple

from tests.bench.bot_games import play_games, play_in_contest
from tests.bench.measure import serving
from tests.support.server import BUILD, until

BOT_GAMES, FIRST_DUNGEON = 300, 20001  # The bot was not tuned on these.
CONTEST_GAMES = 40
SIZES = 10000, 100000  # Finished games: a busy server's, and ten times that.
ENTRANTS = 1000, 10000
LONG_GAMES = 30000, 300000  # Keys.
TOOLS = BUILD / "tests" / "bin"


class Game(NamedTuple):
    facts: dict  # Its row of `games`.
    origin: bytes
    outcome: bytes
    inputs: bytes

    @property
    def keys(self):
        """The bot changes no option, so each input is a number in base 128 and then a key."""
        return bytes([byte for byte in self.inputs if byte < 128][1::2])


def kept(make):
    """Makes `make(path, *sizes)` into a function of the sizes that returns the path."""
    @functools.wraps(make)
    def find(*sizes):
        path = BUILD / "bench" / ("-".join([make.__name__, *map(str, sizes)]) + ".db")
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            for unfinished in path.parent.glob(path.stem + ".new*"):
                unfinished.unlink()
            make(path.with_suffix(".new"), *sizes)
            path.with_suffix(".new").rename(path)
        return path
    return find


def copy_once_replayed(server, games, path):
    until(lambda: server.query("SELECT count(outcome) FROM recordings") == [(games,)], "their replays")
    server.query("VACUUM INTO ?", str(path))


@kept
def played(path):
    with serving(["cells"]) as server:
        play_games(server, BOT_GAMES, FIRST_DUNGEON)
        copy_once_replayed(server, BOT_GAMES, path)


@kept
def played_in_contest(path):
    with serving(["cells"], contests__recurring="off") as server:
        play_in_contest(server, CONTEST_GAMES)
        copy_once_replayed(server, CONTEST_GAMES, path)


@kept
def ranked(path, games):
    """The bot's games, dealt out as ranked ones. A fifth are guest-1's, and a tenth have made news."""
    subprocess.run([TOOLS / "deal-games", played(), path, str(games)], check=True)
    dice = random.Random(1)
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT OR IGNORE INTO news (time, kind, player, save, contest, number)"
                         " SELECT ended, 2, player, save, 0, 15 FROM games WHERE id % 10 = 0")
        database.create_function("random_name", 0, lambda: "".join(dice.choices(string.ascii_lowercase, k=8)))
        database.execute("UPDATE OR IGNORE players SET name = random_name() WHERE id % 2 = 0")


@kept
def open_cup(path, entrants):
    """Every player of a ranked() database has finished three of the bot's games in "cup". A fifth have one saved."""
    shutil.copy(ranked(10 * entrants), path)
    subprocess.run([TOOLS / "deal-games", played_in_contest(), path, "--contest"], check=True)


@kept
def long_save(path, keys):
    """The bot starves long before, so this is a wizard's game: see tests/scores/play_games.c."""
    subprocess.run([TOOLS / "play-games", path, "1", str(keys), "16"], check=True)


def played_games():
    """The bot's, in the order of their dungeons."""
    lines = subprocess.check_output([TOOLS / "deal-games", played()], text=True).splitlines()
    with contextlib.closing(sqlite3.connect(played())) as database:
        database.row_factory = sqlite3.Row
        facts = {row["id"]: dict(row) for row in database.execute("SELECT * FROM games")}
    games = [Game(facts[int(number)], *map(bytes.fromhex, blobs)) for number, *blobs in map(str.split, lines)]
    return sorted(games, key=lambda game: game.facts["dungeon"])


def prepare():
    """Makes the databases of the usual sizes, so that benchmarks can be run later on a quiet machine."""
    for games in SIZES:
        ranked(games)
    for entrants in ENTRANTS:
        open_cup(entrants)
    for keys in LONG_GAMES:
        long_save(keys)
