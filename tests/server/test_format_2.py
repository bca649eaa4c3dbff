"""The data that 0.2.0 left in fixtures/format-2 opens whole. Its README lists what is there."""
import gzip
import json
import time
from pathlib import Path

from tests.contests.contest import GOLD, enter, quit_to_table
from tests.game import recording
from tests.mega65.bot import ENTER, REFUSED
from tests.scores.folders import cut_to
from tests.server.lives import PASSWORD, step
from tests.server.players import Player, rows_after
from tests.support.server import until
from tests.support.terminal import Terminal
from tests.web.site import SiteTest

FIXTURE = Path(__file__).with_name("fixtures") / "format-2"
KNOWN = json.loads(gzip.decompress((FIXTURE / "expected.json.gz").read_bytes()))
KEYS = KNOWN["keys"]


def unpack(name, folder):
    (folder / name).write_bytes(gzip.decompress((FIXTURE / f"{name}.gz").read_bytes()))
    return folder / name


class Format2(SiteTest):
    def setUp(self):
        self.site = self.serve({"contests.recurring": "off"}, routes=["http", "cells", "tls"], start=False)
        self.site.data.mkdir(0o700)

    def open_folder(self):
        for name in "rogue.db", "journal", "issued-keys":
            unpack(name, self.site.data)
        self.site.query("UPDATE players SET probation = ? WHERE probation", int(time.time()))  # It lasts only a week.
        self.site.start()

    def assert_whole(self):
        for path, answer in KNOWN["api"].items():
            self.assertEqual(cut_to(self.site.api(path), answer), answer, path)
        for words, answer in KNOWN["roguectl"].items():
            self.assertEqual(self.site.control(*words.split()).stdout, answer, words)
        self.assertIn(f" {KNOWN['recordings']} confirmed, 0 not", self.site.control("verify").stdout)
        self.assertIn("sound", self.site.control("check").stdout)

    def test_the_backup_is_restored(self):
        self.site.control("restore", unpack("backup", self.site.folder))
        self.site.start()
        self.assert_whole()

    def test_everyone_is_who_they_were(self):
        self.open_folder()
        for key, words in (("Ada", "You are Ada"), ("Ada's carried", "You are Ada"), ("Ada's revoked", "was revoked"),
                           ("Bea", "password"), ("Ivy", "You are Ivy"), ("visitor", f"Play key: {KEYS['visitor']}")):
            self.assertIn(words, " ".join(Player(self.site, KEYS[key]).text.split()), key)
        self.assertEqual(Player(self.site, KEYS["Eve"]).goodbye, REFUSED)
        ada, bea = Terminal(self.site, "tls"), Terminal(self.site, "tls")
        step(ada, f"lAda\r{PASSWORD}\ro", "(?s)Color: no.*mango")
        step(ada, f"qp+{PASSWORD}\r\x04", "Level: 2")
        step(bea, f"lBea\r{PASSWORD}\raka", "must wait until")
        cid = Terminal(self.site, "tls")
        step(cid, f"k{KEYS['Cid']}\rwa", "Level: 2")
        step(cid, '"hello\r', "muted")

    def test_the_scores_are_whole_and_the_games_go_on(self):
        self.open_folder()
        self.assert_whole()
        latecomer = Player(self.site, KEYS["latecomer"], resume=True)
        self.assertEqual(latecomer.dungeon(), rows_after(b"lll"))
        self.assertEqual(Player(self.site, KEYS["Robbie"], resume=True).dungeon(), KNOWN["Robbie's screen"])

        Player(self.site, KEYS["saver"]).press(b"n" + recording.load("win").keys[-20:] + ENTER)
        quit_to_table(enter(Player(self.site, KEYS["Cid"]), "marathon"))
        until(lambda: not self.site.query("SELECT 1 FROM games WHERE standing = 0"), "the games to be checked")
        self.assertEqual([(game["gold"], game["standing"])
                          for game in self.site.api("games?limit=1")["games"]], [(1508, "numbered")])
        self.assertEqual(self.site.api("contests/marathon")["table"][0]["gold"], GOLD)
        self.assertIn(f" {KNOWN['recordings'] + 2} confirmed, 0 not", self.site.control("verify").stdout)
        self.assertNotRegex(self.site.log(), "crash|snapshot|damage")
