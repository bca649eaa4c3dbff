"""
Hostile games, careless visitors and a busy operator, all at once. ROGUED_SEED repeats a round's choices, though not
its timing.
"""
import contextlib
import os
import random
import re
import signal
import time

from tests.mega65.bot import hello
from tests.server.hostile import REQUESTS, ROUTES, Crowd, HostileSite, Visit
from tests.server.players import Player, ServerTest, traced_rows
from tests.support.server import FULL, MIB, SANITIZED, TIMEOUT, until
from tests.support.terminal import connect, read_to

SECONDS = int(os.environ.get("ROGUED_FUZZ_SECONDS", 240 if SANITIZED else 30)) if FULL else 0
VISITORS = [Visit.play_long_game, Visit.play_idly] + [Visit.say_all_at_once] * 2 + [Visit.do_anything] * 14
# For the second half of a round: they would keep a long game from ending in the first.
LIMITS = {"games.max_inputs": (50, 1500, 5000), "limits.per_address": (0, 128, 128), "limits.replays": (4, 32),
          "limits.megabytes_per_hour": (1, 20), "limits.replay_ms_per_second": (5, 100)}
LOGGED = {"crash": "its process died", "garbage": "its process sent garbage", "false score": "does not replay",
          "lockout": "saving all games"}
PATHS = {*(f"{request} request" for request in REQUESTS), *ROUTES, *LOGGED, *Visit.SIGHTS, "screen", "small screen",
         "five buttons", "line mode", "websocket", "play", "watch", "replay", "web watcher", "web replay", "download",
         "page", "sleep", "true score"} - {"metrics"}


class Round:
    """One data folder. Its server is stopped once in the thick of things, and once at rest."""

    def __init__(self, test, seed, reached):
        self.test, self.chance, self.reached, self.keys = test, random.Random(seed), reached, []
        self.site = HostileSite(test, seed, {
            "games.sleep_seconds": 1, "lockout.check_seconds": 1, "lockout.max_load": 4,
            "games.frame_ms": self.chance.choice((0, 1, 5)),
            "lockout.max_games": self.chance.choice((0, 0, 8)),
            "limits.keys_per_second": self.chance.choice((0, 0, 1000))})
        self.load_file = self.site.settings["lockout.load_file"] = self.site.folder / "loadavg"

    def set_load(self, load):
        draft = self.load_file.with_suffix(".new")
        draft.write_text(f"0 {load} 0\n")
        draft.rename(self.load_file)

    def note(self, *paths):
        self.reached.update(paths)

    def start(self):
        """Returns its descriptors at rest, which include one that the first page opens."""
        self.set_load(0)
        self.site.ports = dict.fromkeys(ROUTES, 0)
        self.site.start()
        self.site.say(b"GET /stats HTTP/1.0\r\n\r\n")
        until(lambda: self.site.metric("http_connections") == 1, "the page's connection to close")
        time.sleep(0.05)
        return self.site.descriptors()

    def stop(self):
        self.site.stop()
        self.note(*(path for path, words in LOGGED.items() if words in self.site.log()))
        self.note(*(f"{request} request" for request, count in self.site.requests().items() if count))
        if self.site.query("SELECT 1 FROM games WHERE standing = 1"):
            self.note("true score")

    @contextlib.contextmanager
    def crowded(self, plans=VISITORS):
        crowd = Crowd(self.site, self.chance, plans, self.keys, self.note)
        try:
            yield crowd
        finally:
            crowd.join()

    def operate(self, crowd, seconds):
        site, chance, deadline = self.site, self.chance, time.monotonic() + seconds
        while time.monotonic() < deadline:
            crowd.last_game = site.query("SELECT coalesce(max(id), 1) FROM games")[0][0]
            crowd.longest_game = site.query("SELECT game, max(length(inputs)) FROM recordings")[0][0] or 1
            crowd.live_games = re.findall(r"/watch/(\d+)", site.page("/watch"))
            playing, awake = re.search(r"Playing: (\d+), of whom (\d+)", site.control("status").stdout).groups()
            if int(awake) < int(playing):
                self.note("sleep")
            site.control(*chance.choices([
                ("kick", "127.0.0.2"), ("who",), ("notice", "Hello"), ("scores",), ("export", "json"),
                ("remove-score", chance.randint(1, crowd.last_game)),
            ], (5, 1, 1, 1, 1, 1))[0], check=False)
            if chance.random() < 0.05:
                site.process.send_signal(signal.SIGHUP)
            time.sleep(0.2)

    def overload(self, crowd):
        self.set_load(9)
        until(lambda: self.operate(crowd, 0.1) or LOGGED["lockout"] in self.site.log(), "the lockout")
        self.set_load(0)

    def check_honest_player(self):
        with contextlib.closing(Player(self.site, options="fruit=honest")) as player:
            player.answer(b"n", "27")
            player.expect("Hp:")
            player.press(b"l")
            self.test.assertEqual(player.dungeon(), traced_rows(27, b"l")[-1][0])

    def run(self):
        self.start()
        with self.crowded([Visit.play_long_game]):
            until(lambda: self.site.requests()["restore"], "a snapshot to be resumed")
            until(lambda: self.site.query("SELECT 1 FROM recordings"), "a long game to end")
        with self.crowded() as crowd:
            self.operate(crowd, 3)
            crowd.stop_coming()
            self.stop()
        self.site.settings.update({name: self.chance.choice(values) for name, values in LIMITS.items()})
        resting = self.start()
        with self.crowded() as crowd:
            self.operate(crowd, 1.5)
            self.overload(crowd)
            self.operate(crowd, 1)
        self.site.control("verify", check=False)
        self.await_rest(resting)
        self.check_honest_player()
        self.stop()

    def await_rest(self, descriptors):
        def held():
            counts = {"descriptors": self.site.descriptors() - descriptors, "processes": len(self.site.games())}
            counts.update({name: self.site.metric(name) for name in ("sessions", "games_awake", "watchers", "replays")})
            time.sleep(0.05)
            return {name: count for name, count in counts.items() if count > 0}

        until(lambda: not held(), lambda: f"the server to let go of {held()}")


class Hostile(ServerTest):
    def test_any_sequence_of_replies_is_survived(self):
        """Rounds go on until the time is spent and every path has been reached."""
        seed = int(os.environ.get("ROGUED_SEED", random.randrange(2**31) if FULL else 1))
        reached, start = set(), time.monotonic()
        while (spent := time.monotonic() - start) < SECONDS or not reached >= PATHS:
            self.assertLess(spent, SECONDS + 5 * TIMEOUT, f"never reached: {PATHS - reached}")
            current = Round(self, seed, reached)
            try:
                current.run()
            except Exception as error:
                raise AssertionError(f"with ROGUED_SEED={seed}:\n{current.site.log()[-8000:]}") from error
            print(f"Seed {seed}: {current.site.requests()}; not yet reached: {sorted(PATHS - reached)}", flush=True)
            self.doCleanups()
            seed += 1

    def start_script(self, fruit, keys, settings=None):
        site = HostileSite(self, 0, settings)
        site.start()
        link = connect(site, "cells")
        link.sendall(hello(resume=True, options=f"fruit={fruit}") + keys)
        return site, link

    def assert_given_up(self, site, link, request, most):
        def is_closed():
            self.assertLessEqual(site.requests()[request], most)
            return site.requests()["show"] > 0 and site.metric("games_awake") == 0

        until(is_closed, "the game to be closed")
        self.assertLessEqual(site.requests()[request], most)
        read_to(link, b"crashing")

    def test_a_game_that_will_not_resign_is_closed(self):
        site, link = self.start_script("deaf", b"\x1b" * 10, {"games.max_inputs": 10})
        self.assert_given_up(site, link, "input", 30)

    def test_a_game_that_dies_untouched_is_not_restarted_for_ever(self):
        site, link = self.start_script("fragile", b"")
        self.assert_given_up(site, link, "show", 5)

    def test_an_endless_flight_does_not_fill_a_download(self):
        site, _ = self.start_script("endless", b"\x1b" * 10, {"games.max_inputs": 10, "games.cpu_seconds": 30})
        until(lambda: site.query("SELECT 1 FROM recordings"), "the game to end")
        before, inputs, download = site.memory(), site.requests()["input"], connect(site, "http")
        download.sendall(b"GET /games/1.ttyrec HTTP/1.1\r\nHost: localhost\r\n\r\n")

        def has_ended():
            self.assertLess(site.memory() - before, 100 * MIB)
            return site.requests()["input"] > inputs and site.metric("replays") == 0

        until(has_ended, "the download to end")
