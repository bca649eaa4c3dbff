"""A server of 0.1.1, full of players and games, is upgraded to this package. Only at full size."""
import csv
import io
import json
import re
import shutil
import unittest
import urllib.request

from tests.deploy import released
from tests.deploy.gold import purse, quit_and_leave, with_gold
from tests.deploy.machine import CONFIG, Machine, PackageTest
from tests.deploy.rogue import STATUS, show_pack, start_game
from tests.game import recording
from tests.mega65.bot import ENTER, REFUSED
from tests.mega65.machine import CTRL
from tests.mega65.machine import Machine as Model
from tests.mega65.machine_test import MachineTest
from tests.mega65.network import SERVER, SERVER_NAME
from tests.mega65.picture import Picture
from tests.scores.folders import cut_to
from tests.server.lives import PASSWORD, step
from tests.server.players import SCORE_FILE, Player, in_dungeon, named, traced_rows
from tests.support.server import FULL, TIMEOUT, until
from tests.support.terminal import Terminal

PORTS = {"telnet": 2323, "tls": 9992, "cells": 6510, "http": 8080}
SETTINGS = {"hostname": SERVER_NAME, "public": "yes", "length": 25, "keys_per_second": 0, "games_per_hour": 0,
            "frame_ms": 0}
OLD_ROGUE = "/usr/local/bin/rogue-0.1.1"
BANNED_ADDRESS = "127.0.0.66"
WIN, DEATH = recording.load("win"), recording.load("death")
SAVED_AT = len(WIN.keys) - 40


class Installed:
    """The machine's server, as the tests' players expect one."""

    def __init__(self, test):
        self.test = test

    def address(self, route):
        return "127.0.0.1", PORTS[route]

    def api(self, path):
        with urllib.request.urlopen(f"http://127.0.0.1:{PORTS['http']}/api/v1/{path}", timeout=TIMEOUT) as answer:
            return json.load(answer)


class OldModel(Model):
    """A model has only what its own release's client uses. In 0.1.1 a cell was a byte, whose top bit meant a tile."""
    model = released.MODEL

    def look(self):
        parts = dict(self.ask("look", "looked"))
        return Picture(bytes(byte for cell in parts["screen"] for byte in (cell & 0x7F, 0)), parts["colors"])


class Mega65(MachineTest):
    def play_on(self, program, keys, rows):
        self.start_router()
        self.machine = OldModel(program=program)
        self.addCleanup(self.machine.close)
        self.skip(0.9)
        self.see("Numbered dungeon: resume it")
        self.type("n")
        self.see("Level: ")
        for key in keys:
            self.type(key, CTRL if key < " " else 0)
        self.run_until(lambda: [row.rstrip() for row in self.machine.look().rows[1:24]] == rows)


class Upgrade(PackageTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        if not FULL:
            raise unittest.SkipTest("building an earlier release is for the full run")
        super().setUpClass()
        cls.old_package = released.build()

    def setUp(self):
        self.machine, self.server, self.keys = Machine(self), Installed(self), {}
        for source, name in (self.old_package, "old.deb"), (self.package, "new.deb"), (SCORE_FILE, "rogue.scr"):
            shutil.copy(source, self.machine.path(f"/root/{name}"))
        self.dpkg("--install /root/old.deb")
        for name, value in SETTINGS.items():
            self.machine.run(f"sed -i 's/^#{name} =.*/{name} = {value}/' {CONFIG}")
        self.machine.run(f"useradd --create-home frodo; useradd --create-home sam; cp /usr/bin/rogue {OLD_ROGUE};"
                         f"ip address add {SERVER}/32 dev lo")
        self.machine.share_network()
        self.machine.start_server()

    def control(self, words):
        return self.machine.run(f"roguectl {words}")

    def add_accounts(self):
        ada = Terminal(self.server, "tls")
        self.keys["Ada"] = ada.play_key()
        step(ada, f"anAda\rp{PASSWORD}\r{PASSWORD}\r", "Your password is set")
        step(ada, "qoc9mango\r", "(?s)Color: no.*mango")
        for name in "Bea", "Cid", "Dot", "Eve":
            self.keys[name] = named(self.server, name).key
        self.control("grant wizard Ada")
        self.control("ban Eve")
        self.control(f"ban {BANNED_ADDRESS}")

    def add_finished_games(self):
        self.control("import-scores /root/rogue.scr")
        for name in "Bea", "Cid", "Cid":
            quit_and_leave(with_gold(self.server, self.keys[name]))
        for game in WIN, DEATH:
            in_dungeon(self.server, game.dungeon).press(game.keys)
        self.control("remove-score 2")
        leaver = Terminal(self.server, "tls")
        step(leaver, "anFay\rqn27\rlQy", "Quit on level 1")
        step(leaver, "\r\rady", "Your account is deleted")

    def add_unfinished_games(self):
        guest = in_dungeon(self.server, WIN.dungeon)
        guest.press(WIN.keys[:SAVED_AT])
        self.keys["guest"] = guest.key
        dot = Player(self.server, self.keys["Dot"])
        dot.answer(b"n", str(DEATH.dungeon))
        dot.press(DEATH.keys[:20])
        self.control(f"mega65 --key {dot.key} {SERVER_NAME} /root")
        self.bea = with_gold(self.server, self.keys["Bea"])

    def checked_games(self):
        until(lambda: '"unconfirmed"' not in self.control("export json"), "the games to be checked")
        return json.loads(self.control("export json"))

    def describe(self):
        """All that the operator and the site's readers can ask for."""
        games = self.checked_games()
        names = [player["name"] for player in self.server.api("players?limit=100")["players"]]
        paths = ["players?limit=100", "stats", *(f"players/{name}" for name in names),
                 *(f"scores?board={board}&limit=100" for board in ("all", "winners", "deepest")),
                 *(f"games/{game['id']}" for game in games if game["name"] != "nobody")]  # Those lose their recordings.
        return {"json": games, "csv": list(csv.DictReader(io.StringIO(self.control("export csv")))),
                **{words: self.control(words) for words in ("scores --numbers", "bans", "export xlogfile")},
                **{path: self.server.api(path) for path in paths},
                "rogue -s": self.machine.run(f"{OLD_ROGUE} -s", "frodo"),
                "settings": self.machine.path(CONFIG).read_text(),
                "fingerprints": set(re.findall(r"SHA-256\): (\S+)", self.machine.path("/run/rogued.log").read_text()))}

    def assert_unchanged(self, before):
        self.assertIn(" confirmed, 0 not", self.control("verify"))
        after = self.describe()
        for name, value in before.items():
            with self.subTest(name):
                self.assertEqual(cut_to(after[name], value), value)

    def check_accounts(self):
        ada = Terminal(self.server, "tls")
        step(ada, f"lAda\r{PASSWORD}\r", "Welcome back, Ada")
        step(ada, "o", "(?s)Color: no.*mango")
        step(ada, f"qp+{PASSWORD}\r\x04", "Level: 2")
        for name in "Ada", "Bea", "Cid", "Dot":
            self.assertIn(f"You are {name}", Player(self.server, self.keys[name]).text)
        self.assertEqual(Player(self.server, self.keys["Eve"]).goodbye, REFUSED)
        Terminal(self.server, source=BANNED_ADDRESS).expect("banned")

    def finish_games(self):
        bea = Player(self.server, self.keys["Bea"], resume=True)
        self.assertEqual(bea.dungeon(), self.bea.dungeon())
        quit_and_leave(bea)
        guest = Player(self.server, self.keys["guest"], resume=True)
        guest.press(WIN.keys[SAVED_AT:] + ENTER)
        self.assertEqual([(game["standing"], game["gold"]) for game in self.checked_games()[-2:]],
                         [("ranked", purse(self.bea)), ("numbered", 1508)])

    def play_on_the_old_mega65_client(self):
        mega65 = Mega65()
        self.addCleanup(mega65.doCleanups)
        mega65.setUp()
        mega65.play_on(self.machine.path("/root/rogue.prg"), DEATH.keys[20:40].decode(),
                       traced_rows(DEATH.dungeon, DEATH.keys[:40])[-1][0])

    def test_nothing_is_lost_and_the_old_clients_play_on(self):
        machine = self.machine
        self.add_accounts()
        self.add_finished_games()
        self.add_unfinished_games()
        clients = {"frodo": OLD_ROGUE, "sam": f"{OLD_ROGUE} 127.0.0.1"}
        playing = [machine.terminal(command, user) for user, command in clients.items()]
        for client in playing:
            start_game(client)
        before = self.describe()
        self.assertRegex(before["rogue -s"], r"(?s)^(?=.*Bea)(?=.*Cid)")
        self.assertTrue(before["fingerprints"])

        self.dpkg("--install /root/new.deb")
        machine.stop_server()  # As the package has systemd do.
        for client in playing:
            client.expect("reconnecting")
        machine.start_server()
        self.assertNotIn("0.1.1", machine.run("rogued --version"))
        for client in playing:
            client.expect(STATUS)
            show_pack(client)
            step(client, " ", STATUS)
        self.assert_unchanged(before)
        self.assertEqual(machine.run(f"stat -c '%U %G %a' {CONFIG}"), "root rogued 640\n")

        for user, command in [*clients.items(), ("frodo", "rogue"), ("sam", "rogue 127.0.0.1")]:
            client = machine.terminal(command, user)
            client.expect("resume your game")
            start_game(client)
        self.check_accounts()
        self.finish_games()
        self.play_on_the_old_mega65_client()
        self.assertIn(" confirmed, 0 not", self.control("verify"))
        self.assertIn("sound", self.control("check"))

    def test_the_old_package_and_a_backup_lead_back(self):
        machine = self.machine
        self.add_accounts()
        self.add_finished_games()
        before = self.describe()
        self.control("backup /root/backup")
        for package, commands in ("new", []), ("old", ["restore /root/backup"]), ("new", []):
            machine.stop_server()
            self.dpkg(f"--install /root/{package}.deb")
            for command in commands:
                self.control(command)
            machine.start_server()
            self.assert_unchanged(before)
        machine.stop_server()
        self.dpkg("--purge rogued")
        self.assertFalse(machine.path("/etc/rogued").exists())
