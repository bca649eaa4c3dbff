"""Ways for a disk to go wrong: a small one that fills, one that fails a chosen call, and a page that rots."""
import contextlib
import errno
import os
import random
import shutil
import sqlite3
import struct
import subprocess
import tempfile
from pathlib import Path

from tests.support.server import GAME, MIB

PAGE = 4096
KILL = 0


def scratch_folder(test):
    folder = tempfile.TemporaryDirectory(prefix="rogued-")
    test.addCleanup(folder.cleanup)
    return Path(folder.name)


def copy_folder(source, target):
    return shutil.copytree(source, target, ignore=shutil.ignore_patterns("play", "control"))


class SmallDisk:
    """A file system of its own, mounted where only this test sees it, and reached by `path`."""

    def __init__(self, test, kind, mebibytes):
        folder = scratch_folder(test)
        self.point, image = folder / "disk", folder / "image"
        self.point.mkdir()
        if kind == "tmpfs":
            unshare, source = "-rm", f"-t tmpfs -o size={mebibytes}m tmpfs"
        else:
            unshare, source = "-m", f"-o loop {image}"
            with open(image, "wb") as file:
                file.truncate(mebibytes * MIB)
            subprocess.run([f"/sbin/mkfs.{kind}", "-q", image], check=True, capture_output=True)
        self.holder = subprocess.Popen(["unshare", unshare, "sh", "-c", f"mount {source} {self.point} && echo && cat"],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        test.addCleanup(self.holder.communicate)
        if not self.holder.stdout.readline():
            test.skipTest(f"may not mount {kind}")
        self.path = Path(f"/proc/{self.holder.pid}/root{self.point}")
        self.fillers = 0

    def sync(self):
        subprocess.run(["sync", "--file-system", self.path], check=True)

    def command(self, *words):
        """For programs that resolve links, and so must reach it by `point`."""
        return ["nsenter", f"--target={self.holder.pid}", "--mount", *words]

    def run(self, *words):
        subprocess.run(self.command(*words), check=True, capture_output=True)

    def snapshot(self):
        self.run("btrfs", "subvolume", "snapshot", self.point, tempfile.mktemp(dir=self.point))

    def fill(self):
        """Until not one block is left, even after a sync has given back what it can."""
        while True:
            self.fillers += 1
            written = 0
            with contextlib.suppress(OSError), open(self.path / f"filler-{self.fillers}", "wb", buffering=0) as filler:
                for size in (MIB, PAGE):
                    with contextlib.suppress(OSError):
                        while True:
                            written += filler.write(bytes(size))
            self.sync()
            if written == 0:
                return

    def empty(self):
        for filler in self.path.glob("filler-*"):
            filler.unlink()
        self.sync()


class FailingDisk:
    """`options` run a program under failing_disk.c, in a process group of its own."""

    def __init__(self, test, like=None):
        self.plan = scratch_folder(test) / "plan"
        self.plan.touch()
        self.plan.chmod(0o666)
        environment = {**os.environ, "FAILING_DISK": str(self.plan),
                       "LD_PRELOAD": str(GAME.parent.parent / "tests" / "server" / "libfailing-disk.so"),
                       "ASAN_OPTIONS": "verify_asan_link_order=0"}
        if like:
            environment[f"FAILING_DISK_LIKE_{like}"] = "1"
        self.options = {"env": environment, "start_new_session": True}
        self.fail(0, 0)

    def fail(self, first, count=1, error=errno.ENOSPC):
        """Counts from now."""
        self.armed, self.kills = count > 0, error == KILL
        with open(self.plan, "r+b") as plan:
            plan.write(struct.pack("4i", 0, first, count, error))

    def has_failed(self):
        calls, first = struct.unpack_from("2i", self.plan.read_bytes())
        return calls >= first > 0

    def calls(self):
        return struct.unpack_from("i", self.plan.read_bytes())[0]


def pages(database, name=None, kind=None):
    """The numbers of the pages of one table or index, perhaps of one kind: leaf, internal or overflow."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return [number for number, in connection.execute(
            "SELECT pageno FROM dbstat WHERE name = coalesce(?, name) AND pagetype = coalesce(?, pagetype)",
            (name, kind))]


def spoil(database, number, garble=False):
    with open(database, "r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(random.Random(number).randbytes(PAGE) if garble else bytes(PAGE))
