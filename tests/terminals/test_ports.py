"""Clients on the wrong port, telnet's rarer commands, and the end of a connection."""
import socket
import ssl
import termios
import time
import unittest

from tests.support.server import TIMEOUT, Server, until
from tests.support.terminal import ASK_TYPE, Client, Terminal, connect, read_to
from tests.terminals.script import LOBBY, enter_dungeon, hero, step

PLAIN = ("telnet", "raw", "petscii40", "petscii80", "cells", "http")
ENCRYPTED = ("tls", "cells-tls", "https")
GET = b"GET /play HTTP/1.1\r\nHost: localhost\r\n\r\n"
PROXY_V2 = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\x00\x0c\xc0\x00\x02\x07\xc0\x00\x02\x01pppp"
TELNET = b"\xff\xfb\x03\xff\xfd\x03"


def client_hello():
    sent = ssl.MemoryBIO()
    try:
        ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), sent, server_hostname="localhost").do_handshake()
    except ssl.SSLWantReadError:
        pass
    return sent.read()


def read_all(stream):
    return b"".join(iter(lambda: stream.recv(65536), b""))


class Ports(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=PLAIN + ENCRYPTED, settings={"limits.per_address": 0})

    def assert_sent_to(self, stream, pieces, route):
        for piece in pieces:
            stream.sendall(piece)
            time.sleep(0.005 * (len(pieces) > 1))
        self.assertRegex(read_all(stream), rb"\. For [^\n]*, use port %d\.\s*$" % self.server.ports[route])

    def test_a_greeting_is_never_keys(self):
        requests = (GET, b"POST /play HTTP/1.1\r\n", b"OPTIONS * HTTP/1.1\r\n", b"MKCOL /pjjj HTTP/1.1\r\n",
                    b"get /play HTTP/1.0\r\n", b"CONNECT localhost:443 HTTP/1.1\r\n")
        for route in PLAIN:
            own, encrypted = {"cells": ("cells", "cells-tls"), "http": ("http", "https")}.get(route, ("telnet", "tls"))
            cases = [(client_hello(), encrypted), (b"SSH-2.0-OpenSSH_9.2p1\r\n", own), (PROXY_V2, own),
                     (b"PROXY TCP4 192.0.2.7 192.0.2.1 1 2\r\n", own), (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "http"),
                     (b"EHLO example.org\r\n", own)]
            cases += [(greeting, right) for greeting, right in ((b"CELLS\x01\x01\0\0p", "cells"), (TELNET, "telnet"),
                                                                *((request, "http") for request in requests))
                      if right != own]
            for greeting, right in cases:
                with self.subTest(route=route, greeting=greeting[:20]):
                    self.assert_sent_to(connect(self.server, route), [greeting], right)
        self.server.stop()
        self.assertEqual(self.server.query("SELECT count(*) FROM saves"), [(0,)])

    def test_a_greeting_in_pieces(self):
        for route, greeting, right in (("telnet", GET, "http"), ("petscii40", b"POST / HTTP/1.1\r\n", "http"),
                                       ("raw", PROXY_V2, "telnet"), ("tls", GET, "https"), ("http", b"CELLS", "cells")):
            with self.subTest(route):
                self.assert_sent_to(connect(self.server, route), [bytes([byte]) for byte in greeting], right)

    def test_the_tls_ports_answer_inside_tls_and_without_it(self):
        for route, greeting, right in (("tls", GET, "https"), ("cells-tls", TELNET, "tls"),
                                       ("https", b"CELLS", "cells-tls")):
            self.assert_sent_to(connect(self.server, route), [greeting], right)
        for route, greeting, right in (("tls", b"p\r\n", "telnet"), ("https", GET, "http"),
                                       ("cells-tls", PROXY_V2, "cells")):
            with socket.create_connection(self.server.address(route), TIMEOUT) as plain:
                self.assert_sent_to(plain, [greeting], right)

    def test_a_key_that_could_start_a_greeting_is_still_a_key(self):
        terminal = Terminal(self.server, "raw")
        terminal.send("P")
        terminal.expect("Hp:")

    def telnet_client(self, route, name):
        terminal = Terminal(self.server, route, names=(name,))
        terminal.speaks_telnet = True
        terminal.send(TELNET[:1])
        terminal.send(TELNET[1:])
        terminal.wait(lambda: ASK_TYPE in terminal.commands)
        self.assertIn(b"\xff\xfd\x03", terminal.commands)
        return terminal

    def test_a_telnet_client_is_served_on_any_terminal_port(self):
        for route in ("raw", "petscii80"):
            terminal = self.telnet_client(route, "XTERM")
            enter_dungeon(terminal, 7)
            step(terminal, "l", 0, 1)

    def test_telnet_commands_are_known_after_other_bytes(self):
        for route in ("raw", "petscii80"):
            for pieces in ((b"\0" + TELNET,), (b"1" + TELNET[:1], TELNET[1:])):
                stream = connect(self.server, route)
                for piece in pieces:
                    stream.sendall(piece)
                    time.sleep(0.05)
                read_to(stream, b"\xff\xfd\x03")

    def test_a_modems_name_does_not_change_a_petscii_port(self):
        for name in ("PETSCII", "Zimodem", "VT100", "ANSI"):
            terminal = self.telnet_client("petscii80", name)
            terminal.send("T")
            terminal.expect_bytes(rb"TERMINAL NOW: PETSCII80")

    def test_synch_eats_no_key(self):
        terminal = Terminal(self.server)
        enter_dungeon(terminal, 7)
        for urgent, rest in ((b"\xff\xf2", b""), (b"\xff", b"\xf2"), (b"kkkkk\xff\xf2", b"")):
            terminal.socket.send(urgent, socket.MSG_OOB)
            step(terminal, rest + b"l", 0, 1)

    def test_a_real_telnets_synch_and_are_you_there(self):
        client = Client(self, ["inetutils-telnet", *self.server.address("telnet")])
        enter_dungeon(client, 7)
        for command in ("synch", "ayt"):
            client.send("\x1d")
            client.expect_bytes(b"telnet> ")
            client.send(f"send {command}\r")
            client.wait(lambda: not termios.tcgetattr(client.slave)[3] & termios.ICANON)
            client.send("\x12")
            client.expect_bytes(rb"\[Yes," if command == "ayt" else b"Hp:")

    def test_are_you_there_is_answered_each_time(self):
        for name in ("xterm", "dumb"):
            terminal = Terminal(self.server, names=(name,))
            terminal.expect(LOBBY)
            for _ in range(2):
                terminal.send(b"\xff\xf6")
                terminal.expect_bytes(rb"\[Yes,")

    def test_abort_output_brings_a_synch_and_a_fresh_screen(self):
        terminal = Terminal(self.server)
        terminal.socket.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
        enter_dungeon(terminal, 7)
        start = hero(terminal)
        terminal.send(b"\xff\xf5")
        terminal.expect_bytes(rb"\xff\xf2.*Hp:")
        self.assertEqual(hero(terminal), start)

    def test_bytes_that_cross_a_goodbye_cause_no_reset(self):
        stream = connect(self.server, "raw")
        stream.sendall(b"q")
        self.assertIn(b"Goodbye.", read_all(stream))
        for _ in range(3):
            stream.sendall(b"\r")
            self.assertEqual(stream.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR), 0)
        with self.assertRaises(ConnectionError):  # But it does not wait for ever.
            until(lambda: stream.sendall(b"\r"))
