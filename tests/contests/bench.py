"""
Measures every page, and then the close, with a large contest in one dungeon. It judges nothing.

Each entrant has finished three made-up games, and a fifth have a real one saved, which the close has to end.
"""
import http.client
import os
import statistics
import time
from functools import partial
from typing import Callable

from tests.bench.measure import cpu_ms, serving
from tests.contests.contest import create, end_in, entrant, push, take_gold
from tests.contests.test_secrecy import addresses
from tests.server.players import Player, in_dungeon, named
from tests.web.site import CACHE_SECONDS, Site

ROUNDS = 15
CUP = "(SELECT id FROM contests WHERE name = 'cup')"


def fill(site: Site, saved: int) -> None:
    for sql in (
        "INSERT INTO games (save, player, standing, ending, killer, gold, depth, deepest, turns, rules, started, ended,"
        f" contest) SELECT -1000000 - id * 3 - try, id, 7, 0, 72, abs(random()) % 3000, 5, 5, 900, 1, 1, 2, {CUP}"
        " FROM (SELECT 0 AS try UNION SELECT 1 UNION SELECT 2), players WHERE shown_name != 'Ada'",
        "UPDATE games SET run_start = (SELECT min(id) FROM games WHERE contest) WHERE contest",
        "INSERT INTO contest_games SELECT contest, id, player FROM games WHERE contest",
        "INSERT INTO entrants SELECT contest, player, 3, max(gold), id FROM games WHERE contest GROUP BY player",
        "UPDATE contests SET entrant_count = (SELECT count(*) FROM entrants WHERE contest = id)",
        f"INSERT INTO saves (player, mode, origin, started) SELECT players.id, {CUP}, origin, 1 FROM players, saves"
        f" WHERE players.id != player LIMIT {saved}",
        "INSERT OR IGNORE INTO save_inputs SELECT id, start, bytes FROM saves, (SELECT start, bytes FROM save_inputs)",
    ):
        site.query(sql)


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def measure_pages(site: Site, entrants: int) -> None:
    paths = [path for path in addresses() if "." not in path and path != "/xlogfile"]
    paths += [f"/contests/cup?from={entrants - 50}", f"/api/v1/contests/cup?limit=100&from={entrants - 100}",
              "/players/bot", "/api/v1/games?limit=100"]
    client, player = http.client.HTTPConnection(*site.address("http")), named(site, f"V{time.time_ns() % 10**9}")

    def fetch(path: str) -> None:
        client.request("GET", path)
        client.getresponse().read()

    actions = {path: partial(fetch, path) for path in paths}
    actions |= {"lobby: c, the table, and back": partial(player.press, b"caqq"),
                "lobby: w, the replays, and back": partial(player.press, b"wrqq")}
    cpus = dict.fromkeys(actions, 0.0)
    times: dict[str, list[float]] = {name: [] for name in actions}
    for _ in range(ROUNDS):
        time.sleep(CACHE_SECONDS)
        for name, action in actions.items():
            cpu = cpu_ms(site)
            times[name].append(milliseconds(action))
            cpus[name] += cpu_ms(site) - cpu
    figures = [(cpus[name] / ROUNDS, statistics.median(times[name]), max(times[name]), name) for name in actions]
    print(f"Of {len(figures)} pages, uncached, the costliest and the contest's, in ms:\n    CPU  median   worst")
    for index, (cpu, median, worst, name) in enumerate(sorted(figures, reverse=True)):
        if index < 5 or "cup" in name and "contests" in name:
            print(f"{cpu:7.2f} {median:7.2f} {worst:7.2f}  {name}")
    print(f"contest results: {milliseconds(lambda: site.control('contest', 'results', 'cup')):.0f} ms")


def report_keys(what: str, player: Player, goes_on: Callable[[], bool]) -> None:
    """The keys take no turn, so the player cannot die."""
    start = time.monotonic()
    times: list[float] = []
    while goes_on():
        times.append(milliseconds(lambda: player.press(b"v" if len(times) % 2 else b"\x1b")))
        time.sleep(0.02)
    print(f"{what}: {time.monotonic() - start:.1f} s; another player's {len(times)} keys took "
          f"{statistics.median(times):.2f} ms at the median, and {max(times):.1f} ms at worst")


def measure_close(site: Site) -> None:
    site.stop()
    end_in(site, 8)
    site.start()
    player, ends = in_dungeon(site, 7), site.api("contests/cup")["ends"]
    report_keys("Before the close", player, lambda: time.time() < ends)
    report_keys("Ending the saved games", player, lambda: bool(site.query("SELECT id FROM contests WHERE state < 3")))
    report_keys("Writing the xlogfile", player, lambda: bool(site.query("SELECT * FROM chores")))


def large_contest(entrants: int = 10000) -> None:
    """Every page, and the close, of a contest with SIZE made-up entrants."""
    with serving(["http", "cells", "telnet"], contests__recurring="off") as site:
        site.fill(entrants, entrants - 1)
        create(site, "cup", "--tries", "4")
        push(take_gold(entrant(site, "Ada")), b"S", "is saved")
        site.stop()
        fill(site, entrants // 5 - 1)
        site.start()
        print(f"{entrants} entrants; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        measure_pages(site, entrants)
        measure_close(site)
        measure_pages(site, entrants)
