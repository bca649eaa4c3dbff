"""The benchmarks of play. Every time is a median, as a client on loopback sees it."""
import multiprocessing
import select
import statistics
import time

from tests.bench.measure import STEPS, WAYS, Walker, median, owner, report, serving, tree_kib
from tests.mega65.bot import hello
from tests.server import abuse as misuse
from tests.support.server import MIB, until
from tests.support.terminal import connect, read_to


def routes():
    """The first screen and a step, through each route."""
    with serving({way[0] for way in WAYS.values()}) as server:
        for way in WAYS:
            walkers = []
            first = median(lambda: walkers.append(Walker(server, way)), 20)
            step = statistics.median(walker.stroll(0) for walker in walkers)
            report(way, ms_to_first_screen=first * 1e3, us_a_step=step * 1e6, bytes_a_step=walkers[0].received / STEPS)


def drain(connections, seconds):
    poller, deadline = select.epoll(), time.monotonic() + seconds
    by_number = {connection.fileno(): connection for connection in connections}
    for number in by_number:
        poller.register(number, select.EPOLLIN)
    while time.monotonic() < deadline:
        for number, _ in poller.poll(0.1):
            by_number[number].recv(65536)


def watchers():
    """A player's step with 0, 10 and 1,000 watchers."""
    for count in (0, 10, 1000):
        with serving() as server:
            walker, crowd = Walker(server), [connect(server, "cells") for _ in range(count)]
            for connection in crowd:
                connection.sendall(hello() + b"wa")
            until(lambda: f"Watching: {count}\n" in server.control("status").stdout)
            reader = multiprocessing.get_context("fork").Process(target=drain, args=[crowd, 8])
            reader.start()
            time.sleep(1)
            walker.socket.sendall(b"\x12")
            read_to(walker.socket, b"Exp")
            report(f"a player with {count:,} watchers", us_a_step=walker.stroll(0.1) * 1e6)
            reader.join()


def memory():
    """Memory for each of 1,000 players, playing and asleep."""
    with serving(games__sleep_seconds=20) as server:
        Walker(server).step()
        before, walkers = tree_kib(server), [Walker(server) for _ in range(1000)]
        for walker in walkers:
            walker.step()
        playing = (tree_kib(server) - before) / len(walkers)
        until(lambda: not server.games())
        report("memory for each of 1,000", KiB_playing=playing, KiB_asleep=(tree_kib(server) - before) / len(walkers))


def walk_together(walkers, seconds):
    """Each takes a step a second, evenly spread, without waiting for the others. Returns the time of each step."""
    poller, by_number, sent_at, times = select.epoll(), {walker.socket.fileno(): walker for walker in walkers}, {}, []
    for number in by_number:
        poller.register(number, select.EPOLLIN)
    numbers, start, due = list(by_number), time.perf_counter(), 0
    while due < seconds * len(walkers) or sent_at:
        while due < min(time.perf_counter() - start, seconds) * len(walkers):
            number, due = numbers[due % len(walkers)], due + 1
            assert number not in sent_at, "a step took more than a second"
            sent_at[number] = time.perf_counter()
            by_number[number].begin_step()
        for number, _ in poller.poll(0.001):
            by_number[number].socket.recv(65536)
            times.append(time.perf_counter() - sent_at.pop(number))
    return times


def crowd(players=9000):
    """SIZE players who each take a step a second."""
    with serving() as server:
        times = walk_together([Walker(server) for _ in range(players)], 20)
        report(f"{len(server.games()):,} players, a step a second", us_a_step=statistics.median(times) * 1e6,
               us_at_99th=statistics.quantiles(times, n=100)[-1] * 1e6, MiB=tree_kib(server) / 1024)


def abuse():
    """An honest player's step during each kind of abuse."""
    for each in misuse.ABUSES:
        with owner() as test:
            server = misuse.target(test)
            quiet, honest = Walker(server).stroll(0.05), Walker(server)
            with misuse.going_on(each, server, 4):
                time.sleep(1)
                busy = honest.stroll(0.05)
            report(each.__name__.replace("_", " "), us_quiet=quiet * 1e6, us_meanwhile=busy * 1e6, times=busy / quiet,
                   MiB_at_most=server.memory("VmHWM") / MIB)
