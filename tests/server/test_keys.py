"""Whole lives of an account: moving between links, restarts, lost devices, eavesdroppers and thieves."""
import time
import unittest

from tests.mega65.bot import ENTER, KICKED, hello
from tests.scores.folders import KEEPER_KEY, await_chores, format_1
from tests.server.lives import CONTACT, KEY, PASSWORD, LifeTest, choices, step
from tests.server.players import Player
from tests.support.server import FULL, limited, until
from tests.support.terminal import Client, Terminal, connect


class Visitors(LifeTest):
    def test_a_key_works_from_the_moment_that_it_is_shown(self):
        key = Terminal(self.server, "tls").play_key()
        self.restart()
        first, second = Terminal(self.server, "tls"), Terminal(self.server, "tls")
        for terminal in first, second:
            step(terminal, f"k{key}\r", f"(?s)Play key: {key}.*Welcome back")
        step(first, "anAda\r", "You are now Ada")
        step(second, "a", "(?s)You are Ada.*Delete your account")
        self.restart()
        self.assert_works(key)
        self.assertEqual(self.server.query("SELECT name FROM players"), [("Ada",)])

    def test_a_visitor_who_wishes_to_resume_gets_the_lobby(self):
        key = Player(self.server).key
        again = Player(self.server, key, resume=True)
        self.assertEqual(again.play_key, "")
        self.assertIn(f"Play key: {key}", again.text)

    def test_a_visitors_exposure_outlasts_a_restart(self):
        key = Terminal(self.server, "tls").play_key()
        self.overhear(key)
        self.restart()
        step(self.at_account(key), "", "has crossed an unencrypted link")

    def test_a_flood_of_visitors_costs_no_storage_and_spares_other_addresses(self):
        neighbour = Terminal(self.server, "telnet", source="127.0.0.2").play_key()
        await_chores(self.server)
        size, keys = self.server.stored(), []
        for _ in range(520):
            visitor = Player(self.server)
            keys.append(visitor.key)
            visitor.close()
        self.assertLess(self.server.stored() - size, 520 * 32, "it grew by a hash for each")
        self.restart()
        self.assertIn("not known here", self.overhear(keys[0]))
        for key in neighbour, keys[20], keys[-1]:
            self.assertIn(f"Play key: {key}", self.overhear(key))

    def test_a_visitor_who_has_come_twice_still_counts_as_a_new_player(self):
        self.server = self.serve({"limits.guests_per_hour": 1})
        first = Player(self.server)
        second = Player(self.server, first.key)
        second.answer(b"k", Player(self.server).key)
        first.answer(b"an", "Ada")
        second.answer(b"an", "Bea")
        self.assertIn("Too many new players", second.text)

    def test_a_deleted_players_key_does_not_come_back_as_a_visitors(self):
        terminal, key = self.newcomer()
        step(terminal, "dy", "Your account is deleted")
        self.assertIn("not known here", self.overhear(key))
        self.restart()
        self.assertIn("not known here", self.overhear(key))


class Keys(LifeTest):
    def test_a_carried_key_exposes_only_itself_and_can_be_revoked(self):
        owner, key = self.newcomer()
        carried = self.carry(owner)
        self.restart()
        thief = Player(self.server, carried)
        self.assertEqual(choices(self.at_account(carried)), "l")
        owner = self.at_account(key)
        step(owner, "k", r"(?s)a\) Terminal, made .*\(this one\).*b\) To carry, made \S+ used \S+ exposed")
        step(owner, "a", "You are using that key")
        step(owner, "by", "That key no longer works")
        self.assertEqual(thief.await_goodbye(), KICKED)
        self.restart()
        self.assert_revoked(carried)
        self.assertEqual(choices(self.at_account(key)), "dklmnpr")

    def test_a_player_has_at_most_twenty(self):
        owner, _ = self.newcomer()
        self.assertEqual(len({self.carry(owner) for _ in range(19)}), 19)
        step(owner, "m", "as many keys as a player can")
        self.assertEqual(self.server.query("SELECT count(*) FROM keys"), [(20,)])

    def test_a_password_login_does_not_push_out_the_key_that_was_just_made(self):
        owner, _ = self.newcomer()
        self.set_password(owner)
        for _ in range(18):
            self.carry(owner)
        self.server.query("UPDATE keys SET created = created - 9, used = created - 9")
        carried = self.carry(owner)
        connect(self.server, "cells-tls").sendall(hello() + b"lAda" + ENTER + PASSWORD.encode() + ENTER)
        self.await_rows(self.server, "SELECT count(*) FROM keys WHERE revoked", [(1,)])
        self.assert_works(carried)

    def test_the_new_key_is_shown_before_the_old_ones_go(self):
        owner, key = self.newcomer()
        fresh = step(owner, "r", f"{KEY} is a new key")[1]
        self.restart()
        for either in key, fresh:
            self.assertIn("r", choices(self.at_account(either)))

    def test_with_a_password_a_key_alone_changes_nothing(self):
        owner, key = self.newcomer()
        self.set_password(owner)
        holder = self.at_account(key)
        step(holder, "dy\r", "do not match")
        step(holder, f"{PASSWORD}\r", "Delete it")
        step(holder, "y", "Your account is deleted")

    def test_a_new_password_revokes_the_keys_of_the_old(self):
        owner, key = self.newcomer()
        self.set_password(owner)
        stolen = self.carry(self.by_password())
        self.set_password(self.by_password(), "another one")
        self.restart()
        self.assert_revoked(stolen)
        self.assert_works(key)

    def test_a_revoked_first_key_is_gone_from_the_players_row_too(self):
        owner, key = self.newcomer()
        step(owner, "ry", "no longer work")
        self.server.stop()
        self.server.query("DELETE FROM keys WHERE revoked")
        self.server.start()
        self.assertIn("not known here", self.overhear(key))

    def test_a_restore_brings_back_every_key_but_not_its_secrecy(self):
        owner, key = self.newcomer()
        overheard, revoked = self.carry(owner), self.carry(owner)
        self.server.control("backup", self.server.folder / "backup")
        self.overhear(overheard)
        self.server.stop()
        self.server.query("UPDATE keys SET revoked = 1 WHERE used = 0")
        said = self.server.control("restore", self.server.folder / "backup").stdout
        self.assertIn("get revoked ones back (1): Ada", said)
        self.server.start()
        self.assertEqual([choices(self.at_account(each)) for each in (key, overheard, revoked)], ["dklmnpr", "l", "l"])

    def test_a_salvage_carries_every_key_as_it_was(self):
        owner, key = self.newcomer()
        fresh = step(owner, "ry", f"(?s)Play key: {KEY}.*no longer work")[1]
        carried = self.carry(owner)
        self.overhear(carried)
        self.server.stop()
        with open(self.server.data / "rogue.db", "r+b") as file:
            (page,), = self.server.query("SELECT rootpage FROM sqlite_schema WHERE name = 'keys_by_player'")
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        self.server.control("salvage")
        self.server.start()
        self.assertEqual([choices(self.at_account(each)) for each in (fresh, carried)], ["dklmnpr", "l"])
        self.assert_revoked(key)

    def test_a_change_that_the_disk_refuses_changes_nothing(self):
        owner, key = self.newcomer()
        with limited(self.server.process.pid, "fsize", 8192):
            step(owner, f"p{PASSWORD}\r{PASSWORD}\r", "Nothing has changed")
            self.overhear(key)
        until(lambda: "works again" in self.server.log())
        self.restart()
        self.assertEqual(choices(self.at_account(key)), "lp")

    def test_a_key_of_format_1_is_one_key_among_others(self):
        self.server = self.serve(routes=["tls", "cells"], start=False)
        with format_1(self.server) as database:
            database.execute("UPDATE players SET key_exposed = 0")
        self.server.start()
        owner = self.at_account(KEEPER_KEY)
        carried = self.carry(owner)
        step(owner, "k", r"a\) First key, made .*\(this one\)")
        step(self.at_account(carried), "kay", "no longer works")
        self.assertIn("for Keeper was revoked", self.overhear(KEEPER_KEY))


class Probation(LifeTest):
    def test_a_telnet_player_is_told_where_to_add_a_password_and_can(self):
        telnet, key = self.newcomer("telnet")
        step(telnet, "", f"bring your key to rogue 127.0.0.1:{self.server.ports['cells-tls']}")
        self.restart()
        owner = self.at_account(key)
        self.assertEqual(choices(owner), "lp")
        self.set_password(owner)
        self.restart()
        owner = self.by_password()
        self.assertEqual(choices(owner), "klmp")
        step(owner, "ka", "must wait until")
        step(owner, "q", "Name and account")
        carried = self.carry(owner)
        self.assertNotIn("c", choices(self.at_account(carried)))

        self.end_probation()
        self.assertEqual(choices(self.at_account(key, "telnet")), "")
        owner = self.by_password()
        step(owner, "", f"To delete this account, contact {CONTACT}")
        self.assertEqual(choices(owner), "klmnpr")
        step(owner, "kay", "no longer works")
        self.assert_revoked(key)
        self.assert_works(carried)

    def test_the_owner_is_told_of_an_eavesdroppers_password_and_cancels_it(self):
        owner, key = self.newcomer("telnet")
        step(owner, "qn5\rs", "Level: 1")
        thief = self.at_account(key)
        self.set_password(thief)
        step(owner, "", "A password has been added")
        stolen = self.carry(thief)
        self.restart()
        thief = self.by_password()
        owner = Player(self.server, key, resume=True)
        owner.expect("A password has been added.*Level: 1")
        step(self.at_account(key, "telnet"), "cy", "The password is cancelled")
        step(thief, "", "An older key has cancelled")
        self.restart()
        self.assert_revoked(stolen)
        step(Terminal(self.server, "tls"), f"lAda\r{PASSWORD}\r", "do not match")
        self.assertNotIn("A password", self.overhear(key))

    def test_the_operator_hands_back_an_account_that_was_taken(self):
        _, key = self.newcomer("telnet")
        self.set_password(self.at_account(key))
        self.end_probation()
        thief = self.by_password()
        step(thief, "kay", "no longer works")
        step(thief, "q", "Name and account")
        for _ in range(22):
            step(thief, "ry", "no longer work")
            step(thief, "qa", "Name and account(?![\\s\\S]*no longer)")
        self.assert_revoked(key)
        fresh = self.server.control("reset-key", "Ada").stdout.split()[-1]
        step(thief, "", "The operator has replaced")
        self.assertEqual(choices(self.at_account(fresh)), "dklmnpr")

    def test_an_eavesdropper_cannot_log_the_owner_out(self):
        _, key = self.newcomer("telnet")
        thief = Player(self.server, key)
        thief.press(b"axy")
        self.assertIn("still works", thief.text)
        self.assert_works(key)


class Reset(LifeTest):
    def test_it_evicts_the_password_and_every_key(self):
        thief, key = self.newcomer()
        self.set_password(thief)
        carried = self.carry(thief)
        fresh = self.server.control("reset-key", "Ada").stdout.split()[-1]
        step(Terminal(self.server, "tls"), f"lAda\r{PASSWORD}\r", "do not match")
        self.assert_revoked(key)
        self.assert_revoked(carried)
        self.assert_works(fresh)

    def test_a_change_that_is_under_way_does_not_land_after_it(self):
        """The reset is made behind the server's back, so the session goes on as one does that has not heard yet."""
        for number, keys in enumerate((f"p{PASSWORD}\r{PASSWORD}\r", "m", "r", "nMallory\r", "dy")):
            name = f"Ada{number}"
            thief, _ = self.newcomer(name=name)
            self.server.query("UPDATE keys SET revoked = 1")
            step(thief, keys, "The account has changed meanwhile")
            self.assertEqual(self.server.query("SELECT password, revoked FROM players JOIN keys ON player = id"
                                               " WHERE name = ?", name), [(None, 1)])

    def test_a_password_that_is_being_hashed_does_not_outlive_it(self):
        for number in range(3):
            thief, _ = self.newcomer(name=f"Ada{number}")
            step(thief, f"p{PASSWORD}\r{PASSWORD}", "Again:")
            thief.send("\r")
            self.server.control("reset-key", f"Ada{number}")
        self.server.stop()
        self.assertEqual(self.server.query("SELECT DISTINCT password FROM players"), [("",)])

    @unittest.skipUnless(FULL, "it outwaits the minute for which a player stays in memory")
    def test_a_login_that_waits_long_for_its_turn_does_not_undo_it(self):
        self.server = self.serve({"limits.passwords_per_minute": 6}, routes=["tls", "cells"])
        owner = Terminal(self.server, "tls", source="127.0.0.2")
        step(owner, "anAda\r", "You are now Ada")
        self.set_password(owner)
        owner.socket.close()
        for password in ["wrong"] * 7 + [PASSWORD]:
            thief = Terminal(self.server, "tls")
            step(thief, "lAda\r", "Password:")
            thief.send(password + "\r")
        time.sleep(1)
        fresh = self.server.control("reset-key", "Ada").stdout.split()[-1]
        time.sleep(65)
        step(thief, "", "That password has just been changed")
        self.assert_works(fresh)


class Lobby(LifeTest):
    def test_l_asks_for_a_key_on_a_plain_link_and_says_why(self):
        _, key = self.newcomer()
        terminal = Terminal(self.server)
        step(terminal, "l", "(?s)not encrypted.*never for a password.*rogue 127.0.0.1:.*Your key:")
        step(terminal, "Ada\r", "That looks like a name")
        step(terminal, f"{key}\r", "Welcome back, Ada")

    def telnet(self, user):
        return Client(self, ["telnet", "-l", user, *self.server.address("telnet")])

    def test_telnet_logs_in_with_a_key_as_its_login_name(self):
        _, key = self.newcomer()
        for typed in key, key.replace("-", "").upper():
            step(self.telnet(typed), "", "Welcome back, Ada")
        step(self.at_account(key), "", "has crossed an unencrypted link")
        step(self.telnet("k7mq-2xfd-9wha"), "", "not known here")

    def test_a_login_name_that_is_no_key_is_no_wrong_guess(self):
        self.server = self.serve({"limits.guesses_per_minute": 1})
        for user in "frodo", "christopher1", "christopher2":
            client = self.telnet(user)
            client.play_key()
            self.assertNotIn("not known", client.expect("(?s).*Your choice")[0])
        self.assertIn("Check it for a slip", self.overhear("k7mq-2xfd-9wha"))

    def test_a_key_typed_as_a_name_is_not_published_and_counts_as_overheard(self):
        _, key = self.newcomer()
        step(Terminal(self.server), f"an{key}\r", "That looks like a play key")
        step(self.at_account(key), "", "has crossed an unencrypted link")

    def test_a_key_without_its_dashes_is_not_published_either(self):
        key = next(key for key in iter(lambda: Player(self.server).key, None) if key[0].isalpha())
        owner = self.at_account(key)
        step(owner, f"n{key.replace('-', '')}\r", "That looks like a play key")
        step(owner, "christopher1\r", "You are now christopher1")
        step(Terminal(self.server, "tls"), f"an{key.replace('-', '').upper()}\r", "That looks like a play key")

    def test_names_that_pass_for_staff_are_reserved(self):
        player = Player(self.server)
        player.press(b"an")
        for name in "root", "ADMIN", "operator", "r00t", "adrnin", "AdmIn_", "admln", "the-operator", "root2", "n0body":
            player.answer(b"", name)
            self.assertIn("reserved", player.text, name)
        player.answer(b"", "Groot")
        self.assertIn("You are now Groot", player.text)

    def test_no_role_goes_to_a_stranger_who_has_such_a_name_from_before(self):
        self.newcomer()
        self.server.control("rename", "Ada", "root")
        self.assertIn("no user of this machine", self.server.control("grant", "author", "root", check=False).stderr)
        self.assertEqual(self.server.query("SELECT roles FROM players"), [(0,)])
