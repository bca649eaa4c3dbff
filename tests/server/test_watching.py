"""Watching and replays, from the lobby."""
from tests.game import recording
from tests.mega65.bot import ENTER
from tests.server.players import Player, ServerTest, in_dungeon, long_game, seek, traced_rows
from tests.support.terminal import Terminal

LEFT, RIGHT = b"\x88", b"\x8b"


def catch_up(viewer, rows):
    while viewer.dungeon() != rows:
        viewer.settle()


class Watching(ServerTest):
    def test_each_watcher_sees_the_game_on_their_own_terminal_and_nothing_else(self):
        server, game = self.serve(), recording.load("death")
        player = in_dungeon(server, game.dungeon)
        watcher, small, lines = Player(server), Terminal(server, size=(40, 12)), Terminal(server, names=["dumb"])
        watcher.press(b"wa")
        small.expect("Play key")
        small.send("wa")
        lines.expect("choice")
        lines.send("w\r\na\r\n")
        player.expect(r"\[3 watching\]")
        small.expect(r"(?s)@.*Hp:12")
        watcher.socket.sendall(b"Qy")
        watcher.expect("Watch a game")
        watcher.socket.sendall(b"a")
        watcher.expect("Hp:")
        player.socket.sendall(game.keys[:100])
        catch_up(watcher, traced_rows(game.dungeon, game.keys[:100])[-1][0])
        player.socket.sendall(game.keys[100:])
        watcher.expect("guest-1: Killed by a hobgoblin")
        small.expect("hobgoblin")
        lines.expect("guest-1: Killed")
        self.assertIn(b"Level 1 of the dungeon", lines.received)
        self.assertNotIn(player.key.encode(), small.received + lines.received)

        watcher.expect(r"r\) Replay it.*w\) Whoever is deepest")
        watcher.socket.sendall(b"r")
        watcher.expect("Level: 1")
        in_dungeon(server, 27)
        small.send("w")
        small.expect("Watching guest")

    def test_a_player_can_refuse_watchers(self):
        server = self.serve()
        player, watcher = Player(server, resume=True), Player(server)
        watcher.press(b"wa")
        player.socket.sendall(b"S")
        watcher.expect("has left the dungeon")
        player.socket.sendall(b"osqp")
        player.expect("Spectators may watch you: no")
        player.expect("Hp:")
        watcher.expect("rather not be watched")
        watcher.press(b"n")
        self.assertIn("No one is playing", watcher.text)

    def test_a_watcher_who_never_reads_holds_no_one_up(self):
        server = self.serve()
        player, watcher = in_dungeon(server, 27), Player(server)
        watcher.press(b"wa")
        player.socket.sendall(b"? " * 2000 + b"i")
        player.expect("Some food")
        watcher.expect("Some food")

    def test_a_replay_plays_and_seeks(self):
        server, game = self.serve(), recording.load("quit")
        states = traced_rows(game.dungeon, game.keys)
        player = in_dungeon(server, game.dungeon)
        player.press(game.keys + ENTER + ENTER + b"wr")
        player.expect(r"a\) guest-1: Quit on level 4, with 106 gold\.")  # Judging the game may add a frame.
        player.socket.sendall(b"a")
        player.expect("Level: 1")
        player.expect("Give up this game")
        catch_up(player, states[-1][0])
        player.socket.sendall(b" ")
        player.expect("Paused at key")
        for key, level in ((b"<", "Level: [34]"), (b"<", "Level: [23]"), (b">", "Level: [34]")):
            seek(player, key)
            self.assertRegex(player.rows[-1], level)
        player.socket.sendall(b"qn9\x80")
        player.expect("no replay of that game")

    def test_keys_that_come_faster_than_seeks_all_count(self):
        server, game = self.serve(), recording.load("quit")
        states = traced_rows(game.dungeon, game.keys)
        player = in_dungeon(server, game.dungeon)
        player.press(game.keys + ENTER + ENTER + b"wr")
        third = next(index for index, (rows, _) in enumerate(states) if "Level: 3" in rows[-1])
        for keys, position in [(b"a,0>>" + b"." * 25, third + 25), (b"," * 30, third - 5),
                               (b"0" + RIGHT * 3 + LEFT, 100), (b"$,,", len(game.keys) - 2)]:
            player.socket.sendall(keys + b"  ")
            player.expect(rf"Paused at key {position}\b")
            catch_up(player, states[position][0])

    def test_seeking_in_a_long_game_shows_what_was_played(self):
        """It is long enough for seeks to start from snapshots."""
        server = self.serve()
        player, pictures = long_game(server, 9000), []
        player.quit_game()
        player.press(ENTER + ENTER + b"wra")
        player.socket.sendall(b" ")
        player.expect("Paused at key")
        for key in [b">"] * 24 + [b"<"] * 8:
            seek(player, key)
            pictures.append(player.dungeon())
        game = recording.load("win")
        played = [rows for rows, _ in traced_rows(game.dungeon, game.keys)]
        self.assertEqual([picture for picture in pictures if picture not in played], [])
        moments = [played.index(picture) for picture in pictures]
        self.assertEqual(moments, sorted(moments[:24]) + sorted(moments[24:], reverse=True))
        self.assertGreater(moments[23], len(played) / 3)

    def test_hanging_up_while_two_things_are_being_looked_up(self):
        server = self.serve()
        for attempt in range(30):
            terminal = Terminal(server, names=None)
            terminal.send(b"wrn999")
            terminal.expect("999")
            terminal.send(b"\r\xff\xfb\x18\xff\xfa\x18\x00unheard-of-%d\xff\xf0" % attempt)
            terminal.socket.close()
        self.assertIn("Play", Player(server).text)

    def test_a_games_number_may_have_spaces_around_it(self):
        player = in_dungeon(self.serve(), 27)
        player.press(b"lQy" + ENTER + ENTER + b"wrn1 1" + ENTER)
        player.expect("whole number")
        player.socket.sendall(b" 1 " + ENTER)
        player.expect("Hp:")

    def test_replays_at_once_are_limited(self):
        server = self.serve({"limits.replays": 1})
        player = in_dungeon(server, 27)
        player.press(b"lQy" + ENTER + ENTER + b"wra")
        player.expect("Hp:")
        second = Player(server)
        second.press(b"wra")
        self.assertIn("Too many replays", second.text)
        player.socket.sendall(b"q")
        player.expect("Finished lately")
        second.socket.sendall(b"a")
        second.expect("Hp:")
