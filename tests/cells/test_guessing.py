"""Steps and text that show before the answer. Both clients meet the same cases, made from a real server's answers."""
from collections import Counter
from pathlib import Path

from tests.cells import guessing
from tests.cells.client import Client
from tests.deploy.rogue import STATUS, RogueTest
from tests.server.players import ServerTest
from tests.support.relay import Relay
from tests.support.server import FULL, Server

QUIET = 27
GAMES = sorted((Path(__file__).parents[1] / "game/original/3-play").glob("*.xz"))


class Scene:
    """A script in which keys are pressed, and their answers let through, when the test says."""

    def __init__(self, test, server, opening, size=None):
        self.test, self.client = test, Client(server.address("cells"))
        test.addCleanup(self.client.close)
        if size:
            self.client.resize(*size)
        self.client.press(opening)
        self.script = guessing.opening_script(self.client)
        self.start, self.answers = divmod(self.client.pen, 80), []

    def shown(self):
        shown = guessing.in_terminal(self.script)
        self.test.assertEqual(guessing.in_browser(self.script), shown)
        return shown[-1]

    def press(self, keys):
        for key in keys:
            self.client.press([key])
            self.answers.append(guessing.take_heard(self.client))
            self.script.append(("k", bytes([key])))
        return self

    def answer(self, count=None):
        arrived, self.answers = self.answers[:count], self.answers[count or len(self.answers):]
        self.script += [("s", answer) for answer in arrived]
        return self

    def east(self, steps):
        return self.start[0], self.start[1] + steps


class Cases(ServerTest):
    def scene(self, opening=f"n{QUIET}\r".encode(), **options):
        return Scene(self, self.serve(), opening, **options)

    def test_several_steps_show_ahead_by_letters_or_arrows_on_any_screen(self):
        for size in None, (40, 12):
            scene = self.scene(size=size)
            shown = scene.press(b"l\x8bs").shown()
            self.assertEqual((shown.cursor, shown.guessed), (scene.east(2), {scene.start: ".", scene.east(2): "@"}))
            self.assertEqual(scene.answer(1).shown().guessed, {scene.east(1): ".", scene.east(2): "@"})
            self.assertEqual(scene.press(b"h").shown().cursor, scene.east(1))
            shown = scene.answer().shown()
            self.assertEqual((shown.cursor, shown.guessed), (scene.east(1), {}))

    def test_guessing_stops_at_a_wall_a_command_or_too_far_ahead(self):
        scene = self.scene()
        shown = scene.press(b"k" * 9).shown()
        self.assertEqual(shown.cursor, scene.client.hero)
        self.assertLess(shown.ahead, 9)
        for keys in b"tl", b"5l", b"gl", b"\x81\x8b":
            with self.subTest(keys):
                scene = self.scene()
                self.assertEqual(scene.press(keys).shown().guessed, {})
                self.assertEqual(scene.answer(1).shown().guessed, {})
        self.assertEqual(self.scene().press(b"lh" * 7).shown().ahead, 10)

    def test_nothing_is_guessed_with_a_monster_in_view(self):
        scene = self.scene(b"n42\r")
        self.assertEqual(scene.press(b"l").shown().guessed, {})
        self.assertEqual(scene.client.hero, scene.east(1))

    def test_after_a_wrong_guess_none_is_drawn_until_one_is_confirmed(self):
        scene = self.scene()
        self.assertEqual(scene.press(b"ll").shown().ahead, 2)
        scene.script[-2] = ("k", b"h")  # As if confused: the client aimed west, and the hero went east.
        shown = scene.answer(1).press(b"h").shown()
        self.assertEqual((shown.cursor, shown.guessed), (scene.east(1), {}))
        self.assertEqual(scene.answer(1).shown().guessed, {scene.east(2): ".", scene.east(1): "@"})

    def test_text_is_echoed_and_erased_up_to_enter(self):
        for opening in b"an", f"n{QUIET}\rcc".encode():
            scene = self.scene(opening)
            shown = scene.press(b"\bA").answer(1).press(b"dx\x7fa\rzz").shown()
            self.assertEqual(shown.guessed, {scene.east(at): glyph for at, glyph in enumerate("Ada")})
            self.assertEqual(shown.cursor, scene.east(3))

    def test_nothing_is_guessed_for_a_server_that_gives_no_hints(self):
        frame = b"\x18\x05\x05\xff\xfa\xfa\x05\x05\xa0"
        script = [("n", guessing.GREETING), ("s", frame), ("k", b"l" * 300), ("s", frame), ("k", b"l")]
        for client in guessing.in_terminal, guessing.in_browser:
            self.assertEqual({(shown.cursor, shown.ahead) for shown in client(script)[1:]}, {((5, 5), 0)})

    def test_whole_games_look_the_same_in_both_and_end_as_the_server_has_them(self):
        server, totals = self.serve({"limits.per_address": 0}), Counter()
        for path in GAMES if FULL else GAMES[:4]:
            client, keys = guessing.begin_trace(server, path)
            opening, turns = guessing.opening_script(client), guessing.record(client, keys if FULL else keys[:400])
            events = guessing.schedule(turns, [100] * len(turns), 300)
            script = opening + guessing.script_of(turns, events)
            shown = guessing.in_terminal(script)
            for ours, theirs in zip(shown, guessing.in_browser(script), strict=True):
                self.assertEqual(ours, theirs, path)
            self.assertEqual((shown[-1].cursor, shown[-1].guessed), (turns[-1].cursor, {}))
            totals += guessing.score(turns, events, shown)
            client.close()
        self.assertGreater(totals["guesses"], totals["easy steps"] / 2)
        self.assertLess(totals["taken back"], totals["guesses"] / 25)


class Command(RogueTest):
    def test_rogue_moves_the_hero_and_echoes_a_name_but_not_a_password_before_any_answer(self):
        relay = Relay(self, Server(self, routes=["cells-tls"]).address("cells-tls"))
        client = self.rogue(f"127.0.0.1:{relay.port}")
        client.expect("Your choice")
        client.send("an")
        client.expect(r"(?m)^Name: *$")  # Not the choice of that name, on the page before.
        with relay.holding_answers():
            client.send("Ada\rpsecret")
            client.expect("Name: Ada")
        client.expect("New password:")
        client.send("\x1b")
        client.expect("Your choice")
        self.assertNotIn(b"secret", client.received)
        client.send(f"qn{QUIET}\r")
        client.expect(STATUS)
        row, column = client.wait(lambda: client.emulator.cursor()[0] < 23 and client.emulator.cursor())
        with relay.holding_answers():
            client.send("ll")
            client.wait(lambda: client.emulator.line(row)[column:column + 3] == "..@")
        client.send("i")
        client.expect("food")
        client.send(" ")
        client.wait(lambda: client.emulator.line(row)[column:column + 3] == "..@")
