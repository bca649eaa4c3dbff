"""listen.proxies: behind real HAProxy, and with headers that it would not send."""
import socket
import subprocess
import time
import unittest
from types import SimpleNamespace

from tests.support.server import Server, until
from tests.support.terminal import Terminal, connect, read_to
from tests.terminals.script import LOBBY, enter_dungeon, step
from tests.terminals.test_ports import read_all

PROXY, CLIENT, BANNED = "127.0.0.2", "127.0.0.7", "127.0.0.8"
ROUTES = ("telnet", "tls", "raw", "petscii40", "cells", "cells-tls", "http", "https", "metrics")
V2 = b"\r\n\r\n\0\r\nQUIT\n"
GET = b"GET /healthz HTTP/1.0\r\n\r\n"


class Proxies(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=ROUTES, settings={"listen.proxies": f"{PROXY}, 127.0.0.3",
                                                            "web.trusted_proxies": "127.0.0.3",
                                                            "limits.per_address": 4})

    def haproxy(self, option):
        """What comes back can stand for the server, in connect()."""
        sockets = {route: socket.create_server(("127.0.0.1", 0)) for route in ROUTES}
        lines = ["global", "maxconn 100", "nbthread 1", "defaults", "mode tcp",
                 *(f"timeout {what} 60s" for what in ("connect", "client", "server"))]
        for route, listening in sockets.items():
            self.addCleanup(listening.close)
            lines += [f"listen {route}", f"bind fd@{listening.fileno()}",
                      f"server rogued 127.0.0.1:{self.server.ports[route]} source {PROXY} {option}"]
        path = self.server.folder / "haproxy.cfg"
        path.write_text("\n".join(lines) + "\n")
        process = subprocess.Popen(["/usr/sbin/haproxy", "-db", "-f", path],
                                   pass_fds=[listening.fileno() for listening in sockets.values()])
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return SimpleNamespace(test=self, address=lambda route: sockets[route].getsockname())

    def test_every_listener_takes_the_clients_address_from_haproxy(self):
        self.server.control("ban", BANNED)
        for version, option in enumerate(("send-proxy", "send-proxy-v2 proxy-v2-options crc32c")):
            front = self.haproxy(option)
            for index, route in enumerate(ROUTES):
                with self.subTest(option=option, route=route):
                    stream = connect(front, route, f"127.0.{1 + version}.{1 + index}")
                    web = route in ("http", "https", "metrics")
                    stream.sendall(GET if web else b"CELLS\x01\0\0\0" if "cells" in route else b"")
                    read_to(stream, b" 200 " if web else b"ROGUE" if route != "petscii40" else b"\xd2\xcf\xc7")
                    if route in ("tls", "cells-tls", "https"):
                        self.assertRaises(OSError, connect, front, route, BANNED)
                    else:
                        self.assertIn(b"banned", read_all(connect(front, route, BANNED)).lower())

    def test_players_behind_haproxy_are_named_and_limited_by_their_own_address(self):
        front = self.haproxy("send-proxy-v2")
        terminal = Terminal(front, source=CLIENT)
        enter_dungeon(terminal, 7)
        step(terminal, "l", 0, 1)
        self.assertIn(CLIENT, self.server.control("who").stdout)
        for source in (CLIENT, CLIENT, CLIENT, "127.0.0.9"):
            Terminal(front, source=source).expect(LOBBY)
        Terminal(front, source=CLIENT).expect("(?i)too many")

    def test_headers_in_pieces_and_with_keys_behind_them(self):
        ipv6 = socket.inet_pton(socket.AF_INET6, "2001:db8::9")
        for header, address in ((b"PROXY TCP4 192.0.2.7 192.0.2.1 65535 23\r\n", "192.0.2.7"),
                                (b"PROXY TCP6 2001:db8::7 2001:db8::1 1 23\r\n", "2001:db8::7"),
                                (V2 + b"\x21\x21\x00\x27" + ipv6 * 2 + b"qqqq\x04\0\0", "2001:db8::9"),
                                (b"PROXY UNKNOWN\r\n", PROXY), (V2 + b"\x20\0\0\0", PROXY)):
            with self.subTest(header):
                terminal = Terminal(self.server, "raw", source=PROXY)
                for start in range(0, len(header) - 1, 5):
                    terminal.send(header[:-1][start:start + 5])
                    time.sleep(0.005)
                terminal.send(header[-1:] + b"n7\r")
                terminal.expect("Hp:")
                self.assertIn(address, self.server.control("who").stdout)
                terminal.socket.close()
                until(lambda: address not in self.server.control("who").stdout)

    def test_a_proxy_must_send_a_good_header(self):
        for opening, words in ((b"p", b"must send"), (b"PROXY TCP4 192", b"must send"),
                               (b"PROXY TCP4 nowhere 192.0.2.1 1 2\r\n", b"malformed"),
                               (b"PROXY TCP4 192.0.2.7 192.0.2.1 1\r\n", b"malformed"),
                               (b"PROXY TCP6 192.0.2.7 192.0.2.1 1 2\r\n", b"malformed"),
                               (b"PROXY " + b"x" * 200, b"malformed"), (V2 + b"\x21\x11\0\x02ab", b"malformed"),
                               (V2 + b"\x31\x11\0\0", b"malformed"), (V2 + b"\x21\x11\xff\xff", b"malformed")):
            with self.subTest(opening):
                stream = connect(self.server, "raw", PROXY)
                stream.sendall(opening)
                stream.shutdown(socket.SHUT_WR)
                self.assertIn(words, read_all(stream))

    def test_only_a_web_proxy_and_prometheus_may_send_none(self):
        for route, source, words in (("http", "127.0.0.3", b" 200 "), ("metrics", PROXY, b" 200 "),
                                     ("http", PROXY, b"must send")):
            stream = connect(self.server, route, source)
            stream.sendall(GET)
            self.assertIn(words, read_all(stream))
