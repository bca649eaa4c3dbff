"""
A whole contest as docs/contests.md has it: players on mixed routes, and a kill in the middle. At full size it has 30
players and lasts two minutes by the clock. The quick run has 12, and brings the end forward while the server is down.
"""
import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

from tests.contests.contest import GOLD, ContestTest, announcements, await_result, create, end_in, results, table, xlog
from tests.mega65.bot import ENTER
from tests.server.players import Player, named
from tests.support.server import FULL, until
from tests.support.terminal import Terminal
from tests.terminals.line_player import LinePlayer
from tests.terminals.script import LOBBY, settle
from tests.terminals.terminal_model import TerminalModel
from tests.terminals.test_buttons import RIGHT, Joystick
from tests.terminals.test_encodings import petscii

PLAYERS = 30 if FULL else 12
HAS_GOLD = rf"(Gold|\$|Au):? ?{GOLD}|{GOLD} gold"


class OnScreen:
    """Each route's player logs in by key, and enters the first contest on the list."""

    def __init__(self, site):
        self.client = Terminal(site)
        settle(self.client)

    def send(self, keys):
        self.client.send(keys)

    def push(self, keys, pattern):
        self.send(keys)
        self.client.expect(pattern)

    def log_in(self, key, name):
        self.push(f"k{key}\r", f"You are {name}")

    def enter(self):
        self.push("c", r"a\) cup")
        self.push("a", r"p\) Play")
        self.push("p", "Hp:")

    def take_gold(self):
        self.push("lll", HAS_GOLD)

    def quit(self):
        self.push("Qy", "Quit on level")

    def await_end(self):
        self.client.expect("Quit on level")


class OnPetscii(OnScreen):
    def __init__(self, site):
        self.client = Terminal(site, "petscii40", emulator=TerminalModel("petscii", 40, 25))
        self.client.expect(LOBBY)

    def send(self, keys):
        self.client.send(petscii(keys))


class OnCells(OnScreen):
    def __init__(self, site):
        self.client = Player(site)

    def send(self, keys):
        self.client.socket.sendall(keys.encode().replace(b"\r", ENTER))


class OnButtons(OnScreen):
    def __init__(self, site):
        self.client = Joystick(site, size=(40, 24))
        settle(self.client)

    def enter(self):
        for label, pattern in ((r"c\)", r"a\) cup"), (r"a\)", r"p\) Play"), (r"p\)", "Hp:")):
            self.client.choose(label)
            self.client.expect(pattern)

    def take_gold(self):
        self.push(RIGHT * 3, HAS_GOLD)


class InLines(OnScreen):
    def __init__(self, site):
        self.client = LinePlayer(site)

    def push(self, keys, pattern):
        self.client.send(keys + "\r\n")
        self.client.expect_bytes(pattern.encode())

    def log_in(self, key, name):
        self.push(f"key\r\n{key}", f"You are {name}")

    def enter(self):
        self.push("contests", r"a\) cup")
        self.push("cup", r"p\) Play")
        self.push("play", "Level 1")

    def take_gold(self):
        self.push("go gold", HAS_GOLD)

    def quit(self):
        self.push("quit\r\nyes", "Quit on level")

    def await_end(self):
        self.client.expect_bytes(b"Quit on level")


ROUTES = (OnScreen, OnPetscii, InLines, OnButtons, OnCells)


class Entrant:
    """A third quit before the kill, a third never come back, and a third come back and are playing at the close."""

    def __init__(self, site, index):
        self.site, self.name, self.route = site, f"Player{index:02}", ROUTES[index % len(ROUTES)]
        self.plan, self.gold = ("quits", "leaves", "returns")[index % 3], GOLD if index % 4 else 0
        self.key = named(site, self.name).key

    def connect(self):
        player = self.route(self.site)
        player.log_in(self.key, self.name)
        player.enter()
        return player

    def play(self):
        player = self.connect()
        if self.gold:
            player.take_gold()
        if self.plan == "quits":
            player.quit()


class ClubNight(ContestTest):
    def test_the_table_the_news_and_the_csv_agree_with_what_was_played(self):
        site = self.serve(routes=("http", "cells", "telnet", "petscii40"))
        entrants = [Entrant(site, index) for index in range(PLAYERS)]
        create(site, "cup", "--invited", to="+2m" if FULL else "+1h")
        site.control("contest", "invite", "cup", *(entrant.name for entrant in entrants))
        site.query("UPDATE contests SET ends = ends + 7200 WHERE weekly")  # Even late on a Sunday, the cup is first.
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(Entrant.play, entrants))
            until(lambda: table(site)[0][1] == GOLD, "a leader")
            site.kill()
            if not FULL:
                end_in(site, 12)
            site.start()
            players = list(pool.map(Entrant.connect, [entrant for entrant in entrants if entrant.plan == "returns"]))
        time.sleep(max(site.api("contests/cup")["ends"] - time.time(), 0))
        for player in players:
            player.await_end()
        contest = await_result(site)

        lines = [(str(line["rank"]), line["name"], str(line["gold"]), str(line["tries"])) for line in contest["table"]]
        self.assertEqual(sorted(table(site)), [(entrant.name, entrant.gold, 1) for entrant in entrants])
        self.assertEqual([line["rank"] for line in contest["table"]], list(range(1, PLAYERS + 1)))
        self.assertEqual(contest["table"], sorted(contest["table"], key=lambda line: (-line["gold"], line["game"])))
        self.assertEqual([(row["rank"], row["name"], row["gold"], row["tries"]) for row in results(site)], lines)
        page = html.unescape(re.sub("<[^>]*>", " ", site.page("/contests/cup")))
        self.assertEqual(re.findall(r"(\d+) +(\d+) +(Player\d+) +(\d+)", page),
                         [(rank, gold, name, tries) for rank, name, gold, tries in lines])
        self.assertEqual(sorted((line["name"], int(line["points"])) for line in xlog(site)),
                         [(entrant.name, entrant.gold) for entrant in entrants])
        self.assertEqual(contest["winner"], lines[0][1])
        news = announcements(site)
        self.assertEqual((news[0], *news[-2:]), ("opened", f"{contest['winner']} leads with {GOLD}", "result"))
        self.assertEqual(len(set(news)), len(news))
        self.assertIn(f"{PLAYERS} confirmed", site.control("verify").stdout)
