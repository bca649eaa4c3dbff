"""Replays and watching, in a real browser."""
import time

from selenium.webdriver.common.action_chains import ActionChains  # type: ignore[import]
from selenium.webdriver.common.keys import Keys  # type: ignore[import]
from selenium.webdriver.support.select import Select  # type: ignore[import]

from tests.game import recording
from tests.server.players import named, traced_rows
from tests.support.server import until
from tests.web import axe
from tests.web.browser import DESKTOP, PHONE, BrowserTest

SIZES = [(1366, 657), (390, 720), (320, 500), (844, 340)]
FONT_SIZE = "return parseFloat(getComputedStyle(document.querySelector('#screen')).fontSize)"
OUT_OF_SIGHT = """
    return [...document.querySelectorAll("#screen, .console :is(a, button, input, select)")].filter(each => {
      const box = each.getClientRects()[0];

      if (!box) return false;
      return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight ||
        !each.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
    }).map(each => each.outerHTML.slice(0, 60));
"""


class Onlookers(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.game = recording.load("death")
        cls.screens = [rows for rows, _ in traced_rows(cls.game.dungeon, cls.game.keys)]

    def setUp(self):
        self.browser.resize(DESKTOP)
        self.browser.errors()
        self.addCleanup(self.browser.get, "about:blank")

    def open_replay(self, position):
        site = self.serve_ranked()
        site.finish("death", "Mortimer")
        self.browser.get(site.url(f"/games/1/replay#key={position}"))
        self.expect_key(position)
        return site

    def expect_key(self, position):
        self.browser.expect(f"Key {position} of {len(self.game.keys)}", "#position")
        until(lambda: self.browser.rows()[1:] == self.screens[position], lambda: self.browser.text("#screen"))
        self.assertEqual(self.browser.find("#seek").get_property("value"), str(position))

    def check_layout(self):
        for size in SIZES:
            self.browser.resize(size)
            until(lambda: not self.browser.execute_script(OUT_OF_SIGHT),
                  lambda size=size: f"{size}: {self.browser.execute_script(OUT_OF_SIGHT)}")
            until(lambda: self.browser.execute_script(FONT_SIZE) >= 11, f"text that can be read at {size}")
            if size in SIZES[::2]:
                self.assertEqual(axe.violations(self.browser), [], size)

    def test_keys_and_buttons_move_a_replay_and_none_is_lost(self):
        self.open_replay(20)
        browser, length = self.browser, len(self.game.keys)
        second = next(index for index, rows in enumerate(self.screens) if "Level: 2" in rows[-1])
        for keys, position in [("." * 30, 50), ("," * 7, 43), (Keys.RIGHT * 2 + Keys.LEFT, 93), (Keys.HOME + ",", 0),
                               (">", second), ("." * 11 + "<", second), ("<", 0), (Keys.END + ",", length - 1)]:
            browser.press(keys)
            self.expect_key(position)
        russian, option = {"key": "б", "code": "Comma"}, {"key": ".", "code": "KeyX", "modifiers": 1}
        for key, position in [(russian, length - 2), (option, length - 1)]:
            browser.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "keyDown", **key})
            self.expect_key(position)
        browser.press("++-" + Keys.UP)
        self.assertEqual(browser.find("#speed").get_property("value"), "4")
        browser.press(" ")
        browser.expect("Play again", "#pause")

        Select(browser.find("#level")).select_by_visible_text("2")
        browser.press(Keys.TAB + Keys.HOME + ".")
        self.expect_key(1)
        browser.find("#seek").send_keys(Keys.RIGHT * 60 + Keys.LEFT * 20)
        self.expect_key(41)
        for label, position in [("+1", 42), ("+50", 92), ("−1", 91), ("−50", 41)]:
            browser.find(f"[aria-label^='{label} ']").click()
            self.expect_key(position)
        ActionChains(browser, duration=0).click_and_hold(browser.find("[data-move='.']")).perform()
        until(lambda: int(browser.find("#seek").get_property("value")) > 44)
        ActionChains(browser, duration=0).release().perform()
        stopped = int(browser.find("#seek").get_property("value"))
        time.sleep(0.2)
        self.expect_key(stopped)

        browser.find("#level").send_keys(Keys.END + " " + Keys.ESCAPE + "<")  # The box keeps the focus.
        self.expect_key(0)
        self.assertEqual(Select(browser.find("#level")).first_selected_option.text, "1")
        self.assertEqual(browser.errors(), [])

    def test_a_replay_keeps_its_place_and_fits_the_window(self):
        site, browser = self.open_replay(100), self.browser
        self.assertEqual(browser.text("#pause"), "Play")
        browser.press(".+")
        until(lambda: browser.current_url.endswith("#key=101"))
        self.assertEqual(browser.find("#moment").get_property("href"), browser.current_url)
        browser.press(".")
        browser.refresh()
        self.expect_key(102)
        self.assertEqual(browser.find("#speed").get_property("value"), "2")

        site.stop()
        browser.expect("Trying again", "#status")
        browser.press(".")
        site.start()
        self.expect_key(103)
        browser.get(site.url("/games/1/replay#key=7?fbclid=x"))
        self.expect_key(7)
        self.check_layout()
        browser.resize(PHONE, touch=True)
        browser.execute_script("window.setTimeout = () => 0")  # On a busy machine, a tap could last as long as a hold.
        for position in (8, 9):
            browser.tap_at(*browser.middle_of("+1", "button"))
            browser.expect(f"Key {position} of", "#position")
        browser.get(site.url("//games/1/replay#key=999999"))
        browser.expect("Play again", "#pause")
        until(lambda: browser.current_url.endswith(f"#key={len(self.game.keys)}"))

    def test_a_watched_game_leads_on_when_it_ends(self):
        site, browser = self.serve(), self.browser
        player, other = named(site, "Ada"), named(site, "Bea")
        for each in (player, other):
            each.answer(b"n", "27")
            each.take_turn()
        browser.get(site.url("/watch/Ada"))
        browser.expect("Hp:")
        player.quit_game()
        browser.expect("Ada: Quit on level 1")
        links = browser.find_elements("css selector", "#ended a")
        self.assertEqual([link.get_dom_attribute("href") for link in links],
                         ["/games/1", "/games/1/replay", "/deepest"])
        self.check_layout()
        browser.follow("Next game")
        browser.expect("Watching Bea")
        self.assertEqual(browser.errors(), [])
