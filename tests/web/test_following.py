"""The addresses of live games, and the pages that follow them."""
from tests.server.players import Player, in_dungeon, named
from tests.support.server import until
from tests.web.browser import Browser
from tests.web.site import SiteTest


def live_ids(site, count):
    return until(lambda: len(games := site.api("live")["games"]) == count and [game["id"] for game in games])


class Addresses(SiteTest):
    def test_a_number_names_one_game_for_good_and_leads_to_its_result(self):
        site = self.serve()
        player = named(site, "Ada")
        player.answer(b"n", "27")
        in_dungeon(site, 27)  # It takes no turn, and so is never stored.
        stored, unstored = live_ids(site, 2)
        self.await_rows(site, "SELECT seq FROM sqlite_sequence WHERE name = 'saves'", [(unstored,)])
        site.kill()
        site.start()
        visitor = in_dungeon(site, 27)
        later, = live_ids(site, 1)
        self.assertNotIn(later, (stored, unstored))
        self.assertEqual(site.fetch(f"/watch/{unstored}").status, 404)
        self.assertIn("Watching Ada", site.page(f"/watch/{stored}"))
        player = Player(site, player.key, resume=True)
        self.assertEqual(live_ids(site, 2), [stored, later])
        self.assertEqual(site.api("live?limit=1")["next"], later)
        for game, (each, number) in enumerate([(visitor, later), (player, stored)], 1):
            each.take_turn()
            each.quit_game()
            until(lambda number=number: site.fetch(f"/watch/{number}").status == 302)
            self.assertEqual(site.fetch(f"/watch/{number}").getheader("Location"), f"/games/{game}")

    def test_nothing_leads_to_a_secret_game_or_to_one_who_refuses(self):
        site = self.serve({"contests.recurring": "off"})
        site.control("contest", "create", "secret", "--from", "now", "--to", "+1h")
        entrant, shy = named(site, "Ada"), named(site, "Bea")
        entrant.socket.sendall(b"cap")
        entrant.expect("Hp:")
        shy.press(b"osqp")
        self.await_rows(site, "SELECT id FROM saves ORDER BY id", [(1,), (2,)])
        self.assertEqual([site.fetch(f"/watch/{each}").status for each in (1, 2, "Bea", "Cy")], [404] * 4)
        self.assertIn('id="shows" hidden></div>', site.page("/tv"))
        entrant.quit_game()
        self.await_rows(site, "SELECT save FROM games", [(1,)])
        self.assertEqual(site.fetch("/watch/1").status, 404)
        self.assertIn('id="shows" hidden></div>', site.page("/tv?limit=1"))


class InBrowser(SiteTest):
    def setUp(self):
        self.browser = Browser()
        self.addCleanup(self.browser.quit)

    def test_a_named_watcher_talks_and_follows_through_a_restart(self):
        site, browser = self.serve(), self.browser
        player, key = named(site, "Ada"), named(site, "Bea").key
        player.answer(b"n", "27")
        player.take_turn()
        browser.get(site.url("/watch"))
        browser.execute_script("localStorage.playKey = arguments[0]", key)
        browser.follow("Ada")
        browser.expect("Hp:")
        browser.find("#line").send_keys("<i>quiet</i>\n")
        player.expect("Bea: <i>quiet</i>")
        browser.expect("Bea: <i>quiet</i>")
        # The first try to reconnect replaces the goodbye, so every status is kept.
        browser.execute_script("const status = document.querySelector('#status'); window.said = '';"
                               "new MutationObserver(() => window.said += status.textContent)"
                               ".observe(status, {childList: true, characterData: true, subtree: true})")
        site.stop()
        until(lambda: "going down. Come back soon" in browser.execute_script("return window.said"))
        site.start()
        browser.expect("Ada has left")
        player = Player(site, player.key, resume=True)
        browser.expect("Hp:")
        browser.get(site.url("/watch/1"))
        browser.expect("Hp:")
        player.quit_game()
        browser.expect("Ada: Quit on level 1")
        until(lambda: browser.current_url == site.url("/games/1"))

    def test_the_wall_goes_from_replays_to_a_live_game_across_a_restart(self):
        site, browser = self.serve_ranked(), self.browser
        site.finish("death", "Mortimer")
        browser.get(site.url("/tv"))
        browser.expect("Replay of Mortimer", "h1")
        browser.expect("Hp:")
        browser.expect("Mortimer", "#beside table")
        browser.expect("News", "#beside")
        site.stop()
        site.start()
        player = in_dungeon(site, 27)
        player.take_turn()
        browser.expect("Live: guest-2", "h1")
        player.expect("1 watching")
