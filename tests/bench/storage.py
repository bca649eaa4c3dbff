"""The benchmarks of the database: the room that a game takes, and how long a command can hold up a player."""
import contextlib
import sqlite3
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from tests.bench.measure import owner, report, timed
from tests.server.players import SCORE_FILE, Player, named
from tests.support.server import BUILD, Server
from tests.web.site import fill_database


def size():
    """The bytes that a ranked game of 330 keys takes, with all that is stored of it."""
    games = 5000
    for step_ms in (16, 1):  # As the server times keys, and as format 1 did.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rogue.db"
            sizes = []
            for count in (0, games):
                subprocess.run([BUILD / "tests" / "bin" / "play-games", path, str(count), "330", str(step_ms)],
                               check=True)
                sizes.append(path.stat().st_size)
            report(f"a game timed to {step_ms} ms", bytes=(sizes[1] - sizes[0]) / games)


@contextlib.contextmanager
def players_timed(server, key, name):
    """Meanwhile someone keeps logging in, which reads, and ending games, which waits for a commit."""
    logins, endings, done = [], [], threading.Event()

    def play():
        while not done.wait(0.01) or not endings:
            start = time.perf_counter()
            player = Player(server, key)
            logins.append(time.perf_counter() - start)
            player.press(b"n27\rlQ")
            endings.append(timed(lambda: player.press(b"y")))
            player.close()

    thread, start = threading.Thread(target=play), time.perf_counter()
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    report(name, s=time.perf_counter() - start, tries=len(logins), ms_slowest_login=max(logins) * 1e3,
           ms_slowest_ending=max(endings) * 1e3)


def await_chores(server):
    with contextlib.closing(sqlite3.connect(server.data / "rogue.db")) as database:
        while database.execute("SELECT count(*) FROM chores").fetchone() != (0,):
            time.sleep(0.05)


def time_commands(server):
    key = named(server, "Timer").key
    (first_tie,), = server.query("SELECT min(id) FROM games WHERE gold = 0 AND standing = 1")
    (best,), = server.query("SELECT game FROM bests ORDER BY gold LIMIT 1")
    with players_timed(server, key, "no command"):
        time.sleep(10)
    for words in (["remove-score", first_tie], ["remove-score", best], ["import-scores", SCORE_FILE],
                  ["rename", "bot", "robot"], ["ban", "robot"], ["bans"], ["reset-password", "robot"],
                  ["export", "xlogfile"], ["delete-player", "robot"]):
        with players_timed(server, key, " ".join(word for word in words if isinstance(word, str))):
            server.control(*words)
            await_chores(server)


def commands(games=1000000):
    """How long each roguectl command holds up a player, among SIZE made-up games. A million take some minutes."""
    with owner() as test:
        server = Server(test, settings={"limits.per_address": 0}, start=False)
        server.data.mkdir(0o700)
        fill_database(server.data / "rogue.db", games, games // 10)
        server.start()
        time_commands(server)
