"""
The server and its sandbox under a real ARM kernel, since qemu's user mode has no seccomp. tests/cross/run starts it.

The emulated machine has no network. It gets its files in an initial RAM disk, and answers on its console.
"""
import base64
import gzip
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.game import recording
from tests.mega65.bot import ENTER, hello
from tests.server.players import ServerTest, in_dungeon
from tests.support.server import until

INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc none /proc; mount -t devtmpfs none /dev; ip link set lo up
date -s @$(cat /now) >/dev/null

await() {
    until eval "$1"; do sleep 1; done
}
serve() {
    rogued --cells 127.0.0.1:2326 --set limits.keys_per_second=0 --set lockout.max_load=0 "$@" >/log 2>&1 &
    await 'grep -q ready /log || ! kill -0 $!'
}
# Sends a file, and stays connected until a condition holds.
visit() {
    (cat "$1"; await "$2") | nc 127.0.0.1 2326 >/dev/null
}

serve --data /data
visit /ending 'roguectl --data /data export xlogfile | grep -q points=1508'
roguectl --data /data verify
roguectl --data /data backup /backup
kill $!; wait; cat /log

serve --data /other --set games.program=/bin/faulty-game
visit /escape 'grep -q "crashes it every time" /log'
cat /log

echo "backup: $(gzip </backup | base64 -w 0)"
poweroff -f
"""


def boot(root, build):
    """Returns all that it printed."""
    sysroot = build / "sysroot"
    shutil.copytree(build / "bin", root / "bin")
    for program in sysroot / "bin/busybox", build / "tests/bin/faulty-game":
        shutil.copy(program, root / "bin")
    for folder in "lib", "usr/lib":
        shutil.copytree(sysroot / folder, root / folder, symlinks=True, ignore=shutil.ignore_patterns("*.a", "gconv"))
    for folder in "proc", "dev", "etc":
        (root / folder).mkdir()
    (root / "etc/passwd").write_text("root:x:0:0::/:/bin/sh\nnobody:x:65534:65534::/:/bin/sh\n")
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)
    subprocess.run("date +%s >now; find . | cpio -o -H newc -R 0:0 --quiet >../disk", shell=True, cwd=root, check=True)
    command = [*os.environ["ROGUED_CROSS_MACHINE"].split(), "-machine", "virt", "-m", "512", "-nographic", "-nic",
               "none", "-no-reboot", "-kernel", sysroot / "vmlinuz", "-initrd", root.with_name("disk"),
               "-append", "quiet panic=-1"]
    return subprocess.run(["timeout", "--foreground", "600", *command], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, text=True, errors="replace", check=False).stdout


class WholeMachine(ServerTest):
    def test_a_data_folder_goes_there_and_back_and_the_sandbox_holds(self):
        server, win, death = self.serve(), recording.load("win"), recording.load("death")
        in_dungeon(server, death.dungeon).press(death.keys)
        player = in_dungeon(server, win.dungeon)
        player.press(win.keys[:500])
        player.close()
        until(lambda: not server.games())
        server.stop()

        root = server.folder / "root"
        shutil.copytree(server.data, root / "data", ignore=shutil.ignore_patterns("play", "control"))
        (root / "ending").write_bytes(hello(player.key) + b"n" + win.keys[500:])
        (root / "escape").write_bytes(hello() + b"n27" + ENTER + b"l}")
        console = boot(root, Path(os.environ["ROGUED_CROSS_BUILD"]))
        self.assertIn("Replayed 2 games: 2 confirmed", console)
        self.assertIn("input 2 crashes it every time", console)

        backup = server.folder / "backup"
        backup.write_bytes(gzip.decompress(base64.b64decode(re.search(r"backup: (\S+)", console)[1])))
        server.control("restore", backup)
        server.start()
        self.assertIn("Replayed 2 games: 2 confirmed", server.control("verify").stdout)
