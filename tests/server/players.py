"""What the server's tests share: players who speak cells, and what the rules say that a game should show."""
import re
import socket
import unittest
from pathlib import Path

from tests.game import recording
from tests.mega65.bot import ANSWER, COMMAND, ENTER, MORE, PAGE, Bot, hello
from tests.support.server import GAME, Server, until

FAULTY = {"games.program": GAME.parent.parent / "tests" / "bin" / "faulty-game"}
SCORE_FILE = Path(__file__).with_name("fixtures") / "scores" / "rogue.scr"
FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1"
ESCAPE = b"\x1b"


class Player(Bot):
    def __init__(self, server, key="", resume=False, options=""):
        super().__init__(server.address("cells"), hello(key, resume, options))
        server.test.addCleanup(self.close)
        self.server, self.key = server, self.play_key or key

    def answer(self, key, text):
        self.press(key + text.encode() + ENTER)

    def expect(self, pattern):
        """For what comes unasked."""
        try:
            while not (match := re.search(pattern.replace(" ", r"\s"), self.text, re.DOTALL)):
                assert self.goodbye is None, self.text
                self.settle()
        except socket.timeout:
            raise AssertionError(f"no {pattern} in:\n{self.text}") from None
        return match

    def clear_prompts(self):
        while self.wait in (MORE, PAGE, ANSWER):
            assert "[Press return" not in self.text, f"the game is over:\n{self.text}"
            self.press(ESCAPE if self.wait == ANSWER else b" ")

    def take_turn(self):
        self.press(b"s")
        self.clear_prompts()

    def quit_game(self):
        self.clear_prompts()
        self.press(b"Qy")

    def picture(self):
        return self.rows, self.pen, self.wait

    def dungeon(self):
        return self.rows[1:]


def in_ranked_game(server, options=""):
    """A newcomer, one turn into it. A start in a treasure room is passed over, since a turn there can be fatal."""
    while True:
        player = Player(server, resume=True, options=options)
        if len(re.findall("[A-Z]", "".join(player.rows[1:-1]))) <= 2:
            player.take_turn()
            return player
        player.press(b"Qy")
        player.close()


def in_dungeon(server, number):
    player = Player(server)
    player.answer(b"n", str(number))
    return player


def named(server, name, kind=Player):
    player = kind(server)
    player.press(b"a")
    player.answer(b"n", name)
    player.press(b"q")
    return player


def finish_ranked(server, name, key=""):
    """Plays a regression game as a ranked one, which takes the faulty game program. Leaves it at the closing page."""
    game = recording.load(name)
    player = Player(server, key, options=f"fruit={game.dungeon}")
    player.press(b"p" + game.keys)
    return player


def long_game(server, count):
    """The winning regression game but for its end, with Escapes spread through it to make `count` keys."""
    game = recording.load("win")
    keys, player, padded = game.keys[:-40], in_dungeon(server, game.dungeon), 0
    for played, key in enumerate(keys, 1):
        player.press(bytes([key]))
        # With no monster in sight, an Escape rolls no dice.
        monsters = re.search("[A-Z]", "".join(player.rows[1:23]))
        calm = player.wait == COMMAND and key not in b"0123456789" and not monsters
        while calm and padded < (count - len(keys)) * played // len(keys):
            escapes = min((count - len(keys)) * played // len(keys) - padded, 200)
            player.socket.sendall(b"\x1b" * escapes)
            for _ in range(escapes):
                player.settle()
            padded += escapes
    return player


def seek(viewer, key):
    """In a paused replay, to another level."""
    before = viewer.rows[-1]
    viewer.socket.sendall(key)
    while viewer.rows[-1] == before:
        viewer.settle()


def copy_game(server, game, count):
    """Adds unranked copies of a finished game, each with its recording."""
    last = server.query("SELECT max(id) FROM games")[0][0]
    server.query("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
                 " INSERT INTO games (standing, ending, killer, gold, depth, deepest, turns, ended)"
                 " SELECT 2, ending, killer, gold, depth, deepest, turns, ended FROM games, n WHERE id = ?",
                 count, game)
    server.query("INSERT INTO recordings SELECT id, origin, outcome, inputs FROM games, recordings"
                 " WHERE game = ? AND id > ?", game, last)


def traced_rows(dungeon, keys):
    """Rows 1 to 23 after each key, and whether the game then waits for a command."""
    rows, states, wait = [""] * 24, [], None
    for line in recording.trace([str(dungeon)], keys).stdout.decode().splitlines() + ["wait"]:
        if line.startswith("row "):
            rows[int(line[4:6])] = line[7:]
        elif line.startswith("wait"):
            states += [(rows[1:], wait == "command")] if wait else []
            wait = line[5:].split(" ")[0]
    return states


def rows_after(keys):
    """In dungeon 27."""
    return traced_rows(27, keys)[-1][0]


class ServerTest(unittest.TestCase):
    maxDiff = None

    def serve(self, settings=None, **options):
        return Server(self, settings=settings, **options)

    def await_rows(self, server, sql, rows):
        until(lambda: server.query(sql) == rows, lambda: f"{rows}, but has {server.query(sql)}")
