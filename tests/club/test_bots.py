"""Bots have their own board, are marked wherever they appear, and stay out of contests unless invited."""
import json
import socket
from unittest import mock

from tests.contests.contest import (GOLD, await_table, close, create, enter, open_page, push, quit_to_table, results,
                                    table, take_gold, xlog)
from tests.game import recording
from tests.mega65.bot import ENTER, Bot, hello
from tests.scores.folders import KEEPER_KEY, await_chores, format_1
from tests.server.disks import pages, spoil
from tests.server.players import FAULTY, Player, finish_ranked, in_dungeon, named
from tests.support.server import TIMEOUT, until
from tests.web.site import SiteTest, score_file_with_names

FLAGS_AT, RESUME, BOT, RECORD = 6, 1, 8, 0x1F
BADGE = ' <small class="bot">bot</small>'
GAME = recording.load("death")


class Program(Player):
    """A client whose hello says that it is a bot."""

    def __init__(self, server, key="", resume=False, options=""):
        words = bytearray(hello(key, options=options))
        words[FLAGS_AT] = BOT | (RESUME if resume else 0)
        Bot.__init__(self, server.address("cells"), bytes(words))
        server.test.addCleanup(self.close)
        self.server, self.key = server, self.play_key or key

    def draw(self, op):
        if op == RECORD:  # The server says which flags it has taken.
            self.take(self.take(2)[1])
        else:
            super().draw(op)


def on_local_socket(kind, site):
    stream = socket.socket(socket.AF_UNIX)
    stream.settimeout(TIMEOUT)
    stream.connect(str(site.data / "play"))
    with mock.patch("socket.create_connection", return_value=stream):
        return kind(site)


def finish_as_bot(site, key=""):
    program = Program(site, key, options=f"fruit={GAME.dungeon}")
    program.press(b"p" + GAME.keys)
    return program


def board(site, name):
    return [game["id"] for game in site.api(f"scores?board={name}")["scores"]]


class BotTest(SiteTest):
    def serve(self, settings=None, **options):
        return super().serve({**FAULTY, "contests.recurring": "off", **(settings or {})}, **options)

    def assert_boards(self, site, people, bots):
        until(lambda: (board(site, "all"), board(site, "bots")) == (people, bots),
              lambda: f"{people} and {bots}, but has {board(site, 'all')} and {board(site, 'bots')}")
        for name in ("week", "month", "deepest"):
            self.assertEqual(board(site, name), people)
        self.assertEqual(site.api("stats")["games"], len(people))
        self.assertIn("sound", site.control("check").stdout)


class Marking(BotTest):
    def test_the_hello_that_creates_a_player(self):
        site = self.serve()
        first = Program(site)
        first.close()
        site.kill()  # Before anything but its key is stored.
        site.start()
        player = finish_ranked(site, "death", first.key)
        self.assert_boards(site, [], [1])
        push(player, b" " + ENTER, r"Top Ten Bots:.*guest-1 \[bot\]: killed.*ranks 1 of 1 among bots")
        push(player, ENTER, r"You are guest-1 \[bot\]")
        push(player, b"s", "No one has brought back any gold")
        push(player, b"bf", r"1\. guest-1 \[bot\]: Killed")
        push(Player(site), b"wr", r"a\) guest-1 \[bot\]: Killed")
        game, profile = site.api("games/1"), site.api("players/guest-1")
        self.assertEqual((game["standing"], game["bot"], game["rank"]), ("bot", True, 1))
        self.assertEqual((profile["bot"], profile["games"], len(profile["best"])), (True, 1, 1))
        self.assertEqual([(line["standing"], line["mode"], line["bot"]) for line in xlog(site)],
                         [("bot", "abnormal", "1")])
        self.assertEqual(site.api("news")["news"], [])
        for path in ("/", "/games", "/games/1", "/scores?board=bots"):
            self.assertIn("guest-1</a>" + BADGE, site.page(path))
        for path in ("/players/guest-1", "/games/1/replay", "/games/1.txt", "/watch/guest-1", "/tv"):
            self.assertIn("guest-1 [bot]", site.page(path))
        self.assertIn("1 of 1 among bots", site.page("/games/1"))
        self.assertEqual(site.control("bots").stdout, "guest-1\n")
        self.assertRegex(site.control("scores", "--numbers", "--bots").stdout, r"guest-1 \[bot\]: .*\[game 1\]")
        self.assertNotIn("guest-1", site.control("scores").stdout)
        self.assertTrue(json.loads(site.control("export", "json").stdout)[0]["bot"])

    def test_on_anyone_else_it_marks_only_what_it_plays(self):
        site = self.serve()
        visitor = Player(site)  # Whose key an eavesdropper uses before they have played.
        finish_as_bot(site, visitor.key)
        self.assert_boards(site, [], [1])
        player = Player(site, visitor.key, options=f"fruit={GAME.dungeon}")
        player.press(b"p" + GAME.keys[:5] + b"S")
        Program(site, visitor.key, resume=True).press(b"Ssq")  # It only looks.
        Player(site, visitor.key, resume=True).press(GAME.keys[5:])
        self.assert_boards(site, [2], [1])
        profile = site.api("players/guest-1")
        self.assertEqual((profile["bot"], profile["games"]), (False, 1))
        self.assertEqual(site.page("/players/guest-1").count(BADGE), 1)
        self.assertEqual([line.get("bot") for line in xlog(site)], ["1", None])

    def test_the_list_of_watchers_marks_a_person_only_while_a_bot_watches_as_them(self):
        site = self.serve()
        player, person = in_dungeon(site, 1), named(site, "Bea")
        push(person, b"wa", "Hp:")
        push(player, b"&", r"1 watching.*a\) Bea *\n")
        program = Program(site, person.key)
        push(program, b"wa", "Hp:")
        push(player, b"n", r"2 watching.*a\) Bea \[bot\]")

    def test_one_key_marks_a_game_through_a_crash_a_backup_and_a_salvage(self):
        site = self.serve()
        player = Player(site, options=f"fruit={GAME.dungeon}")
        player.press(b"p" + GAME.keys[:5] + b"S")
        Program(site, player.key, resume=True).press(GAME.keys[5:6])
        site.kill()
        site.control("backup", site.folder / "backup")
        site.control("restore", site.folder / "backup")
        site.control("salvage")
        site.start()
        player = Player(site, player.key, resume=True)
        player.expect("A bot has played part of this game")
        player.socket.sendall(GAME.keys[6:])
        until(lambda: board(site, "bots"))
        self.assertEqual(board(site, "all"), [])

    def test_a_mark_that_is_set_aside_comes_back(self):
        site = self.serve()
        site.stop()
        spoil(site.data / "rogue.db", pages(site.data / "rogue.db", "save_inputs")[0])
        site.start()
        finish_as_bot(site, Player(site).key).expect("damaged")
        site.stop()
        site.control("salvage")
        site.start()
        self.assert_boards(site, [], [1])

    def test_a_unix_user_is_a_bot_only_if_no_person_came_before_its_first_turn(self):
        for kinds, is_bot in ([Program], True), ([Program, Player], False):
            site = self.serve()
            clients = [on_local_socket(kind, site) for kind in kinds]
            clients[-1].press(b"ps")
            self.assertEqual(until(lambda: site.api("players")["players"])[0]["bot"], is_bot)

    def test_live_games_and_talk(self):
        site = self.serve()
        robbie, ada = named(site, "Robbie", Program), named(site, "Ada")
        robbie.press(b"n27\rs")
        push(ada, b"w", r"a\) Robbie \[bot\]: level 1")
        push(ada, b"a", r"Watching Robbie \[bot\]")
        robbie.socket.sendall(b'"beep' + ENTER)
        ada.expect(r"Robbie \[bot\]: beep")
        Program(site, ada.key).socket.sendall(b'wa"boop' + ENTER)
        robbie.expect(r"Ada \[bot\]: boop")
        self.assertIn("Robbie [bot], on level 1", Player(site).text)
        self.assertEqual([game["bot"] for game in site.api("live")["games"]], [True])
        self.assertIn("Robbie</a>" + BADGE, site.page("/watch"))
        self.assertIn("Live: Robbie [bot]", site.page("/tv"))
        self.assertIn("Robbie [bot]", site.control("who").stdout)

    def test_no_name_makes_the_mark(self):
        site = self.serve()
        named(site, "Ada")
        self.assertEqual(site.control("rename", "Ada", "Ada [bot]", check=False).returncode, 1)
        site.control("import-scores", score_file_with_names(site.folder, [b"Eve [BOT]"]))
        self.assertIn("Eve _BOT_: ", site.control("scores").stdout)


class Declaring(BotTest):
    def test_past_games_leave_and_come_back(self):
        site = self.serve()
        key = site.finish("death", "Ada").key
        finish_as_bot(site, key)
        self.assert_boards(site, [1], [2])
        served = site.page("/xlogfile")
        for _ in range(2):
            site.control("grant", "bot", "ada")
            self.assert_boards(site, [], [1, 2])
        self.assertEqual((site.api("players/Ada")["games"], site.api("news")["news"]), (2, []))
        finish_ranked(site, "death", key)
        self.assert_boards(site, [], [1, 2, 3])
        site.stop()
        site.control("revoke", "bot", "Ada")
        site.start()
        self.assert_boards(site, [1, 3], [2])
        self.assertEqual([item["kind"] for item in site.api("news")["news"]], ["top-score"])
        self.assertTrue(site.page("/xlogfile").startswith(served))
        site.control("grant", "bot", "Ada")
        site.control("delete-player", "Ada")
        self.assert_boards(site, [], [1, 2, 3])
        self.assertEqual(len(site.api("scores?board=bots&name=nobody")["scores"]), 3)
        self.assertIn("no player", site.control("grant", "bot", "Ada", check=False).stderr)

    def test_a_salvage_that_loses_the_players_remembers_who_was_a_bot(self):
        site = self.serve()
        site.finish("death", "Ada")
        site.control("grant", "bot", "Ada")
        site.stop()
        spoil(site.data / "rogue.db", pages(site.data / "rogue.db", "players")[0])
        site.control("salvage")
        site.start()
        self.assertEqual(site.control("bots").stdout, "Ada\n")
        self.assert_boards(site, [], [1])

    def test_data_from_format_1(self):
        site = self.serve(start=False)
        with format_1(site):
            pass
        site.start()
        await_chores(site)
        before = site.page("/xlogfile"), site.api("games"), site.api("scores")
        self.assertFalse(any(game["bot"] for game in before[1]["games"]))
        site.control("grant", "bot", "Keeper")
        self.assertEqual({game["bot"] for game in site.api("players/Keeper/games")["games"]}, {True})
        self.assertIn("You are Keeper [bot]", Player(site, KEEPER_KEY).text)
        site.control("revoke", "bot", "Keeper")
        self.assertEqual((site.page("/xlogfile"), site.api("games"), site.api("scores")), before)
        self.assertIn("sound", site.control("check").stdout)


class Contests(BotTest):
    def test_a_bot_needs_an_invitation(self):
        site = self.serve()
        create(site)
        robbie = open_page(named(site, "Robbie", Program))
        self.assertIn("A bot needs an invitation", robbie.text)
        push(open_page(Player(site, robbie.key)), b"p", "needs an invitation.*needs an invitation")
        self.assertEqual(table(site), [])
        site.control("contest", "invite", "cup", "Robbie")
        take_gold(enter(Program(site, robbie.key))).close()
        robbie = Program(site, robbie.key, resume=True)
        robbie.expect("Hp:")
        quit_to_table(robbie).expect(rf"1 +{GOLD} Robbie \[bot\]".replace(" +", r"\s+"))
        self.assertIn("Robbie</a>" + BADGE, site.page("/contests/cup"))
        self.assertIn("Robbie" + BADGE, site.page("/tv"))
        self.assertTrue(close(site)["winner_is_bot"])
        self.assertEqual(results(site)[0]["bot"], "1")
        self.assertEqual([(item["text"], item["bot"]) for item in site.api("news")["news"][:2]],
                         [(f"Robbie [bot] won contest cup with {GOLD} gold!", True),
                          (f"Robbie [bot] took the lead in cup with {GOLD} gold.", True)])
        push(Player(site), b"c", r"won by Robbie \[bot\]")

    def test_a_bot_cannot_take_over_a_persons_entry(self):
        site = self.serve()
        create(site)
        ada = enter(named(site, "Ada"))
        Program(site, ada.key, resume=True).expect("A bot needs an invitation")
        quit_to_table(take_gold(ada))
        await_table(site, [("Ada", GOLD, 1)])
        for command, gold in ((["grant", "bot", "Ada"], None), (["revoke", "bot", "Ada"], GOLD),
                              (["grant", "bot", "Ada"], None), (["contest", "invite", "cup", "Ada"], GOLD)):
            site.control(*command)
            self.assertEqual(table(site), [("Ada", gold, 1)])
