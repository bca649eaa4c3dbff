"""Fails the first change to the disk, then the second, and so on: once, for a while, and by a kill."""
import contextlib
import errno
import gzip
import random
import shutil
import tempfile
from pathlib import Path

from tests.scores.folders import await_chores
from tests.server.disks import KILL, FailingDisk, copy_folder
from tests.server.players import FORMAT_1, Player, ServerTest, in_dungeon, named, rows_after
from tests.support.server import FULL, TIMEOUT, until

WAYS = {"a full disk": (1, errno.ENOSPC), "three I/O errors": (3, errno.EIO), "a kill": (1, KILL)}
KEYS = b"lhj"
SAMPLES = 3


class Faults(ServerTest):
    def setUp(self):
        """On tmpfs the journal is written by system calls, which can be failed."""
        self.addCleanup(setattr, tempfile, "tempdir", tempfile.tempdir)
        tempfile.tempdir = "/dev/shm"

    def sweep(self, trial, samples=SAMPLES, like=None):
        """`trial(disk, begin)` calls `begin` at the point from which calls count, and checks what is left."""
        disk = FailingDisk(self, like)
        trial(disk, lambda: disk.fail(0, 0))
        calls = disk.calls()
        self.assertGreater(calls, 5)
        for way, (count, error) in WAYS.items():
            firsts = range(1, calls + 1)
            for first in firsts if FULL else random.Random(way).sample(firsts, min(samples, calls)):
                with self.subTest(f"{way} at call {first} of {calls}"), contextlib.ExitStack() as self.servers:
                    trial(disk, lambda: disk.fail(first, count, error))

    def stopped_server(self):
        server = self.serve(start=False)
        if hasattr(self, "servers"):
            self.servers.callback(shutil.rmtree, server.data, ignore_errors=True)
            self.servers.callback(server.stop)
        return server

    def start_failing(self, server, disk):
        """False if the fault stopped it."""
        try:
            server.start(**disk.options)
        except AssertionError:
            self.assertIn(server.process.wait(TIMEOUT), (1, -9), server.log())
            server.process = None
        return server.process is not None

    def restart(self, server, disk):
        """A server that only met errors must have got over them."""
        if server.process:
            def commits():
                return server.process.poll() or server.control("ban", "192.0.2.1", check=False).returncode == 0
            until(commits, "a commit")
            self.assertIn(server.process.poll(), (None, -9) if disk.kills else (None,), server.log())
            self.assertNotIn("damage", server.log())
            server.kill()
        server.start()
        self.assertEqual(server.query("PRAGMA integrity_check"), [("ok",)])
        self.assertNotIn("damage", server.log())

    @staticmethod
    def visit(server, seen):
        """Notes in `seen` each thing that the player is shown, and stops at the first surprise."""
        player = in_dungeon(server, 27)
        for count in range(1, len(KEYS) + 1):
            player.press(KEYS[count - 1:count])
            assert player.dungeon() == rows_after(KEYS[:count])
            seen.update(key=player.key, keys=count)
        player.press(b"S")
        assert "Your game is saved" in player.text
        player.press(b"a")
        player.answer(b"n", "Ada")
        assert "You are Ada" in player.text
        seen["name"] = True
        player.press(b"qp")
        assert "Hp:" in player.text and "Paused" not in player.text
        player.take_turn()
        player.quit_game()
        assert "Quit on level 1" in player.text
        seen["end"] = True

    def test_a_first_start_and_a_whole_visit(self):
        def trial(disk, begin):
            server, seen = self.stopped_server(), {}
            begin()
            if self.start_failing(server, disk):
                with contextlib.suppress(AssertionError, ConnectionError):
                    self.visit(server, seen)
            self.assertTrue(disk.armed or "end" in seen)
            self.restart(server, disk)
            if "key" in seen:
                player = Player(server, seen["key"])
                self.assertIn("You are Ada" if "name" in seen else "You are", player.text)
                player.press(b"n")
                self.assertIn(player.dungeon(), [rows_after(KEYS[:n]) for n in range(seen["keys"], len(KEYS) + 1)])
            if "end" in seen:
                self.await_rows(server, "SELECT standing FROM games", [(1,)])
        self.sweep(trial, 2 * SAMPLES)

    def test_the_migration_from_format_1(self):
        def trial(disk, begin):
            server = self.stopped_server()
            shutil.copytree(FORMAT_1, server.data)
            (server.data / "journal").write_bytes(gzip.decompress((FORMAT_1 / "journal.gz").read_bytes()))
            begin()
            if self.start_failing(server, disk):
                until(lambda: disk.has_failed() or not server.query("SELECT * FROM chores"), "the conversion")
            self.restart(server, disk)
            await_chores(server)
            self.assertIn("2 confirmed, 0 not", server.control("verify").stdout)
            player = Player(server, (FORMAT_1 / "player.txt").read_text().split()[0], resume=True)
            pictures.append(player.picture())
            self.assertEqual(player.picture(), pictures[0])
        pictures = []
        self.sweep(trial)

    def backups(self, like):
        def trial(disk, begin):
            folder = Path(tempfile.mkdtemp(dir=server.folder))
            backup = folder / "backup"
            backup.write_bytes(b"the last one")
            begin()
            result = server.control("backup", backup, check=False, **disk.options)
            until(lambda: list(folder.iterdir()) == [backup], "the draft to go")
            if result.returncode == 0 or backup.read_bytes() != b"the last one":
                other = self.stopped_server()
                other.control("restore", backup)
                self.assertEqual(other.query("SELECT name FROM players"), [("Ada",)])
            self.assertEqual(sorted(server.data.iterdir()), files)
        server = self.serve()
        named(server, "Ada")
        files = sorted(server.data.iterdir())
        self.sweep(trial, like=like)

    def test_a_backup(self):
        self.backups(like=None)

    def test_a_backup_to_a_disk_like_nfs(self):
        self.backups(like="NFS")

    def replacements(self, source, words, outcomes):
        """`outcomes` is the names and the certificate before, and then after."""
        def trial(disk, begin):
            server = self.stopped_server()
            copy_folder(source.data, server.data)
            begin()
            result = server.control(*words, check=False, **disk.options)
            server.start()
            found = server.query("SELECT name FROM players ORDER BY id"), (server.data / "tls.pem").read_bytes()
            self.assertIn(found, outcomes[1:] if result.returncode == 0 else outcomes)
            self.assertEqual(list(server.data.glob("incoming*")), [])
            if found != outcomes[0]:
                server.stop()
                server.data, = server.data.glob("replaced-*")
                self.assertEqual(server.query("SELECT name FROM players ORDER BY id"), outcomes[0][0])
        self.sweep(trial, 3 * SAMPLES)

    def test_a_salvage(self):
        server = self.serve(routes=["cells", "tls"])
        named(server, "Ada")
        server.kill()
        outcome = [("Ada",)], (server.data / "tls.pem").read_bytes()
        self.replacements(server, ["salvage"], [outcome, outcome])

    def test_a_restore(self):
        outcomes, servers = [], [self.serve(routes=["cells", "tls"]) for _ in range(2)]
        for server, name in zip(servers, ("Ada", "Bea")):
            named(server, name)
            outcomes.append(([(name,)], (server.data / "tls.pem").read_bytes()))
        backup = servers[1].folder / "backup"
        servers[1].control("backup", backup)
        servers[0].kill()
        self.replacements(servers[0], ["restore", backup], outcomes)
