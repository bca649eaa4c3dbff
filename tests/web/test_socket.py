"""The WebSockets, through a client that is none of ours."""
import json
import ssl

import websocket  # type: ignore[import]

from tests.contests import contest
from tests.game import recording
from tests.mega65.bot import ENTER, GREETING, hello
from tests.scores.folders import OPTIONS, USUAL_OPTIONS, add_copies, format_1
from tests.server.players import in_dungeon
from tests.support.server import TIMEOUT, until
from tests.support.terminal import connect
from tests.web.site import SiteTest

PONG, GOODBYE = b"\x1c", 0x1e


def frame(payload, opcode=websocket.ABNF.OPCODE_BINARY, final=1):
    return websocket.ABNF.create_frame(payload, opcode, final).format()


class SocketTest(SiteTest):
    def open(self, site, path, route="http", **options):
        scheme = "wss" if route == "https" else "ws"
        link = websocket.create_connection(f"{scheme}://{site.host}:{site.ports[route]}{path}", TIMEOUT,
                                           sslopt={"cert_reqs": ssl.CERT_NONE}, http_no_proxy=["*"], **options)
        self.addCleanup(link.shutdown)
        self.assertEqual(link.recv(), GREETING)
        return link

    def refusal(self, site, **options):
        with self.assertRaises(websocket.WebSocketBadStatusException) as refusal:
            self.open(site, "/play", **options)
        return refusal.exception.status_code

    def greet(self, site, path, **options):
        link = self.open(site, path, **options)
        link.send_binary(hello())
        return link

    @staticmethod
    def await_message(link, condition):
        while not condition(message := link.recv()):
            assert message, "the server hung up"
        return message

    def goodbye(self, link):
        return self.await_message(link, lambda message: message[:1] == bytes([GOODBYE]))[3:].decode()

    def report(self, link, **wanted):
        return json.loads(self.await_message(
            link, lambda message: isinstance(message, str) and wanted.items() <= json.loads(message).items()))

    def test_only_this_site_may_open_one(self):
        site = self.serve({"server.hostname": "rogue.example"})
        own = site.url("")
        for origin in ("http://evil.example", own + ".evil.example", "http://127.0.0.1:1", "null", "://"):
            self.assertEqual(self.refusal(site, origin=origin), 403)
        for options in ({"origin": own}, {"origin": "https://rogue.example"}, {"suppress_origin": True}):
            self.open(site, "/play", **options)
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "8"}
        self.assertEqual(site.fetch("/play", upgrade).status, 426)
        self.assertEqual(site.fetch("/play", {**upgrade, "Sec-WebSocket-Version": "13"}).status, 400)

    def test_a_key_counts_as_exposed_unless_tls_carried_it(self):
        site = self.serve({"web.trusted_proxies": "127.0.0.2"}, routes=("http", "https"))
        claim = ["X-Forwarded-Proto: https", "X-Forwarded-For: 192.0.2.1"]
        for count, (route, source, header, exposed) in enumerate([
            ("http", None, claim, 1), ("https", None, [], 0),
            ("http", "127.0.0.2", claim, 0), ("http", "127.0.0.2", [], 1),
            ("http", "127.0.0.2", ["X-Forwarded-Proto: https, HTTPS"], 0),
            ("http", "127.0.0.2", ["X-Forwarded-Proto: http, https"], 1),
            ("http", "127.0.0.2", ["X-Forwarded-Proto: https, http"], 1),
        ], 1):
            link = self.greet(site, "/play", route=route, header=header, socket=connect(site, route, source))
            link.send_binary(b"ps")
            self.await_rows(site, f"SELECT key_exposed FROM players WHERE id = {count}", [(exposed,)])
        self.assertIn("192.0.2.1", site.control("who").stdout)

    def test_keys_survive_fragments_pings_and_haste(self):
        site = self.serve(routes=("http", "metrics"))
        link = self.open(site, "/play")
        link.sock.sendall(frame(hello()[:3], final=0))
        link.ping("qqq")
        link.sock.sendall(frame(hello()[3:] + b"? " * 2000, websocket.ABNF.OPCODE_CONT))
        link.send_binary(b"\xfe")
        self.await_message(link, lambda message: message == PONG)
        until(lambda: site.metric("keys_total") == 4000)
        link.send_binary(b"q")
        self.goodbye(link)
        self.assertEqual(link.recv_data()[0], websocket.ABNF.OPCODE_CLOSE)

    def test_keys_that_came_before_a_close_are_played(self):
        site = self.serve()
        link = self.open(site, "/play")
        link.sock.sendall(frame(hello() + b"n5\rsQy") + frame(b"", websocket.ABNF.OPCODE_CLOSE))
        self.await_message(link, lambda message: message == "")
        self.await_rows(site, "SELECT dungeon, turns FROM games", [(5, 1)])

    def test_a_browser_that_was_cut_off_as_its_game_ended_gets_the_closing_screen_until_it_goes_on(self):
        site = self.serve()
        player = in_dungeon(site, 5)
        player.take_turn()
        player.close()

        def come_back():
            link = self.open(site, "/play")
            link.send('{"report": "page"}')
            link.send_binary(hello(player.key, resume=True))
            return link

        link = come_back()
        link.sock.sendall(frame(b"Qy") + frame(b"", websocket.ABNF.OPCODE_CLOSE))
        until(lambda: site.fetch("/games/1").status == 200)
        link = come_back()
        self.assertEqual(self.report(link)["ended"], 1)
        link.send_binary(ENTER * 2)
        self.report(link, ended=0)
        self.assertEqual(self.report(come_back())["ended"], 0)

    def test_a_game_that_a_contest_ended_unwatched_is_not_taken_for_one_that_was_cut_off(self):
        site = self.serve()
        contest.create(site)
        player = contest.take_gold(contest.entrant(site, "Ann"))
        contest.close(site)
        link = self.open(site, "/play")
        link.send('{"report": "page"}')
        link.send_binary(hello(player.key, resume=True))
        self.assertEqual(self.report(link)["ended"], 0)

    def test_a_client_that_pings_and_never_reads_is_cut_off(self):
        site = self.serve(routes=("http", "https", "metrics"))
        for route in ("http", "https"):
            link = self.greet(site, "/play", route=route)
            with self.assertRaises((ConnectionError, ssl.SSLError)):
                for _ in range(5000):
                    link.sock.sendall(frame(bytes(125), websocket.ABNF.OPCODE_PING) * 100)
            until(lambda: site.metric("sessions") == 0)

    def test_it_shares_the_limits_and_bans_of_its_address(self):
        site = self.serve({"web.trusted_proxies": "127.0.0.1", "limits.per_address": 1})
        client = ["X-Forwarded-For: 192.0.2.1"]
        link = self.greet(site, "/play", header=client)
        self.assertEqual(self.refusal(site, header=client), 429)
        self.open(site, "/play", header=["X-Forwarded-For: 192.0.2.2"])
        site.control("ban", "192.0.2.1")
        self.assertIn("banned", self.goodbye(link))
        self.assertEqual(self.refusal(site, header=client), 403)

    def test_bad_messages_end_it(self):
        site = self.serve()
        too_long, unmasked = b"\x82\xfe\xff\xff" + bytes(5), b"\x82\x01p"
        in_pieces = frame(b" " * 4000, websocket.ABNF.OPCODE_TEXT, 0) + frame(b" " * 97, websocket.ABNF.OPCODE_CONT)
        for bad, code in ((too_long, 1009), (in_pieces, 1009), (unmasked, 1002)):
            link = self.open(site, "/play")
            link.sock.sendall(bad)
            self.assertEqual(link.recv_frame().data[:2], code.to_bytes(2, "big"))
        for path, text in (("/play", '{"seek": 1}'), ("/play", '{"report": "all"}'), ("/play", '{"ended": "1"}'),
                           ("/play", '{"lines": 1}'), ("/deepest", '{"lines": true}')):
            link = self.greet(site, path)
            link.send(text)
            self.assertIn("only give a replay", self.goodbye(link))

    def test_a_replay_obeys_its_controls_and_its_limit(self):
        site = self.serve_ranked({"limits.replays": 4})
        site.finish("win", "Winnie")
        link = self.greet(site, "/games/1/replay")
        first = self.report(link)
        self.assertEqual(max(level["depth"] for level in first["levels"]), 26)
        link.send('{"speed": 0, "seek": 300}')
        self.report(link, position=300, speed=0)
        link.send('{"speed": 1000, "seek": 99999999999}')
        self.report(link, position=first["length"], speed=64)

        self.assertIn("Too many replays", self.goodbye(self.greet(site, "/games/1/replay")))
        self.assertEqual(site.fetch("/games/1.cast").status, 429)
        self.assertEqual(site.fetch("/games/1.cast", source="127.0.0.2").status, 200)
        link.send('{"seek": "far"}')
        self.assertIn("a seek or a speed", self.goodbye(link))
        self.assertIn("no replay", self.goodbye(self.greet(site, "/games/2/replay")))

    def test_seeking_far_into_a_long_game(self):
        site = self.serve()
        player = in_dungeon(site, 1)
        player.take_turn()
        player.socket.sendall(b"\x1b" * 9000 + b"i " + b"\x1b" * 100 + b"Qy")
        player.expect("Quit on level 1")
        link = self.greet(site, "/games/1/replay")
        length = self.report(link)["length"]
        link.send(json.dumps({"speed": 0, "seek": length - 103}))
        self.report(link, position=length - 103)
        self.await_message(link, lambda message: isinstance(message, bytes) and b"mace" in message)

    def test_a_long_replay_opens_before_its_length_is_known_and_seeks_wait_for_that(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game = add_copies(database, 1, (bytes([OPTIONS]) + USUAL_OPTIONS) * 80000)
        site.start()
        link = self.greet(site, f"/games/{game}/replay")
        self.await_message(link, lambda message: self.assertIsInstance(message, bytes) or b"Hp:" in message)
        link.send('{"speed": 0, "seek": 80010}')
        first = self.report(link)
        self.assertEqual((first["length"], len(first["levels"])), (80000 + len(recording.load("death").keys), 2))
        self.report(link, position=80010, goal=80010, controls=1)

    def test_a_watcher_can_neither_play_nor_reach_a_lobby(self):
        site = self.serve()
        player = in_dungeon(site, 1)
        link = self.greet(site, "/watch/1")
        player.expect("1 watching")
        link.send_binary(b"sssq")
        self.goodbye(link)
        self.assertEqual(site.api("live")["games"][0]["turns"], 0)
        self.assertIn("not there to be watched", self.goodbye(self.greet(site, "/watch/2")))
