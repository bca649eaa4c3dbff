"""Following a player, and talk between a player and those who watch."""
import time

from tests.game import recording
from tests.mega65.bot import COMMAND, ENTER
from tests.server.players import ESCAPE, Player, ServerTest, in_dungeon, named, rows_after
from tests.support.terminal import Terminal

BUTTON, SOUTH, NORTH = b"\x81", b"\x89", b"\x8a"


def playing(server, name):
    player = named(server, name)
    player.answer(b"n", "27")
    player.take_turn()
    return player


def watch(watcher):
    watcher.socket.sendall(b"wa")
    watcher.expect("Hp:")
    return watcher


def say(speaker, text):
    speaker.socket.sendall(b'"' + text.encode() + ENTER)


def choose(bot, label):
    """With five buttons."""
    while ">" + label not in bot.text:
        bot.press(SOUTH)
    bot.press(BUTTON)


class Following(ServerTest):
    def test_through_a_save_and_a_dropped_line_to_the_tombstone(self):
        server, game = self.serve(), recording.load("death")
        player = in_dungeon(server, game.dungeon)
        player.press(game.keys[:20])
        watcher = watch(Player(server))
        player.close()
        watcher.expect("guest-1 has left the dungeon")
        player = Player(server, player.key, resume=True)
        watcher.expect("Hp:")
        player.socket.sendall(b"S")
        watcher.expect("guest-1 has left the dungeon")
        player.socket.sendall(b"n")
        watcher.expect("Hp:")
        player.socket.sendall(game.keys[20:])
        watcher.expect("guest-1: Killed by a hobgoblin.*That was game 1")
        self.assertIn("PEACE", watcher.text)

    def test_by_name_before_the_player_has_come(self):
        server = self.serve()
        key, watcher = named(server, "Ada").key, Player(server)
        watcher.socket.sendall(b"wpnobody" + ENTER)
        watcher.expect("no player of that name")
        watcher.socket.sendall(b"pada" + ENTER)
        watcher.expect("Ada has left")
        Player(server, key).press(b"p")
        watcher.expect("Hp:")

    def test_only_a_player_is_told_that_their_game_is_saved(self):
        for end in (lambda server: server.control("reset-key", "Ada")), lambda server: server.stop():
            server = self.serve()
            player = playing(server, "Ada")
            others = watch(Player(server, player.key)), Player(server, player.key)
            player.press(b'"')
            end(server)
            for each in player, *others:
                each.await_goodbye()
            self.assertEqual(["is saved" in each.farewell for each in (player, *others)], [True, False, False])

    def test_whoever_is_deepest(self):
        server, game = self.serve(), recording.load("quit")
        shallow, watcher = playing(server, "Ada"), Player(server)
        watcher.press(b"w")
        self.assertIn("a) Ada: level 1, 0 gold (numbered)", watcher.text)
        watcher.socket.sendall(b"w")
        watcher.expect("Watching Ada")
        deep = in_dungeon(server, game.dungeon)
        deep.socket.sendall(game.keys[:-2])
        watcher.expect("Level: 4")
        deep.close()
        watcher.expect("Level: 1")
        shallow.close()
        watcher.expect("No one is playing")

    def test_a_watcher_is_idle_only_while_the_game_is(self):
        server = self.serve({"limits.idle_seconds": 3})
        player, watcher = in_dungeon(server, 27), Terminal(server)
        watcher.expect("Play key")
        watcher.send("wa")
        player.expect("1 watching")
        for _ in range(20):
            player.socket.sendall(ESCAPE)
            time.sleep(0.25)
            watcher.read(0.01)
        self.assertNotIn(b"long time", watcher.received)
        watcher.expect_end()
        self.assertIn(b"Nothing has happened", watcher.received)
        self.assertNotIn(b"saved", watcher.received)

    def test_a_secret_game_is_not_followed_and_no_contest_has_talk(self):
        server = self.serve({"contests.recurring": "off"})
        server.control("contest", "create", "secret", "--from", "now", "--to", "+1h")
        server.control("contest", "create", "plain", "--from", "now", "--to", "+2h", "--dungeon", "own")
        player, follower, deepest = named(server, "Ada"), named(server, "Bea"), Player(server)
        follower.socket.sendall(b"wpAda" + ENTER)
        follower.expect("Ada has left")
        player.socket.sendall(b"cap")
        player.expect("Hp:")
        deepest.socket.sendall(b"ww")
        deepest.expect("No one is playing just now.*Stay")
        say(follower, "psst")
        follower.expect("Ada has left.*not here to talk to")
        Player(server, player.key).socket.sendall(b"cbp")
        follower.expect("Hp:")
        say(follower, "psst")
        follower.expect("no talk with a player who is in a contest")


class Talk(ServerTest):
    def test_a_line_waits_for_the_message_row_and_touches_nothing(self):
        server = self.serve()
        player, watcher = playing(server, "Ada"), watch(named(server, "Bea"))
        player.socket.sendall(b"v")
        player.expect("(?i)version")
        say(watcher, "Qy %s <b>&")
        watcher.expect("Bea: Qy %s <b>&")
        player.socket.sendall(b"i")
        player.expect("Some food")
        self.assertNotIn("Bea", player.text)
        player.socket.sendall(b" ")
        player.expect("^Bea: Qy %s <b>&")
        self.assertEqual((player.dungeon(), player.wait), (rows_after(b"s"), COMMAND))
        player.socket.sendall(b'"Qy hello')
        player.expect("^Say: Qy hello")
        self.assertEqual(player.dungeon(), rows_after(b"s"))
        player.socket.sendall(ENTER + b"Qy")
        watcher.expect("Ada: Qy hello")
        self.await_rows(server, "SELECT turns FROM games", [(1,)])
        server.stop()
        self.assertNotIn("hello", server.log())

    def test_a_reply_to_no_one_is_not_taken_for_commands(self):
        player = playing(self.serve(), "Ada")
        say(player, "Qy")
        player.socket.sendall(b"i")
        player.expect("Some food")

    def test_what_is_refused(self):
        server = self.serve(start=False)
        (server.folder / "words").write_text("troll\n")
        server.settings["moderation.forbidden_words"] = server.folder / "words"
        server.start()
        playing(server, "Ada")
        guest, watcher = watch(Player(server)), watch(named(server, "Bea"))
        say(guest, "hello")
        guest.expect("Only watchers with a name")
        say(watcher, "you TROLL")
        watcher.expect("word that this server forbids")
        say(watcher, "x" * 51)
        watcher.expect("at most 50")
        watcher.socket.sendall(b"\x15caf\x83" + ENTER)
        watcher.expect("Only ASCII")
        watcher.socket.sendall(ESCAPE)
        for count in range(8):
            say(watcher, f"line {count}")
        watcher.expect("too much talk")
        guest.expect("Bea: line 0")

    def test_mutes_are_kept(self):
        server = self.serve()
        player, bea, cy = playing(server, "Ada"), watch(named(server, "Bea")), watch(named(server, "Cy"))
        watch(Player(server))
        player.socket.sendall(b"&a")
        player.expect(r"3 watching, 1 without a name.*a\) Bea \(muted\).*b\) Cy")
        server.control("mute", "cy")
        say(cy, "hello")
        cy.expect("operator has muted you")
        server.stop()
        server.start()
        player = Player(server, player.key, resume=True)
        bea, cy = watch(Player(server, bea.key)), watch(Player(server, cy.key))
        say(bea, "hello")
        bea.expect("player has muted you")
        say(cy, "hello")
        cy.expect("operator has muted you")
        server.control("unmute", "Cy")
        say(cy, "at last")
        player.expect("Cy: at last")
        player.socket.sendall(b"&m")
        player.expect("Mute everyone: yes")
        say(cy, "hello")
        cy.expect("turned talk off")
        player.socket.sendall(b"mu")
        player.expect(r"a\) Bea\s+b\) Cy")
        say(bea, "thanks")
        player.socket.sendall(b"q")
        player.expect("Bea: thanks")

    def test_in_line_mode(self):
        server = self.serve()
        player, watcher = Terminal(server, names=["dumb"]), Terminal(server, names=["dumb"])
        player.expect("choice")
        player.send("p\r\nsearch\r\n")
        player.expect_bytes(b"Level 1 of the dungeon")
        watcher.expect("choice")
        watcher.send("a\r\nn\r\nBea\r\nq\r\nw\r\na\r\n")
        watcher.expect("Watching guest")
        watcher.send('"Good luck\r\n"and more\r\n')
        player.expect_bytes(rb"Bea: Good luck.*Type say.*Bea: and more")
        player.send("say Thank You\r\nwho\r\n")
        watcher.expect_bytes(rb"guest-\d: Thank You")
        player.expect_bytes(rb"a\) Bea")

    def test_with_five_buttons(self):
        server = self.serve()
        player, watcher = playing(server, "Ada"), watch(named(server, "Bea"))
        watcher.socket.sendall(NORTH + b"\x8b" * 4 + BUTTON + b"\x88" * 4 + BUTTON)
        player.expect("Bea: a")
        player.socket.sendall(BUTTON)
        player.expect("look things up")
        choose(player, "look things up")
        choose(player, "talk to watchers")
        player.socket.sendall(b"\x8b" * 5 + BUTTON + b"\x88" * 5 + BUTTON)
        watcher.expect("Ada: b")


class Crowd(ServerTest):
    def test_a_line_reaches_all_who_stay_while_others_hang_up(self):
        server = self.serve()
        player = playing(server, "Ada")
        crowd = [watch(Player(server)) for _ in range(40)]
        say(player, "Farewell")
        for watcher in crowd[::2]:
            watcher.close()
        for watcher in crowd[1::2]:
            watcher.expect("Ada: Farewell")
