"""A whole game, by each way in, shows what the rules drew."""
import socket
import ssl
import subprocess

from tests.game import recording
from tests.mega65.bot import COMMAND, EAST, ENTER
from tests.server.players import Player, ServerTest, in_dungeon, traced_rows
from tests.support.server import FULL, until
from tests.support.terminal import Client, Terminal, connect


class Playing(ServerTest):
    def play_through(self, viewer, name, closing):
        game = recording.load(name)
        states = traced_rows(game.dungeon, game.keys)
        viewer.expect("Play key")
        viewer.send(f"n{game.dungeon}\r")
        sent = 0
        for stop in [at for at, (_, at_command) in enumerate(states) if at_command][::1 if FULL else 12]:
            viewer.send(game.keys[sent:stop])
            sent = stop
            viewer.wait(lambda: viewer.emulator.lines()[1:] == states[stop][0])
        viewer.send(game.keys[sent:])
        viewer.expect(closing)
        viewer.send("\r")
        viewer.expect(r"(?s)Top Ten Scores.*took \d+ turns. Not ranked: its dungeon was chosen by number")
        viewer.send("\rq")
        viewer.expect("Goodbye")

    def test_telnet_to_a_tombstone(self):
        server = self.serve()
        client = Client(self, ["inetutils-telnet", *server.address("telnet")])
        self.play_through(client, "death", r"(?s)PEACE.*87 gold.*a hobgoblin")

    def test_tls_to_the_surface(self):
        server = self.serve(routes=["tls"])
        script = f"stty raw -echo; exec openssl s_client -quiet -connect 127.0.0.1:{server.ports['tls']} 2>/dev/null"
        self.play_through(Client(self, ["sh", "-c", script]), "win", "A total winner, with 1508 gold")

    def test_a_tls_client_is_still_heard_after_a_paste(self):
        terminal = Terminal(self.serve(routes=["tls"]), "tls")
        terminal.send("n27\r" + "\x1b" * 1000 + "i")
        terminal.expect("Some food")
        terminal.send(" S")
        terminal.expect("Your game is saved")

    def test_ipv6(self):
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("no IPv6 loopback")
        self.play_through(Terminal(self.serve(host="::1")), "quit", "Quit on level 4, with 106 gold")

    def test_the_certificate_is_the_one_announced_and_is_kept(self):
        server = self.serve(routes=["tls"])
        for _ in range(2):
            certificate = connect(server, "tls").getpeercert(True)
            shown = subprocess.run(["openssl", "x509", "-inform", "der", "-noout", "-fingerprint", "-sha256"],
                                   input=certificate, capture_output=True, check=True).stdout.decode()
            self.assertIn(shown.split("=")[1].strip(), server.log())
            self.assertIn(ssl.DER_cert_to_PEM_cert(certificate), (server.data / "tls.pem").read_text())
            server.stop()
            server.start()

    def test_tls_before_1_2_is_refused(self):
        server = self.serve(routes=["tls"])
        for version, code in (("-tls1_1", 1), ("-tls1_2", 0)):
            result = subprocess.run(["openssl", "s_client", version, "-cipher", "ALL:@SECLEVEL=0", "-connect",
                                     f"127.0.0.1:{server.ports['tls']}"], input=b"", capture_output=True, check=False)
            self.assertEqual(result.returncode, code)

    def test_a_hundred_at_once(self):
        server, game = self.serve(), recording.load("quit")
        players = [in_dungeon(server, game.dungeon) for _ in range(100)]
        count = max(at for at, state in enumerate(traced_rows(game.dungeon, game.keys[:150 if FULL else 20]))
                    if state[1])
        for key in game.keys[:count]:
            for player in players:
                player.socket.sendall(bytes([key]))
            for player in players:
                player.settle()
        self.assertEqual(len(server.games()), 100)
        expected = traced_rows(game.dungeon, game.keys[:count])[-1][0]
        self.assertEqual([player.dungeon() for player in players], [expected] * 100)

    def test_ranked_games_differ(self):
        server = self.serve()
        self.assertGreater(len({tuple(Player(server, resume=True).dungeon()) for _ in range(4)}), 1)

    def test_enter_never_moves_and_arrows_do(self):
        player = in_dungeon(self.serve(), 27)
        before = player.picture()
        player.press(ENTER + b"\r")
        self.assertEqual(player.picture(), before)
        player.press(EAST)
        self.assertEqual(player.dungeon(), traced_rows(27, b"l")[-1][0])
        player.press(b"\n")
        self.assertEqual(player.dungeon(), traced_rows(27, b"l\n")[-1][0])

    def test_only_a_missile_takes_several_frames(self):
        player = in_dungeon(self.serve(), 27)

        def frames(key):
            player.socket.sendall(key)
            count = 0
            while True:
                count += 0xA0 <= player.stream.peek(1)[0] <= 0xC5
                if player.obey():
                    return count

        self.assertEqual([frames(key) for key in (b"s", b"H", b"t", b"l")], [1] * 4)
        self.assertGreater(frames(b"e"), 2)

    def test_a_viewer_that_stops_reading_skips_frames_and_delays_no_one(self):
        server = self.serve()
        stalled = in_dungeon(server, 27)
        stalled.socket.sendall(b"s" + b"? " * 5000 + b"i")
        other = in_dungeon(server, 27)
        other.press(b"l")
        self.assertEqual(other.wait, COMMAND)
        until(lambda: "10011 keys" in server.control("status").stdout, "the keys to be taken")
        stalled.expect("Some food")
        self.assertLess(stalled.received, 5000 * 1000 / 2)

    def test_a_flush_drops_what_was_typed_ahead(self):
        server, game = self.serve(), recording.load("death")
        steady = Player(server, options="flush")
        steady.answer(b"n", str(game.dungeon))
        for count, key in enumerate(game.keys, 1):
            steady.press(bytes([key]))
            if steady.sounds & 2:
                break
        hasty = Player(server, options="flush")
        hasty.answer(b"n", str(game.dungeon))
        hasty.press(game.keys[:count - 1])
        hasty.socket.sendall(game.keys[count - 1:count] + b"   \x1bQy")
        hasty.settle()
        for player in (steady, hasty):
            player.clear_prompts()
            player.press(b"i")
        self.assertEqual(hasty.picture(), steady.picture())
        self.assertIn("mace", hasty.text)

    def test_keys_beyond_the_rate_wait_and_none_is_lost(self):
        player = in_dungeon(self.serve({"limits.keys_per_second": 50}), 27)
        player.socket.sendall(b"i " * 140 + b"l")
        for _ in range(281):
            player.settle()
        self.assertEqual(player.dungeon(), traced_rows(27, b"l")[-1][0])
