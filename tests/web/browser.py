"""Headless Chromium, which can reach nothing but this machine, and what tests do with any browser."""
from selenium import webdriver  # type: ignore[import]
from selenium.webdriver.chrome.service import Service  # type: ignore[import]

from tests.support.server import until
from tests.web.site import SiteTest

DESKTOP, PHONE = (1280, 900), (390, 844)
FLAGS = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
         "--disable-component-update", "--no-proxy-server", "--ignore-certificate-errors",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
MIDDLE_OF = """
    const found = [...document.querySelectorAll(arguments[1])].find(
        each => each.offsetWidth && (each.getAttribute("aria-label") || each.textContent).startsWith(arguments[0]));
    found?.scrollIntoView({block: "nearest"});
    const box = found?.getBoundingClientRect();
    return box && [box.left + box.width / 2, box.top + box.height / 2];
"""
MIDDLE_OF_CELL = """
    const line = document.getElementById("screen").children[arguments[0]];
    const first = line.firstChild.getBoundingClientRect(), width = first.width / line.firstChild.textContent.length;
    return [first.left + (arguments[1] + 0.5) * width, first.top + first.height / 2];
"""


class Steps:
    """For a WebDriver."""

    def find(self, selector):
        return self.find_element("css selector", selector)

    def follow(self, words):
        self.find_element("partial link text", words).click()

    def text(self, selector):
        """Empty if there is no such element, or if Firefox is leaving the page."""
        return self.execute_script("return document.querySelector(arguments[0])?.textContent", selector) or ""

    def rows(self):
        return [row.rstrip() for row in self.text("#screen").splitlines()]

    def expect(self, words, selector="#screen"):
        until(lambda: words in self.text(selector), lambda: f"{words} in:\n{self.text(selector)}")

    def press(self, keys):
        self.switch_to.active_element.send_keys(keys)

    def click_at(self, x, y):
        self.execute("actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]})

    def middle_of(self, words, selector):
        """Of the first such element whose label begins with those words, once there is one."""
        return until(lambda: self.execute_script(MIDDLE_OF, words, selector), lambda: f"{words} in {self.text('main')}")

    def middle_of_cell(self, row, column):
        return self.execute_script(MIDDLE_OF_CELL, row, column)


class Browser(Steps, webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = "/usr/bin/chromium"
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in FLAGS:
            options.add_argument(flag)
        super().__init__(service=Service("/usr/bin/chromedriver"), options=options)

    def resize(self, size, touch=False):
        self.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": size[0], "height": size[1],
                                                                    "deviceScaleFactor": 1,
                                                                    "mobile": touch or size == PHONE})

    def tap_at(self, x, y):
        self.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        self.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def errors(self):
        """Since the last call. They include whatever the Content-Security-Policy blocked."""
        return [entry["message"] for entry in self.get_log("browser") if entry["level"] == "SEVERE"]


class BrowserTest(SiteTest):
    """Its cases share one browser."""

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.quit)
