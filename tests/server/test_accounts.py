"""Play keys, names, passwords and roles."""
import time

from tests.mega65.bot import ENTER, KICKED, REFUSED
from tests.server.lives import PASSWORD, step
from tests.server.players import Player, ServerTest, in_dungeon, named
from tests.support.server import until
from tests.support.terminal import Terminal


class Accounts(ServerTest):
    def secure(self, settings=None):
        return self.serve(settings, routes=["telnet", "tls", "cells"])

    def register(self, server, name="Ada"):
        terminal = Terminal(server, "tls")
        key = terminal.play_key()
        step(terminal, f"an{name}\r", f"You are now {name}")
        step(terminal, f"p{PASSWORD}\r{PASSWORD}\r", "Your password is set")
        self.assertNotIn(b"horse", terminal.received)
        return terminal, key

    def test_a_visitor_stores_nothing_until_a_turn(self):
        server = self.serve()
        visitor = Player(server, resume=True)
        visitor.press(b"i ")
        visitor.close()
        server.stop()
        self.assertEqual(server.query("SELECT count(*) FROM players UNION ALL SELECT count(*) FROM saves"),
                         [(0,), (0,)])

    def test_a_key_works_however_it_is_typed_and_is_stored_hashed(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"lS")
        for typed in (player.key, player.key.upper(), player.key.replace("-", ""), f" {player.key.replace('-', ' ')} "):
            terminal = Terminal(server)
            step(terminal, f"k{typed}\r", "Welcome back, guest-1")
            self.assertNotIn("Play key:", terminal.text())
        server.stop()
        stored = b"".join(path.read_bytes() for path in server.data.iterdir() if path.is_file()) + server.log().encode()
        for secret in (player.key, player.key.replace("-", "")):
            self.assertNotIn(secret.encode(), stored)

    def test_names_are_unique_and_safe(self):
        server = self.serve()
        named(server, "Ada")
        player = Player(server)
        player.press(b"an")
        for name, complaint in (("aDA", "Someone else has"), ("<b>", "begins with a letter"), ("a b", "only letters"),
                                ("guest-7", "kept for players"), ("x" * 21, "2 to 20"), ("x" * 200, "too long")):
            player.answer(b"", name)
            self.assertIn(complaint, player.text)
        player.answer(b"", "Bea")
        self.assertEqual(server.query("SELECT name FROM players ORDER BY id"), [("Ada",), ("Bea",)])

    def test_a_plain_link_offers_no_password_and_no_change(self):
        player = named(self.serve(), "Ada")
        player.press(b"a")
        page = player.text
        self.assertNotRegex(page, r"[nplrd]\) ")
        player.press(b"nplrd")
        self.assertEqual(player.text, page)

    def test_a_password_that_was_stored_without_its_accents_is_typed_as_ever(self):
        server = self.secure()
        self.register(server)
        step(Terminal(server, "tls"), f"alAda\r{PASSWORD[:3]}\u00eb{PASSWORD[3:]}\r", "Welcome back, Ada")

    def test_a_password_logs_in(self):
        server = self.secure()
        self.register(server)
        self.assertRegex(*server.query("SELECT password FROM players")[0], r"^\$argon2id\$")
        terminal = Terminal(server, "tls")
        step(terminal, "alada\rwrong password\r", "do not match")
        step(terminal, "lnobody-here\rwrong password\r", "do not match")
        step(terminal, f"lada\r{PASSWORD}\r", "Welcome back, Ada")

    def test_a_key_that_crossed_a_plain_link_plays_but_cannot_take_over(self):
        server = self.secure()
        owner, key = self.register(server)
        step(Terminal(server, "tls"), f"k{key}\ra", "Replace your play key")
        thief = Player(server, key)
        self.assertIn("You are Ada", thief.text)
        self.await_rows(server, "SELECT key_exposed FROM players", [(1,)])
        terminal = Terminal(server, "tls")
        step(terminal, f"k{key}\ra", "Name and account")
        for letter in "nprdm":
            step(terminal, letter, "Your password:")
            step(terminal, "\r", "Name and account")
        fresh = step(owner, "ry", r"(?s)Play key: (\S+).*your new play key")[1]
        self.assertEqual(thief.await_goodbye(), KICKED)
        self.assertIn("for Ada was revoked", Player(server, key).text)
        step(Terminal(server, "tls"), f"k{fresh}\ra", "Replace your play key")

    def test_a_key_is_exposed_even_if_it_never_logs_in(self):
        server = self.secure({"limits.guesses_per_minute": 2})
        first = Terminal(server, "tls")
        abandoned = first.play_key()
        step(first, "anAda\r", "You are now Ada")
        listener = Terminal(server, "tls", source="127.0.0.2")
        step(listener, f"k{abandoned}\rad", "Delete it")
        step(Terminal(server), f"k{abandoned}", f"Your key: {abandoned}")
        self.await_rows(server, "SELECT key_exposed FROM players", [(1,)])
        step(listener, "y", "has crossed an unencrypted link")
        _, refused = self.register(server, "Bea")
        server.control("ban", "Bea")
        self.assertEqual(Player(server, refused).goodbye, REFUSED)
        self.await_rows(server, "SELECT key_exposed FROM players", [(1,), (1,)])

    def test_a_key_is_exposed_even_before_it_is_stored(self):
        server = self.secure()
        visitor, bystander = Terminal(server, "tls"), Terminal(server, "tls")
        key = visitor.play_key()
        self.assertEqual(Player(server, key).play_key, "")
        step(visitor, "anAda\r", "You are now Ada")
        step(bystander, "anBea\r", "You are now Bea")
        self.assertEqual(server.query("SELECT name, key_exposed FROM players"), [("Ada", 1), ("Bea", 0)])

    def test_a_new_password_logs_everyone_else_out(self):
        server = self.secure()
        owner, _ = self.register(server)
        intruder = Terminal(server, "tls")
        step(intruder, f"alAda\r{PASSWORD}\r", "Welcome back")
        owner.send("panother one\ranother one\r")
        intruder.expect("Your password has been changed")

    def test_deleting_keeps_only_nameless_scores(self):
        server = self.secure()
        terminal, key = self.register(server)
        step(terminal, "qn27\rlQy", "Quit on level 1")
        step(terminal, "\r\rn27\rlSadn", "Delete your account")
        step(terminal, "dy", "Your account is deleted")
        self.assertEqual(server.query("SELECT player FROM games UNION ALL SELECT id FROM players UNION ALL "
                                      "SELECT id FROM saves"), [(None,)])
        self.assertIn("not known here", Player(server, key).text)
        self.await_rows(server, "SELECT game FROM recordings", [])
        self.assertIn("Replayed 0 games", server.control("verify").stdout)

    def test_guessing_is_slowed_for_the_address_and_locks_no_one_out(self):
        server = self.secure({"limits.guesses_per_minute": 2})
        _, key = self.register(server)
        guesser = Terminal(server, "tls", source="127.0.0.2")
        step(guesser, "alAda\rguess one\rlAda\rguess two\r" + f"lAda\r{PASSWORD}\r", "Too many wrong tries")
        step(guesser, f"qk{key}\r", "Welcome back, Ada")
        step(Terminal(server, "tls", source="127.0.0.3"), f"alAda\r{PASSWORD}\r", "Welcome back, Ada")

    def test_wrong_keys_are_slowed_and_a_good_one_is_never_refused(self):
        server = self.serve({"limits.guesses_per_minute": 1})
        key = named(server, "Ada").key
        self.assertIn("not known here", Player(server, "0000-0000-0000").text)
        began = time.monotonic()
        self.assertIn("not known here", Player(server, "0000-0000-0001").text)
        self.assertGreater(time.monotonic() - began, 1.5)
        good = Player(server, key)
        self.assertEqual((good.goodbye, good.play_key), (None, ""))
        self.assertIn("You are Ada", good.text)

    def test_limits_by_address(self):
        server = self.serve({"limits.per_address": 3, "limits.guests_per_hour": 1, "limits.games_per_hour": 2})
        first = in_dungeon(server, 27)
        first.press(b"l")
        self.assertIn("Too many new players", Player(server, resume=True).text)
        first.press(b"Sp")
        first.quit_game()
        first.press(ENTER + ENTER + b"p")
        first.expect("Too many games")  # The scores may have been drawn once more, as the game was ranked.
        Player(server)
        self.assertEqual(Player(server).goodbye, REFUSED)
        Terminal(server).expect("Too many connections")
        step(Terminal(server, source="127.0.0.2"), "p", "Hp:")

    def test_options_are_kept_from_the_lobby_and_from_the_game(self):
        server = self.serve()
        player = in_dungeon(server, 27)
        player.press(b"lot\x1b So")
        player.answer(b"9", "mango")
        player.answer(b"r", "nonesuch")
        self.assertIn('"nonesuch" is not an option', player.text)
        server.stop()
        server.start()
        player = Player(server, player.key)
        player.press(b"no")
        self.assertRegex(player.text, r'(?s)"terse"\): True.*"fruit"\): mango')

    def test_only_a_wizard_with_their_password_enters_wizard_mode(self):
        server = self.secure()
        terminal, key = self.register(server)
        step(terminal, "qp+", "only wizards")
        server.control("grant", "wizard", "ada")
        step(terminal, "+wrong password\r", "do not match")
        step(terminal, f"+{PASSWORD}\r", "(?i)^.*wizard.*\n(.*\n)*Level: 1")
        step(terminal, "\x04", "Level: 2")
        plain = Player(server, key, resume=True)
        plain.clear_prompts()
        plain.press(b"+")
        plain.clear_prompts()
        plain.press(b"+")
        self.assertRegex(plain.text, "(?s)needs a password.*encrypted.*link")  # It is folded round the map.
        plain.quit_game()
        plain.press(ENTER)
        self.assertIn("Not ranked: it was played as a wizard", plain.text)

    def test_a_tls_client_is_still_heard_after_a_flush_in_the_middle_of_a_paste(self):
        """A wizard's teleport is the one flush that can be had at will."""
        server = self.secure()
        terminal, _ = self.register(server)
        server.control("grant", "wizard", "ada")
        step(terminal, f"qp+{PASSWORD}\r", "(?i)^.*wizard.*\n(.*\n)*Level: 1")

        def repaints():
            terminal.send("\x12")
            terminal.read(0.05)
            return b"Exp" in terminal.received

        for _ in range(60):
            terminal.send(b"\x14" + b"\xff\xf1" * 300)
            terminal.read(0.05)
            terminal.received = b""
            until(repaints, "a repaint")
