"""Resuming, replaying and checking one very long game."""
import statistics
import time

from tests.bench.material import LONG_GAMES, long_save
from tests.bench.measure import dial, report, serving, timed
from tests.mega65.bot import ENTER, hello
from tests.server.players import Player, named, seek
from tests.support.server import until
from tests.support.terminal import read_to


def first_frame(server, key):
    with dial(server, "cells", hello(key, resume=True)) as connection:
        read_to(connection, b"Exp")


def take_over_save(server):
    """Returns the key of its new player."""
    player = named(server, "Ada")
    player.close()
    server.stop()
    server.query("UPDATE saves SET player = (SELECT id FROM players WHERE name = 'Ada')")
    server.start()
    return player.key


def time_resumes(server, key):
    from_seed, times = timed(lambda: first_frame(server, key)), []
    player = Player(server, key, resume=True)
    player.take_turn()
    until(lambda: server.query("SELECT save FROM snapshots"), "a snapshot")
    player.close()
    for _ in range(15):
        until(lambda: not server.games())
        times.append(timed(lambda: first_frame(server, key)))
    report("connect and resume", ms=statistics.median(times) * 1e3, ms_with_no_snapshot=from_seed * 1e3)


def open_replay(viewer):
    viewer.socket.sendall(b"a")
    viewer.expect("Exp:")


def time_replay(viewer):
    openings = []
    for _ in range(9):
        openings.append(timed(lambda: open_replay(viewer)))
        viewer.socket.sendall(b"q")
        viewer.expect("Finished lately")
    open_replay(viewer)
    viewer.socket.sendall(b" ")
    viewer.expect("Paused")
    ending = timed(lambda: seek(viewer, b"$"))
    seek(viewer, b"0")
    # The server makes a viewer rest between seeks.
    seeks = [time.sleep(0.1) or timed(lambda: seek(viewer, b">")) for _ in range(11)]
    report("its replay", ms_to_open=statistics.median(openings) * 1e3, ms_to_its_end_at_once=ending * 1e3,
           ms_to_the_next_level=statistics.median(seeks) * 1e3)


def long_game(*sizes):
    """Resume, replay, seek, verify and the page of one game of SIZE real keys."""
    for keys in sizes or LONG_GAMES:
        with serving(["cells", "http"], long_save(keys)) as server:
            print(f"A game of {keys:,} keys:")
            key = take_over_save(server)
            time_resumes(server, key)
            player = Player(server, key, resume=True)
            player.quit_game()
            until(lambda: server.query("SELECT count(outcome) FROM recordings") == [(1,)], "its check")
            until(lambda: not server.query("SELECT * FROM chores"), "the chores")
            player.press(ENTER + ENTER + b"wr")
            time_replay(player)
            report("roguectl verify", ms=timed(lambda: server.control("verify")) * 1e3)
            for path in "/games/1", "/games/1.txt":
                report(path, ms=timed(lambda: server.page(path)) * 1e3)
