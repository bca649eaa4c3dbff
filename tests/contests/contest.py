"""What the contests' tests share: an organiser's commands, and entrants who speak cells."""
import csv
import io
import time

from tests.mega65.bot import ENTER
from tests.server.players import Player, named
from tests.support.server import until
from tests.web.site import SiteTest

# The first level of this dungeon has a pile of gold three steps to the right of the hero, and no monster in sight.
SEED, TO_GOLD, GOLD = bytes([128]) * 32, b"lll", 20


def create(site, name="cup", *options, to="+1h", start="now"):
    told = site.control("contest", "create", name, "--from", start, "--to", to, *options).stdout
    site.query("UPDATE contests SET seed = ? WHERE name = ? AND seed IS NOT NULL", SEED, name)
    return told


def end_in(site, seconds, name="cup"):
    """Moves the end, so that no test has to guess how long its players will take. The server must be stopped."""
    site.query("UPDATE contests SET starts = starts - 60, ends = ? WHERE name = ?", int(time.time()) + seconds, name)


def close(site, name="cup"):
    site.stop()
    end_in(site, 0, name)
    site.start()
    return await_result(site, name)


def await_result(site, name="cup"):
    """Also waits for the lines of the xlogfile."""
    until(lambda: site.query("SELECT state FROM contests WHERE name = ?", name) == [(3,)], "the result")
    until(lambda: not site.query("SELECT * FROM chores"), "the chores")
    return site.api(f"contests/{name}?limit=100")


def table(site, name="cup"):
    return [(line["name"], line["gold"], line["tries"]) for line in site.api(f"contests/{name}?limit=100")["table"]]


def await_table(site, lines, name="cup"):
    until(lambda: table(site, name) == lines, lambda: f"{lines}, but has {table(site, name)}")


def results(site, name="cup"):
    return list(csv.DictReader(io.StringIO(site.control("contest", "results", name).stdout)))


def announcements(site, name="cup"):
    """As they are stored, oldest first. A lead has a name and a score."""
    rows = site.query("SELECT kind, shown_name, number FROM news LEFT JOIN players ON players.id = player"
                      " WHERE contest = (SELECT id FROM contests WHERE name = ?) ORDER BY news.id", name)
    return [{4: "opened", 5: f"{leader} leads with {gold}", 6: "result"}[kind] for kind, leader, gold in rows]


def xlog(site):
    return [dict(field.split("=") for field in line.split("\t")) for line in site.page("/xlogfile").splitlines()]


def push(player, keys, pattern):
    """A contest's page and its warnings come unasked, so an answer is known by what it shows."""
    player.socket.sendall(keys)
    return player.expect(pattern)


def open_page(player, name="cup"):
    letter = push(player, b"c", rf"(\w)\) {name}: ")[1]
    push(player, letter.encode(), r"(dungeon for all|dungeon of your own).*Your choice")
    return player


def enter(player, name="cup"):
    push(open_page(player, name), b"p", "Hp:")
    return player


def entrant(site, player_name, name="cup"):
    return enter(named(site, player_name), name)


def take_gold(player):
    push(player, TO_GOLD, f"Gold: {GOLD}")
    return player


def quit_to_table(player):
    push(player, b" Qy", "Quit on level")
    push(player, ENTER, "Tries")
    return player


def come_back(player, resume=False):
    return Player(player.server, player.key, resume)


class ContestTest(SiteTest):
    def assert_refused(self, site, words, reason):
        result = site.control("contest", *words.split(), check=False)
        self.assertEqual((result.returncode, result.stdout), (1, ""), words)
        self.assertIn(reason, result.stderr)
