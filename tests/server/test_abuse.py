"""While the server is misused an honest player plays on, and afterwards nothing is left behind."""
import contextlib
import os
import pwd
import resource
import socket
import time

from tests.mega65.bot import ENTER, REFUSED
from tests.server import abuse
from tests.server.players import Player, ServerTest, in_dungeon, traced_rows
from tests.support.server import FULL, SANITIZED, children, until
from tests.support.terminal import Terminal

MIB = 1024 * 1024


class Abuse(ServerTest):
    def test_an_honest_player_plays_on_and_nothing_leaks(self):
        for misuse in abuse.ABUSES:
            with self.subTest(misuse.__name__):
                self.withstand(misuse, abuse.target(self))

    def withstand(self, misuse, server):
        honest = in_dungeon(server, 27)
        honest.press(b"l")
        descriptors, memory, stored = server.descriptors(), server.memory(), server.stored()
        with abuse.going_on(misuse, server, 12 if FULL else 0.6) as abuser:
            while abuser.is_alive():
                honest.press(b"i ")
                time.sleep(0.05)
            # Two password hashes at once take 128 MiB. A sanitizer holds on to what is freed.
            self.assertTrue(SANITIZED or server.memory() - memory < 140 * MIB)
        honest.press(b"h")
        self.assertEqual(honest.dungeon(), traced_rows(27, b"lh")[-1][0])
        until(lambda: (server.descriptors(), len(server.games())) == (descriptors, 1),
              lambda: f"{server.descriptors()} descriptors to be {descriptors}, and {server.games()} one game")
        self.assertTrue(SANITIZED or server.memory() - memory < 16 * MIB)
        self.assertLess(server.stored() - stored, 8 * MIB)
        self.assertLessEqual(server.query("SELECT count(*) FROM players")[0][0], 250)
        server.stop()

    def test_connecting_too_often_is_refused_with_a_reason(self):
        server = self.serve({"limits.connections_per_second": 1})

        def refused():
            with socket.create_connection(server.address("telnet"), 60) as connection:
                return b"connecting too often" in connection.recv(200)

        until(refused)
        Terminal(server, source="127.0.0.2").expect("Play")

    def test_a_pasted_book_is_refused_and_the_game_kept(self):
        server = self.serve(abuse.DEFAULTS)
        player = in_dungeon(server, 27)
        player.press(b"l")
        player.socket.sendall(b"\x1b" * 50000)
        with contextlib.suppress(ConnectionResetError):
            player.await_goodbye()
        self.assertEqual(player.goodbye, REFUSED)
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), traced_rows(27, b"l")[-1][0])

    def test_with_no_descriptors_left_a_newcomer_is_told(self):
        server = self.serve()
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (server.descriptors() + 1, limits[1]))
        last = Player(server, resume=True)
        self.assertIn("cannot be started just now", last.text)
        Terminal(server).expect("The server is full")
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, limits)
        last.press(ENTER + b"p")
        self.assertIn("Hp:", last.text)

    def test_with_no_processes_left_a_player_is_told(self):
        if os.geteuid() != 0:
            self.skipTest("cannot become another user")
        server = self.serve({"server.user": "nobody"})
        playing = in_dungeon(server, 27)

        def allow_processes(limit):
            if not (child := os.fork()):
                nobody = pwd.getpwnam("nobody")
                os.setgid(nobody.pw_gid)
                os.setuid(nobody.pw_uid)
                resource.prlimit(*children(server.process.pid), resource.RLIMIT_NPROC, (limit, most))
                os._exit(0)
            self.assertEqual(os.waitpid(child, 0)[1], 0)

        most = resource.getrlimit(resource.RLIMIT_NPROC)[1]
        allow_processes(1)
        latecomer = Player(server, resume=True)
        self.assertIn("cannot be started just now", latecomer.text)
        playing.press(b"i")
        self.assertIn("Some food", playing.text)
        allow_processes(most)
        latecomer.press(ENTER + b"p")
        self.assertIn("Hp:", latecomer.text)

    def test_a_stalled_handshake_is_cut_off(self):
        if not FULL:
            self.skipTest("it waits out the deadline")
        server = self.serve(routes=["tls", "cells"])
        for connection in [socket.create_connection(server.address(route), 60) for route in server.ports]:
            with connection, connection.makefile("rb") as stream:
                self.assertLess(len(stream.read()), 100)
