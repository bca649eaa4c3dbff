"""roguectl."""
import os
import subprocess

from tests.mega65.bot import KICKED, REFUSED
from tests.server.players import FAULTY, Player, ServerTest, finish_ranked, in_dungeon, named
from tests.support.server import program
from tests.support.terminal import Terminal, connect


class Control(ServerTest):
    def assert_fails(self, server, words, complaint):
        result = server.control(*words, check=False)
        self.assertEqual(result.returncode, 1, words)
        self.assertIn(complaint, result.stderr)

    def test_status_who_and_notice(self):
        server = self.serve()
        player = named(server, "Ada")
        player.press(b"p")
        visitor = Player(server)
        self.assertRegex(server.control("status").stdout, "Connected: 2\nPlaying: 1")
        self.assertRegex(server.control("who").stdout, r"Ada +127.0.0.1 +plain +level 1")
        self.assertEqual(server.control("notice", "Back", "in five").stdout, "Told 2.\n")
        for each in (player, visitor):
            each.expect("From the operator: Back in five")
        self.assert_fails(server, ["notice", "\x1b[2J"], "plain ASCII")
        self.assert_fails(server, ["notice", "x" * 500], "at most")

    def test_mistakes(self):
        server = self.serve()
        for words, complaint in (([], "give a command"), (["dance"], 'no command "dance"'), (["kick"], "usage"),
                                 (["kick", "Ada"], "no one is connected"),
                                 (["grant", "king", "Ada"], "wizard and author"),
                                 (["grant", "wizard", "Ada"], 'no player "Ada"'),
                                 (["ban", "10.0.0.0/33"], "not an address"),
                                 (["unban", "10.0.0.1"], "not among the bans"), (["remove-score", "7"], "no game"),
                                 (["rename", "", "x"], "usage"),
                                 (["import-scores", "/nowhere"], "cannot read /nowhere")):
            self.assert_fails(server, words, complaint)
        server.stop()
        self.assert_fails(server, ["status"], "no server is running")
        self.assert_fails(server, ["--data", server.folder, "scores"], "there is no rogue.db")

    def test_only_the_operator_may(self):
        if os.geteuid() != 0:
            self.skipTest("cannot become another user")
        server = self.serve()
        server.data.chmod(0o755)
        with open(program("roguectl"), "rb") as tool:
            result = subprocess.run([f"/proc/self/fd/{tool.fileno()}", *server.arguments(), "scores"], user=65534,
                                    cwd="/",
                                    pass_fds=[tool.fileno()], capture_output=True, check=False)
        self.assertEqual((result.returncode, result.stdout), (1, b""))

    def test_kicking_and_banning_a_player(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l")
        server.control("kick", "guest-1")
        self.assertEqual(player.await_goodbye(), KICKED)
        again = Player(server, player.key, resume=True)
        self.assertEqual(again.picture(), player.picture())
        server.control("ban", "guest-1")
        self.assertEqual(again.await_goodbye(), KICKED)
        self.assertEqual(Player(server, player.key).goodbye, REFUSED)
        server.stop()
        self.assertEqual(server.control("bans").stdout, "guest-1\n")
        server.control("unban", "guest-1")
        server.start()
        self.assertEqual(Player(server, player.key, resume=True).picture(), player.picture())

    def test_banning_a_range(self):
        server = self.serve()
        inside = Terminal(server, source="127.0.1.9")
        inside.expect("Play")
        server.control("ban", "127.0.1.77/24")
        server.control("ban", "2001:db8::5")
        server.control("ban", "::1")
        inside.expect("banned")
        server.stop()
        server.start()
        self.assertEqual(server.control("bans").stdout, "127.0.1.0/24\n2001:db8::/64\n::/64\n")
        Terminal(server, source="127.0.1.200").expect("banned")
        Terminal(server, source="127.0.2.1").expect("Play")
        server.control("unban", "127.0.1.0/24")
        Terminal(server, source="127.0.1.200").expect("Play")

    def test_renaming_and_resetting(self):
        server = self.serve(routes=["cells", "tls"])
        player = named(server, "Ada")
        named(server, "Bea")
        self.assert_fails(server, ["rename", "Ada", "BEA"], "someone else")
        self.assert_fails(server, ["rename", "Ada", "<b>"], "begins with a letter")
        server.control("rename", "ada", "Cleo")
        player.press(b"a")
        self.assertIn("You are Cleo", player.text)
        key = server.control("reset-key", "Cleo").stdout.split()[-1]
        self.assertEqual(player.await_goodbye(), KICKED)
        self.assertIn("for Cleo was revoked", Player(server, player.key).text)
        terminal = Terminal(server, "tls")
        terminal.send(f"k{key}\raplong enough\rlong enough\r")
        terminal.expect("Your password is set")
        server.control("reset-password", "Cleo")
        terminal = Terminal(server, "tls")
        terminal.send("alCleo\rlong enough\r")
        terminal.expect("do not match")

    def test_removing_a_score(self):
        server = self.serve(FAULTY)
        finish_ranked(server, "quit")
        finish_ranked(server, "death")
        self.await_rows(server, "SELECT sum(games) FROM counts_by_fate", [(2,)])
        self.assertIn("quit on level 4. [game 1]", server.control("scores", "--numbers").stdout)
        server.control("remove-score", 1)
        self.assert_fails(server, ["remove-score", 1], "no game")
        self.assertEqual(server.control("scores").stdout.splitlines()[2:],
                         [" 1    87 guest-2: killed on level 2 by a hobgoblin."])
        self.assertEqual(server.query("SELECT sum(games) FROM counts_by_fate"), [(1,)])

    def test_a_backup_made_during_play_restores_everything(self):
        server = self.serve(FAULTY, routes=["cells", "tls"])
        finish_ranked(server, "quit")
        player = in_dungeon(server, 27)
        player.press(b"lh")
        picture, backup = player.picture(), server.folder / "backup"
        server.control("backup", "backup", cwd=server.folder)
        self.assertEqual(backup.stat().st_mode & 0o777, 0o600)
        self.assert_fails(server, ["backup", server.data / "rogue.db"], "no place for a backup")
        self.assert_fails(server, ["restore", backup], "in use")
        player.press(b"hhh")
        certificate = connect(server, "tls").getpeercert(True)
        server.kill()
        for target in (server, self.serve(FAULTY, routes=["cells", "tls"], start=False)):
            self.assertEqual("What was there is kept" in target.control("restore", backup).stdout, target is server)
            target.start()
            self.assertEqual(Player(target, player.key, resume=True).picture(), picture)
            self.assertIn("1 confirmed", target.control("verify").stdout)
            self.assertEqual(connect(target, "tls").getpeercert(True), certificate)

    def test_a_bad_backup_changes_nothing(self):
        server = self.serve()
        named(server, "Ada")
        server.stop()
        backup = server.folder / "backup"
        server.control("backup", backup)
        whole, before = backup.read_bytes(), sorted(server.data.iterdir())
        for content in (whole[:len(whole) // 2], whole[:8192] + bytes(8192) + whole[16384:], b"", b"text" * 1000):
            backup.write_bytes(content)
            self.assert_fails(server, ["restore", backup], "cannot be restored")
        self.assertEqual(sorted(server.data.iterdir()), before)
        self.assertEqual(server.query("SELECT name FROM players"), [("Ada",)])
