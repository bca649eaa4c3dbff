"""Damage fails only what meets it."""
from tests.mega65.bot import ENTER, KICKED
from tests.scores.folders import lengthen_save, renamings
from tests.server.disks import pages, spoil
from tests.server.players import ESCAPE, FAULTY, SCORE_FILE, Player, ServerTest, finish_ranked, in_dungeon, rows_after
from tests.support.server import until
from tests.support.terminal import Terminal


class Damage(ServerTest):
    def spoil(self, server, name, kind=None):
        server.stop()
        spoil(server.data / "rogue.db", pages(server.data / "rogue.db", name, kind)[0])
        server.start()

    def assert_others_carry_on(self, server, dungeon=True):
        if dungeon:
            other = in_dungeon(server, 27)
            other.press(b"lSn")
            self.assertEqual(other.dungeon(), rows_after(b"l"))
        server.control("ban", "192.0.2.1")
        server.control("backup", server.folder / "backup")
        self.assertNotIn("paused", server.log())
        self.assertIn("Storage: working", server.control("status").stdout)

    def assert_reported(self, server, text):
        until(lambda: f"damage: {text}" in server.log(), server.log)
        for _ in range(2):
            self.assertRegex(server.control("status").stdout, f"(?s)DAMAGE.*{text}")
            server.kill()
            server.start()

    def salvage(self, server):
        server.stop()
        self.assertEqual(server.control("check", check=False).returncode, 1)
        said = server.control("salvage").stdout
        server.start()
        self.assertIn("sound", server.control("check").stdout)
        self.assertNotIn("DAMAGE", server.control("status").stdout)
        return said

    def with_a_bad_snapshot(self, kind, last_key=b""):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l" + b"i " * 600 + last_key)
        self.await_rows(server, "SELECT inputs > 999 FROM snapshots", [(1,)])
        server.query("UPDATE snapshots SET bytes = CAST(bytes || zeroblob(20000) AS BLOB)")
        self.spoil(server, "snapshots", kind)
        again = Player(server, player.key, resume=True)
        self.assertEqual(again.picture(), player.picture())
        return server, again

    def test_a_bad_snapshot_is_played_from_its_seed_and_replaced(self):
        for kind in ("overflow", "leaf"):
            server, player = self.with_a_bad_snapshot(kind)
            player.press(b"i " * 500)
            self.assert_others_carry_on(server)
            self.assertEqual(server.query("SELECT inputs > 1999 FROM snapshots"), [(1,)])
            self.assert_reported(server, "cannot use the snapshot of game 1")
            self.assertEqual(Player(server, player.key, resume=True).picture(), player.picture())

    def test_a_game_with_a_bad_snapshot_can_end(self):
        for kind in ("overflow", "leaf"):
            server, player = self.with_a_bad_snapshot(kind, b"Q")  # At a prompt, no new one is taken.
            player.press(b"y")
            self.assertIn("1 confirmed, 0 not", server.control("verify").stdout)

    def test_a_task_that_can_never_succeed_loses_no_finished_game(self):
        server = self.serve(FAULTY)
        self.spoil(server, "places")
        finish_ranked(server, "quit").expect("Quit on level 4")
        self.assert_others_carry_on(server)
        self.assert_reported(server, "cannot rank finished game 1")
        self.assertEqual(server.query("SELECT id, standing FROM games"), [(1, 0)])
        self.salvage(server)
        self.await_rows(server, "SELECT id, standing FROM games", [(1, 1)])

    def test_a_damaged_xlogfile_keeps_no_game_out(self):
        server = self.serve()
        self.spoil(server, "xlog")
        player = in_dungeon(server, 27)
        player.take_turn()
        player.quit_game()
        self.assertEqual(server.query("SELECT dungeon FROM games"), [(27,)])
        self.salvage(server)
        self.assertIn("dungeon=27", server.control("export", "xlogfile").stdout)

    def test_a_stray_place_stops_no_one(self):
        twin, server = self.serve(FAULTY), self.serve(FAULTY)
        finish_ranked(twin, "quit")
        self.await_rows(twin, "SELECT standing FROM games", [(1,)])
        stray = twin.query("SELECT * FROM places")[0]
        server.query(f"INSERT INTO places VALUES ({', '.join('?' * len(stray))})", *stray)
        finish_ranked(server, "quit").expect("Quit on level 4")
        finish_ranked(server, "death")
        self.await_rows(server, "SELECT standing FROM games WHERE id = 2", [(1,)])
        self.assert_others_carry_on(server)
        server.query("INSERT INTO places VALUES (0, 0, 99, 0, 0)")
        self.assertRegex(server.control("check", check=False).stdout, "on a board, but not ranked .*99")
        self.salvage(server)
        self.await_rows(server, "SELECT standing FROM games", [(1,), (1,)])

    def test_a_bad_board_does_not_have_every_snapshot_read_at_each_games_end(self):
        """If they were read, the bad one would be found."""
        server = self.serve(FAULTY)
        in_dungeon(server, 27).press(b"l" + b"i " * 600)
        self.spoil(server, "snapshots", "overflow")
        self.spoil(server, "places")
        finish_ranked(server, "quit")
        until(lambda: "cannot rank finished game 1" in server.log(), server.log)
        server.stop()
        self.assertNotIn("snapshots were discarded", server.log())

    def test_a_game_that_cannot_be_finished_is_set_aside(self):
        server = self.serve()
        self.spoil(server, "games_by_player")
        player = in_dungeon(server, 27)
        player.take_turn()
        player.quit_game()
        player.expect("This game is kept, to be listed after a repair")
        player.press(ENTER + ENTER)
        player.answer(b"n", "27")
        player.press(b"lSn")
        self.assertEqual(player.dungeon(), rows_after(b"l"))
        self.assert_others_carry_on(server)
        self.assert_reported(server, "cannot finish game 1")
        self.assertIn("set aside is now game 1", self.salvage(server))
        self.assertIn("1 confirmed, 0 not", server.control("verify").stdout)
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), rows_after(b"l"))

    def test_keys_that_cannot_be_stored_are_set_aside(self):
        server = self.serve()
        self.spoil(server, "save_inputs")
        player = in_dungeon(server, 27)
        player.press(b"l")
        self.assert_others_carry_on(server, dungeon=False)
        player.press(b"h")
        self.assertEqual(player.dungeon(), rows_after(b"lh"))
        self.assert_reported(server, "cannot store game 1")
        again = Player(server, player.key)
        again.press(b"n")
        again.expect("set aside until the operator repairs it")
        server.control("backup", server.folder / "backup")
        self.salvage(server)
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), rows_after(b"lh"))
        other = self.serve(start=False)
        self.assertIn("so it is salvaged", other.control("restore", server.folder / "backup").stdout)
        other.start()
        self.assertEqual(Player(other, player.key, resume=True).dungeon(), rows_after(b"lh"))

    def test_a_player_who_cannot_be_stored_is_set_aside(self):
        server = self.serve()
        self.spoil(server, "players_by_shown_name")
        players = []
        for _ in range(2):
            players.append(in_dungeon(server, 27))
            players[-1].press(b"lh")
            self.assert_reported(server, f"cannot store player {len(players)}")
        self.salvage(server)
        for player in players:
            self.assertEqual(Player(server, player.key, resume=True).dungeon(), rows_after(b"lh"))

    def test_a_ban_works_though_the_bans_and_the_games_are_damaged(self):
        server = self.serve()
        player, visitor = in_dungeon(server, 27), Player(server)
        player.press(b"l")
        server.control("ban", "192.0.2.1")
        database = server.data / "rogue.db"
        server.query("INSERT INTO bans VALUES ('192.0.2.2')")  # Which empties the server's cache of pages.
        until(lambda: server.query("PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0)
        for number in pages(database, "saves") + pages(database, "bans"):
            spoil(database, number)
        server.control("ban", "guest-1")
        self.assertEqual(player.await_goodbye(), KICKED)
        self.assertEqual(server.query("SELECT roles FROM players"), [(4,)])
        self.assertIn("only until the server stops", server.control("ban", "127.0.0.1").stdout)
        self.assertEqual(visitor.await_goodbye(), KICKED)
        Terminal(server).expect("banned")

    def test_a_salvage_of_sound_data_changes_nothing(self):
        server = self.serve(FAULTY)
        finish_ranked(server, "quit")
        player = in_dungeon(server, 27)
        player.press(b"l" + b"i " * 600)
        server.control("import-scores", SCORE_FILE)
        self.await_rows(server, "SELECT count(*) FROM games WHERE standing = 0", [(0,)])
        server.stop()
        lengthen_save(server, renamings(100000), 3000)
        tables = [name for name, in server.query("SELECT name FROM sqlite_schema WHERE type = 'table'")
                  if name not in ("journal", "chores")]
        before = {name: set(server.query(f"SELECT * FROM {name}")) for name in tables}
        self.assertIn("sound", server.control("check").stdout)
        self.assertRegex(server.control("salvage").stdout, "^Players: 2. Games in progress: 1.")
        self.assertEqual({name: set(server.query(f"SELECT * FROM {name}")) for name in tables}, before)

    def test_a_garbled_snapshot_is_not_believed(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"l" + b"i " * 600)
        self.await_rows(server, "SELECT inputs > 999 FROM snapshots", [(1,)])
        server.stop()
        server.query("UPDATE snapshots SET start = start + 1")
        server.start()
        self.assertEqual(Player(server, player.key, resume=True).picture(), player.picture())
        self.assertIn("its snapshot is garbled", server.log())
        self.await_rows(server, "SELECT inputs > 1200 FROM snapshots", [(1,)])  # A good one takes its place.
        server.stop()
        server.query("UPDATE snapshots SET start = start + 1")
        self.salvage(server)

    def test_a_game_that_has_lost_keys_does_not_go_back_unnoticed(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        for keys in (b"l" + ESCAPE * 130, b"h" + ESCAPE * 130, b"j"):  # Enough for a row each.
            player.press(keys)
            server.control("ban", "192.0.2.1")
        server.stop()
        server.query("DELETE FROM save_inputs WHERE start = (SELECT min(start) FROM save_inputs WHERE start > 0)")
        server.start()
        Player(server, player.key, resume=True).expect("set aside until")
        self.assertIn("guest-1 goes back to before its lost keys", self.salvage(server))
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), rows_after(b"l"))
        self.assertEqual(server.query("SELECT rewound FROM saves"), [(1,)])

    def test_a_game_whose_seed_is_lost_makes_way_for_another(self):
        server = self.serve()
        player = in_dungeon(server, 28)
        player.take_turn()
        player.press(b"S")
        self.await_rows(server, "SELECT dropped FROM saves", [(0,)])
        server.query("UPDATE saves SET origin = x'00'")
        player.press(b"n")
        player.expect("You can begin another")
        player.press(ENTER)
        player.answer(b"n", "27")
        player.press(b"l")
        self.assert_reported(server, "cannot resume game 1")
        self.assertEqual(Player(server, player.key, resume=True).dungeon(), rows_after(b"l"))
