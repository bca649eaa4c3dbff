"""Whatever work an address causes, it is charged for: it is slowed, loses nothing, and holds up no one else."""
import contextlib
import select
import time
import unittest

from tests.server.players import ESCAPE, Player, ServerTest, in_dungeon, in_ranked_game, long_game
from tests.support.server import FULL, until
from tests.support.terminal import Terminal, connect
from tests.web.site import Site

PASSWORD = "correct horse"


def is_silent(player, seconds):
    return not select.select([player.socket], [], [], seconds)[0]


def flip(flipper, player):
    """Changes an option in the lobby. The game's next key gets a frame, and so does the change that follows it."""
    flipper.press(b"1")
    player.press(ESCAPE)
    player.settle()


def replays(server):
    return int(server.control("status").stdout.split("Replays: ")[1].split()[0])


class Disk(ServerTest):
    def test_flipping_an_option_from_a_second_login_is_slowed(self):
        server = self.serve({"limits.megabytes_per_hour": 1})
        player = in_ranked_game(server, options=f"name={'n' * 50},fruit={'f' * 50}")
        flipper, started, keys = Player(server, player.key), time.monotonic(), 0
        flipper.press(b"o")
        while "play is slowed" not in player.text:
            flip(flipper, player)
            keys += 1
            self.assertLess(keys, 2000)
        for _ in range(3):  # Each is still played.
            flip(flipper, player)
        server.stop()
        stored = server.query("SELECT max(start) FROM save_inputs")[0][0]
        self.assertGreater(keys, 500)
        self.assertLess(stored, 100_000 + (time.monotonic() - started) * 1_000_000 / 3600)

    def test_logging_in_with_other_options_is_slowed_too(self):
        server = self.serve({"limits.megabytes_per_hour": 1})
        first, started = in_ranked_game(server), time.monotonic()
        for count in range(1500):
            Player(server, first.key, resume=True, options=f"name={'n' * 50},fruit={'fg'[count % 2] * 50}").close()
        server.stop()
        stored = server.query("SELECT max(start) FROM save_inputs")[0][0]
        self.assertGreater(stored, 50_000)
        self.assertLess(stored, 100_000 + (time.monotonic() - started) * 1_000_000 / 3600)

    def test_a_commit_after_every_key_does_not_multiply_the_room_that_keys_take(self):
        server = self.serve()
        players = [in_ranked_game(server) for _ in range(30)]
        flipper = Player(server, players.pop().key)
        flipper.press(b"o")
        for _ in range(300):
            for player in players:
                player.socket.sendall(ESCAPE)
            for player in players:
                player.settle()
            flipper.press(b"1")
        server.stop()
        (inputs, room), = server.query("SELECT sum(length(bytes)), (SELECT sum(pgsize) FROM dbstat"
                                       " WHERE name = 'save_inputs' AND pagetype = 'leaf') FROM save_inputs")
        self.assertLess(room, inputs * 2)  # A row for each key would be six times.

    @unittest.skipUnless(FULL, "slow")
    def test_a_game_ends_within_its_most_bytes(self):
        server = self.serve({"games.max_megabytes": 1, "limits.per_address": 0})
        player = in_ranked_game(server, options=f"name={'n' * 50},fruit={'f' * 50}")
        flipper = Player(server, player.key)
        flipper.press(b"o")
        for _ in range(8000):  # Of 112 bytes or so.
            flip(flipper, player)
        self.assertIn("Hp:", player.text)
        for _ in range(1100):
            flipper.press(b"1")
            player.socket.sendall(ESCAPE)
            time.sleep(0.02)
        player.expect("Quit on level 1")

    def test_lowering_a_limit_ends_only_games_that_begin_later(self):
        for before in (None, 40):
            server = self.serve({"games.max_inputs": before})
            player = in_dungeon(server, 27)
            player.press(b"l" + ESCAPE * 19 + b"S")
            server.stop()
            server.settings["games.max_inputs"] = 10
            server.start()
            player = Player(server, player.key, resume=True)
            player.press(ESCAPE * 19)
            self.assertIn("Hp:", player.text)
            player.press(ESCAPE)
            player.expect("Quit on level 1" if before else "Hp:")
            newcomer = in_dungeon(server, 27)
            newcomer.press(b"l" + ESCAPE * 9)
            newcomer.expect("Quit on level 1")


class Passwords(ServerTest):
    def test_right_passwords_wait_their_turn_and_delay_no_other_address(self):
        server = self.serve({"limits.passwords_per_minute": 1}, routes=["tls"])
        owner = Terminal(server, "tls")
        owner.send(f"anAda\rp{PASSWORD}\r{PASSWORD}\r")
        owner.expect("Your password is set")
        greedy = [Terminal(server, "tls", source=f"127.0.1.{1 + count % 3}") for count in range(30)]
        for terminal in greedy:
            terminal.send("alAda\r")
            terminal.expect("Password:")
            terminal.send(f"{PASSWORD}\r")
        for count in range(4):
            honest = Terminal(server, "tls", source=f"127.0.2.{1 + count}")
            honest.send(f"alAda\r{PASSWORD}\r")
            honest.expect("Welcome back, Ada")
        self.assertEqual(server.control("who").stdout.count("Ada"), 1 + 3 + 4)
        server.control("kick", "127.0.1.0/24")
        until(lambda: "Connected: 5\n" in server.control("status").stdout, "those who were waiting to be freed")


class Processor(ServerTest):
    def test_a_game_left_inside_a_count_has_a_snapshot(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l" + b"9" * 1100)
        until(lambda: server.query("SELECT inputs FROM snapshots") == [(1000,)], "the snapshot")

    def test_a_snapshot_that_a_hang_up_at_a_prompt_dodged_is_taken_after_the_resume(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"lcb" + b"x\b" * 550)
        server.stop()
        self.assertEqual(server.query("SELECT inputs FROM snapshots"), [])
        server.start()
        Player(server, player.key, resume=True).press(ESCAPE)
        until(lambda: server.query("SELECT inputs > 1100 FROM snapshots") == [(1,)], "the snapshot")

    def test_resuming_in_a_loop_is_slowed_for_that_address_alone(self):
        server = self.serve({"limits.replay_ms_per_second": 1})
        player = in_dungeon(server, 27)
        player.press(b"l")
        for _ in range(1000):
            player.press(b"S")
            player.socket.sendall(b"n")
            if is_silent(player, 0.5):
                break
            player.settle()
        else:
            self.fail("it was never slowed")
        other = Terminal(server, source="127.0.0.2")
        other.send("p")
        other.expect("Hp:")
        player.expect("Hp:")

    def test_hanging_up_frees_no_replay_before_its_slot(self):
        site = Site(self)
        long_game(site, 20_000).quit_game()
        most = 0
        for _ in range(10):
            with contextlib.ExitStack() as stack:
                for _ in range(40):
                    stream = stack.enter_context(connect(site, "telnet"))
                    stream.sendall(b"wrn1\r")
                most = max(most, replays(site))
            most = max(most, replays(site))
        self.assertIn(most, range(1, 9))
        until(lambda: replays(site) == 0, "the replays to end")


class Networks(ServerTest):
    def test_a_home_is_one_address_and_a_site_is_four(self):
        site = Site(self, {"web.trusted_proxies": "127.0.0.1", "limits.requests_per_minute": 1})

        def statuses(*clients):
            return [site.fetch("/healthz", {"X-Forwarded-For": client}).status for client in clients]

        self.assertEqual(statuses("2001:db8:0:1::1", "2001:db8:0:ff::1"), [200, 429])
        self.assertEqual(statuses(*(f"2001:db8:0:{home}00::1" for home in range(1, 5))), [200, 200, 200, 429])
        self.assertEqual(statuses("2001:db8:1::1"), [200])
