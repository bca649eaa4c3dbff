"""Real games and contests make news, which the lobby, the site, the API and the feed all show."""
from xml.etree import ElementTree

from tests.contests import contest
from tests.game import recording
from tests.server.lives import PASSWORD, step
from tests.server.players import SCORE_FILE, Player, in_dungeon, named
from tests.support.server import until
from tests.support.terminal import Terminal
from tests.web.site import SiteTest

QUIET = {"contests.recurring": "off"}
MILESTONES = [*(f"ann reached level {level}." for level in (15, 20, 26)), "ann took the Amulet of Yendor!"]
WIN = "ann won, escaping with the Amulet and 1508 gold!"
ATOM = {"": "http://www.w3.org/2005/Atom"}


def texts(site):
    return [item["text"] for item in reversed(site.api("news?limit=100")["news"])]


def await_texts(site, wanted):
    until(lambda: texts(site) == wanted, lambda: f"{wanted}, but has {texts(site)}")


def nearly_win(site, first_keys=b""):
    """Returns ann, on her way up with the Amulet, and the rest of her keys."""
    game = recording.load("win")
    player = Player(site, named(site, "ann").key, options=f"fruit={game.dungeon}")
    player.press(first_keys + b"p" + game.keys[:-40])
    return player, game.keys[-40:]


class Games(SiteTest):
    def test_a_winner_makes_each_item_once_across_a_kill_and_is_shown_everywhere(self):
        site = self.serve_ranked(QUIET)
        player, rest = nearly_win(site)
        await_texts(site, MILESTONES)
        site.kill()
        site.start()
        Player(site, player.key, resume=True, options="fruit=28").press(rest)
        await_texts(site, [*MILESTONES, WIN])

        first = site.api("news?limit=2")
        self.assertEqual({name: first["news"][0][name] for name in ("kind", "name", "game", "gold", "path", "contest")},
                         {"kind": "win", "name": "ann", "game": 1, "gold": 1508, "path": "/games/1", "contest": None})
        self.assertEqual([item["depth"] for item in site.api(f"news?from={first['next']}")["news"]], [26, 20, 15])
        for path in "/", "/news":
            self.assertIn(f'<a href="/games/1">{WIN}</a>', site.page(path))
        feed = site.fetch("/news.atom")
        self.assertEqual(feed.getheader("Content-Type"), "application/atom+xml; charset=utf-8")
        entries = ElementTree.fromstring(feed.data).findall("entry", ATOM)
        self.assertEqual([entry.findtext("title", namespaces=ATOM) for entry in entries[::-1]], [*MILESTONES, WIN])
        self.assertEqual(len({entry.findtext("id", namespaces=ATOM) for entry in entries}), 5)
        reader = Player(site)
        reader.press(b"e")
        self.assertIn(f" UTC: {WIN}", reader.text)

        site.control("rename", "ann", "bea")
        await_texts(site, [text.replace("ann", "bea") for text in (*MILESTONES, WIN)])
        site.control("remove-score", 1)
        await_texts(site, [])

    def test_one_who_refuses_watchers_makes_no_news_until_the_end(self):
        site = self.serve_ranked(QUIET)
        player, rest = nearly_win(site, b"osq")
        player.press(rest)
        await_texts(site, [WIN])
        site.control("delete-player", "ann")
        await_texts(site, [])

    def test_a_wizard_makes_none_even_after_leaving_wizard_mode(self):
        site = self.serve(QUIET, routes=("http", "tls"))
        terminal = Terminal(site, "tls")
        step(terminal, "anann\r", "You are now ann")
        step(terminal, f"p{PASSWORD}\r{PASSWORD}\r", "Your password is set")
        site.control("grant", "wizard", "ann")
        step(terminal, f"qp+{PASSWORD}\r", "(?i)you are a wizard")
        for level in range(2, 16):
            step(terminal, " \x04", f"Level: {level} ")
        step(terminal, " +", "hang up your robe")
        site.stop()
        self.assertEqual(site.query("SELECT * FROM news"), [])

    def test_numbered_games_and_imports_make_none(self):
        site = self.serve(QUIET)
        game = recording.load("win")
        site.control("import-scores", SCORE_FILE)
        in_dungeon(site, game.dungeon).press(game.keys)
        self.await_rows(site, "SELECT count(*) FROM recordings WHERE outcome IS NOT NULL", [(1,)])
        self.assertEqual(site.query("SELECT * FROM news"), [])
        self.assertEqual(ElementTree.fromstring(site.page("/news.atom")).findall("entry", ATOM), [])


class Contests(SiteTest):
    def test_a_secret_contest_tells_only_names_and_scores(self):
        site = self.serve(QUIET)
        contest.create(site, "cup", "--dungeon", "same")
        contest.quit_to_table(contest.take_gold(contest.entrant(site, "ann")))
        until(lambda: len(texts(site)) == 2, "the lead")
        lead, opening = site.api("news")["news"]
        self.assertRegex(opening["text"], r"^Contest cup opened, until [-\d]+ [:\d]+ UTC\.$")
        self.assertEqual([lead[name] for name in ("text", "path", "game", "depth")],
                         ["ann took the lead in cup with 20 gold.", "/contests/cup", None, None])
        contest.close(site)
        site.kill()
        site.start()
        self.assertEqual(texts(site)[1:], [lead["text"], "ann won contest cup with 20 gold!"])

    def test_a_secret_game_makes_no_milestone_and_no_win(self):
        site, game = self.serve_ranked(QUIET), recording.load("win")
        contest.create(site, "cup", "--dungeon", "same")
        player = Player(site, named(site, "ann").key, options=f"fruit={game.dungeon}")
        contest.enter(player).press(game.keys)
        until(lambda: len(texts(site)) > 1, "the lead")
        self.assertEqual(texts(site)[1:], ["ann took the lead in cup with 1508 gold."])

    def test_the_lobby_pages_through_it_and_a_cancelled_contest_says_so(self):
        site = self.serve(QUIET)
        for number in range(6):
            contest.create(site, f"cup{number}")
        until(lambda: len(texts(site)) == 6, "the openings")
        site.control("contest", "cancel", "cup5")
        until(lambda: len(texts(site)) == 7, "the cancellation")
        reader = Player(site)
        reader.press(b"e")
        self.assertIn("Contest cup5 was cancelled.", reader.text)
        self.assertNotIn("cup0", reader.text)
        reader.press(b"n")
        self.assertIn("Contest cup0 opened", reader.text)
        self.assertNotIn("Next page", reader.text)
