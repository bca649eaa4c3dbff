"""Zeroes or garbles each page of a database in turn."""
import contextlib
import gzip
import random
import shutil
import sqlite3
import subprocess

from tests.mega65.bot import ENTER
from tests.server.disks import PAGE, copy_folder, pages, spoil
from tests.server.players import FAULTY, FORMAT_1, Player, ServerTest, copy_game, finish_ranked, in_dungeon, named
from tests.support.server import FULL

SAMPLES = 3
# What must be the same after a salvage, unless the bad page held rows of that table.
FACTS = {"players": "SELECT id, name, key_hash, preferences, created FROM players", "bans": "SELECT * FROM bans",
         "saves": "SELECT id, origin FROM saves", "games": "SELECT id, gold, standing FROM games"}


def tables_by_page(database):
    """Only the pages that hold a table's own rows."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return dict(connection.execute("SELECT pageno, name FROM dbstat WHERE pagetype != 'internal'"))


class BadPages(ServerTest):
    def populated(self):
        server = self.serve(FAULTY)
        keeper = named(server, "Ada")
        keeper.answer(b"n", "27")
        keeper.press(b"l" + b"i " * 600)
        finish_ranked(server, "quit", keeper.key)
        finish_ranked(server, "death")
        self.await_rows(server, "SELECT standing FROM games", [(1,), (1,)])
        copy_game(server, 2, 150)
        server.control("ban", "192.0.2.0/24")
        server.stop()
        server.control("salvage")
        server.control("bans")
        shutil.rmtree(*server.data.glob("replaced-*"))
        return server, keeper.key

    def use(self, server, key):
        """Anything may be refused, but nothing may hang."""
        with contextlib.suppress(AssertionError):
            for player in Player(server, key, resume=True), in_dungeon(server, 28):
                if "Hp:" in player.text:
                    player.take_turn()
        player = in_dungeon(server, 27)
        player.take_turn()
        player.press(b"Qy")
        player.expect("Quit on level 1")
        player.press(ENTER)
        server.control("ban", "198.51.100.1")
        server.control("backup", server.folder / "backup")
        self.assertNotIn("paused", server.log())

    def try_page(self, source, key, number, garble, before):
        server = self.serve(FAULTY, start=False)
        database = server.data / "rogue.db"
        copy_folder(source.data, server.data)
        table = tables_by_page(database).get(number)
        in_use = number in pages(database)
        spoil(database, number, garble)
        # Nothing marks the last page of a long row as its own.
        if in_use and number not in pages(source.data / "rogue.db", kind="overflow"):
            self.assertEqual(server.control("check", check=False).returncode, 1)
        server.start()
        self.use(server, key)
        server.stop()
        other = self.serve(FAULTY, start=False)
        for each, words in ((server, ["salvage"]), (other, ["restore", server.folder / "backup"])):
            each.control(*words)
            if table == "snapshots":  # A restore salvages only if SQLite finds fault.
                each.control("salvage")
            self.assertIn("sound", each.control("check").stdout)
            self.assertEqual(each.query("SELECT count(*) FROM games WHERE dungeon = 27 AND turns < 9"), [(1,)])
            self.assertIn("198.51.100.1", each.control("bans").stdout)
            for name, sql in FACTS.items():
                if name != table:
                    self.assertLessEqual(set(before[name]), set(each.query(sql)), name)
        server.start()
        self.assertRegex(Player(server, key).text, "You are (Ada|Keeper)")
        server.stop()
        for each in server, other:
            shutil.rmtree(each.data)

    def sweep(self, source, key):
        before = {name: source.query(sql) for name, sql in FACTS.items()}
        count = (source.data / "rogue.db").stat().st_size // PAGE
        cases = [(number, garble) for number in range(1, count + 1) for garble in (False, True)]
        for number, garble in cases if FULL else [(1, False), *random.Random(count).sample(cases, SAMPLES)]:
            with self.subTest(page=number, garble=garble, of=tables_by_page(source.data / "rogue.db").get(number)):
                self.try_page(source, key, number, garble, before)

    def test_the_present_format(self):
        self.sweep(*self.populated())

    def test_format_1(self):
        source = self.serve(start=False)
        shutil.copytree(FORMAT_1, source.data)
        (source.data / "journal").write_bytes(gzip.decompress((FORMAT_1 / "journal.gz").read_bytes()))
        self.sweep(source, (FORMAT_1 / "player.txt").read_text().split()[0])

    def test_a_file_cut_short_or_peppered(self):
        source, _ = self.populated()
        whole, chance = (source.data / "rogue.db").read_bytes(), random.Random(1)
        for trial in range(300 if FULL else 10):
            content = bytearray(whole[:chance.randrange(len(whole) // 2, len(whole))] if trial % 3 == 0 else whole)
            for _ in range(100):
                content[chance.randrange(100, len(content))] = chance.randrange(256)
            server = self.serve(start=False)
            copy_folder(source.data, server.data)
            (server.data / "rogue.db").write_bytes(content)
            with self.subTest(trial):
                self.assertIn(server.control("check", check=False).returncode, (0, 1))
                server.control("salvage")
                self.assertEqual(server.control("check", check=False).stdout[:17], "The data is sound")
                self.assertEqual(next(server.data.glob("replaced-*/rogue.db")).read_bytes(), content)
            shutil.rmtree(server.data)

    def test_a_file_with_nothing_left_does_not_become_a_new_server(self):
        server = self.serve()
        server.stop()
        database = server.data / "rogue.db"
        database.write_bytes(bytes(database.stat().st_size))
        result = subprocess.run(server.command(), capture_output=True, text=True, timeout=60, check=False)
        self.assertIn("nothing in it can be read", result.stderr)
        self.assertEqual((result.returncode, set(database.read_bytes())), (1, {0}))
