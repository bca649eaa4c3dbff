"""roguectl contest, the dungeon of the week, and the lists of what is past."""
import datetime
import os
import signal
import time

from tests.contests.contest import (GOLD, ContestTest, await_result, await_table, close, create, end_in, enter, entrant,
                                    open_page, push, quit_to_table, results, table, take_gold)
from tests.server.players import Player, named
from tests.support.server import until

DAY = 24 * 60 * 60


def names(site):
    return [contest["name"] for contest in site.api("contests")["contests"]]


class Organising(ContestTest):
    def test_times(self):
        site = self.serve(start=False)
        site.start(env={**os.environ, "TZ": "EST5"})
        noon = int(datetime.datetime(2100, 3, 6, 12, tzinfo=datetime.timezone.utc).timestamp())
        for index, (text, expected) in enumerate({
                "2100-03-06T12:00Z": noon, "2100-03-06T12:00:07.250Z": noon + 7, "2100-03-06T13:30+01:30": noon,
                "2100-03-06T04:00:00-0800": noon, "2100-03-06T13:00+01": noon, "21000306T120000Z": noon,
                "2100-03-06 12:00 UTC": noon, "2100-03-06T07:00": noon, "2100-03-06": noon - 7 * 3600}.items()):
            create(site, f"c{index}", to=text)
            self.assertEqual(site.api(f"contests/c{index}")["ends"], expected, text)
        self.assertIn("2100-03-06 12:00:07 UTC", site.page("/contests/c1"))
        self.assertIn("2100-03-06 12:00 UTC", site.control("contest", "list").stdout)
        for text, seconds in {"+30s": 30, "+90m": 5400, "+2d": 2 * DAY, "+1h30m": 5400}.items():
            create(site, text[1:], to=text)
            contest = site.api(f"contests/{text[1:]}")
            self.assertEqual(contest["ends"] - contest["starts"], seconds)

    def test_what_is_wrong_is_refused_and_makes_nothing(self):
        site = self.serve({"contests.recurring": "off"})
        self.assertIn("--invited", create(site))
        for when in ("soon", "+5", "+m", "+-5m", "2100-02-30", "2100-03-06T25:00Z", "2100-03-06T12:00Zulu",
                     "+99999999999999999999d", "+99999999w"):
            self.assert_refused(site, f"create x --from now --to {when}", "is not a time")
        for words, reason in {"create CUP --from now --to +1h": "already", "create x --from now": "needs a name",
                              "create x --from +2h --to +1h": "after --from", "create x --from now --to": "--to needs",
                              "create x --from 2001-01-01 --to 2001-01-02": "in the past",
                              "create x --from now --to +1h --tries 0": "--tries takes",
                              "create x --from now --to +1h --dungeon mine": "same or own",
                              "create x --from now --to +1h --prize 5": "the options are",
                              "create x y --from now --to +1h": "one name", "create a/b --from now --to +1h": "letters",
                              f"create {'x' * 33} --from now --to +1h": "letters", "begin x": "contest takes",
                              "create week-2100-01 --from now --to +1h": "dungeon of the week", "cancel": "usage",
                              "results x": "no contest", "cancel x": "no contest", "invite x Ada": "no contest",
                              "invite cup Ada": "needs no invitations"}.items():
            self.assert_refused(site, words, reason)
        self.assertEqual(names(site), ["cup"])
        self.assertEqual([site.fetch(path).status for path in ("/contests/x", "/api/v1/contests/x")], [404, 404])

    def test_invitations(self):
        site = self.serve()
        create(site, "cup", "--invited")
        ada, bea = open_page(named(site, "Ada")), open_page(named(site, "Bea"))
        self.assertIn("need an invitation", ada.text)
        self.assert_refused(site, "invite cup Bea Nemo", "no one was invited")
        site.control("contest", "invite", "cup", "ada")
        ada.expect("try 1 of 1")
        push(ada, b"p", "Hp:")
        push(bea, b"p", "invitation.*invitation from the organiser.*invitation from the organiser")
        self.assertEqual(table(site), [("Ada", None, 1)])

    def test_one_made_while_the_server_is_down_opens_on_time(self):
        site = self.serve()
        ada = named(site, "Ada")
        create(site, start="+30m")
        push(open_page(ada), b"p", "not opened yet")
        site.stop()
        create(site, "soon", start="+2s")
        site.start()
        until(lambda: "contest soon has opened" in site.log())
        enter(Player(site, ada.key), "soon")
        self.assertEqual(site.api("contests/cup")["state"], "scheduled")

    def test_cancelling(self):
        site = self.serve()
        create(site, start="+30m")
        site.control("contest", "cancel", "cup")
        create(site)
        ada, bea = take_gold(entrant(site, "Ada")), entrant(site, "Bea")
        push(bea, b"S", "is saved")
        site.control("contest", "cancel", "cup")
        ada.expect("contest has closed")
        contest = await_result(site)
        self.assertEqual((contest["state"], contest["winner"]), ("cancelled", None))
        self.assertEqual(table(site), [("Ada", GOLD, 1), ("Bea", 0, 1)])
        self.assert_refused(site, "cancel cup", "is over")

    def test_the_dungeon_of_the_week_needs_no_setting_up(self):
        site = self.serve()
        name = time.strftime("week-%G-%V", time.gmtime())
        until(lambda: names(site) == [name])
        week = site.api(f"contests/{name}")
        self.assertEqual((week["dungeon"], week["tries"], week["ends"] - week["starts"]), ("same", 1, 7 * DAY))
        self.assertEqual(time.strftime("%a %T", time.gmtime(week["starts"])), "Mon 00:00:00")
        self.assertEqual(entrant(site, "Ada", name).dungeon(), entrant(site, "Bea", name).dungeon())
        site.stop()
        site.query("UPDATE contests SET name = 'week-2001-01'")
        end_in(site, 0, "week-2001-01")
        site.start()
        await_result(site, "week-2001-01")
        self.assertEqual(names(site), [name, "week-2001-01"])
        self.assertEqual(site.query("SELECT count(DISTINCT seed) FROM contests"), [(2,)])

    def test_it_can_be_turned_off_and_on(self):
        site = self.serve(start=False)
        config = site.folder / "rogued.conf"
        config.write_text("[contests]\nrecurring = off\n")
        site.flags += ["--config", str(config)]
        site.start()
        push(Player(site), b"c", "There are none")
        config.write_text("[contests]\nrecurring = weekly\n")
        site.process.send_signal(signal.SIGHUP)
        until(lambda: len(names(site)) == 1)
        self.assertIn("weekly or off", site.control("--set=contests.recurring=daily", "status", check=False).stderr)

    def test_past_winners_go_on_for_pages(self):
        site = self.serve({"contests.recurring": "off"})
        create(site)
        quit_to_table(take_gold(entrant(site, "Ada")))
        await_table(site, [("Ada", GOLD, 1)])
        close(site)
        site.query("WITH RECURSIVE n(i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i < 79)"
                   " INSERT INTO contests (id, name, starts, ends, tries, invited, weekly, state)"
                   " SELECT i, 'c' || i, 1, 9, 1, 0, 0, 3 FROM n")
        expected, listed, start = ["cup"] + [f"c{i}" for i in range(79, 9, -1)], [], 0
        while start is not None:
            page = site.api(f"contests?from={start}")
            listed, start = listed + [contest["name"] for contest in page["contests"]], page["next"]
        self.assertEqual(listed, expected)
        printed = site.control("contest", "list").stdout.splitlines()[1:]
        self.assertEqual([line.split()[0] for line in printed], expected)
        self.assertRegex(site.page("/contests"), rf"(?s)Past winners.*>cup<.*>Ada<.*>{GOLD}<.*from=55")
        player = Player(site)
        push(player, b"c", f"cup: won by Ada, with {GOLD} gold.*c69: ")
        push(player, b"n", r"a\) c68: ")
        self.assertEqual(results(site)[0], {"rank": "1", "name": "Ada", "gold": str(GOLD), "tries": "1", "game": "1",
                                            "ending": "quit", "killer": "", "depth": "1", "turns": "3", "bot": "0"})

    def test_past_weeks_and_months_of_the_rankings(self):
        site = self.serve()
        site.fill(600, 20)
        for board, start_of in (("week", "'weekday 0', '-6 days'"), ("month", "'start of month'")):
            periods = site.query(f"SELECT date(ended, 'unixepoch', {start_of}), count(*), max(gold)"
                                 " FROM games GROUP BY 1")
            for day, count, best in periods:
                page = site.api(f"scores?board={board}&date={day}")
                self.assertEqual((page["total"], page["scores"][0]["gold"]), (count, best))
                self.assertEqual(time.strftime("%F", time.gmtime(page["starts"])), day)
            self.assertRegex(site.page(f"/scores?board={board}&date={periods[1][0]}"),
                             f"date={periods[0][0]}.>An earlier.*date={periods[2][0]}.>A later")
            self.assertNotIn("An earlier", site.page(f"/scores?board={board}&date={periods[0][0]}"))
        self.assertEqual([site.fetch(f"/scores?date={day}").status for day in ("2027-02", "2027-02-30", "x")],
                         [200, 400, 400])
