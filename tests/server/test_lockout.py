"""Each stage of the lockout."""
from tests.mega65.bot import COMMAND, ENTER
from tests.server.players import Player, ServerTest, in_dungeon, named
from tests.support.server import until


class Lockout(ServerTest):
    def loaded(self, **settings):
        server = self.serve(start=False)
        self.load_file = server.folder / "loadavg"
        self.set_load(0.5)
        server.settings.update({"lockout.max_load": 4, "lockout.load_file": self.load_file},
                               **{f"lockout.{name}": value for name, value in settings.items()})
        server.start()
        return server

    def set_load(self, load):
        """Only the five-minute average counts."""
        draft = self.load_file.with_suffix(".new")
        draft.write_text(f"99.00 {load} 99.00 1/100 1\n")
        draft.rename(self.load_file)

    def test_an_apology_a_line_and_then_a_game(self):
        server = self.loaded()
        key = named(server, "Ada").key
        self.set_load(4.1)
        first, leaver, last = Player(server, key, options="fruit=apricot"), Player(server), Player(server)
        for place, player in enumerate((first, leaver, last), 1):
            player.press(b"p")
            self.assertIn(f"number {place} in line", player.text)
        self.assertRegex(first.text, r"(?s)Sorry, Ada.*an\sapricot")
        leaver.press(b"q")
        last.expect("number 2 in line")
        first.press(b"s")
        self.assertIn("Top Ten", first.text)
        first.press(ENTER)
        self.assertIn("number 1 in line", first.text)
        self.set_load(4)
        first.expect("Hp:")
        last.expect("Hp:")
        self.assertEqual(len(server.games()), 2)

    def test_a_full_house_lets_one_in_for_each_who_leaves(self):
        server = self.loaded(max_games=1)
        playing, first, second = (Player(server, resume=True) for _ in range(3))
        self.assertIn("number 2 in line", second.text)
        playing.press(b"S")
        first.expect("Hp:")
        second.expect("number 1 in line")
        playing.press(b"p")
        self.assertIn("number 2 in line", playing.text)

    def test_waking_taking_over_and_reconnecting_are_never_refused(self):
        server = self.loaded()
        server.stop()
        server.settings["games.sleep_seconds"] = 1
        server.start()
        player = in_dungeon(server, 27)
        player.press(b"l")
        self.set_load(9)
        until(lambda: not server.games())
        player.socket.sendall(b"i")
        player.expect("Some food")
        player = Player(server, player.key, resume=True)
        self.assertIn("Some food", player.text)
        for interrupt in (player.close, lambda: (server.kill(), server.start())):
            interrupt()
            self.assertIn("Some food", Player(server, player.key, resume=True).text)
            self.await_rows(server, "SELECT dropped FROM saves", [(-1,)])
        server.stop()
        server.query("UPDATE saves SET dropped = dropped - 121")
        server.start()
        self.assertIn("in line", Player(server, player.key, resume=True).text)

    def test_three_warnings_and_then_the_game_is_saved(self):
        server = self.loaded(check_seconds=1)
        author = named(server, "Ada")
        server.control("grant", "author", "Ada")
        author.press(b"p")
        player = in_dungeon(server, 27)
        player.press(b"l")
        dungeon = player.dungeon()
        self.set_load(9)
        for warning in (r"Warning.*in 1 seconds", r"Second warning.*in 0\.5 seconds",
                        r"Last warning.*in 0\.333 seconds",
                        "your game has been saved.*Play key"):
            player.expect(warning)
        author.expect("you may play on")
        self.assertEqual(author.wait, COMMAND)
        author.socket.sendall(b"Sp")
        author.expect("too busy for most.*Hp:")
        self.set_load(1)
        player.press(b"hkq")
        self.assertIn("your game has been saved", player.text)
        player.press(ENTER + b"n")
        self.assertEqual(player.dungeon(), dungeon)

    def test_a_latecomer_gets_every_warning_too(self):
        server = self.loaded(check_seconds=1)
        early, late = in_dungeon(server, 27), in_dungeon(server, 27)
        late.press(b"l")
        late.close()
        self.set_load(9)
        early.expect("Warning")
        late = Player(server, late.key, resume=True)
        for warning in ("Warning", "Second warning", "Last warning", "has been saved"):
            late.expect(warning)

    def test_a_reprieve(self):
        player = in_dungeon(self.loaded(check_seconds=2), 27)
        self.set_load(9)
        player.expect("Warning")
        self.set_load(1)
        player.expect("A reprieve")
        self.assertEqual(player.wait, COMMAND)
