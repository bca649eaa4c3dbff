"""Many people at one moment: a contest's opening and its close, and a line of talk."""
import statistics
import time

from tests.bench.chores import await_chores
from tests.bench.material import ENTRANTS, open_cup
from tests.bench.measure import TELNET_ANSWERS, await_all, bystander, cpu_ms, dial, report, serving, timed
from tests.bench.pages import time_pages
from tests.cells import client as cells
from tests.contests.contest import end_in
from tests.mega65.bot import hello
from tests.server.players import named
from tests.support.server import until

PAUSE = 0.012  # Within the usual limit on keys.


def report_phase(name, keys, **figures):
    report(name, **figures, ms_for_another_key=statistics.median(keys), ms_at_worst=max(keys))


def open_contest(site, entrants):
    with bystander(site, PAUSE) as keys:
        cpu, start = cpu_ms(site), time.perf_counter()
        for connection in entrants:
            connection.sendall(b"cap")
        times = await_all(entrants, b"Exp")
    report_phase(f"{len(entrants):,} enter at once", keys, ms_to_the_last_screen=(times[-1] - start) * 1e3,
                 ms_of_CPU=cpu_ms(site) - cpu)


def explore_until(site, entrants, end):
    """Once a second each puts any message away and explores, which the server does at 100 steps a second."""
    with bystander(site, PAUSE) as keys:
        steps, start = site.metric("keys_total"), time.time()
        while time.time() < end - 1:
            began = time.time()
            for index, connection in enumerate(entrants):
                time.sleep(max(began + index / len(entrants) - time.time(), 0))
                connection.sendall(b" " + cells.EXPLORE)
        time.sleep(max(end - time.time(), 0))
    report_phase("they explore", keys, steps_a_second=(site.metric("keys_total") - steps - len(keys)) / (end - start))


def close_contest(site, end):
    with bystander(site, PAUSE) as keys:
        cpu, commits = cpu_ms(site), site.metric("commits_total")
        until(lambda: site.query("SELECT state FROM contests") == [(3,)], "the result")
        seconds = time.time() - end
    report_phase("it closes on them", keys, ms_to_the_result=seconds * 1e3, ms_of_CPU=cpu_ms(site) - cpu,
                 commits=site.metric("commits_total") - commits)


def contest(*sizes):
    """SIZE players enter a contest at once, and are still playing when it closes. Then its pages."""
    for count in sizes or (100, 1000):
        with serving(["cells", "http", "metrics"], contests__recurring="off", limits__keys_per_second=None) as site:
            greeting = cells.hello(cells.DATA | cells.HINTS)
            entrants = [dial(site, "cells", greeting + b"anEntrant%d\rq" % number) for number in range(count)]
            until(lambda: site.query("SELECT count(name) FROM players") == [(count,)], "their names")
            site.control("contest", "create", "cup", "--from", "now", "--to", f"+{4 + count // 250}s")
            end = site.api("contests/cup")["ends"]
            open_contest(site, entrants)
            if time.time() < end - 1:  # A busy machine may have spent it all on entering.
                explore_until(site, entrants, end)
            close_contest(site, end)
            assert site.query("SELECT count(*) FROM entrants WHERE game") == [(count,)]
            time_pages(site, ["/contests", "/contests/cup", f"/contests/cup?from={max(count - 20, 1)}",
                              "/api/v1/contests/cup?limit=100", "/tv"], {"the table": b"caqq"})


def time_cup_pages(site, entrants):
    """With the lists that must skip its games while they are secret."""
    time_pages(site, ["/contests/cup", f"/contests/cup?from={max(entrants - 20, 1)}", "/api/v1/contests/cup?limit=100"],
               {"the table": b"caqq", "the replays": b"wrqq"},
               ["/", "/tv", "/contests", "/games", "/scores", "/stats", "/news", "/players/guest-1",
                "/api/v1/games?limit=100", "/api/v1/players/guest-1/games?limit=100",
                f"/api/v1/contests/cup?limit=100&from={max(entrants - 100, 1)}"])
    report("roguectl contest results", ms=timed(lambda: site.control("contest", "results", "cup")) * 1e3)


def large_contest(*sizes):
    """The pages and the close of a contest whose SIZE entrants have each finished three of the bot's games."""
    for entrants in sizes or ENTRANTS:
        with serving(["cells", "http", "metrics"], open_cup(entrants), contests__recurring="off") as site:
            (saved,), = site.query("SELECT count(*) FROM saves")
            print(f"While it is open, with {entrants:,} entrants, of whom {saved:,} have a game saved:")
            time_cup_pages(site, entrants)
            site.stop()
            end_in(site, 2)
            site.start()
            end = site.api("contests/cup")["ends"]
            time.sleep(max(end - time.time(), 0))
            close_contest(site, end)
            assert site.query("SELECT count(*) FROM games WHERE standing = 7") == [(3 * entrants + saved,)]
            with bystander(site, PAUSE) as keys:
                seconds = timed(lambda: await_chores(site))
            report_phase("its games join the xlogfile", keys, ms=seconds * 1e3)
            print("Once it has closed:")
            time_cup_pages(site, entrants)


def say_to_new_crowd(server, speaker, count):
    """Returns the milliseconds until all have the line, of the server's CPU, and of another player's slowest key."""
    ways = [("telnet", TELNET_ANSWERS), ("cells", hello()), ("http", hello())]
    crowd = [dial(server, route, opening + b"wpAda\r") for route, opening in (ways * count)[:count]]
    await_all(crowd, b"Exp")
    speaker.socket.sendall(b'"Quaff')
    with bystander(server, 0.001) as keys:
        time.sleep(0.2)
        cpu, start = cpu_ms(server), time.perf_counter()
        speaker.socket.sendall(b"\r")
        figures = (await_all(crowd, b"uaff")[-1] - start) * 1e3, cpu_ms(server) - cpu
    for connection in crowd:
        connection.close()
    return *figures, max(keys)


def talk(*sizes):
    """A player says a line to SIZE watchers, who are on terminals, cells and browsers' sockets in equal parts."""
    for count in sizes or (100, 1000):
        with serving(["telnet", "cells", "http"]) as server:
            speaker = named(server, "Ada")
            speaker.answer(b"n", "27")
            wait, cpu, key = map(statistics.median, zip(*(say_to_new_crowd(server, speaker, count) for _ in range(3))))
            report(f"a line to {count:,} watchers", ms_to_the_last=wait, ms_of_CPU=cpu, ms_for_another_key_at_worst=key)
