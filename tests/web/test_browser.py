"""The site in a real browser."""
from selenium.webdriver.common.keys import Keys  # type: ignore[import]
from selenium.webdriver.support.select import Select  # type: ignore[import]

from tests.contests import contest
from tests.game import recording
from tests.server.players import traced_rows
from tests.support.relay import Relay
from tests.support.server import until
from tests.support.terminal import Terminal
from tests.web.browser import DESKTOP, PHONE, BrowserTest
from tests.web.site import score_file_with_names


class SiteInBrowser(BrowserTest):
    def setUp(self):
        self.browser.resize(DESKTOP)
        self.browser.errors()

    def tearDown(self):
        self.browser.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.browser.get("about:blank")

    def expect_rows(self, rows):
        """All but the top one, which may count the watchers."""
        until(lambda: self.browser.rows()[1:] == rows()[1:], lambda: f"{rows()}, but has {self.browser.rows()}")

    def use_key(self, key):
        self.browser.find("summary").click()
        self.browser.find("#key").clear()
        self.browser.find("#key").send_keys(key + Keys.ENTER)

    def test_a_mistyped_key_does_not_cost_the_one_that_the_browser_has(self):
        site, browser = self.serve(), self.browser
        browser.get(site.url("/play"))
        browser.expect("Play key:")
        browser.press("n5" + Keys.ENTER + "s")
        self.await_rows(site, "SELECT count(*) FROM players", [(1,)])
        key = browser.execute_script("return localStorage.playKey")
        self.use_key("k7mq-2xfd-9wha")
        browser.expect("not known", "#key-fault")
        until(lambda: browser.text("#status") == "")
        browser.expect("Level: 1")
        self.assertEqual(browser.execute_script("return localStorage.playKey"), key)
        self.assertEqual(browser.find("#key").get_property("value"), key)

    def test_the_hero_moves_before_any_answer(self):
        relay, browser = Relay(self, self.serve().address("http")), self.browser
        before, after = (rows for rows, _ in traced_rows(27, b"ll")[::2])
        browser.get(f"http://127.0.0.1:{relay.port}/play")
        browser.expect("Play key:")
        browser.press("n27" + Keys.ENTER)
        self.expect_rows(lambda: ["", *before])
        with relay.holding_answers():
            browser.press("lli")
            self.expect_rows(lambda: ["", *after])
        browser.expect("mace")
        browser.press(" ")
        self.expect_rows(lambda: ["", *after])

    def test_playing_a_game_finding_it_and_replaying_it(self):
        site, browser = self.serve(), self.browser
        browser.get(site.url("/"))
        browser.follow("Enter the dungeon")
        browser.expect("Play key:")
        browser.press("anRodney" + Keys.ENTER + "qp")
        browser.expect("Level: 1")
        browser.press("s" + Keys.ESCAPE + "   i")
        browser.expect("mace")
        inventory = browser.rows()

        browser.refresh()
        until(lambda: browser.rows() == inventory, lambda: browser.text("#screen"))
        browser.press(" Qy")
        browser.expect("Quit on level 1")
        until(lambda: site.api("scores")["total"] == 1)

        browser.follow("Rankings")
        browser.find("input[type=search]").send_keys("rod" + Keys.ENTER)
        browser.expect("names that begin with", "main")
        browser.follow("quit on level 1")
        browser.expect("Ranked 1 of 1", "main")
        browser.follow("Watch the replay")
        browser.expect("Play again", "#pause")
        self.assertRegex(browser.text("#screen"), "Level: 1 ")
        self.assertEqual(browser.errors(), [])

    def test_a_replay_pauses_seeks_and_hurries(self):
        site, browser, game = self.serve_ranked(), self.browser, recording.load("win")
        site.finish("win", "Winnie")
        browser.get(site.url("/games/1/replay"))
        browser.expect("Play again", "#pause")
        self.assertGreater(len(browser.find_elements("css selector", "#marks span")), 26)

        # In one go, since a game that was played with no pauses is soon over again.
        browser.execute_async_script("""
            const [pause, done] = [document.getElementById("pause"), arguments[0]];
            new MutationObserver((_, observer) => {
              if (pause.textContent === "Pause") { observer.disconnect(); pause.click(); done(); }
            }).observe(pause, {childList: true});
            pause.click();""")
        Select(browser.find("#level")).select_by_visible_text("26")
        browser.expect("Level: 26")
        self.assertEqual(browser.text("#pause"), "Play")

        browser.find("#seek").send_keys(Keys.HOME)
        browser.expect(f"Key 0 of {len(game.keys)}", "#position")
        self.expect_rows(lambda: [""] + traced_rows(game.dungeon, b"")[0][0])
        Select(browser.find("#speed")).select_by_value("64")
        browser.find("#pause").click()
        browser.expect(f"Key {len(game.keys)} of", "#position")
        self.assertEqual(browser.errors(), [])

    def test_watching_a_telnet_player_and_then_being_them(self):
        site, browser = self.serve(), self.browser
        player = Terminal(site)
        key = player.play_key()
        player.send("anTelly\rqn5\r")
        player.expect("Level: 1")
        browser.get(site.url("/watch"))
        browser.follow("Telly")
        player.expect("1 watching")
        player.send("lji")
        player.expect("mace")
        browser.expect("mace")
        player.send(" ")
        player.wait(lambda: "mace" not in player.text() and "Level: 1" in player.text())
        self.expect_rows(lambda: player.read(0.01) or player.emulator.lines())

        browser.follow("Play")
        browser.expect("Play key:")
        until(lambda: site.api("live")["games"][0]["watchers"] == 0)
        self.use_key(key)
        dungeon = player.emulator.lines()
        self.expect_rows(lambda: dungeon)
        self.assertEqual(browser.execute_script("return localStorage.playKey"), key)

        site.stop()
        browser.expect("Trying again", "#status")
        site.start()
        until(lambda: browser.text("#status") == "")
        self.expect_rows(lambda: dungeon)

    def test_playing_by_touch_over_https(self):
        site, browser = self.serve(routes=("https",)), self.browser
        browser.resize(PHONE, touch=True)
        browser.get(f"https://{site.host}:{site.ports['https']}/play")
        browser.expect("Play key:")
        browser.tap_at(*browser.middle_of("Numbered", "button"))
        browser.middle_of("OK", "button")
        browser.execute_cdp_cmd("Input.insertText", {"text": "\u00eb"})
        browser.expect("Only ASCII")
        browser.find("#typing").send_keys(Keys.BACKSPACE + "5")
        browser.find("#send").click()
        browser.expect("Hp:")
        self.assertLessEqual(max(map(len, browser.rows())), 40)
        browser.find("[aria-label=East]").click()
        browser.find("#zoom").click()
        self.expect_rows(lambda: [""] + traced_rows(5, b"l")[-1][0])
        browser.tap_at(*browser.middle_of("Any key", "button"))
        browser.find("#typing").click()
        browser.execute_cdp_cmd("Input.insertText", {"text": "i"})  # As a phone's keyboard does, with no key event.
        browser.expect("mace")
        self.assertEqual(browser.errors(), [])

    def test_the_table_of_a_contest_keeps_itself_up_to_date(self):
        site, browser = self.serve(), self.browser
        contest.create(site)
        browser.get(site.url("/"))
        browser.follow("Contests")
        browser.follow("cup")
        browser.expect("0 players", "#contest")
        contest.take_gold(contest.entrant(site, "Ada"))
        contest.close(site)
        browser.expect(f"Ada won, with {contest.GOLD} gold", "#contest")

    def test_no_page_is_wider_than_a_phone(self):
        site, browser = self.serve_ranked(), self.browser
        site.finish("death", "W" * 20)
        site.control("import-scores", score_file_with_names(site.folder, [b"W" * 80]))
        contest.create(site, "W" * 32)
        contest.entrant(site, "M" * 20, "W" * 32)
        contest.close(site, "W" * 32)
        browser.resize(PHONE)
        for path in ("/", "/scores", "/games", "/games/1", "/games/2", "/games/1/replay", "/stats", "/contests",
                     "/contests/" + "W" * 32,
                     "/players/" + "W" * 20):
            browser.get(site.url(path))
            self.assertEqual(browser.execute_script("return document.documentElement.scrollWidth"), PHONE[0], path)
        self.assertEqual(browser.errors(), [])
