"""Forbidden words, invitations, and taking a player off every page."""
import os
import re
from unittest import mock

from tests.club.club import ClubTest, reload, write
from tests.contests.contest import (announcements, await_table, close, create, enter, entrant, open_page, push,
                                    quit_to_table, table, take_gold)
from tests.contests.test_secrecy import addresses, lobby_screen
from tests.mega65.bot import ENTER
from tests.news.stand_in import StandIn
from tests.server.players import Player, copy_game, finish_ranked, in_dungeon, named
from tests.support.server import until
from tests.support.terminal import Terminal
from tests.web.site import score_file_with_names

WORDS = "\ufeff# Ours.\r\nKobold \r\n\r\n=hell, elf; \"mud pie\"\r\ncafé # Not goblin.\r\nmump\rgod"
REFUSAL = "not allowed here"


class Words(ClubTest):
    def test_disguises_are_seen_through_and_the_innocent_pass(self):
        player = Player(self.serve_club(words=WORDS))
        refused = ["KOBOLD", "xxkoboldxx", "k0b01d", "koboooold", "k.o.b o-l_d", "hell", "hell99", "GoToHell", "h3ll!",
                   "an elf", "mudpie", "mud pie", "cafe", "rnurnp", "god"]
        allowed = ["kobo ldap", "hello", "Michelle", "shelf", "she'll", "goblin", "ours", "good", "900 gold"]
        for text in refused + allowed:
            player.press(b"o8")
            player.answer(b"", text)
            self.assertEqual(REFUSAL in player.text, text in refused, text)
            player.press(b"\x1bq" if text in refused else b"q")

    def test_they_apply_to_all_that_others_can_see(self):
        site = self.serve_club(words="elf")
        early = Player(site, options="fruit=kobold")
        write(site, words=WORDS)
        reload(site)
        push(early, b"n7" + ENTER, "fruit had a word")
        self.assertIn("fruit had a word", Player(site, options="fruit=k0bold").text)
        player = Player(site)
        push(player, b"anK0bold" + ENTER, REFUSAL)
        push(Player(site), b"orname=kobold" + ENTER, "tombstone name had a word")
        caller = in_dungeon(site, 7)
        push(caller, b"cbkobold" + ENTER, REFUSAL)
        caller.press(b"tin" + ENTER)
        caller.clear_prompts()
        self.assertNotIn("kobold", push(caller, b"i", "called tin").string)


class Invitations(ClubTest):
    def test_only_the_invited_and_those_here_already_play(self):
        site = self.serve_club({"server.contact": "the keeper"})
        guest = in_dungeon(site, 7)
        guest.take_turn()
        unused = Player(site).key
        create(site)
        site.stop()
        key = site.control("invite", "Ada").stdout.split()[-1]
        site.settings["moderation.invite_only"] = "yes"
        site.start()
        players = site.query("SELECT count(*) FROM players")
        for keys in (b"p", b"n7" + ENTER, b"anEve" + ENTER, b"cap"):
            push(Player(site, unused), keys, "need an invitation. Press k.*the keeper")
        self.assertNotIn("Hp:", Player(site, resume=True).text)
        terminal = Terminal(site)
        self.assertNotIn("Play key", terminal.expect("(?s).*New players need an invitation.*Your choice")[0])
        self.assertEqual(site.query("SELECT count(*) FROM players"), players)
        terminal.send(f"k{key}\r")
        terminal.expect("Welcome back, Ada")
        terminal.send("p")
        terminal.expect("Hp:")
        push(Player(site, guest.key), b"p", "Hp:")

    def test_one_without_a_name_survives_a_kill_and_can_be_withdrawn(self):
        site = self.serve_club({"moderation.invite_only": "yes"})
        key = site.control("invite").stdout.split()[-1]
        site.kill()
        site.start()
        push(Player(site, key), b"anBea" + ENTER, "You are now Bea")
        self.assertIn("already a player", site.control("invite", "bea", check=False).stderr)
        self.assertEqual(site.control("invite", "no good", check=False).returncode, 1)
        site.control("delete-player", "Bea")
        self.assertNotIn("Hp:", Player(site, key, resume=True).text)


def crawl(site):
    """The places that show the name or the item's. A page's own address does not count."""
    paths = {path.replace("Ada", "Troll") for path in addresses()}
    seen = {path: re.sub(r'name=Troll"|Watch(ing)? Troll', "", site.fetch(path).text) for path in paths}
    for words in ("scores", "who", "bans", "export xlogfile", "export csv", "export json", "contest results cup"):
        seen[words] = site.control(*words.split()).stdout
    for keys in (b"", b"s", b"sba", b"sbc", b"sbe", b"w", b"wr", b"c", b"ca", b"e"):
        seen[f"lobby {keys.decode()}"] = lobby_screen(site, keys)
    return {where for where, text in seen.items() if re.search(r"\bTroll\b|rudeword", text)}


class Removal(ClubTest):
    def test_nothing_shows_the_name_or_the_items_afterwards(self):
        site = self.serve_club()
        create(site)
        troll = named(site, "Troll")
        push(troll, b"n7" + ENTER + b"cbrudeword" + ENTER + b" s Qy", "Quit on level")
        finish_ranked(site, "death", troll.key)
        quit_to_table(take_gold(enter(Player(site, troll.key, options="fruit=fig"))))
        quit_to_table(entrant(site, "Bea"))
        site.control("import-scores", score_file_with_names(site.folder, [b"Troll"]))
        live = Player(site, troll.key)
        push(live, b"p", "Hp:")
        await_table(site, [("Troll", 20, 1), ("Bea", 0, 1)])
        wanted = {"/", "/games/1", "/xlogfile", "/contests/cup", "/watch", "/news.atom", "export csv", "lobby ",
                  "lobby sba", "lobby e"}
        until(lambda: wanted <= crawl(site), lambda: wanted - crawl(site))
        size = len(site.page("/xlogfile"))
        self.assertIn("1 imported score", site.control("remove-player", "troll").stdout)
        self.assertEqual(crawl(site), set())
        self.assertEqual(site.fetch("/games/1.cast").status, 404)
        self.assertEqual((table(site), len(site.page("/xlogfile"))), ([("Bea", 0, 1)], size))
        self.assertNotIn("nobody", site.control("export", "csv").stdout)
        self.assertEqual(site.query("SELECT count(*) FROM recordings"), [(1,)])
        self.assertIn("no player", site.control("remove-player", "troll", check=False).stderr)
        site.stop()
        site.control("check")

    def test_an_announcement_that_is_being_retried_is_dropped(self):
        hook = StandIn(self, *[(429, {"Retry-After": "1"})] * 100)
        with mock.patch.dict(os.environ, no_proxy="127.0.0.1"):
            site = self.serve_club({"contests.recurring": "off", "news.webhook": hook.url})
        site.finish("death", "Troll")
        self.assertIn(b"Troll", hook.await_posts(1)[0].body)
        site.control("remove-player", "Troll")
        self.await_rows(site, "SELECT body FROM outbox", [(None,)])

    def test_a_result_that_is_being_retried_names_the_next_winner(self):
        hook = StandIn(self)
        with mock.patch.dict(os.environ, no_proxy="127.0.0.1"):
            site = self.serve_club({"contests.recurring": "off", "news.webhook": hook.url})
            create(site)
            for name in "Troll", "Bea":
                quit_to_table(take_gold(entrant(site, name)))
            hook.await_posts(2)
            self.await_rows(site, "SELECT body FROM outbox", [(None,)])
            hook.answers += [(429, {"Retry-After": "1"})] * 100
            close(site)
        until(lambda: b"Troll won" in hook.posts[-1].body, "the result")
        site.control("remove-player", "Troll")
        until(lambda: b"Bea won" in hook.posts[-1].body, "the new result")

    def test_a_table_that_is_on_a_screen_and_the_lead_follow(self):
        site = self.serve_club()
        create(site)
        for name in "Troll", "Bea":
            quit_to_table(take_gold(entrant(site, name)))
        await_table(site, [("Troll", 20, 1), ("Bea", 20, 1)])
        viewer = open_page(Player(site))
        viewer.expect("2 +20 Bea")
        site.control("remove-player", "Troll")
        viewer.expect("1 +20 Bea")
        self.assertEqual(announcements(site)[-1], "Bea leads with 20")

    def test_many_games_go_in_steps(self):
        site = self.serve_club()
        site.finish("death", "Troll")
        copy_game(site, 1, 300)
        site.query("UPDATE games SET player = 1")
        site.control("remove-player", "Troll")
        self.assertEqual((site.api("games")["games"], site.api("scores")["total"]), ([], 0))
        self.assertEqual(site.query("SELECT count(*) FROM recordings"), [(0,)])
