"""The benchmarks of play. Every time is a median, as a client on loopback sees it."""
import multiprocessing
import select
import statistics
import sys
import time

from tests.bench.bot_games import bot
from tests.bench.measure import STEPS, WAYS, Walker, median, owner, report, serving, timed, tree_kib
from tests.bench.storage import commands, size
from tests.game import recording
from tests.mega65.bot import ENTER, hello
from tests.server import abuse as misuse
from tests.server.players import Player, copy_game, in_dungeon, long_game, named, seek
from tests.support.server import MIB, allow_most_descriptors, until
from tests.support.terminal import Terminal, connect, read_to


def routes():
    with serving({way[0] for way in WAYS.values()}) as server:
        for way in WAYS:
            walkers = []
            first = median(lambda: walkers.append(Walker(server, way)), 20)
            step = statistics.median(walker.stroll(0) for walker in walkers)
            report(way, ms_to_first_screen=first * 1e3, us_a_step=step * 1e6, bytes_a_step=walkers[0].received / STEPS)


def logins():
    with serving(["cells", "tls"]) as server:
        key = named(server, "Ada").key
        report("login by play key", ms=median(lambda: Player(server, key).close(), 50) * 1e3)
        terminal = Terminal(server, "tls")
        terminal.send("anBea\rplong enough\rlong enough\r")
        terminal.expect("password is set")
        terminal.send("q")

        def log_in():
            terminal.send("alBea\rlong enough\r")
            terminal.expect_bytes(b"Welcome back")
        report("login by password", ms=median(log_in, 9) * 1e3)


def first_frame(server, first_words):
    with connect(server, "cells") as connection:
        connection.sendall(first_words)
        read_to(connection, b"Exp")


def resume():
    for count in (1000, 30000, 300000):
        with serving() as server:
            player = long_game(server, count)
            player.clear_prompts()
            player.close()
            times = []
            for _ in range(15):
                until(lambda: not server.games())
                times.append(timed(lambda: first_frame(server, hello(player.key, resume=True))))
            report(f"resume after {count:,} keys", ms=statistics.median(times) * 1e3)


def open_replay(player):
    player.socket.sendall(b"a")
    player.expect("Exp:")


def replay():
    for count in (1000, 30000, 300000):
        with serving() as server:
            player = long_game(server, count)
            player.quit_game()
            player.press(ENTER + ENTER + b"wr")
            verifying = timed(lambda: server.control("verify"))
            openings = []
            for _ in range(9):
                openings.append(timed(lambda: open_replay(player)))
                player.socket.sendall(b"q")
                player.expect("Finished lately")
            open_replay(player)
            player.socket.sendall(b" ")
            player.expect("Paused")
            ending = timed(lambda: seek(player, b"$"))
            seek(player, b"0")
            # The server makes a viewer rest between seeks.
            times = [time.sleep(0.2) or timed(lambda: seek(player, b">")) for _ in range(25)]
            report(f"replay of {count:,} keys", ms_to_open=statistics.median(openings) * 1e3,
                   ms_to_its_end_at_once=ending * 1e3, ms_a_seek=statistics.median(times) * 1e3,
                   ms_to_verify=verifying * 1e3)


def drain(connections, seconds):
    poller, deadline = select.epoll(), time.monotonic() + seconds
    by_number = {connection.fileno(): connection for connection in connections}
    for number in by_number:
        poller.register(number, select.EPOLLIN)
    while time.monotonic() < deadline:
        for number, _ in poller.poll(0.1):
            by_number[number].recv(65536)


def watchers():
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


def crowd():
    with serving() as server:
        times = walk_together([Walker(server) for _ in range(9000)], 20)
        report(f"{len(server.games()):,} players, a step a second", us_a_step=statistics.median(times) * 1e6,
               us_at_99th=statistics.quantiles(times, n=100)[-1] * 1e6, MiB=tree_kib(server) / 1024)


def archive():
    """Finished games that all have a recording. The larger run takes 30 GB of disk."""
    game = recording.load("win")
    for count in (10000, 1000000):
        with serving() as server:
            in_dungeon(server, game.dungeon).press(game.keys)
            server.stop()
            copy_game(server, 1, count - 1)
            server.start()
            seconds = timed(lambda: server.control("verify", timeout=3600))
            report(f"verify {count:,} games of {len(game.keys)} keys", s=seconds, us_a_game=seconds / count * 1e6,
                   MiB_at_most=server.memory("VmHWM") / MIB)
            backup = server.folder / "backup"
            seconds = timed(lambda: server.control("backup", backup))
            server.stop()
            report("their backup", MiB=backup.stat().st_size / MIB, s_to_make=seconds,
                   s_to_restore=timed(lambda: server.control("restore", backup)))


def abuse():
    for each in misuse.ABUSES:
        with owner() as test:
            server = misuse.target(test)
            quiet, honest = Walker(server).stroll(0.05), Walker(server)
            with misuse.going_on(each, server, 4):
                time.sleep(1)
                busy = honest.stroll(0.05)
            report(each.__name__.replace("_", " "), us_quiet=quiet * 1e6, us_meanwhile=busy * 1e6, times=busy / quiet,
                   MiB_at_most=server.memory("VmHWM") / MIB)


def main():
    benchmarks = {each.__name__: each
                  for each in (routes, logins, resume, replay, watchers, memory, crowd, abuse, size, commands, archive,
                               bot)}
    allow_most_descriptors()
    if unknown := set(sys.argv[1:]) - set(benchmarks):
        sys.exit(f"there is no benchmark {unknown.pop()}; there are: {', '.join(benchmarks)}")
    for name in sys.argv[1:] or benchmarks:
        benchmarks[name]()


if __name__ == "__main__":
    main()
