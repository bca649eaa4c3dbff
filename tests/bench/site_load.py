"""The site under load and under abuse, and a player's keys meanwhile. The load comes from wrk, on loopback."""
import os
import re
import statistics
import subprocess
import time

from tests.bench.material import SIZES, open_cup, ranked
from tests.bench.measure import cpu_ms, serving
from tests.mega65.bot import hello
from tests.support.server import MIB, until
from tests.support.terminal import connect

SECONDS = 5
ROUTES = "http", "https", "cells", "metrics"
USUAL_LIMITS = dict.fromkeys(["limits.per_address", "limits.requests_per_minute", "limits.keys_per_second",
                              "limits.connections_per_second", "games.frame_ms"])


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


def site_flood(games=SIZES[0]):
    """The home page under load, among SIZE of the bot's games."""
    with serving(ROUTES, ranked(games)) as site:
        compare_latency(site, "A steady load on the home page", "/", 13, "function delay() return 5 end")
        for thread in os.listdir(f"/proc/{site.process.pid}/task"):
            os.sched_setaffinity(int(thread), {min(os.sched_getaffinity(0))})
        for route in ("http", "https"):
            cpu = cpu_ms(site)
            requests, refused = finish_load(start_load(site, "/", 32, "", route))
            print(f"The home page by {route}, on one core: {requests / SECONDS:.0f} requests/s, {refused} refused; "
                  f"{(cpu_ms(site) - cpu) * 1000 / requests:.1f} us of CPU each")


def site_abuse(games=SIZES[0]):
    """A player's keys while the site is abused, among SIZE of the bot's games and a contest of all their players."""
    def any_of(*paths):
        choices = ", ".join(f'"{path}"' for path in paths)
        return (f"function request() local paths = {{{choices}}} "
                f'return wrk.format(nil, paths[math.random(#paths)] .. math.random({games // 10})) end')

    searches = 'function request() return wrk.format(nil, "/scores?name=s&from=" .. math.random(1e9)) end'
    # Each names the counter that shows that it reached the server. Downloads are too slow to meet a limit on requests.
    refused, served = "refusals_total", 'http_responses_total{class="2xx"}'
    with serving(ROUTES, open_cup(games // 10)) as site:
        (longest,), = site.query("SELECT id FROM games WHERE contest IS NULL ORDER BY turns DESC LIMIT 1")
        site.settings |= USUAL_LIMITS
        for what, counter, *load in [("Requests without pause", refused, "/", 100),
                                     ("Costly searches", refused, "/", 100, searches),
                                     ("A contest's table", refused, "/", 100, any_of("/contests/cup?from=")),
                                     ("The news and /tv", refused, "/", 100,
                                      any_of("/news?from=", "/news.atom?", "/tv?")),
                                     ("Downloads of a replay", served, f"/games/{longest}.cast", 8),
                                     ("The xlogfile", served, "/xlogfile", 100),
                                     ("TLS handshakes", refused, "/", 100, 'wrk.headers.Connection="close"', "https")]:
            site.stop()
            site.start()
            compare_latency(site, what, *load)
            assert site.metric(counter) >= 8, f"{what}: it did not land"
        quiet = key_latency_us(site)
        for count in range(1500):
            connect(site, "http", f"127.0.1.{1 + count % 15}").sendall(b"GET / HTTP/1.1\r\nHo")
        until(lambda: site.metric("http_connections") >= 1000, "the server to be holding the stalled requests")
        report_latency(site, "1,500 stalled requests from 15 addresses", key_latency_us(site), quiet)
