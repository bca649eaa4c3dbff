"""Playing at /play: the steps that tests share, and the tests that every browser takes."""
from selenium.webdriver.common.keys import Keys  # type: ignore[import]

from tests.game import recording
from tests.server.players import Player, in_dungeon
from tests.support.server import until
from tests.web.site import SiteTest

LAPTOP, PHONE, SMALL_PHONE, SIDEWAYS = (1366, 657), (390, 720), (320, 500), (844, 340)

# What is not wholly in the window, and any part of the screen that is cut off or under the pad.
MISFITS = """
    const box = selector => document.querySelector(selector).getBoundingClientRect();
    const holds = (outer, inner) => inner.left > outer.left - 1 && inner.right < outer.right + 1 &&
                                    inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
    const visible = new DOMRect(0, 0, visualViewport.width, visualViewport.height);
    const parts = [...document.querySelectorAll("#monitor, #pad button, #pad input, .controls > button, summary")];
    const drawn = [...document.querySelectorAll("#screen b")].filter(run => run.textContent.trim());
    const [monitor, pad] = [box("#monitor"), box("#pad")];
    return [...parts.filter(part => !holds(visible, part.getBoundingClientRect())).map(part => part.outerHTML),
            ...drawn.filter(run => !holds(monitor, run.getBoundingClientRect())).map(run => run.textContent),
            ...monitor.bottom > pad.top && monitor.right > pad.left ? ["the pad covers the screen"] : [],
            ...document.documentElement.scrollHeight > innerHeight ? ["the page scrolls"] : []];
"""


class PlayTest(SiteTest):
    """A subclass gives it a `browser`."""

    def setUp(self):
        self.site = self.serve_ranked()
        self.browser.resize(LAPTOP)
        self.point_at = self.browser.click_at

    def tearDown(self):
        self.browser.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.browser.get("about:blank")

    def open_lobby(self):
        self.browser.get(self.site.url("/play"))
        self.browser.expect("Your choice?")

    def open_dungeon(self, number=5):
        self.open_lobby()
        self.browser.press(f"n{number}{Keys.ENTER}")
        self.browser.expect("Hp:")

    def become(self, player):
        self.browser.get(self.site.url("/robots.txt"))
        self.browser.execute_script("localStorage.playKey = arguments[0]", player.key)

    def die(self):
        game = recording.load("death")
        player = in_dungeon(self.site, game.dungeon)
        player.press(game.keys[:-1])
        self.become(player)
        self.browser.get(self.site.url("/play"))
        self.point_to("--More--")
        self.browser.expect("put a name to this score")

    def push(self, *labels):
        for label in labels:
            self.point_at(*self.browser.middle_of(label, "button, a.button, summary"))

    def place_of(self, words):
        self.browser.expect(words)
        return next((row, line.index(words)) for row, line in enumerate(self.browser.rows()) if words in line)

    def point_to(self, words):
        self.point_at(*self.browser.middle_of_cell(*self.place_of(words)))

    def expect_hero(self, place):
        until(lambda: self.place_of("@") == place, lambda: f"the hero at {place} in:\n{self.browser.text('#screen')}")

    def expect_fit(self):
        until(lambda: not self.browser.execute_script(MISFITS), lambda: self.browser.execute_script(MISFITS))

    def reach_a_named_score(self):
        self.become(Player(self.site, options="fruit=5"))  # A dungeon whose first turn is quiet.
        self.browser.get(self.site.url("/"))
        self.push("Enter the dungeon")
        self.point_to("p) Play")
        self.push("Wait", "Actions", "Save, quit", "Quit, ending", "Yes")
        self.point_to("put a name")
        self.push("ABC", "B", "#?", "abc", "o", "x", "Erase", "b")
        self.assertEqual(self.browser.find("#typing").get_property("value"), "Bob")
        self.push("OK")
        self.browser.expect("Your game took 1 turn")
        until(lambda: [score["name"] for score in self.site.api("scores")["scores"]] == ["Bob"])


class InEveryBrowser:
    """For a PlayTest."""

    def test_a_mouse_alone_gets_from_the_home_page_to_a_named_score(self):
        self.reach_a_named_score()

    def test_keys_and_clicks_move_the_hero(self):
        self.open_dungeon()
        row, column = self.place_of("@")
        self.browser.press("l" + Keys.ARROW_UP)
        self.expect_hero((row - 1, column + 1))
        self.point_at(*self.browser.middle_of_cell(row - 3, column + 6))
        self.expect_hero((row - 3, column + 6))
        self.push("South-west")
        self.expect_hero((row - 2, column + 5))
        self.browser.press("c")
        self.push("A +1,+1 mace")
        self.browser.middle_of("OK", "button")
        self.browser.press("Sing" + Keys.ARROW_LEFT * 3 + "t" + Keys.ENTER + "i")
        self.browser.expect("called Sting")
        self.expect_fit()

    def test_the_closing_screen_outlasts_a_reload_and_a_restart(self):
        self.die()
        tombstone = self.browser.rows()[:16]
        self.assertIn("PEACE", "".join(tombstone))
        self.browser.refresh()
        until(lambda: self.browser.rows()[:16] == tombstone, self.browser.rows)
        self.site.stop()
        self.site.start()
        self.browser.refresh()
        self.point_to("put a name to this score")
        self.browser.expect("Name:")
        self.browser.press("Mort" + Keys.ENTER)
        self.browser.expect("Your game took")
        self.assertEqual(self.site.api("games/1")["name"], "Mort")
        self.push("Go on")
        self.browser.expect("You are Mort")
        self.browser.refresh()
        self.browser.expect("You are Mort")

    def test_line_mode(self):
        self.open_lobby()
        self.push("Lines")
        self.browser.expect("p) Play", "#transcript")
        self.browser.press(f"numbered 5{Keys.ENTER}")
        self.browser.expect("You are in a room", "#transcript")
        self.browser.press(f"east 3{Keys.ENTER}hp{Keys.ENTER}")
        self.browser.expect("> east 3You go 3 east.", "#transcript")
        self.browser.expect("> hpHit points: 12", "#transcript")
        self.browser.refresh()
        self.browser.expect("You are in a room", "#transcript")
        self.assertEqual(self.browser.text("#status"), "")
        self.browser.press(f"inventory{Keys.ENTER}")
        self.browser.expect("mace", "#transcript")
        self.push("Lines")
        row, column = self.place_of("@")
        self.browser.press("h")
        self.expect_hero((row, column - 1))
