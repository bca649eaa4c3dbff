"""Starting: what is printed, and what goes wrong."""
import os
import socket
import subprocess
import unittest
from pathlib import Path

from tests.server.players import Player, ServerTest, in_ranked_game
from tests.support.server import program


class Starting(ServerTest):
    def assert_refuses(self, command, words):
        result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual((result.returncode, result.stdout, result.stderr.count("\n")), (1, "", 1), result.stderr)
        self.assertIn(words, result.stderr)

    def test_it_names_only_commands_that_can_be_typed(self):
        server = self.serve(routes=["telnet", "tls", "raw", "cells-tls"], start=False)

        def instructions(*folders):
            server.start(env={**os.environ, "PATH": ":".join(map(str, folders))})
            server.stop()
            return [line.split("#")[0].split() for line in server.log().splitlines() if " # " in line]

        local, telnet, tls, raw, remote = instructions(server.folder)
        self.assertEqual(local, [program("rogue"), "--socket", str(server.data / "play")])
        self.assertEqual(remote, [program("rogue"), f"127.0.0.1:{server.ports['cells-tls']}"])
        self.assertEqual(telnet + tls + raw, [f"127.0.0.1:{server.ports[route]}" for route in ("telnet", "tls", "raw")])

        for name in "telnet", "rogue":
            (server.folder / name).touch(0o755)
        ours = Path(program("rogue")).parent
        self.assertEqual([words[0] for words in instructions(server.folder, ours)[:2]], [program("rogue"), "telnet"])
        self.assertEqual([words[0] for words in instructions(ours, server.folder)[:2]], ["rogue", "telnet"])

    def test_bad_flags(self):
        server = self.serve(start=False)
        for flags, words in (
            (["--bogus"], "no flag --bogus"),
            (["stray"], '"stray" is not a flag'),
            (["--data"], "--data needs a value"),
            (["--public=yes"], "takes no value"),
            (["--raw", "2300"], "ADDRESS:PORT"),
            (["--raw", "127.0.0.1:70000"], "ADDRESS:PORT"),
            (["--set", "limits"], "SECTION.KEY=VALUE"),
            (["--set", "limits.nothing=1"], 'no setting "limits.nothing"'),
            (["--set", "scores.length=0"], "from 1 to 100"),
            (["--set", "scores.top_players=maybe"], "yes or no"),
            (["--set", "server.user=no-such-user"], "no user"),
            (["--set", "games.program=/nowhere"], "cannot run the game program"),
            (["--set", "lockout.max_load=1", "--set", "lockout.load_file=/nowhere"], "lockout.load_file"),
            (["--tls", "127.0.0.1:0", "--set", "tls.certificate=/nowhere"], "certificate in /nowhere"),
        ):
            with self.subTest(flags):
                self.assert_refuses(server.command() + flags, words)

    def test_a_port_in_use(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            server = self.serve(start=False)
            server.ports["telnet"] = taken.getsockname()[1]
            self.assert_refuses(server.command(), "Address already in use")

    def test_an_unwritable_data_folder(self):
        server = self.serve(start=False)
        for folder in ("/proc/sys", "/proc/none/data", "/dev/null"):
            self.assert_refuses(server.command() + ["--data", folder], f"data folder {folder}")

    def test_a_second_server_on_the_same_data(self):
        server = self.serve()
        self.assert_refuses(server.command(), "already in use by another rogued")
        self.assertIn("Play", Player(server).text)
        self.assertIn("Connected", server.control("status").stdout)

    def test_a_damaged_or_newer_database_is_left_alone(self):
        server = self.serve()
        server.stop()
        server.query("PRAGMA user_version = 999")
        self.assert_refuses(server.command(), "a newer rogued")
        server.query("PRAGMA user_version = -1")
        self.assertIn("a format that this release does not know", server.control("check", check=False).stdout)
        (server.data / "rogue.db").write_bytes(b"not a database" * 100)
        self.assert_refuses(server.command(), "not a database")
        self.assertEqual((server.data / "rogue.db").read_bytes(), b"not a database" * 100)

    def test_the_data_is_private(self):
        server = self.serve(routes=["tls"])
        modes = {path.name: path.stat().st_mode & 0o77 for path in [server.data, *server.data.iterdir()]}
        self.assertEqual({name for name, mode in modes.items() if mode}, {"play"})

    def test_the_usual_ports_on_loopback_or_in_public(self):
        if os.geteuid() != 0 or subprocess.run(["unshare", "--net", "true"], check=False).returncode != 0:
            raise unittest.SkipTest("may not make a network namespace")
        raise_loopback = ("import fcntl, os, socket, struct, sys; "
                          "fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 1)); "
                          "os.execv(sys.argv[1], sys.argv[1:])")
        for flags, address, uid in (([], "0100007F", 0), (["--public"], "00000000", 65534)):
            server = self.serve(routes=[], flags=flags, wrapper=["unshare", "--net", "python3", "-c", raise_loopback])
            process = Path("/proc", str(server.process.pid))
            for port in (2323, 9992, 2300, 6400, 6480, 6510, 6511, 8080, 8443):
                self.assertIn(f"{address}:{port:04X}", (process / "net/tcp").read_text())
            self.assertIn(f"0100007F:{9326:04X}", (process / "net/tcp").read_text())  # Metrics.
            self.assertRegex(server.log(), r"telnet \S+ 2323")
            self.assertEqual("start it with --public" in server.log(), not flags)
            self.assertIn(f"Uid:\t{uid}\t{uid}\t{uid}", (process / "status").read_text())

    def test_a_stop_with_work_under_way_closes_the_database(self):
        server = self.serve()
        in_ranked_game(server)
        server.stop()
        self.assertFalse((server.data / "rogue.db-wal").exists())

    def test_help_lists_the_settings(self):
        self.assertIn("lockout.max_load=auto", subprocess.check_output([program("rogued"), "--help"], text=True))
