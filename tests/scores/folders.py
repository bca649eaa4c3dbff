"""Data folders as format 1 left them, with as many games, or as long ones, as a test wants."""
import contextlib
import gzip
import random
import shutil
import sqlite3
import string
from pathlib import Path

from tests.support.server import TIMEOUT, until

FIXTURE = Path(__file__).parents[1] / "server" / "fixtures" / "format-1"
KEEPER_KEY = (FIXTURE / "player.txt").read_text().split()[0]
OPTIONS, PAGE_SIZE = 1, 4096
DISOWN_GAMES, DELETE_RECORDINGS, REMOVE_GAMES, CONVERT_FORMAT_1 = 30, 40, 42, 80
SWITCHES, FRUIT = bytes([0, 0, 0, 1, 0, 1, 2]), b"\x0aslime-mold"
USUAL_OPTIONS = SWITCHES + b"\0" + FRUIT
OLD_GAME = "(SELECT max(game) FROM recordings WHERE game < 100)"  # A death in a numbered dungeon.


@contextlib.contextmanager
def format_1(server):
    """Gives a server that has not started the fixture's files, and yields a connection to change them with."""
    shutil.copytree(FIXTURE, server.data)
    (server.data / "journal").write_bytes(gzip.decompress((FIXTURE / "journal.gz").read_bytes()))
    with contextlib.closing(sqlite3.connect(server.data / "rogue.db")) as database, database:
        yield database


def add_copies(database, count, lead_in=b""):
    """Copies of the fixture's last recorded game, all Keeper's, numbered from 100 on. Returns the first's number."""
    first = max(database.execute("SELECT max(id) + 1 FROM games").fetchone()[0], 100)
    origin, outcome, inputs = database.execute(
        f"SELECT origin, outcome, inputs FROM recordings WHERE game = {OLD_GAME}").fetchone()
    for game in range(first, first + count):
        database.execute(
            "INSERT INTO games (id, save, player, standing, ending, killer, gold, depth, deepest, turns, ended)"
            " SELECT ?1, -?1, (SELECT id FROM players WHERE name = 'Keeper'), standing, ending, killer, gold, depth,"
            f" deepest, turns, ended FROM games WHERE id = {OLD_GAME}", [game])
        database.execute("INSERT INTO recordings VALUES (?, ?, ?, ?)", [game, origin, outcome, lead_in + inputs])
    return first


def base_128(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + base_128(number >> 7)


def renamings(size):
    """About so many bytes of inputs that change the name option and then put it back, and so leave a game alone."""
    dice = random.Random(size)
    names = ["".join(dice.choices(string.ascii_letters, k=50)).encode() for _ in range(min(size // 71, 2000))]
    names = (names * (size // 71 // len(names) + 1))[:size // 71] + [b""]
    return b"".join(base_128(dice.randrange(2000) * 4 + OPTIONS) + SWITCHES + bytes([len(name)]) + name + FRUIT
                    for name in names)


def lengthen_save(server, inputs, row_size):
    """Adds to the only save of a server that is stopped."""
    (save, end), = server.query("SELECT save, max(start + length(bytes)) FROM save_inputs")
    server.query("WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + ?4 FROM n WHERE i + ?4 < length(?3))"
                 " INSERT INTO save_inputs SELECT ?1, ?2 + i, substr(?3, i + 1, ?4) FROM n",
                 save, end, inputs, row_size)


def hold_back_conversion(server):
    """Takes the schema's steps alone."""
    server.control("scores")
    server.query("DELETE FROM chores")


def allow_conversion(server):
    server.query("INSERT INTO chores VALUES (?, 0, 0)", CONVERT_FORMAT_1)


def await_chores(server):
    """At full size they convert over 100 MB, and rest between steps."""
    until(lambda: not server.query("SELECT * FROM chores"), lambda: server.query("SELECT * FROM chores"), 5 * TIMEOUT)


def file_size(server):
    return (server.data / "rogue.db").stat().st_size


def spoil(server, text, nth=0):
    """Zeroes the page that holds that text for the nth time."""
    path = server.data / "rogue.db"
    content = bytearray(path.read_bytes())
    place = -1
    for _ in range(nth + 1):
        place = content.index(text, place + 1)
    start = place - place % PAGE_SIZE
    content[start:start + PAGE_SIZE] = bytes(PAGE_SIZE)
    path.write_bytes(content)


def cut_to(new, old):
    """Some JSON, without the fields that have been added since `old` was."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: cut_to(value, old[name]) for name, value in new.items() if name in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [cut_to(*pair) for pair in zip(new, old)]
    return new
