"""
A crowd plays, watches, talks and enters contests, while games and the server are killed at random. Then every finished
game must verify, every other resume, and every contest add up.
"""
import contextlib
import os
import random
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor

from clients.bot.connection import Connection
from clients.bot.player import play
from tests.contests.contest import announcements, push
from tests.mega65.bot import ENTER, hello
from tests.server.players import Player, ServerTest
from tests.support.server import FULL, SANITIZED, TIMEOUT, allow_most_descriptors

PLAYERS, SECONDS = (2000, 1200) if FULL and not SANITIZED else (200, 60) if FULL else (40, 3)
BOTS = PLAYERS // 100 + 2
TRIES = 3
TALK = b'\x1b "hello' + ENTER
MOVES = [bytes([key]) for key in b"hjklyubnHJKL    ss>i.,\x1b\x1bp"] + [ENTER, b"tle", b"qf", b"rf", b"ea", b"Sp", TALK]
WATCHING = [b" "] * 6 + [TALK, TALK, b"r", b"$", b"w", b"\x1ba", b"\x1bb"]
SIGNS = {"talk": rb"z\d+: hello", "following": rb"has left the dungeon"}  # What someone must have been shown.
FAULTS = "crashes it|does not replay|cannot"


class Wanderer:
    """On each visit it plays, enters a contest or watches, without looking at the screen. Two in three take a name."""

    def __init__(self, number):
        self.number, self.key, self.socket, self.heard = number, "", None, b""
        self.opening, self.moves = b"", MOVES

    def leave(self):
        if self.socket:
            self.socket.close()
        self.socket, self.heard = None, b""

    def arrive(self, server, chance):
        # To one who has a name already, the letters of this one mean nothing.
        name = b"anz%d\r\x1b" % self.number if self.number % 3 else b""
        errand, self.moves = chance.choice([
            (b"", MOVES), (b"", MOVES), (b"", MOVES), (b"cap", MOVES), (b"cbp", MOVES), (b"ww", WATCHING),
            (b"wa", WATCHING), (b"wpz%d\r" % chance.randrange(PLAYERS), WATCHING)])
        self.opening = errand and name + errand
        self.socket = socket.create_connection(server.address("cells"), 60)
        self.socket.sendall(hello(self.key, resume=not errand))
        self.socket.setblocking(False)

    def act(self, server, chance, keys):
        """Returns what it was sent."""
        received = b""
        if not self.socket:
            self.arrive(server, chance)
        with contextlib.suppress(BlockingIOError):
            if not (received := self.socket.recv(65536)):
                raise ConnectionError
            self.heard += received[:max(22 - len(self.heard), 0)]
        if given := re.match(rb"CELLS\x01\x1d\x0e(.{14})", self.heard):
            self.key = given[1].decode()
            keys.add(self.key)
        # Keys wait until the player's own is known, so that every stored game can be found again.
        if len(self.heard) == 22:
            luck = chance.random()
            self.socket.send(self.opening or (b"\x1b \x1bQy" if luck < 0.003 else chance.choice(self.moves)))
            self.opening = b""
            if luck > 0.99:
                self.leave()
        return received


class ExampleBot:
    """Plays real games, by the view as data, choices and walks. A key that is never answered makes it time out."""

    def __init__(self):
        self.key, self.resumes, self.is_wanted = "", 0, True

    def play_on(self, server, keys):
        while self.is_wanted:
            try:
                with contextlib.closing(Connection(server.address("cells"), self.key)) as connection:
                    self.key = connection.play_key
                    keys.add(self.key)
                    self.resumes += "resume" in connection.choices["p"]
                    while self.is_wanted:
                        play(connection)
            except ConnectionError:
                time.sleep(0.05)

    def dismiss(self):
        self.is_wanted = False


def hold_contest(server, name, seconds, dungeon):
    server.control("contest", "create", name, "--from", "now", "--to", f"+{seconds}s", "--dungeon", dungeon,
                   "--tries", TRIES)


def ways_to_resume(server, key):
    with contextlib.closing(Player(server, key)) as lobby:
        ways = re.findall(r"\b([pn])\) .*resume", lobby.text)
        push(lobby, b"c", "Back")
        return ways + [f"c{letter}p" for letter in re.findall(r"(\w)\) .*in progress", lobby.text)]


class Soak(ServerTest):
    def test_no_game_is_lost(self):
        allow_most_descriptors()
        server, keys = self.serve({"limits.per_address": 0, "contests.recurring": "off"}), set()
        hold_contest(server, "long", 24 * 3600, "same")
        bots, threads = [ExampleBot() for _ in range(BOTS)], self.enterContext(ThreadPoolExecutor(BOTS))
        for bot in bots:
            self.addCleanup(bot.dismiss)
        playing = [threads.submit(bot.play_on, server, keys) for bot in bots]
        restarts = self.run_crowd(server, keys, bots, playing)
        for bot in bots:
            bot.dismiss()
        server.stop()
        for each in playing:
            each.result()

        server.start()
        self.await_rows(server, "SELECT name FROM contests WHERE state != 3", [("long",)])
        self.assertRegex(server.control("verify").stdout, r"Replayed ([1-9]\d*) games: \1 confirmed, 0 not")
        self.check_contests(server)
        unfinished = server.query("SELECT count(*) FROM saves")[0][0]
        self.assertEqual(self.resume_all(server, keys), unfinished)
        self.assertNotRegex(server.log(), FAULTS)
        (games, by_bots, in_contests), = server.query("SELECT count(*), sum(bot_declared), count(contest) FROM games")
        print(f"{games} games finished, {by_bots} by bots and {in_contests} in contests; {unfinished} resumed; "
              f"{restarts} kills, after which the bots resumed {sum(bot.resumes for bot in bots)} times")

    def run_crowd(self, server, keys, bots, playing):
        """Each time the server is killed, a contest begins, which ends at about the time of the next kill."""
        chance, crowd = random.Random(9), [Wanderer(number) for number in range(PLAYERS)]
        start, period, restarts, unseen = time.monotonic(), max(SECONDS // 10, 1), 0, dict(SIGNS)

        def what_has_yet_to_happen():
            happened = {"a bot's resume": any(bot.resumes for bot in bots),
                        "a contest game's end": server.query("SELECT 1 FROM games WHERE contest LIMIT 1")}
            return [*unseen, *(what for what, has in happened.items() if not has)]

        while (spent := time.monotonic() - start) < SECONDS or what_has_yet_to_happen():
            self.assertLess(spent, SECONDS + 2 * TIMEOUT, what_has_yet_to_happen() if spent > SECONDS else "")
            for each in playing:
                self.assertFalse(each.done() and each.exception())
            for wanderer in crowd:
                try:
                    shown = wanderer.act(server, chance, keys)
                    unseen = {what: sign for what, sign in unseen.items() if not re.search(sign, shown)}
                except ConnectionError:
                    wanderer.leave()
            for victim in chance.sample(games := server.games(), min(len(games), 1)):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(victim, 9)
            if spent > (restarts + 1) * period:
                self.assertNotRegex(server.log(), FAULTS)
                server.kill()
                server.start()
                restarts += 1
                hold_contest(server, f"cup{restarts}", period + 1, ("same", "own")[restarts % 2])
            time.sleep(PLAYERS / 4000)
        for wanderer in crowd:
            wanderer.leave()
        for name, in server.query("SELECT name FROM contests WHERE state < 2 AND name != 'long'"):
            server.control("contest", "cancel", name, check=False)  # It may have ended since.
        return restarts

    def check_contests(self, server):
        """No try has gone missing or come free, each table has its players' best, and each result was told once."""
        self.await_rows(server, "SELECT id FROM games WHERE standing = 0", [])
        self.assertEqual(server.query("SELECT contest, player, tries, gold FROM entrants ORDER BY 1, 2"),
                         server.query("SELECT contest, player, count(*), max(gold) FROM"
                                      " (SELECT contest, player, gold FROM games WHERE contest"
                                      "  UNION ALL SELECT mode, player, -1 FROM saves JOIN contests c ON c.id = mode)"
                                      " GROUP BY 1, 2 ORDER BY 1, 2"))
        self.assertLessEqual(server.query("SELECT max(tries) FROM entrants")[0][0], TRIES)
        self.assertEqual(server.query("SELECT name FROM saves JOIN contests c ON c.id = mode WHERE state = 3"), [])
        for name, in server.query("SELECT name FROM contests WHERE state = 3 AND entrant_count"):
            self.assertEqual(announcements(server, name).count("result"), 1, name)

    def resume_all(self, server, keys):
        resumed = 0
        for key in keys:
            for way in ways_to_resume(server, key):
                with contextlib.closing(Player(server, key)) as player:
                    player.socket.sendall(way.encode())
                    player.expect(r"\A(?!.*Your choice)")
                    resumed += 1
        return resumed
