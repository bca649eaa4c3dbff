"""A full disk, of each kind."""
import contextlib
import os
import shutil
import subprocess
import sys

from tests.scores.folders import file_size, lengthen_save, renamings
from tests.server.disks import FailingDisk, SmallDisk, copy_folder
from tests.server.players import Player, ServerTest, in_dungeon, named, rows_after
from tests.support.server import MIB, TIMEOUT, program, until


class FullDisk(ServerTest):
    def serve_on(self, disk, **options):
        server = self.serve(start=False)
        server.data = disk.path / "data"
        server.start(**options)
        return server

    def await_recovery(self, player, keys):
        while "Paused" in player.text or player.dungeon() != rows_after(keys):
            player.settle()

    def outlast(self, server, disk, take_the_last_room):
        """The journal can take neither a player's next key nor a visitor's first turn. Neither is shown, or lost."""
        played = {}
        for keys in (b"lh", b"l"):
            player = in_dungeon(server, 27)
            player.press(keys[:-1])
            played[player.key] = keys
            server.control("ban", "192.0.2.1")  # Which commits the journal.
            before = player.dungeon()
            take_the_last_room()
            player.socket.sendall(keys[-1:])
            player.expect("Paused: the server cannot write")
            self.assertEqual(player.dungeon()[2:10], before[2:10])
            newcomer = Player(server)
            newcomer.socket.sendall(b"s")
            newcomer.expect("Top Ten")
            disk.empty()
            self.await_recovery(player, keys)
        server.kill()
        server.start()
        for key, keys in played.items():
            self.assertEqual(Player(server, key, resume=True).dungeon(), rows_after(keys))

    def test_btrfs(self):
        disk = SmallDisk(self, "btrfs", 128)
        self.outlast(self.serve_on(disk), disk, lambda: (disk.sync(), disk.fill()))

    def test_btrfs_after_a_snapshot(self):
        disk = SmallDisk(self, "btrfs", 128)
        subprocess.run(["chattr", "+C", disk.path], check=True)
        self.outlast(self.serve_on(disk), disk, lambda: (disk.snapshot(), disk.fill()))

    def test_a_reader_that_would_have_to_mark_the_index_of_the_log(self):
        """It reads all the same. Where the kernel cannot warn it, it waits for room."""
        change = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
        for like in (None, "OLD_LINUX"):
            disk = SmallDisk(self, "btrfs", 128)
            server = self.serve_on(disk, **FailingDisk(self, like).options)
            self.assertEqual(server.control("bans").stdout, "")
            disk.run(sys.executable, "-c", change, disk.point / "data" / "rogue.db",
                     "INSERT INTO bans VALUES ('::/56')")
            disk.sync()
            disk.fill()
            with subprocess.Popen([program("roguectl"), *server.arguments(), "bans"], stdout=subprocess.PIPE) as asker:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    asker.wait(1 if like else TIMEOUT)
                self.assertTrue(like or asker.returncode == 0)
                self.assertIn("Storage", server.control("status").stdout)
                disk.empty()
                self.assertEqual(asker.stdout.read(), b"::/56\n")

    def test_a_journal_whose_blocks_are_gone(self):
        disk = SmallDisk(self, "tmpfs", 16)
        server = self.serve_on(disk)
        punch = ["fallocate", "--punch-hole", f"--length={2 * MIB}", server.data / "journal"]
        self.outlast(server, disk, lambda: (subprocess.run(punch, check=True), disk.fill()))

    def test_a_server_stopped_on_a_full_disk_starts_again(self):
        for kind, mebibytes in (("tmpfs", 16), ("btrfs", 128), ("ext4", 32)):
            with self.subTest(kind):
                disk = SmallDisk(self, kind, mebibytes)
                server = self.serve_on(disk)
                whole = (server.data / "reserve").stat().st_size
                player = in_dungeon(server, 27)
                player.press(b"l")
                for stop in (server.kill, server.stop, server.stop):
                    stop()
                    disk.fill()
                    server.start()
                    self.assertEqual(Player(server, player.key, resume=True).dungeon(), rows_after(b"l"))
                disk.empty()
                named(server, "Ada")
                until(lambda: (server.data / "reserve").stat().st_size == whole, "the reserve")
                server.stop()

    def read_slowly(self, disk):
        """Until it is done the log cannot be reused, as when a page of the site is being made."""
        script = ("import sqlite3, sys, time; reader = sqlite3.connect(sys.argv[1]); reader.execute('BEGIN');"
                  "reader.execute('SELECT 1 FROM players').fetchall(); print(flush=True); time.sleep(0.5)")
        command = disk.command(sys.executable, "-c", script, disk.point / "data" / "rogue.db")
        self.assertEqual(self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE)).stdout.readline(), b"\n")

    def test_a_deletion_makes_room_on_a_full_disk(self):
        for running, hindered in (True, False), (False, False), (True, True):
            disk, server = SmallDisk(self, "tmpfs", 24), self.serve()
            player = named(server, "Ada")
            player.press(b"p")
            player.take_turn()
            server.stop()
            lengthen_save(server, renamings(6 * MIB), 900)
            server.data = copy_folder(server.data, disk.path / "data")
            if running:
                server.start()
            if hindered:
                named(server, "Bea")  # Whose commit fills the reserve.
                os.truncate(server.data / "reserve", 3 * MIB // 2)  # Less to lend than a whole step of work needs.
            disk.fill()
            if hindered:
                self.read_slowly(disk)
            server.control("delete-player", "Ada")
            self.assertLess(file_size(server), MIB)
            # A reserve that was cut short takes back some of the room.
            self.assertGreater(shutil.disk_usage(disk.path).free, (3 if hindered else 4) * MIB)
            server.stop()

    def test_a_first_start_without_room_can_be_tried_again(self):
        disk = SmallDisk(self, "tmpfs", 16)
        server = self.serve(start=False)
        server.data = disk.path / "data"
        disk.fill()
        self.assertIn("the disk is full", subprocess.run(server.command(), capture_output=True, text=True).stderr)
        disk.empty()
        server.start()
        named(server, "Ada")

    def test_a_backup_takes_no_room_beside_the_data(self):
        disk = SmallDisk(self, "tmpfs", 24)
        server = self.serve()
        named(server, "Ada")
        server.stop()
        server.query("CREATE TABLE ballast AS SELECT randomblob(?)", 6 * MIB)
        server.data = copy_folder(server.data, disk.path / "data")
        server.start()
        for running in (True, False):
            if not running:
                server.stop()
            disk.fill()
            server.control("backup", server.folder / "backup")
            other = self.serve(start=False)
            other.control("restore", server.folder / "backup")
            self.assertEqual(other.query("SELECT name FROM players"), [("Ada",)])

    def test_a_backup_that_does_not_fit_leaves_the_last_one(self):
        server, disk = self.serve(), SmallDisk(self, "tmpfs", 1)
        backup = disk.path / "backup"
        server.control("backup", backup)
        before = backup.read_bytes()
        disk.fill()
        self.assertIn("No space left", server.control("backup", backup, check=False).stderr)
        disk.empty()
        self.assertEqual((list(disk.path.iterdir()), backup.read_bytes()), ([backup], before))
