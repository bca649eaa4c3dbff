"""While the server is misused an honest player plays on, and afterwards nothing is left behind."""
import contextlib
import os
import pwd
import signal
import socket
import ssl
import time

from tests.mega65.bot import ENTER, REFUSED, hello
from tests.server import abuse
from tests.server.players import Player, ServerTest, in_dungeon, traced_rows
from tests.support.server import FULL, MIB, SANITIZED, TIMEOUT, limited, until
from tests.support.terminal import Terminal, read_to

TLS_HANDSHAKE = b"\x16"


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
        expected = traced_rows(27, b"lh")[-1][0]
        with contextlib.suppress(TimeoutError):  # Random keys can watch this game, which brings frames unasked.
            while honest.dungeon() != expected:
                honest.settle()
        self.assertEqual(honest.dungeon(), expected)
        until(lambda: (server.descriptors(), len(server.games())) == (descriptors, 1),
              lambda: f"{server.descriptors()} descriptors to be {descriptors}, and {server.games()} one game")
        # A hash that was under way still holds its memory.
        until(lambda: SANITIZED or server.memory() - memory < 16 * MIB, "the memory to be given back")
        self.assertLess(server.stored() - stored, 8 * MIB)
        self.assertLessEqual(server.query("SELECT count(*) FROM players")[0][0], 250)
        server.stop()

    def test_an_abuse_that_does_not_land_fails(self):
        server = self.serve({"limits.per_address": 0}, routes=["telnet", "cells", "metrics"])
        for misuse in abuse.connection_flood, abuse.guessed_keys:
            with self.assertRaisesRegex(AssertionError, "did not land"):
                misuse(abuse.Abuser(server, seconds=0.1, patience=0.1))
        server.stop()
        with self.assertRaises(ConnectionRefusedError):
            abuse.connection_flood(abuse.Abuser(server, seconds=0.1, patience=0.1))

    def test_connecting_too_often_is_refused_with_a_reason(self):
        server = self.serve({"limits.connections_per_second": 1})

        def refused():
            with socket.create_connection(server.address("telnet"), 60) as connection:
                return b"connecting too often" in connection.recv(200)

        until(refused)
        Terminal(server, source="127.0.0.2").expect("Play")

    def test_ssh_visitors_do_not_share_the_gateways_limits(self):
        server = self.serve({"local.gateway_user": pwd.getpwuid(os.geteuid()).pw_name, "limits.per_address": 2,
                             "limits.connections_per_second": 1})
        crowd = [socket.socket(socket.AF_UNIX) for _ in range(30)]
        for connection in crowd:
            self.addCleanup(connection.close)
            connection.settimeout(60)
            connection.connect(str(server.data / "play"))
        for number, connection in enumerate(crowd):
            connection.sendall(b"FROM 192.0.2.%d\n" % min(number, 27) + hello())
            read_to(connection, b"Too many connections" if number == 29 else b"Dungeons")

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
        with limited(server.process.pid, "nofile", server.descriptors() + 1):
            last = Player(server, resume=True)
            self.assertIn("cannot be started just now", last.text)
            Terminal(server).expect("The server is full")
        last.press(ENTER + b"p")
        self.assertIn("Hp:", last.text)

    def test_with_no_processes_left_a_player_is_told(self):
        server = self.serve(abuse.UNPRIVILEGED)
        playing = in_dungeon(server, 27)
        with abuse.no_more_processes(server):
            latecomer = Player(server, resume=True)
            self.assertIn("cannot be started just now", latecomer.text)
            playing.press(b"i")
            self.assertIn("Some food", playing.text)
        latecomer.press(ENTER + b"p")
        self.assertIn("Hp:", latecomer.text)

    def line_up_handshakes(self, count):
        """The server finds them all waiting at once."""
        server, sent = self.serve({"limits.per_address": 0}, routes=["tls"]), ssl.MemoryBIO()
        with self.assertRaises(ssl.SSLWantReadError):
            ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), sent, server_hostname="localhost").do_handshake()
        client_hello = sent.read()
        server.process.send_signal(signal.SIGSTOP)
        try:
            clients = [self.enterContext(socket.create_connection(server.address("tls"), TIMEOUT))
                       for _ in range(count)]
            for client in clients:
                client.sendall(client_hello)
        finally:
            server.process.send_signal(signal.SIGCONT)
        return server, clients

    def test_a_stop_waits_for_handshakes_that_are_under_way(self):
        server, clients = self.line_up_handshakes(40)
        clients.pop().close()
        self.assertEqual(clients[0].recv(1), TLS_HANDSHAKE)
        server.stop()
        self.assertNotIn("work left", server.log())

    def test_handshakes_past_the_limit_are_closed_and_the_rest_answered(self):
        if not FULL:
            self.skipTest("it takes seconds of arithmetic")
        answers = []
        for client in self.line_up_handshakes(800)[1]:
            with contextlib.suppress(ConnectionResetError):
                answers.append(client.recv(1))
        self.assertEqual(answers[:512], [TLS_HANDSHAKE] * 512)

    def test_a_stalled_handshake_is_cut_off(self):
        if not FULL:
            self.skipTest("it waits out the deadline")
        server = self.serve(routes=["tls", "cells"])
        for connection in [socket.create_connection(server.address(route), 60) for route in server.ports]:
            with connection, connection.makefile("rb") as stream:
                self.assertLess(len(stream.read()), 100)
