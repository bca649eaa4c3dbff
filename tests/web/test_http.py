"""HTTP itself: bad requests, limits, proxies, and what the operator's tools ask."""
import contextlib
import json
import re
import socket
import sqlite3

from tests.server.players import SCORE_FILE, in_dungeon
from tests.support.server import FULL, until
from tests.support.terminal import connect
from tests.web.site import SiteTest, read_to_end

HOST = b" HTTP/1.1\r\nHost: x\r\n"
HEALTH = b"GET /healthz" + HOST + b"\r\n"
WATCHED = ("http", "https", "cells", "metrics")


def statuses(answer):
    return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d+) ", answer)]


class HttpTest(SiteTest):
    def test_a_bad_request_is_told_why(self):
        site = self.serve()
        for request, status, words in [
            (b"\x16\x03\x01\x02\x00\x01", 400, b"not an HTTP request"),
            (b"GET / HTTP/1.1\r\n\r\n", 400, b"one Host"),
            (b"GET /" + HOST + b"Host: y\r\n\r\n", 400, b"one Host"),
            (b"GET / HTTP/2.0\r\n\r\n", 400, b"HTTP/1.1."),
            (b"GET /players/a%00b" + HOST + b"\r\n", 400, b"malformed"),
            (b"GET /" + HOST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400, b"not an HTTP"),
            (b"POST /" + HOST + b"Content-Length: 1000000\r\n\r\n" + bytes(1000000), 405, b"Allow: GET, HEAD"),
            (b"GET /" + HOST + b"Content-Length: 40\r\n\r\n" + HEALTH, 413, b"no body"),
            (b"GET /" + HOST + b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 413, b"no body"),
            (b"GET /" + b"a" * 100000 + HOST + b"\r\n", 414, b"1,023 bytes"),
            (b"GET /" + HOST + b"Range: " + b"1" * 600 + b"\r\n\r\n", 431, b"511 bytes"),
            (b"GET /" + HOST + b"Cookie: a=b\r\n" * 20000 + b"\r\n", 431, b"16 KiB"),
        ]:
            answer = site.say(request)
            self.assertEqual(statuses(answer), [status], request[:80])
            self.assertIn(words, answer)

    def test_a_bad_address_or_parameter_is_told_why(self):
        site = self.serve()
        for path, status, words in [
            ("scores?limit=101", 400, "1 to 100"), ("scores?limit=0", 400, "1 to 100"),
            ("games?from=-1", 400, "number"), ("scores?board=best", 400, "winners"),
            ("scores?name=" + "n" * 81, 400, "80"), ("games/1", 404, "no such game"),
            ("games/" + "9" * 30, 404, "nothing"), ("players/x/games", 404, "no player"),
        ]:
            response = site.fetch("/api/v1/" + path)
            self.assertEqual(response.status, status, path)
            self.assertIn(words, json.loads(response.text)["error"])
        for path in ("/metrics", "/static/1/../../rogue.db", "/static/1/%2e%2e%2frogue.db", "/mega65/key.pem"):
            self.assertEqual(site.fetch(path).status, 404, path)
        self.assertEqual(site.fetch("/?utm_source=forum", {"Cookie": "c" * 8000}).status, 200)

    def test_requests_may_share_a_connection_and_come_in_any_pieces(self):
        site = self.serve(routes=("http", "https"))
        paths = [b"GET /", b"HEAD /scores", b"GET /nowhere", b"GET /xlogfile", b"GET /robots.txt"] * 30
        requests = b"".join(path + HOST + b"\r\n" for path in paths) + b"GET /healthz HTTP/1.0\r\n\r\n"
        for route, piece in (("http", len(requests)), ("https", len(requests)), ("http", 1)):
            stream = connect(site, route)
            for start in range(0, len(requests), piece):
                stream.sendall(requests[start:start + piece])
            answer = read_to_end(stream)
            self.assertEqual(statuses(answer), [200, 200, 404, 200, 200] * 30 + [200])
            self.assertEqual(answer.count(b"<!doctype"), 60)

    def test_a_connection_is_still_heard_after_a_long_tls_record(self):
        stream = connect(self.serve(routes=("https",)), "https")
        for _ in range(3):
            stream.sendall(b"GET /healthz" + HOST + b"Cookie: " + b"c" * 3000 + b"\r\n\r\n")
            self.assertEqual(statuses(stream.recv(4096)), [200])

    def test_clients_that_stall_are_let_go(self):
        site = self.serve({"web.request_seconds": 1}, routes=WATCHED)
        descriptors = site.descriptors()
        silent, partial, deaf = (connect(site, "http") for _ in range(3))
        partial.sendall(b"GET / HTTP/1.1\r\nHo")
        deaf.sendall((b"GET /mega65/rogue.d81" + HOST + b"\r\n") * 40)
        with socket.create_connection(site.address("https")) as handshake:
            handshake.sendall(b"\x16\x03\x01")
            self.assertEqual(read_to_end(handshake), b"")
        self.assertEqual((read_to_end(silent), statuses(read_to_end(partial))), (b"", [408]))
        until(lambda: site.descriptors() == descriptors)

    def test_idle_connections_make_room(self):
        site = self.serve({"limits.web_connections": 8, "web.request_seconds": 600}, routes=WATCHED)
        idle = [connect(site, "http") for _ in range(20)]
        self.assertEqual(site.page("/healthz"), "ok\n")
        self.assertEqual([read_to_end(stream) for stream in idle[:13]], [b""] * 13)
        idle[-1].sendall(HEALTH)
        self.assertEqual(statuses(idle[-1].recv(4096)), [200])

    def test_limits_and_bans_are_by_address(self):
        site = self.serve({"limits.requests_per_minute": 1, "limits.per_address": 2, "web.request_seconds": 600})
        answer = site.say(HEALTH * 2 + b"GET / HTTP/1.0\r\n\r\n", "127.0.0.2")
        self.assertEqual(statuses(answer), [200, 429, 429])
        self.assertIn(b"Retry-After", answer)
        for _ in range(2):
            connect(site, "http", "127.0.0.3")
        self.assertRegex(read_to_end(connect(site, "http", "127.0.0.3")), rb"(?s) 429 .*Too many connections")
        site.control("ban", "127.0.0.4")
        self.assertRegex(read_to_end(connect(site, "http", "127.0.0.4")), rb"(?s) 403 .*banned")
        self.assertEqual(site.fetch("/", source="127.0.0.5").status, 200)

    def test_only_a_listed_proxy_is_believed(self):
        site = self.serve({"web.trusted_proxies": "127.0.0.2, 10.0.0.0/8", "limits.requests_per_minute": 1,
                           "limits.per_address": 1})
        site.control("ban", "192.0.2.66")

        def status(source, forwarded):
            return site.fetch("/healthz", {"X-Forwarded-For": forwarded}, source=source).status

        for _ in range(3):
            connect(site, "http", "127.0.0.2")
        self.assertEqual(status("127.0.0.3", "192.0.2.66"), 200)
        self.assertEqual([status("127.0.0.2", forwarded) for forwarded in (
            "192.0.2.66", "192.0.2.1, 192.0.2.66 , 10.1.1.1", "192.0.2.66, 192.0.2.1", "junk, 2001:db8::1", "unknown",
            "192.0.2.9, 192.0.2.1", "2001:db8::2")], [403, 403, 200, 200, 400, 429, 429])

    def test_health_and_metrics(self):
        site = self.serve(routes=WATCHED)
        site.control("import-scores", SCORE_FILE)
        player = in_dungeon(site, 1)
        self.assertEqual([site.metric(name) for name in ("sessions", "games_awake", "games_opened_total")], [1, 1, 1])
        self.assertEqual(site.fetch("/", route="metrics").status, 404)
        self.assertEqual(site.metric('http_responses_total{class="4xx"}'), 1)
        self.assertIn("# TYPE rogued_keys_total counter\n", site.fetch("/metrics", route="metrics").text)

        with contextlib.closing(sqlite3.connect(site.data / "rogue.db", 60, isolation_level=None)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            player.take_turn()
            until(lambda: site.fetch("/healthz").status == 503)
            self.assertEqual(site.metric("storage_failing"), 1)
            self.assertIn("Winner", site.page("/scores"))
        until(lambda: site.fetch("/healthz", route="metrics").text == "ok\n")

    def test_clients_that_leave_in_mid_answer_leave_nothing_behind(self):
        site = self.serve_ranked({"limits.per_address": 0}, routes=WATCHED)
        site.fill(2000, 50)
        site.finish("win", "Winnie").close()
        until(lambda: not site.games() and site.metric("sessions") == 0)
        descriptors = site.descriptors()
        paths = [b"/", b"/xlogfile", b"/games/2001.cast", b"/mega65/rogue.d81", b"/scores?name=g"]
        for count in range(3000 if FULL else 150):
            with socket.create_connection(site.address("http")) as stream:
                stream.sendall(b"GET " + paths[count % len(paths)] + HOST + b"\r\n")
                stream.recv(count % 2)
        until(lambda: site.metric("replays") == 0 and not site.games() and site.descriptors() <= descriptors)
        for path in paths:  # The server must also stop cleanly with answers under way.
            connect(site, "http").sendall((b"GET " + path + HOST + b"\r\n") * 20)
