"""The benchmarks of play. Every time is a median, as a client on loopback sees it."""
import contextlib
import multiprocessing
import resource
import select
import statistics
import sys
import time

from tests.bench.measure import STEPS, WAYS, Walker, median, owner, read_to, report, serving, timed, tree_kib
from tests.game import recording
from tests.mega65.bot import COMMAND, ENTER, hello
from tests.server import abuse as misuse
from tests.server.players import Player, in_dungeon, named
from tests.support.server import until
from tests.support.terminal import Terminal, connect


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


def long_game(server, count):
    """The winning regression game but for its end, with Escapes spread through it to make `count` keys."""
    game = recording.load("win")
    keys, player, padded = game.keys[:-40], in_dungeon(server, game.dungeon), 0
    for played, key in enumerate(keys, 1):
        player.press(bytes([key]))
        # With no monster in sight, an Escape rolls no dice.
        calm = player.wait == COMMAND and key not in b"0123456789" and not any(map(str.isupper,
                                                                                   "".join(player.rows[1:23])))
        while calm and padded < (count - len(keys)) * played // len(keys):
            escapes = min((count - len(keys)) * played // len(keys) - padded, 200)
            player.socket.sendall(b"\x1b" * escapes)
            for _ in range(escapes):
                player.settle()
            padded += escapes
    return player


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


def replay():
    for count in (1000, 30000, 300000):
        with serving() as server:
            player = long_game(server, count)
            player.quit_game()
            player.press(ENTER + ENTER + b"wr")
            opening = timed(lambda: player.press(b"a"))
            player.socket.sendall(b" ")
            player.expect("Paused")

            def seek():
                before = player.rows[-1]
                player.socket.sendall(b">")
                while player.rows[-1] == before:
                    player.settle()
            # The server makes a viewer rest between seeks.
            times = [time.sleep(0.2) or timed(seek) for _ in range(25)]
            report(f"replay of {count:,} keys", ms_to_open=opening * 1e3, ms_a_seek=statistics.median(times) * 1e3,
                   ms_to_verify=timed(lambda: server.control("verify")) * 1e3)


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


def crowd():
    with serving() as server:
        walkers = [Walker(server) for _ in range(9000)]
        times = [timed(walker.step) for _ in range(3) for walker in walkers]
        report(f"{len(server.games()):,} players at once", us_a_step=statistics.median(times) * 1e6,
               MiB=tree_kib(server) / 1024)


def abuse():
    for each in misuse.ABUSES:
        with owner() as test:
            server = misuse.target(test)
            quiet, honest = Walker(server).stroll(0.05), Walker(server)
            with misuse.going_on(each, server, 4):
                time.sleep(1)
                busy = honest.stroll(0.05)
            report(each.__name__.replace("_", " "), us_quiet=quiet * 1e6, us_meanwhile=busy * 1e6, times=busy / quiet)


def main():
    benchmarks = {each.__name__: each for each in (routes, logins, resume, replay, watchers, memory, crowd, abuse)}
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if unknown := set(sys.argv[1:]) - set(benchmarks):
        sys.exit(f"there is no benchmark {unknown.pop()}; there are: {', '.join(benchmarks)}")
    for name in sys.argv[1:] or benchmarks:
        benchmarks[name]()


if __name__ == "__main__":
    main()
