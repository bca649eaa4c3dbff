"""Playing in Chromium, which can simulate fingers, input methods and other people's keyboards."""
import signal

from selenium.webdriver.common.keys import Keys  # type: ignore[import]

from tests.server.lives import PASSWORD
from tests.server.players import Player, in_dungeon
from tests.support.server import FULL, until
from tests.web import axe, playing
from tests.web.browser import BrowserTest
from tests.web.playing import LAPTOP, PHONE, SIDEWAYS, SMALL_PHONE

ALT, CONTROL, SHIFT = 1, 2, 8
DEAD = ("Dead", "Backquote", 0)

# What is pressed, as a key, its place and its modifiers; and what the game is sent.
LAYOUTS = {
    "German, ^ and l": ([DEAD, ("l", "KeyL", 0)], b"^l"),
    "German, ^ and u": ([DEAD, ("û", "KeyU", 0)], b"^u"),
    "German, ^ and l in one": ([DEAD, ("^l", "KeyL", 0)], b"^l"),
    "German, ^ and Space": ([DEAD, ("^", "Space", 0), ("l", "KeyL", 0)], b"^l"),
    "German, ^ twice": ([DEAD, DEAD, ("l", "KeyL", 0)], b"^l"),
    "German, ^ and an arrow": ([DEAD, ("ArrowRight", "ArrowRight", 0)], b"^\x8b"),
    "German, ^ and Escape": ([DEAD, ("Escape", "Escape", 0)], b"^\x1b"),
    "Swedish, ^ with Shift": ([("Dead", "BracketRight", SHIFT), ("Shift", "ShiftLeft", 0), ("h", "KeyH", 0)], b"^h"),
    "US International, a quote": ([("Dead", "Quote", SHIFT), ("ë", "KeyE", 0)], b'"e'),
    "US International, a quote and Space": ([("Dead", "Quote", SHIFT), (" ", "Space", 0)], b'"'),
    "Brazilian, ^ in the same place": ([("Dead", "Quote", SHIFT), ("l", "KeyL", 0)], b"^l"),
    "Windows, AltGr": ([("@", "KeyQ", CONTROL | ALT), ("]", "Digit9", CONTROL | ALT)], b"@]"),
    "Windows, a dead key with AltGr": ([("Dead", "Digit3", CONTROL | ALT), ("j", "KeyJ", 0)], b"^j"),
    "Mac, Option": ([("@", "KeyL", ALT), ("]", "Digit6", ALT)], b"@]"),
    "Mac, Option for Ctrl": ([("Dead", "KeyN", ALT), ("∑", "KeyW", ALT)], b"\x0e\x17"),
    "Alt for Ctrl": ([("n", "KeyN", ALT), ("w", "KeyZ", ALT), ("6", "Digit6", ALT)], b"\x0e\x17\x1e"),
    "Ctrl, but not to copy": ([("p", "KeyP", CONTROL), ("c", "KeyC", CONTROL)], b"\x10"),
    "Russian": ([("д", "KeyL", 0), ("Ю", "Period", SHIFT), ("з", "KeyP", CONTROL)], b"l>\x10"),
}
KEYS_FOR = """
    const [script, layouts, done] = [document.querySelector("script").src, arguments[0], arguments[1]];
    import(new URL("keyboard.js", script)).then(({Keyboard}) => done(layouts.map(presses => {
      const keyboard = new Keyboard();
      return presses.flatMap(([key, code, held]) => keyboard.keysOf(new KeyboardEvent("keydown",
          {key, code, altKey: held & 1, ctrlKey: held & 2, shiftKey: held & 8})) || []);
    })));
"""


class InChromium(playing.InEveryBrowser, playing.PlayTest, BrowserTest):
    def use_phone(self, size):
        self.browser.resize(size, touch=True)
        self.point_at = self.browser.tap_at

    def strike(self, key, code, modifiers=0):
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent",
                                     {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers})

    def compose(self, *stages):
        """As an input method does: each stage replaces the last, and the last is committed."""
        for text in stages[:-1]:
            self.browser.execute_cdp_cmd("Input.imeSetComposition",
                                         {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})
        self.browser.execute_cdp_cmd("Input.insertText", {"text": stages[-1]})

    def await_field(self):
        until(lambda: self.browser.execute_script("return document.activeElement.id") == "typing")

    def test_a_finger_alone_gets_from_the_home_page_to_a_named_score(self):
        self.use_phone(SMALL_PHONE)
        self.reach_a_named_score()

    def test_a_finger_walks_aims_and_goes_on(self):
        self.use_phone(PHONE)
        self.open_dungeon()
        row, column = self.place_of("@")
        self.point_at(*self.browser.middle_of_cell(row - 2, column + 3))
        self.expect_hero((row - 2, column + 3))
        self.point_at(*self.browser.middle_of_cell(row - 1, column - 4))  # Just outside the room.
        self.expect_hero((row - 1, column - 2))
        self.point_to("@")
        self.point_to("fight, throw")
        self.push("Throw")
        self.browser.expect("Which way?")
        self.point_at(*self.browser.middle_of_cell(row - 1, column + 8))
        self.push("A +1,+1 mace")
        until(lambda: any(line.find(")") > column + 5 for line in self.browser.rows()[row - 2:row + 1]))
        self.push("Pack")
        self.point_to("Some food")
        self.browser.expect("Hp:")

    def test_the_button_for_the_stairs_says_what_it_will_do(self):
        self.open_dungeon(19)
        self.push("To stairs", "Go down")
        self.browser.expect("Level: 2")

    def test_every_screen_fits_every_window_and_passes_axe(self):
        def check():
            for size in (PHONE, SIDEWAYS, LAPTOP, SMALL_PHONE):
                self.browser.resize(size, touch=size != LAPTOP)
                self.expect_fit()
                if FULL or size == SMALL_PHONE:
                    self.assertEqual(axe.violations(self.browser), [])

        self.open_lobby()
        check()
        self.browser.press("n")
        self.await_field()
        check()
        for size in ((390, 400), (320, 250), (844, 150)):  # What a phone's keyboard leaves.
            self.use_phone(size)
            self.expect_fit()
            self.browser.expect("Dungeon number:")
        self.browser.press("5" + Keys.ENTER)
        self.browser.expect("Hp:")
        check()
        self.push("Key")
        self.assertEqual(axe.violations(self.browser), [])
        self.push("Key", "Lines")
        self.browser.expect("You are in a room", "#transcript")
        self.assertEqual(axe.violations(self.browser), [])

    def test_an_input_method_types_text_once_and_commands_once(self):
        self.use_phone(PHONE)
        self.open_lobby()
        self.browser.press("an")
        self.await_field()
        self.compose("B", "Bo", "Bog", "Bo", "Bob", "Bob")
        self.compose("b", "bu", "by")
        self.browser.expect("Name: Bobby ")
        self.assertEqual(self.browser.find("#typing").get_property("value"), "Bobby")
        self.browser.press(f"{Keys.ENTER}qn5{Keys.ENTER}")
        self.browser.expect("Bobby", "#players")
        self.browser.expect("Hp:")
        row, column = self.place_of("@")
        self.push("Any key")
        self.browser.find("#typing").click()
        self.compose("l", "ll", "lll", "all")
        self.compose("^", "û")
        self.browser.expect("no trap there")
        self.expect_hero((row, column + 3))

    def test_what_is_typed_ahead_of_the_field_is_in_it(self):
        self.open_lobby()
        self.site.process.send_signal(signal.SIGSTOP)
        self.browser.press("anBox")
        self.site.process.send_signal(signal.SIGCONT)
        self.await_field()
        self.browser.press(Keys.BACKSPACE + "b")
        self.browser.expect("Name: Bob ")
        self.assertEqual(self.browser.find("#typing").get_property("value"), "Bob")

    def test_every_layout_types_every_command(self):
        self.open_dungeon()
        sent = self.browser.execute_async_script(KEYS_FOR, [presses for presses, _ in LAYOUTS.values()])
        self.assertEqual(dict(zip(LAYOUTS, map(bytes, sent))), {name: keys for name, (_, keys) in LAYOUTS.items()})
        hero = self.place_of("@")
        self.strike(*DEAD)
        self.strike("l", "KeyL")
        self.browser.expect("no trap there")
        self.expect_hero(hero)
        self.strike("]", "Digit6", ALT)
        self.browser.expect("ring mail")
        self.browser.press("?*")
        self.browser.expect("Shift, Alt or g with a step runs")
        self.browser.expect("Alt-P show the last message")

    def test_the_number_pad_walks_with_num_lock_on_and_types_digits_at_a_question(self):
        self.open_lobby()
        self.browser.press("n")
        self.await_field()
        self.browser.press(Keys.NUMPAD5 + Keys.ENTER)
        self.browser.expect("Hp:")
        row, column = self.place_of("@")
        for digit in "695":
            self.strike(digit, "Numpad" + digit)
        self.expect_hero((row - 1, column + 2))
        self.strike(*DEAD)
        self.strike("4", "Numpad4")
        self.browser.expect("no trap there")

    def test_color_walls_and_zoom_take_effect_and_last(self):
        def count_colors():
            return self.browser.execute_script(
                "return new Set([...document.querySelectorAll('#screen b')].map(b => getComputedStyle(b).color)).size")

        self.open_dungeon()
        self.browser.press(" s")
        until(lambda: "Amulet" not in self.browser.text("#screen"))
        self.assertGreater(count_colors(), 3)
        self.browser.press("Socwqn")
        self.push("Zoom")
        self.browser.expect("┌───+──────┐")
        self.browser.refresh()
        self.browser.expect("└───+──────┘")
        self.assertEqual(count_colors(), 1)
        self.assertEqual(self.browser.find("#zoom").get_attribute("aria-pressed"), "true")
        self.site.finish("death", "Mortimer")
        self.browser.get(self.site.url("/games/1/replay#key=1"))
        self.browser.expect("┌")
        self.assertEqual(count_colors(), 1)
        self.browser.get(self.site.url("/play"))
        self.browser.expect("Hp:")
        self.browser.press("Sow")
        self.browser.expect("Walls: classic")

    def test_a_screen_reader_hears_pages_and_each_message(self):
        self.use_phone(SMALL_PHONE)
        self.open_lobby()
        self.browser.expect("p) Play", "#message")
        self.browser.press(f"n5{Keys.ENTER}^l^l")
        until(lambda: self.browser.text("#message").count("You know of no trap there") == 2)
        self.browser.press("i")
        self.browser.expect("b) +1 ring mail [protection 4] (being worn)", "#message")

    def test_line_mode_hides_a_password(self):
        self.site = self.serve(routes=("https",))
        self.browser.get(f"https://{self.site.host}:{self.site.ports['https']}/play")
        self.push("Lines")
        self.browser.expect("Your choice?", "#transcript")
        self.browser.press(Keys.ENTER.join(["account", "name", "Ada", "password", ""]))
        self.browser.expect("New password:", "#transcript")
        self.assertEqual(self.browser.find("#command").get_property("type"), "password")
        self.browser.press(f"{PASSWORD}{Keys.ENTER}" * 2)
        self.browser.expect("Your password is set", "#transcript")
        self.assertNotIn(PASSWORD, self.browser.text("#transcript"))

    def test_a_key_fault_goes_when_play_goes_on(self):
        self.open_dungeon()
        self.push("Key")
        self.browser.find("#key").clear()
        self.browser.find("#key").send_keys("k7mq-2xfd-9wha" + Keys.ENTER)
        self.browser.expect("not known", "#key-fault")
        until(lambda: self.browser.text("#status") == "")
        self.browser.press("s")
        self.assertEqual(self.browser.text("#key-fault"), "")
        self.assertFalse(self.browser.find("#key-panel").get_property("open"))

    def test_no_one_else_gets_a_closing_screen(self):
        other = in_dungeon(self.site, 5)
        other.take_turn()
        other.quit_game()
        player = in_dungeon(self.site, 5)
        player.take_turn()
        self.become(player)
        self.browser.execute_script("localStorage['player:' + arguments[0]] = arguments[1]", player.key,
                                    '{"name": "", "stored": true, "standsFor": "", "ended": 1}')
        self.browser.get(self.site.url("/play"))
        self.browser.expect("Hp:")

    def test_the_pad_of_one_who_watches_from_the_lobby(self):
        player = Player(self.site)
        player.press(b"n27\rs")
        player.clear_prompts()
        player.press(b"cc")
        self.open_lobby()
        self.push("Watch a game", "Guest-1")
        self.browser.expect("Hp:")
        self.assertEqual(self.browser.text("#buttons"), "TalkLeave")
        self.assertFalse(self.browser.find("#typing").is_displayed())
        player.press(b"\x1b")
        player.quit_game()
        self.point_to("Replay it")
        self.browser.middle_of("Step back", "button")
        self.push("Leave", "Back", "Quit")
        self.browser.expect("Goodbye", "#status")
