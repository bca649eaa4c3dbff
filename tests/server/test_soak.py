"""A crowd comes, goes and is killed at random. Then every finished game must verify, and every other resume."""
import contextlib
import os
import random
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor

from clients.bot.connection import Connection
from clients.bot.player import play
from tests.mega65.bot import ENTER, hello
from tests.server.players import Player, ServerTest
from tests.support.server import FULL, SANITIZED, allow_most_descriptors

PLAYERS, SECONDS = (2000, 1200) if FULL and not SANITIZED else (200, 60) if FULL else (40, 3)
BOTS = PLAYERS // 100 + 2
MOVES = [bytes([key]) for key in b"hjklyubnHJKL    ss>i.,\x1b\x1bp"] + [ENTER, b"tle", b"qf", b"rf", b"ea", b"Sp"]


class Wanderer:
    def __init__(self):
        self.key, self.socket, self.heard = "", None, b""

    def leave(self):
        if self.socket:
            self.socket.close()
        self.socket, self.heard = None, b""

    def act(self, server, chance, keys):
        if not self.socket:
            self.socket = socket.create_connection(server.address("cells"), 60)
            self.socket.sendall(hello(self.key, resume=True))
            self.socket.setblocking(False)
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
            self.socket.send(b"\x1b \x1bQy" if luck < 0.003 else chance.choice(MOVES))
            if luck > 0.99:
                self.leave()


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


class Soak(ServerTest):
    def test_no_game_is_lost(self):
        allow_most_descriptors()
        server, chance = self.serve({"limits.per_address": 0}), random.Random(9)
        crowd, keys = [Wanderer() for _ in range(PLAYERS)], set()
        bots, threads = [ExampleBot() for _ in range(BOTS)], self.enterContext(ThreadPoolExecutor(BOTS))
        for bot in bots:
            self.addCleanup(bot.dismiss)
        playing = [threads.submit(bot.play_on, server, keys) for bot in bots]
        start, restarts = time.monotonic(), 0
        while ((spent := time.monotonic() - start) < SECONDS or not server.query("SELECT 1 FROM games LIMIT 1")
               or not any(bot.resumes for bot in bots)):
            for each in playing:
                self.assertFalse(each.done() and each.exception())
            for wanderer in crowd:
                try:
                    wanderer.act(server, chance, keys)
                except ConnectionError:
                    wanderer.leave()
            for victim in chance.sample(games := server.games(), min(len(games), 1)):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(victim, 9)
            if spent > (restarts + 1) * max(SECONDS / 10, 1):
                self.assertNotRegex(server.log(), "crashes it|does not replay|cannot")
                server.kill()
                server.start()
                restarts += 1
            time.sleep(PLAYERS / 4000)
        for wanderer in crowd:
            wanderer.leave()
        for bot in bots:
            bot.dismiss()
        server.stop()
        for each in playing:
            each.result()
        server.start()
        self.assertRegex(server.control("verify").stdout, r"Replayed ([1-9]\d*) games: \1 confirmed, 0 not")
        unfinished, resumed = server.query("SELECT count(*) FROM saves")[0][0], 0
        for key in keys:
            with contextlib.closing(Player(server, key)) as lobby:
                choices = [choice for choice in (b"p", b"n") if re.search(rf"{choice.decode()}\) .*resume", lobby.text)]
            for choice in choices:
                with contextlib.closing(Player(server, key)) as player:
                    player.press(choice)
                    self.assertNotIn("Your choice?", player.text)
                    resumed += 1
        self.assertEqual(resumed, unfinished)
        self.assertNotRegex(server.log(), "crashes it|does not replay|cannot")
        print(f"{server.query('SELECT count(*) FROM games')[0][0]} games finished, {resumed} resumed, {restarts} kills")
        print(f"The bots finished {server.query('SELECT sum(bot_declared) FROM games')[0][0]} of them, "
              f"and resumed {sum(bot.resumes for bot in bots)} times")
