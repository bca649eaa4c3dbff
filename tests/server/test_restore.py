"""A folder that has lost its database, and what a restore undoes."""
import hashlib
import re
import shutil
import subprocess

from tests.server.players import FORMAT_1, SCORE_FILE, Player, ServerTest, in_dungeon, named
from tests.web.site import Site


def finish(server, player=None):
    """Returns the game's number."""
    player = player or in_dungeon(server, 27)
    player.take_turn()
    player.quit_game()
    return server.query("SELECT max(id) FROM games")[0][0]


class LostDatabase(ServerTest):
    def assert_refused(self, server, complaint):
        before = {path.name: path.read_bytes() for path in server.data.glob("rogue.db?*")}
        for result in (subprocess.run(server.command(), capture_output=True, text=True, timeout=60, check=False),
                       server.control("scores", check=False), server.control("import-scores", SCORE_FILE, check=False),
                       server.control("backup", server.folder / "other", check=False)):
            self.assertEqual(result.returncode, 1, result.args)
            self.assertRegex(result.stderr, complaint)
        self.assertEqual({path.name: path.read_bytes() for path in server.data.glob("rogue.db?*")}, before)

    def test_it_does_not_become_a_new_server(self):
        server = self.serve()
        named(server, "Ada")
        server.control("backup", server.folder / "backup")
        server.kill()
        database = server.data / "rogue.db"
        database.rename(server.data / "rogue.db.old")
        self.assert_refused(server, f"missing in {server.data}.* journal rogue.db-wal(?s:.*)may be in rogue.db.old")
        database.touch()
        self.assert_refused(server, "rogue.db is empty")
        for name in ("rogue.db-wal", "rogue.db-shm", "rogue.db.old"):
            (server.data / name).unlink()
        server.query("VACUUM")
        self.assert_refused(server, "(?s)rogue.db is empty.*roguectl restore")
        server.control("restore", server.folder / "backup")
        server.start()
        self.assertEqual(server.query("SELECT name FROM players"), [("Ada",)])

    def test_a_restore_by_the_first_release_that_was_killed_between_its_renames(self):
        server = self.serve(start=False)
        shutil.copytree(FORMAT_1, server.data / "replaced-a1b2c3")
        shutil.copy(FORMAT_1 / "rogue.db", server.data / "restore.partial")
        self.assert_refused(server, "may be in replaced-a1b2c3/rogue.db restore.partial")


class Restore(ServerTest):
    def test_it_says_what_it_undoes(self):
        server = self.serve(routes=["cells", "tls"])
        ada, _ = named(server, "Ada"), named(server, "Bea")
        named(server, "Cleo")
        ada.answer(b"n", "27")
        ada.press(b"l")
        walker = in_dungeon(server, 27)
        walker.press(b"l")
        server.control("backup", server.folder / "backup")
        walker.press(b"h")
        finish(server, ada)
        finish(server)
        server.control("reset-key", "Cleo")
        server.control("ban", "192.0.2.1")
        server.stop()
        server.query("DELETE FROM players WHERE name = 'Bea'")
        said = server.control("restore", server.folder / "backup").stdout
        for line in ("Finished games that are lost (2): 1, 2", "can be played to another end (1): 1 (Ada)",
                     "go back to an earlier move (1): guest-4", "Accounts that are lost (1): guest-5",
                     "Deleted accounts that are back (1): Bea", "name, key or password (1): Cleo",
                     "Bans that are lifted (1): 192.0.2.1"):
            self.assertIn(line, said)
        self.assertNotIn("not all here", said)

    def test_no_number_is_used_twice(self):
        server = self.serve()
        finish(server)
        backup = server.folder / "backup"
        server.control("backup", backup)
        finish(server)
        for folder_is_gone in (False, False, True):
            used = dict(server.query("SELECT name, seq FROM sqlite_sequence"))
            server.stop()
            if folder_is_gone:
                shutil.rmtree(server.data)
                used = dict.fromkeys(used, 2)
            said = server.control("restore", backup).stdout
            self.assertEqual("not all here to compare" in said, folder_is_gone)
            server.start()
            self.assertEqual(finish(server), int(re.search(r"next game to finish is number (\d+)", said)[1]))
            game, player, save = server.query("SELECT id, player, save FROM games ORDER BY id DESC")[0]
            self.assertTrue(game > used["games"] and player > used["players"] and save > used["saves"])

    def test_no_item_of_news_takes_the_number_of_one_that_was_lost(self):
        server = self.serve()
        add = "INSERT INTO news VALUES (NULL, 0, 0, 0, 0, 0, ?) RETURNING id"
        server.control("backup", server.folder / "backup")
        server.stop()
        lost = server.query(add, 1)
        server.control("restore", server.folder / "backup")
        self.assertGreater(server.query(add, 2), lost)

    def test_a_site_can_tell_that_the_xlogfile_changed(self):
        def fetch(start, tag=None):
            response = server.fetch("/xlogfile", {"Range": f"bytes={start}-", **({"If-Range": tag} if tag else {})})
            return response.status, response.data

        def grow():
            finish(server)
            response = server.fetch("/xlogfile")
            return response.data, response.headers["ETag"]

        server = Site(self)
        common, old_tag = grow()
        server.control("backup", server.folder / "backup")
        old, tag = grow()
        self.assertEqual((tag, fetch(len(common), tag)), (old_tag, (206, old[len(common):])))
        server.stop()
        server.control("restore", server.folder / "backup")
        server.start()
        self.assertEqual((fetch(len(old), old_tag), fetch(len(old))[0]), ((200, common), 416))
        middle, _ = grow()
        new, tag = grow()
        self.assertNotEqual(tag, old_tag)
        self.assertEqual((fetch(len(old), old_tag), fetch(len(old))), ((200, new), (200, new)))
        for start, condition in ((len(common), None), (len(middle), None), (5, None), (len(old), tag)):
            self.assertEqual(fetch(start, condition), (206, new[start:]))

    def test_a_backup_by_the_first_release(self):
        old, server = self.serve(start=False), self.serve(start=False)
        shutil.copytree(FORMAT_1, old.data)
        old.query("VACUUM INTO ?", str(old.folder / "rogue.db"))
        old.data = old.folder
        old.query("CREATE TABLE backup AS SELECT x'' AS certificate")
        server.control("restore", old.data / "rogue.db")
        server.start()
        self.assertIn("2 confirmed, 0 not", server.control("verify").stdout)
        self.assertIn("You are Keeper", Player(server, (FORMAT_1 / "player.txt").read_text().split()[0]).text)

    def test_a_backup_by_a_later_release_is_refused(self):
        server = self.serve()
        named(server, "Ada")
        backup = server.folder / "backup"
        server.control("backup", backup)
        server.stop()
        body = bytearray(backup.read_bytes()[:-32])
        (present,), = server.query("PRAGMA user_version")
        for version in (present + 1, 999):
            body[60:64] = version.to_bytes(4, "big")
            backup.write_bytes(body + hashlib.blake2b(body, digest_size=32).digest())
            result = server.control("restore", backup, check=False)
            self.assertEqual(result.returncode, 1)
            self.assertIn("cannot be restored: a newer rogued has written it", result.stderr)
            self.assertEqual(server.query("SELECT name FROM players"), [("Ada",)])
