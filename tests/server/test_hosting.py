"""Containers, small machines, kernels that lack a call, and root."""
import os
import re
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from tests.mega65.bot import COMMAND
from tests.server.players import Player, ServerTest, in_dungeon
from tests.support.server import MIB, children, limited, until
from tests.web.site import Site

NOBODY = 65534
# Runs a command under a seccomp filter that fails one call, as a container's may.
WITHOUT_CALL = """import ctypes, errno, os, sys
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(0x7fff0000))
call = seccomp.seccomp_syscall_resolve_name(sys.argv[1].encode())
assert seccomp.seccomp_rule_add(rules, 0x50000 + errno.ENOSYS, call, 0) == 0 == seccomp.seccomp_load(rules)
os.execv(sys.argv[2], sys.argv[2:])"""


def user_of(pid):
    return {int(uid) for uid in re.search("Uid:(.*)", Path(f"/proc/{pid}/status").read_text())[1].split()}


class Containers(ServerTest):
    def inside(self, mounts, settings):
        """A server that sees what the shell commands in `mounts` arrange."""
        if subprocess.run(["unshare", "-rm", "true"], check=False).returncode != 0:
            raise unittest.SkipTest("may not make a mount namespace")
        return self.serve(settings, wrapper=["unshare", "-rm", "sh", "-ec", f'{mounts}; exec "$@"', "sh"])

    def with_load(self, load):
        cpu = "/sys/devices/system/cpu"
        return self.inside(f"mount -t tmpfs none {cpu}; echo 3 >{cpu}/online; echo 0-59,62,64-66 >{cpu}/present;"
                           f"echo {load} {load} {load} >{cpu}/load",
                           {"lockout.max_load": None, "lockout.load_file": f"{cpu}/load"})

    def test_the_hosts_load_is_compared_with_the_hosts_cores(self):
        server = self.with_load(255)
        self.assertIn("Highest load to play at: 256\n", server.control("status").stdout)
        self.assertEqual(in_dungeon(server, 27).wait, COMMAND)
        self.assertIn("closed for now", in_dungeon(self.with_load(257), 27).text)

    def test_the_most_games_fit_the_memory_of_a_control_group(self):
        groups = Path("/proc/self/cgroup").read_text()
        files = ["memory.max"] * ("0::" in groups) + ["memory/memory.limit_in_bytes"] * (":memory:" in groups)
        for name in files:
            server = self.inside(f"mount -t tmpfs none /sys/fs/cgroup; mkdir /sys/fs/cgroup/memory;"
                                 f"echo {64 * MIB} >/sys/fs/cgroup/{name}", {})
            self.assertIn("Most games awake: 128\n", server.control("status").stdout)
        self.assertTrue(files)


class Sandbox(ServerTest):
    def test_a_server_that_can_start_no_sandbox_names_the_call(self):
        server = self.serve(start=False)
        for call in ("close_range", "memfd_create", "pidfd_open", "prctl"):
            result = subprocess.run([sys.executable, "-c", WITHOUT_CALL, call, *server.command()], capture_output=True,
                                    text=True, timeout=60, check=False)
            self.assertEqual(result.returncode, 1, result.stderr)
            self.assertRegex(result.stderr, f"sandbox: {call}.*: Function not implemented")
            self.assertNotIn("ready", result.stderr + result.stdout)

    def test_a_program_that_is_not_the_game_is_refused(self):
        server = self.serve({"games.program": "/bin/true"}, start=False)
        result = subprocess.run(server.command(), capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("the game program did not answer", result.stderr)

    def test_health_follows_whether_games_can_start(self):
        site = Site(self)
        with limited(*children(site.process.pid), "nproc", 0):
            self.assertIn("cannot be started just now", in_dungeon(site, 27).text)
            self.assertEqual(site.fetch("/healthz").status, 503)
            self.assertIn("CANNOT START: fork: Resource temporarily unavailable", site.control("status").stdout)
        until(lambda: site.fetch("/healthz").status == 200, "health, with no one asking for a game")


@unittest.skipUnless(os.geteuid() == 0, "needs root")
class Root(ServerTest):
    def test_a_game_is_never_root(self):
        for settings in ({}, {"server.user": "root"}):
            server = self.serve(settings)
            in_dungeon(server, 27)
            self.assertEqual([user_of(pid) for pid in (server.process.pid, *server.games())], [{0}, {NOBODY}])

    def test_any_way_in_for_others_gives_up_root(self):
        for name, value in (("web.trusted_proxies", "127.0.0.1"), ("server.hostname", "rogue.example"),
                            ("local.gateway_user", "games"), ("local.socket", None)):
            server = self.serve(start=False)
            server.settings[name] = value or server.folder / "play"
            server.start()
            self.assertEqual(user_of(server.process.pid), {NOBODY}, name)

    def test_so_does_a_reload_that_adds_one(self):
        server = self.serve(start=False)
        file = server.folder / "rogued.conf"
        file.write_text("")
        server.flags = ["--config", str(file)]
        server.start()
        player = in_dungeon(server, 27)
        file.write_text("[web]\ntrusted_proxies = 127.0.0.1\n")
        server.process.send_signal(signal.SIGHUP)
        until(lambda: "reloaded" in server.log())
        self.assertEqual(user_of(server.process.pid), {NOBODY})
        player.press(b"lS")
        server.stop()
        server.start()
        self.assertEqual(Player(server, player.key, resume=True).wait, COMMAND)
