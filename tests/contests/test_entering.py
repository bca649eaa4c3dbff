"""Tries, tables, the close, and what a contest survives."""
from tests.contests.contest import (GOLD, ContestTest, announcements, await_result, await_table, close, come_back,
                                    create, end_in, enter, entrant, open_page, push, quit_to_table, table, take_gold,
                                    xlog)
from tests.game import recording
from tests.mega65.bot import ENTER, MORE
from tests.server.players import Player, named
from tests.support.server import until


def rigged(site, name, game):
    """An entrant whose dungeon is that of a regression game. It takes the faulty game program."""
    player = named(site, name)
    player.close()
    return enter(Player(site, player.key, options=f"fruit={game.dungeon}"))


class Entering(ContestTest):
    def test_a_name_is_asked_for_and_the_dungeon_is_the_same(self):
        site = self.serve()
        site.control("contest", "create", "cup", "--from", "now", "--to", "+2h")
        guest = open_page(Player(site))
        push(guest, b"p", "Name:")
        push(guest, b"Ada" + ENTER, "try 1 of 1")
        push(guest, b"p", "Hp:")
        self.assertEqual(guest.dungeon(), entrant(site, "Bea").dungeon())
        push(guest, b"+", "no wizards in a contest")

    def test_tries_are_counted_and_the_best_stands(self):
        site = self.serve()
        create(site, "cup", "--tries", "2")
        onlooker = open_page(Player(site))
        ada = quit_to_table(take_gold(entrant(site, "Ada")))
        onlooker.expect(rf"1 +{GOLD} Ada +1".replace(" +", r"\s+"))
        push(ada, b"p", "Hp:")
        site.kill()
        site.start()
        ada = quit_to_table(come_back(ada, resume=True))
        push(ada, b"p", "no tries left.*no tries left")
        quit_to_table(take_gold(entrant(site, "Bea")))
        entrant(site, "Cy")
        await_table(site, [("Ada", GOLD, 2), ("Bea", GOLD, 1), ("Cy", None, 1)])

    def test_two_connections_spend_one_try(self):
        site = self.serve()
        create(site, "cup", "--tries", "5")
        first = open_page(named(site, "Ada"))
        second = open_page(come_back(first))
        first.socket.sendall(b"p")
        second.socket.sendall(b"p")
        until(lambda: site.games())
        come_back(first, resume=True).expect("Hp:")
        self.assertEqual(table(site), [("Ada", None, 1)])

    def test_a_resume_gets_the_game_last_played(self):
        site = self.serve()
        create(site, to="+2h")
        player, pictures = named(site, "Ada"), {}
        steps = {"contest": enter, "ranked": lambda p: push(p, b"p", "Hp:"), "numbered": lambda p: push(p, b"n", "Hp:")}
        push(player, b"n7" + ENTER, "Hp:")
        push(player, b"S", "is saved")
        for mode in ("ranked", "contest", "numbered", "contest", "ranked", "numbered"):
            steps[mode](player)
            self.assertEqual(player.dungeon(), pictures.setdefault(mode, player.dungeon()))
            push(player, b"S", "is saved")
            site.stop()
            site.start()
            player = come_back(player, resume=True)
            self.assertEqual(player.dungeon(), pictures[mode])
            push(player, b"S", "is saved")

    def test_the_close_ends_games_that_are_live_asleep_or_saved(self):
        site = self.serve({"games.sleep_seconds": 1})
        create(site)
        players = [take_gold(entrant(site, name)) for name in ("Live", "Asleep", "Saved")]
        site.stop()
        end_in(site, 8)
        site.start()
        live, asleep = (come_back(player, resume=True) for player in players[:2])
        asleep.expect(r"closes in \d+ seconds?. Your game then counts as a quit")
        until(lambda: not site.games(), "the games to sleep")
        while "Quit on level" not in live.text:
            live.press(b"v")
        asleep.expect(f"Quit on level 1, with {GOLD} gold.*contest has closed")
        contest = await_result(site)
        self.assertEqual(sorted(table(site)), [(name, GOLD, 1) for name in ("Asleep", "Live", "Saved")])
        self.assertEqual({game["ended"] for game in site.api("games")["games"]}, {contest["ends"]})
        saved = come_back(players[2], resume=True)
        push(open_page(saved), b"p", "This contest has closed")
        self.assertEqual(site.query("SELECT * FROM saves"), [])

    def test_own_dungeons_are_public_and_ranked(self):
        site, game = self.serve_ranked(), recording.load("quit")
        create(site, "cup", "--dungeon", "own", to="+2h")
        self.assertNotEqual(entrant(site, "Bea").dungeon(), entrant(site, "Cy").dungeon())
        self.assertEqual(site.api("live")["total"], 2)
        rigged(site, "Ada", game).press(game.keys)
        await_table(site, [("Ada", 106, 1), ("Bea", None, 1), ("Cy", None, 1)])
        self.assertEqual([(score["gold"], score["contest"]) for score in site.api("scores")["scores"]], [(106, "cup")])
        self.assertEqual([(line["mode"], line["player"], line["contest"]) for line in xlog(site)],
                         [("normal", "3", "cup")])
        self.assertEqual(close(site)["winner"], "Ada")

    def test_waiting_at_a_fatal_blow_does_not_make_it_a_quit(self):
        site, game = self.serve_ranked(), recording.load("death")
        create(site, to="+2h")
        player = rigged(site, "Ada", game)
        player.press(game.keys.rstrip(b" "))
        self.assertEqual(player.wait, MORE)
        line = close(site)["table"][0]
        self.assertEqual((line["gold"], line["killer"]), (87, "hobgoblin"))

    def test_a_kill_at_any_point_of_the_close_changes_nothing(self):
        site = self.serve()
        create(site)
        names = [f"Player{index:02}" for index in range(24)]
        for name in names:
            take_gold(entrant(site, name))
        site.kill()
        end_in(site, 0)
        progress = ("SELECT state, (SELECT count(*) FROM games), (SELECT sum(standing) FROM games),"
                    " (SELECT count(*) FROM xlog) FROM contests WHERE name = 'cup'")
        while site.query("SELECT count(*) FROM xlog") != [(len(names),)]:
            before = site.query(progress)
            site.start()
            until(lambda: site.query(progress) != before)
            site.kill()
        site.start()
        await_result(site)
        self.assertEqual(sorted(table(site)), [(name, GOLD, 1) for name in names])
        self.assertEqual(sorted(line["name"] for line in xlog(site)), names)
        self.assertEqual(announcements(site), ["opened", "result"])

    def test_removing_a_score_and_deleting_a_player(self):
        site = self.serve()
        create(site, "cup", "--tries", "2")
        ada = quit_to_table(take_gold(entrant(site, "Ada")))
        push(ada, b"p", "Hp:")
        quit_to_table(ada)
        quit_to_table(take_gold(entrant(site, "Bea")))
        entrant(site, "Cy")
        entrant(site, "Di")
        await_table(site, [("Ada", GOLD, 2), ("Bea", GOLD, 1), ("Cy", None, 1), ("Di", None, 1)])
        site.control("remove-score", 1)
        site.control("delete-player", "Bea")
        site.control("delete-player", "Cy")
        site.control("delete-save", "Di", "cup")
        close(site)
        self.assertEqual(table(site), [("nobody", GOLD, 1), ("Ada", 0, 2), ("nobody", None, 1), ("Di", None, 1)])
        self.assertEqual([line["name"] for line in xlog(site)], ["Ada", "nobody"])

    def test_a_table_on_show_follows_names_and_the_operator(self):
        site = self.serve()
        create(site)
        quit_to_table(take_gold(entrant(site, "Ada")))
        bea = entrant(site, "Bea")
        push(bea, b"S", "is saved")
        await_table(site, [("Ada", GOLD, 1), ("Bea", None, 1)])
        bea = open_page(come_back(bea))
        bea.expect(f"{GOLD} Ada .*resume your game")
        site.control("rename", "Ada", "Cy")
        bea.expect(f"{GOLD} Cy ")
        site.control("remove-score", 1)
        bea.expect("- +- Cy ")
        site.control("delete-save", "Bea", "cup")
        bea.expect("^(?!.*resume your game).*Tries")

    def test_the_wall_keeps_the_final_table_for_an_hour(self):
        site = self.serve()
        create(site)
        take_gold(entrant(site, "Ada"))
        close(site)
        self.assertIn(f'>{GOLD}</td><td class="name">Ada', site.page("/tv"))
        site.query("UPDATE contests SET ends = ends - 3601 WHERE name = 'cup'")
        until(lambda: "Top scores" in site.page("/tv"), "the usual table")

    def test_a_salvage_drops_the_news_of_what_is_lost(self):
        site = self.serve_ranked({"contests.recurring": "off"})
        create(site)
        site.finish("win", "Ada")
        until(lambda: {"win", "contest-opened"} <= {item["kind"] for item in site.api("news")["news"]}, "the news")
        site.stop()
        site.query("DELETE FROM contests")
        site.query("DELETE FROM games")
        site.control("salvage")
        site.start()
        self.assertEqual(site.api("news")["news"], [])

    def test_a_backup_and_a_salvage_carry_it_whole(self):
        site = self.serve()
        create(site, "cup", "--invited")
        players = [named(site, name) for name in ("Ada", "Bea", "Cy")]
        site.control("contest", "invite", "cup", "Ada", "Bea", "Cy")
        picture = enter(players[0]).dungeon()
        quit_to_table(take_gold(enter(players[1])))
        await_table(site, [("Bea", GOLD, 1), ("Ada", None, 1)])
        site.control("backup", site.folder / "backup")
        site.stop()
        site.control("restore", site.folder / "backup")
        site.query("DELETE FROM entrants")
        site.query("DELETE FROM contest_games")
        site.control("salvage")
        site.start()
        self.assertEqual((site.api("games")["games"], xlog(site)), ([], []))
        self.assertEqual(enter(come_back(players[2])).dungeon(), picture)
        self.assertEqual(table(site), [("Bea", GOLD, 1), ("Ada", None, 1), ("Cy", None, 1)])
        self.assertEqual(close(site)["winner"], "Bea")
