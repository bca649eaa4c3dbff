"""The cells protocol's extensions, against a real server: counted keys, the view as data, choosing and walking."""
import os
import random
import re
import signal

from tests.cells import client as cells
from tests.cells.client import EXPLORE, TO_STAIRS, Client
from tests.game import recording
from tests.mega65.bot import ANSWER, BUTTON, COMMAND, MORE, PAGE, PING
from tests.server.players import ServerTest, in_dungeon, traced_rows
from tests.support.server import FULL, limited

ESCAPE, NOT_ASCII = b"\x1b", b"\x83"
QUIET, OPEN = 27, 103  # No monster comes for a while in the first, nor on the way to the stairs in the second.


class ExtensionTest(ServerTest):
    def setUp(self):
        self.server = self.serve({"limits.per_address": 0})

    def client(self, dungeon=None, **options):
        client = Client(self.server.address("cells"), **options)
        self.addCleanup(client.close)
        if dungeon:
            client.begin(dungeon)
        return client

    def explore(self, client, is_enough):
        while not is_enough():
            before = client.hero
            client.ask(EXPLORE)
            self.assertNotEqual(client.hero, before, client.text)


class Counting(ExtensionTest):
    def test_a_client_that_asks_for_nothing_gets_version_1(self):
        client = self.client(flags=0xE0)
        client.socket.sendall(b"\x86\x87\xfa\xfb\xfcs")
        client.settle()
        self.assertIn("Top", client.text)
        self.assertEqual(client.records, {})

    def test_the_server_says_what_it_accepts_and_sends_no_more(self):
        client = self.client(QUIET, flags=cells.COUNT | 0xE0)
        self.assertEqual(client.records[cells.ACCEPTED], bytes([cells.COUNT]))
        self.assertEqual(set(client.records), {cells.ACCEPTED, cells.FRAME})
        self.assertEqual(self.client(flags=cells.DATA).records[cells.ACCEPTED], bytes([cells.DATA | cells.COUNT]))

    def test_each_frame_shows_just_the_keys_that_it_answers(self):
        game = recording.load("death")
        keys, client = game.keys[:150], self.client(game.dungeon, options=game.options)
        states, before = traced_rows(game.dungeon, keys), client.sent
        client.send(*(bytes([key]) for key in keys))
        while client.answered < client.sent:
            client.settle()
            rows, at_command = states[client.answered - before]
            self.assertEqual(client.wait == COMMAND, at_command)
            if at_command and not client.notice:
                self.assertEqual(client.rows[1:], rows)

    def test_keys_that_do_nothing_are_answered_and_other_bytes_are_not_keys(self):
        client = self.client(QUIET)
        for key in b"\x83", b"\r", b"g", ESCAPE, b"\xfa\xff", b"\xfb\0\0p", b"\xfc\0\0\0\0", client.walk((99, 99)):
            client.ask(key)
        client.socket.sendall(b"\x84\xf0\xfd\x50\x18" + PING)
        client.press(b"i")
        self.assertEqual((client.wait, client.answered), (PAGE, client.sent))

    def test_keys_that_a_death_discards_are_answered(self):
        game = recording.load("death")
        client = self.client(game.dungeon, options=game.options)
        client.press(game.keys[:-1])
        client.press(game.keys[-1:] + b"x" * 600)
        self.assertIn("Press return", client.text)

    def test_a_key_in_play_is_not_answered_when_those_behind_it_are_dropped(self):
        client = self.client(QUIET)
        client.press(b"s")
        (process,), answered, hero = self.server.games(), client.answered, client.hero
        finisher = in_dungeon(self.server, QUIET)
        finisher.press(b"sQ")
        os.kill(process, signal.SIGSTOP)
        client.send(b"l" + PING)
        client.settle()
        with limited(self.server.process.pid, "fsize", 8192):
            finisher.socket.sendall(b"y")
            while "Paused" not in client.text:
                client.settle()
            client.send(b"l", b"l" + PING)
            while client.pongs < 2:
                client.settle()
            client.resize(80, 24)
            self.assertEqual((client.answered, client.hero), (answered, hero))
        os.kill(process, signal.SIGCONT)
        client.catch_up()
        self.assertEqual(client.hero, (hero[0], hero[1] + 1))

    def test_a_seek_in_a_replay_is_answered_when_it_has_arrived(self):
        game = recording.load("death")
        client = self.client(game.dungeon, options=game.options)
        start = client.status
        client.press(game.keys[:-1])
        end = client.status._replace(hit_points=0)
        client.press(game.keys[-1:])
        self.await_rows(self.server, "SELECT count(*) FROM recordings", [(1,)])
        viewer = self.client()
        viewer.press(b"wra ")
        for key, status in (b"$", end), (b"0", start), (b"0", start), (b"$", end), (b"$", end):
            viewer.ask(key, EXPLORE)
            self.assertEqual(viewer.status, status)

    def test_a_bot_is_never_too_quick_for_its_tombstone(self):
        game = recording.load("death")
        client = self.client(game.dungeon, flags=cells.DATA | cells.BOT, options=game.options)
        client.press(game.keys[:-1])
        client.choose("--More--")
        self.assertIn("Press return", client.text)
        client.choose("Go on")
        self.assertIn("Top Ten", client.text)

    def test_any_jumble_of_keys_clicks_and_sizes_is_answered_in_full(self):
        for seed in range(300 if FULL else 6):
            chance, client = random.Random(seed), self.client(seed + 1)

            def any_input():
                choices = [entry.key for entry in client.choices.values() if entry.text != "Quit"] or [0]
                return chance.choice([
                    bytes([chance.choice(b"hjklyubnHJKL s>ie5g?\"&Mcw\x1b\r\x81\x81\x83\x88\x8b\x89")]), b" ", ESCAPE,
                    EXPLORE, TO_STAIRS, client.choice(chance.choice(choices)), bytes([0xFA, chance.randrange(256)]),
                    client.walk((chance.randrange(25), chance.randrange(82)))])
            for _ in range(100):
                if chance.random() < 0.05:
                    client.socket.sendall(bytes([0xFD, chance.randrange(100), chance.randrange(30)]))
                client.send(*(any_input() for _ in range(chance.choice([1, 1, 1, 5]))))
                while client.answered != client.sent and client.goodbye is None:
                    client.settle()
                    self.assertLessEqual(client.answered, client.sent, seed)
                if client.goodbye is not None:
                    self.assertEqual(client.farewell, "Goodbye.", seed)
                    break
            client.close()

    def test_a_key_that_the_server_adds_is_not_counted(self):
        client = self.client()
        client.press(b"ok")
        client.choose(next(text for text in client.choices if "WASD" in text.upper()))
        client.press(b"yqq")
        client.begin(QUIET)
        client.press(b"?")
        self.assertEqual(client.wait, PAGE)
        client.press(b" ")
        hero = client.hero
        client.ask(b"\xfal")
        self.assertEqual((client.hero, client.answered), ((hero[0], hero[1] + 1), client.sent))
        steps = dict(zip(client.records[cells.STEPS][::2], client.records[cells.STEPS][1::2]))
        self.assertEqual([steps[key] for key in b"aswd\x88"], [0, 1, 2, 3, 0])


class Data(ExtensionTest):
    def assert_in_their_places(self, client):
        placed = [entry for entry in client.entries if entry.place and entry.key not in (3, 32)]
        for entry in placed:
            top, left, rows, columns = entry.place
            drawn = "".join(row[left:left + columns] for row in client.rows[top:top + rows]).replace(" ", "")
            self.assertIn(re.sub(r"^>?(\S+?\))?", "", drawn), entry.text.replace(" ", ""))
        self.assertTrue(placed)

    def test_the_data_agrees_with_the_screen_throughout_a_game(self):
        game = recording.load("death")
        client, waits = self.client(game.dungeon, options=game.options), set()
        for key in game.keys[:-1]:
            client.press([key])
            waits.add(client.wait)
            if client.wait == COMMAND:
                self.assertEqual(list(client.status[:9]), [int(each) for each in re.findall(r"-?\d+", client.rows[23])])
                self.assertEqual([client.hero], client.find("@"))
                self.assertEqual(client.notice or client.records[cells.MESSAGE].decode(), client.rows[0])
            elif client.wait == MORE:
                self.assertEqual(client.entries, [(32, "--More--", (0, 0, 24, 80))])
        self.assertLessEqual({COMMAND, MORE}, waits)

    def test_a_message_that_is_said_again_is_sent_again(self):
        client = self.client(QUIET)
        client.press(b">")
        said = client.records.pop(cells.MESSAGE)
        client.press(b">")
        self.assertEqual(client.records[cells.MESSAGE], said)

    def test_entries_are_where_they_are_drawn_on_any_screen(self):
        for size in (80, 24), (40, 24), (20, 10):
            client = self.client()
            client.resize(*size)
            self.assert_in_their_places(client)
            if size == (20, 10):
                self.assertIsNone(client.choices["Quit"].place)
                client.choose("Turn the page")
                self.assert_in_their_places(client)
            client.begin(QUIET)
            top, left, rows = client.records[cells.LAYOUT][1:4]
            self.assertEqual(client.glyphs[(client.hero[0] - top + 1) * 80 + client.hero[1] - left], ord("@"))
            client.press(BUTTON)
            self.assert_in_their_places(client)

    def test_a_prompt_offers_its_items_but_not_to_a_watcher(self):
        player, watcher = self.client(QUIET), self.client()
        player.press(b"se")
        self.assertEqual([(entry.key, entry.text) for entry in player.entries], [(ord("a"), "Some food")])
        watcher.press(b"w")
        watcher.ask(watcher.choice(next(iter(watcher.choices.values())).key))
        while b"Eat what" not in watcher.glyphs:
            watcher.settle()
        self.assertEqual((watcher.entries, watcher.status), ([], player.status))
        watcher.ask(watcher.walk(player.hero), EXPLORE, watcher.choice(ord("a")))
        self.assertEqual(watcher.records[cells.HINT][0], cells.NO_HINT)
        player.choose("Some food")
        self.assertNotEqual(player.wait, ANSWER)

    def test_text_is_hinted_and_a_password_is_not(self):
        client = self.client()
        client.press(b"anAda")
        self.assertEqual((client.records[cells.TYPED], client.records[cells.HINT][0]), (b"Ada", cells.TYPING))
        local = Client(self.serve(routes=["cells-tls"]).address("cells-tls"), encrypted=True)
        self.addCleanup(local.close)
        local.press(b"anAda\rphunter")
        self.assertEqual((local.prompt, local.records[cells.HINT][0]), (5, cells.NO_HINT))
        self.assertNotIn(b"hunter", local.heard)


class Clicks(ExtensionTest):
    def test_a_second_click_on_the_same_frame_is_dropped(self):
        client = self.client()
        click = client.choice(client.choices["Scores"].key)
        client.ask(click, click)
        self.assertIn("Top", client.text)
        client.ask(click, client.choice(ord("q")))
        self.assertIn("Top", client.text)
        client.choose("Go on")
        client.ask(client.choice(ord("z")))
        self.assertIn("Play", client.choices)

    def test_one_click_crosses_the_level_as_ordinary_keys(self):
        client = self.client(OPEN)
        start = client.hero
        self.explore(client, lambda: client.find("%"))
        client.ask(TO_STAIRS)
        stairs, frame = client.hero, client.frame
        client.ask(client.walk(start))
        self.assertEqual((client.hero, client.find("%")), (start, [stairs]))
        self.assertGreater(client.frame - frame, 20)
        shown = client.rows[1:]
        self.server.kill()
        self.server.start()
        self.assertEqual(self.client(flags=cells.DATA | cells.RESUME, play_key=client.play_key).rows[1:], shown)

    def test_a_click_on_a_wall_or_on_rock_ends_next_to_it(self):
        client = self.client(OPEN)
        self.explore(client, lambda: client.find("%"))
        wall, corner, rock, wall_between = (16, 15), (22, 13), (22, 22), (18, 53)
        for place, end in (wall, (17, 15)), (corner, (21, 14)), (rock, (21, 22)), (wall_between, (18, 52)):
            client.ask(client.walk(place))
            self.assertEqual(client.hero, end, client.text)

    def test_a_game_that_is_taken_over_is_known_before_the_first_key(self):
        first = self.client(OPEN)
        self.explore(first, lambda: first.find("%"))
        client = self.client(flags=cells.DATA | cells.HINTS | cells.RESUME, play_key=first.play_key)
        self.assertEqual(client.records[cells.HINT][0], cells.CALM)
        client.press(BUTTON)
        self.assertIn("walk to the stairs", client.choices)

    def test_a_click_is_dropped_if_the_level_has_changed(self):
        for at_once in False, True:
            client = self.client(OPEN)
            self.explore(client, lambda: client.find("%"))
            client.ask(TO_STAIRS)
            other = self.client(OPEN)
            self.explore(other, lambda: other.find("%"))
            other.ask(TO_STAIRS)
            other.press(b">")
            click = client.walk(other.find(".")[0])
            for inputs in [(b">", click)] if at_once else [(b">",), (click,)]:
                client.ask(*inputs)
            self.assertEqual((client.status.depth, client.hero), (2, other.hero))
            client.ask(client.walk(other.find(".")[0]))
            self.assertNotEqual(client.hero, other.hero)

    def test_a_walk_is_limited_like_keys_and_any_key_ends_it(self):
        client = self.client(OPEN)
        start = client.hero
        self.explore(client, lambda: client.find("%"))
        self.server.stop()
        self.server.settings["limits.keys_per_second"] = 1
        self.server.start()
        client = self.client(flags=cells.DATA | cells.RESUME, play_key=client.play_key)
        for key, wait in (NOT_ASCII, COMMAND), (b"i", PAGE):
            frame, answered = client.frame, client.answered
            client.send(client.walk(start))
            while client.frame < frame + (1 if answered else 4):
                client.settle()
            self.assertEqual(client.answered, answered)
            client.ask(key)
            self.assertEqual(client.wait, wait)
            self.assertNotEqual(client.hero, start)

    def test_a_walk_stops_for_a_monster_and_a_click_beside_the_hero_strikes_it(self):
        client = self.client(42)
        client.ask(EXPLORE)
        self.assertEqual(client.notice, "You stop: the kestrel is upon you.")
        hero = client.hero
        client.ask(client.walk(client.find("K")[0]))
        self.assertEqual(client.hero, hero)
        self.assertIn(b"kestrel", client.records[cells.MESSAGE])

    def test_a_count_or_a_prefix_does_not_change_a_walk(self):
        for typed in b"9", b"g", b'9"' + ESCAPE, b"9&q", b"9Sn":
            client = self.client(QUIET)
            goal = (client.hero[0], client.hero[1] + 1)
            client.press(typed)
            self.assertEqual(client.records[cells.HINT][0], cells.NO_HINT)
            client.ask(client.walk(goal))
            self.assertEqual(client.hero, goal)

    def test_the_five_button_menu_explores_and_walks_to_the_stairs(self):
        client, joystick = self.client(OPEN), self.client(OPEN, flags=cells.COUNT)
        client.ask(TO_STAIRS)
        self.assertEqual(client.notice, "You know of no stairs on this level.")
        while not client.find("%"):
            client.press(BUTTON)
            client.choose("explore")
            joystick.press(BUTTON + BUTTON)
        client.press(BUTTON)
        client.choose("walk to the stairs")
        joystick.press(BUTTON + b"\x89" + BUTTON)
        self.assertEqual([client.hero], joystick.find("@"))
        joystick.press(BUTTON + BUTTON)
        self.assertIn("Level: 2", joystick.text)

    def test_the_menu_keeps_nothing_from_the_last_game(self):
        game = recording.load("death")
        client = self.client(game.dungeon, options=game.options)
        client.press(game.keys)
        client.press(b"x\rq")
        client.begin(OPEN)
        self.explore(client, lambda: client.find("%"))
        client.ask(TO_STAIRS)
        client.press(BUTTON)
        self.assertEqual(client.entries[0].key, ord(">"))
