"""Times long work, and how long it holds up a player meanwhile."""
import contextlib
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.bench.measure import cost, report, timed
from tests.server.players import Player


def await_chores(server):
    with contextlib.closing(sqlite3.connect(server.data / "rogue.db")) as database:
        while database.execute("SELECT count(*) FROM chores").fetchone() != (0,):
            time.sleep(0.05)


def time_work(server, key, name, begin=lambda: None):
    """
    From `begin` until the server has no chores left. Meanwhile the key's player keeps logging in, which reads, and
    ending games, which waits for a commit. That player must have no game saved.
    """
    logins, endings, done = [], [], threading.Event()

    def play():
        while not done.wait(0.01) or not endings:
            start = time.perf_counter()
            player = Player(server, key)
            logins.append(time.perf_counter() - start)
            player.press(b"n27\rlQ")
            endings.append(timed(lambda: player.press(b"y")))
            assert "Quit on level" in player.text, player.text
            player.close()

    def work():
        begin()
        await_chores(server)

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            wait, cpu = cost(server, work)
        finally:
            done.set()
        playing.result()
    report(name, s=wait / 1e3, s_of_CPU=cpu / 1e3, tries=len(logins), ms_slowest_login=max(logins) * 1e3,
           ms_slowest_ending=max(endings) * 1e3)
