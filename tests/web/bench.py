"""Measures the site over loopback, with made-up games, and prints the figures. It judges nothing."""
import http.client
import os
import re
import statistics
import subprocess
import time

from tests.bench.material import made_up
from tests.bench.measure import cpu_ms, owner
from tests.mega65.bot import hello
from tests.server.players import FAULTY, SCORE_FILE
from tests.support.server import MIB, program, until
from tests.support.terminal import connect
from tests.web.site import CACHE_SECONDS, Site

ROUNDS, SECONDS = 15, 5
DEFAULTS = {"limits.requests_per_minute": None, "limits.keys_per_second": None, "games.frame_ms": None}


def on_a_site(measure):
    """Makes `measure(site, a real game's number)` a benchmark of so many games, by a tenth as many players."""
    def benchmark(games=10000):
        with owner() as test:
            site = Site(test, FAULTY, ("http", "https", "cells", "metrics"), start=False)
            site.start_with(made_up(games))
            site.finish("win", "Winnie").close()
            print(f"{games} games; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
            measure(site, site.api("players/Winnie")["best"][0]["id"])

    benchmark.__name__, benchmark.__doc__ = measure.__name__, measure.__doc__
    return benchmark


def restart(site, settings):
    site.stop()
    site.settings.update(settings)
    site.start()


@on_a_site
def site_pages(site, played):
    """The lists, searches and API calls, uncached, among SIZE made-up games."""
    last = site.query("SELECT max(id) FROM games WHERE gold = 0")[0][0]
    middle = site.query("SELECT max(id) FROM games WHERE gold = 150")[0][0] or last
    paths = ["/", "/stats", "/games", "/watch", "/play", f"/games/{played}", f"/games/{last}", "/players/bot",
             f"/players/bot?from={played // 2}", f"/scores?from={last}", "/api/v1/stats", "/api/v1/live",
             f"/api/v1/games/{played}", "/api/v1/games?limit=100", "/api/v1/players?limit=100", "/api/v1/players/bot",
             "/api/v1/players/bot/games?limit=100", f"/api/v1/scores?limit=100&from={middle}"]
    paths += [f"/scores?board={board}" for board in ("all", "month", "week", "winners", "deepest")]
    for name in ("g", "guest-12", "guest-777", "s", "sil", "silm", "bot", "zz"):
        paths += [f"/scores?name={name}", f"/scores?board=winners&name={name}",
                  f"/api/v1/scores?limit=100&board=deepest&name={name}&from={middle}"]
    client = http.client.HTTPConnection(*site.address("http"))
    samples = {path: [] for path in paths}
    for _ in range(ROUNDS):
        time.sleep(CACHE_SECONDS)
        for path in paths:
            cpu, start = cpu_ms(site), time.perf_counter()
            client.request("GET", path)
            response = client.getresponse()
            assert response.read() and response.status == 200, path
            samples[path].append(((time.perf_counter() - start) * 1000, cpu_ms(site) - cpu))
    print(f"Uncached, in ms, of {ROUNDS} each:\n median   worst     CPU")
    for path, (times, cpus) in sorted(((path, tuple(zip(*each))) for path, each in samples.items()),
                                      key=lambda line: statistics.median(line[1][1])):
        print(f"{statistics.median(times):7.2f} {max(times):7.2f} {statistics.median(cpus):7.2f}  {path}")


def start_load(site, path, connections, script="", route="http"):
    """It stops by itself."""
    (site.folder / "load.lua").write_text(script)
    return subprocess.Popen(["wrk", "-t1", f"-c{connections}", f"-d{SECONDS}", "-s", site.folder / "load.lua",
                             f"{route}://{site.host}:{site.ports[route]}{path}"], stdout=subprocess.PIPE, text=True)


def finish_load(load):
    """The requests made, and how many were refused."""
    report = load.communicate()[0]
    refused = re.search(r"Non-2xx or 3xx responses: (\d+)", report)
    return int(re.search(r"(\d+) requests in", report)[1]), int(refused[1]) if refused else 0


def key_latency_us(site):
    """The median over a player's keys, 50 a second. They take no turn, so the player cannot die."""
    times = []
    with connect(site, "cells", "127.0.0.9") as player:
        player.sendall(hello(resume=True) + b"s")
        time.sleep(0.5)
        player.recv(65536)
        deadline = time.monotonic() + SECONDS - 1
        while time.monotonic() < deadline:
            start = time.perf_counter()
            player.sendall(b"v" if len(times) % 2 else b"\x1b")
            player.recv(65536)
            times.append((time.perf_counter() - start) * 1e6)
            time.sleep(0.02)
    return statistics.median(times)


def report_latency(site, what, loaded, quiet):
    print(f"{what}; median key {loaded:.0f} us, against {quiet:.0f} quiet ({loaded / quiet:.2f} times); "
          f"peak memory {site.memory('VmHWM') / MIB:.0f} MiB")


def compare_latency(site, what, *load_arguments):
    quiet, load = key_latency_us(site), start_load(site, *load_arguments)
    loaded, (requests, refused) = key_latency_us(site), finish_load(load)
    report_latency(site, f"{what}: {requests / SECONDS:.0f} requests/s, {refused} refused", loaded, quiet)


@on_a_site
def site_flood(site, _):
    """The home page under load."""
    restart(site, {"limits.per_address": 0})
    compare_latency(site, "A steady load on the home page", "/", 13, "function delay() return 5 end")
    for thread in os.listdir(f"/proc/{site.process.pid}/task"):
        os.sched_setaffinity(int(thread), {min(os.sched_getaffinity(0))})
    for route in ("http", "https"):
        cpu = cpu_ms(site)
        requests, refused = finish_load(start_load(site, "/", 32, "", route))
        print(f"The home page by {route}, on one core: {requests / SECONDS:.0f} requests/s, {refused} refused; "
              f"{(cpu_ms(site) - cpu) * 1000 / requests:.1f} us of CPU each")


@on_a_site
def site_abuse(site, played):
    """A player's keys while the site is abused."""
    searches = 'function request() return wrk.format(nil, "/scores?name=s&from=" .. math.random(1e9)) end'
    # Each names the counter that shows that it reached the server. Downloads are too slow to meet a limit on requests.
    refused, served = "refusals_total", 'http_responses_total{class="2xx"}'
    for what, counter, *load in [("Requests without pause", refused, "/", 100),
                                 ("Costly searches", refused, "/", 100, searches),
                                 ("Downloads of a replay", served, f"/games/{played}.cast", 8),
                                 ("The xlogfile", served, "/xlogfile", 100),
                                 ("TLS handshakes", refused, "/", 100, 'wrk.headers.Connection = "close"', "https")]:
        restart(site, {"limits.per_address": None, **DEFAULTS})
        compare_latency(site, what, *load)
        assert site.metric(counter) >= 8, f"{what}: it did not land"
    quiet = key_latency_us(site)
    for count in range(1500):
        connect(site, "http", f"127.0.1.{1 + count % 15}").sendall(b"GET / HTTP/1.1\r\nHo")
    until(lambda: site.metric("http_connections") >= 1000, "the server to be holding the stalled requests")
    report_latency(site, "1,500 stalled requests from 15 addresses", key_latency_us(site), quiet)


@on_a_site
def site_exports(site, played):
    """Exports and downloads, of SIZE made-up games."""
    restart(site, {"limits.per_address": 0})
    for what in ("xlogfile", "csv", "json", "/xlogfile", f"/games/{played}.ttyrec", f"/games/{played}.cast"):
        cpu, start = cpu_ms(site), time.perf_counter()
        size = len(site.fetch(what).data if what[0] == "/" else subprocess.run(
            [program("roguectl"), *site.arguments(), "export", what], capture_output=True, check=True).stdout)
        print(f"{what if what[0] == '/' else 'export ' + what}: {size} bytes in {time.perf_counter() - start:.2f} s, "
              f"with {(cpu_ms(site) - cpu) / 1000:.2f} s of the server's CPU")


@on_a_site
def site_operator(site, _):
    """The start, scores and import-scores, among SIZE made-up games."""
    def report(what, action):
        start = time.perf_counter()
        action()
        print(f"{what}: {(time.perf_counter() - start) * 1000:.0f} ms")

    for top_players in ("no", "yes"):
        site.stop()
        site.settings["scores.top_players"] = top_players
        report("start", site.start)
        report(f"scores, with top_players={top_players}", lambda: site.control("scores"))
    report("import-scores", lambda: site.control("import-scores", SCORE_FILE))
