"""Headless Chromium, which can reach nothing but this machine."""
from selenium import webdriver  # type: ignore[import]
from selenium.webdriver.chrome.service import Service  # type: ignore[import]

from tests.support.server import until

DESKTOP, PHONE = (1280, 900), (390, 844)
FLAGS = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
         "--disable-component-update", "--no-proxy-server", "--ignore-certificate-errors",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = "/usr/bin/chromium"
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in FLAGS:
            options.add_argument(flag)
        super().__init__(service=Service("/usr/bin/chromedriver"), options=options)

    def resize(self, size):
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                             {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE})

    def find(self, selector):
        return self.find_element("css selector", selector)

    def follow(self, words):
        self.find_element("partial link text", words).click()

    def text(self, selector):
        return self.execute_script("return document.querySelector(arguments[0])?.textContent || ''", selector)

    def rows(self):
        return [row.rstrip() for row in self.text("#screen").splitlines()]

    def expect(self, words, selector="#screen"):
        until(lambda: words in self.text(selector), lambda: f"{words} in:\n{self.text(selector)}")

    def press(self, keys):
        self.switch_to.active_element.send_keys(keys)

    def errors(self):
        """Since the last call. They include whatever the Content-Security-Policy blocked."""
        return [entry["message"] for entry in self.get_log("browser") if entry["level"] == "SEVERE"]
