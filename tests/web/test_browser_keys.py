"""A real browser never overwrites or drops a key that works."""
import re

from selenium.webdriver.common.action_chains import ActionChains  # type: ignore[import]
from selenium.webdriver.common.keys import Keys  # type: ignore[import]

from tests.server.lives import KEY, PASSWORD, step
from tests.support.server import until
from tests.support.terminal import Terminal
from tests.web.browser import BrowserTest


class BrowserKeys(BrowserTest):
    def setUp(self):
        self.site = self.serve(routes=("https", "tls", "telnet"), settings={"limits.per_address": 0})
        self.url = f"https://127.0.0.1:{self.site.ports['https']}/play"
        self.open_tab("Play key:")

    def tearDown(self):
        self.browser.execute_script("localStorage.clear()")
        for handle in self.browser.window_handles[1:]:
            self.browser.switch_to.window(handle)
            self.browser.close()
        self.browser.switch_to.window(self.browser.window_handles[0])

    def open_tab(self, expected):
        self.browser.switch_to.new_window("tab")
        self.browser.get(self.url)
        self.browser.expect(expected)
        return self.browser.current_window_handle

    def reload(self, expected):
        self.browser.refresh()
        self.browser.expect(expected)

    def become(self, name):
        self.browser.press(f"an{name}{Keys.ENTER}q")
        self.browser.expect(name, "#players")

    def click(self, name, label):
        self.browser.execute_script("document.getElementById('key-panel').open = true")
        self.browser.find_element("xpath", f"//li[strong='{name}']/button[.='{label}']").click()

    def friend(self):
        terminal = Terminal(self.site, "tls")
        key = terminal.play_key()
        step(terminal, f"anBea\rp{PASSWORD}\r{PASSWORD}\r", "Your password is set")
        return key

    def paste(self, text):
        """By way of the real clipboard."""
        self.browser.execute_script("const field = document.body.appendChild(document.createElement('textarea'));"
                                    "field.value = arguments[0]; field.select()", text)
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
        self.browser.execute_script("document.querySelector('textarea').remove();"
                                    "document.getElementById('screen').focus()")
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()

    def test_a_second_tab_and_a_stale_one_cost_nothing(self):
        stale = self.browser.current_window_handle
        self.browser.press("q")
        self.browser.expect("Goodbye", "#status")
        self.open_tab("Play key:")
        self.browser.execute_script("document.getElementById('new-player').click()")
        until(lambda: self.browser.text("#players").count("A newcomer") == 2)
        self.browser.expect("Play key: " + self.browser.find("#key").get_property("value"))
        self.become("Ada")
        self.browser.switch_to.window(stale)
        self.browser.find("#reconnect").click()
        until(lambda: self.browser.text("#status") == "")
        self.open_tab("You are Ada")

    def test_a_friends_key_is_kept_beside_ones_own_until_it_is_forgotten(self):
        self.become("Ada")
        self.browser.press(f"k{self.friend()}{Keys.ENTER}")
        self.browser.expect("Welcome back, Bea")
        self.reload("You are Bea")
        self.click("Ada", "Switch")
        self.browser.expect("You are Ada")
        self.click("Bea", "Forget")
        self.browser.switch_to.alert.accept()
        self.open_tab("You are Ada")
        self.assertNotIn("Bea", self.browser.text("#players"))

    def test_a_password_login_that_gets_no_key_leaves_the_earlier_player_their_name(self):
        self.become("Ada")
        self.friend()
        self.site.query("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 19)"
                        " INSERT INTO keys (hash, player, origin, exposed, by_password, created, used)"
                        " SELECT randomblob(32), id, 4, 0, 0, created, 0 FROM players, n WHERE name = 'Bea'")
        self.browser.press(f"lBea{Keys.ENTER}{PASSWORD}{Keys.ENTER}")
        self.browser.expect("as many keys")
        self.assertEqual(re.findall("Ada|Bea", self.browser.text("#players")), ["Ada"])

    def test_an_empty_key_box_changes_nothing(self):
        self.become("Ada")
        self.browser.find("summary").click()
        self.browser.find("#key").clear()
        self.browser.find("#key").send_keys(Keys.ENTER)
        self.browser.expect("Nothing has changed", "#key-fault")
        self.open_tab("You are Ada")

    def test_a_server_that_starts_once_on_the_wrong_data(self):
        def run_on(data, expected):
            self.site.stop()
            self.site.data = data
            self.site.start()
            self.reload(expected)

        self.become("Ada")
        right, wrong = self.site.data, self.site.folder / "wrong"
        run_on(wrong, "Play key:")
        self.browser.expect("still keeps it", "#key-fault")
        run_on(right, "You are Ada")
        run_on(wrong, "Play key:")
        self.become("Bea")
        run_on(right, "You are Ada")
        self.open_tab("You are Ada")

    def test_the_key_that_an_earlier_release_kept(self):
        self.browser.execute_script("localStorage.clear(); localStorage.playKey = arguments[0]", self.friend())
        self.open_tab("You are Bea")
        self.browser.expect("Bea", "#players")

    def test_a_filled_password_logs_in_until_the_player_logs_out(self):
        self.friend()
        self.browser.press("lBea")
        self.browser.expect("Name: Bea")
        self.browser.press(Keys.ENTER)
        until(self.browser.find("#password").is_displayed)
        self.assertEqual(self.browser.find("#username").get_property("value"), "Bea")
        self.browser.find("#password").send_keys(PASSWORD + Keys.ENTER)
        self.browser.expect("Welcome back, Bea")
        self.assertEqual(self.browser.find("#password").get_property("value"), "")
        self.site.kill()
        self.site.start()
        self.open_tab("You are Bea")
        self.browser.press("axy")
        self.browser.expect("You are logged out")
        self.open_tab("Play key:")
        self.assertEqual(self.site.query("SELECT origin FROM keys WHERE revoked"), [(2,)])

    def test_pasting_works_at_a_prompt_and_is_never_taken_for_commands(self):
        self.friend()
        self.paste("q")
        self.browser.press("l")
        self.browser.expect("Name:")
        self.paste(" Bea\nmore")
        self.browser.expect("Name: Bea")
        self.browser.press(Keys.ENTER)
        self.browser.expect("Password:")
        self.paste(PASSWORD)
        self.browser.press(Keys.ENTER)
        self.browser.expect("Welcome back, Bea")

    def test_a_key_carried_to_telnet_leaves_the_browser_in_charge(self):
        self.become("Ada")
        self.browser.press("am")
        self.browser.expect("A key to carry")
        carried = re.search(f"Play key: {KEY}", self.browser.text("#screen"))[1]
        step(Terminal(self.site), f"k{carried}\ra", f"(?s)You are Ada.*bring your key to {self.url}")
        self.reload("You are Ada")
        self.browser.press("a")
        self.browser.expect("Delete your account")
