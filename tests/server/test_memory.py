"""Sequences that once misused memory. Under the sanitizers, a server that does so fails to exit cleanly."""
import contextlib

from tests.mega65.bot import hello
from tests.server.hostile import TEXT, HostileSite, frame, upgrade
from tests.server.players import SCORE_FILE, ServerTest, in_dungeon, named, traced_rows
from tests.support.server import limited, until
from tests.support.terminal import Terminal, connect, read_to
from tests.web.site import Site, read_to_end


@contextlib.contextmanager
def failing_disk(server):
    with limited(server.process.pid, "fsize", 8192):
        yield
    until(lambda: server.log().count("works again") == server.log().count("play is paused"), server.log)


class Memory(ServerTest):
    def test_a_flush_reads_a_message_that_ends_the_visit(self):
        site = HostileSite(self, seed=0)
        site.start()
        link = connect(site, "http")
        link.sendall(upgrade("/play"))
        read_to(link, b"\r\n\r\n")
        link.sendall(frame(hello(options="fruit=flush")) + frame(b"p" + b"\x1b" * 400) + frame(b"{}", TEXT))
        self.assertIn(b"can only give a replay", read_to_end(link), site.log())
        self.assertEqual(site.requests()["show"], 1)
        until(lambda: site.metric("sessions") == 0)

    def test_options_changed_in_the_lobby_resume_and_replay(self):
        site = Site(self)
        player = in_dungeon(site, 27)
        player.press(b"lSo1qn")
        player.press(b"Sn")
        self.assertEqual(player.dungeon(), traced_rows(27, b"l")[-1][0])
        player.quit_game()
        self.assertIn("1 confirmed, 0 not", site.control("verify").stdout)
        self.assertIn("Give up this game", site.page("/games/1.cast"))

    def test_commands_whose_write_fails(self):
        server = self.serve()
        named(server, "Ada")
        finisher = in_dungeon(server, 27)
        finisher.take_turn()
        finisher.quit_game()
        self.await_rows(server, "SELECT count(*) FROM games WHERE standing > 0", [(1,)])
        for words in (["ban", "192.0.2.1"], ["ban", "guest-2"], ["grant", "author", "Ada"]):
            server.control(*words)
        before = [server.query(f"SELECT * FROM {table}") for table in ("bans", "players", "games")]
        with failing_disk(server):
            for words in (["ban", "192.0.2.2"], ["unban", "192.0.2.1"], ["ban", "Ada"], ["unban", "guest-2"],
                          ["grant", "wizard", "Ada"], ["revoke", "author", "Ada"], ["rename", "Ada", "Bea"],
                          ["reset-key", "Ada"], ["reset-password", "Ada"], ["import-scores", SCORE_FILE],
                          ["remove-score", 1]):
                self.assertIn("nothing was changed", server.control(*words, check=False).stderr, words)
            backup = server.control("backup", server.folder / "copy", check=False)
            self.assertEqual((server.folder / "copy").exists(), backup.returncode == 0, backup.stderr)
        self.assertEqual([server.query(f"SELECT * FROM {table}") for table in ("bans", "players", "games")], before)

    def test_lobby_actions_whose_write_fails(self):
        server = self.serve(routes=["tls"])
        actions = {"Ada": "nEve\r", "Bea": "pcorrect horse\rcorrect horse\r", "Cy": "ry", "Di": "dy"}
        terminals = {name: Terminal(server, "tls") for name in [*actions, "Flo"]}
        for name, terminal in terminals.items():
            terminal.send(f"an{name}\r")
            terminal.expect(f"You are now {name}")
        accounts = "SELECT name, key_hash, password FROM players"
        before = server.query(accounts)
        with failing_disk(server):
            for name, keys in actions.items():
                terminals[name].send(keys)
                terminals[name].expect("disk is not working")
            terminals["Flo"].send("qoc")
            terminals["Flo"].expect("Color: no")
        self.assertEqual(server.query(accounts), before)
