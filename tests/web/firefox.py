"""Headless Firefox, which can look up no names. Debian has no geckodriver, so Selenium's commands go by Marionette."""
import json
import pathlib
import socket
import subprocess
import tempfile

from selenium import webdriver  # type: ignore[import]

from tests.support.server import until
from tests.web.browser import Steps

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
               "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
               "focusmanager.testmode": True}
COMMANDS = {"newSession": "NewSession", "get": "Navigate", "refresh": "Refresh", "actions": "PerformActions",
            "w3cExecuteScript": "ExecuteScript", "w3cExecuteScriptAsync": "ExecuteAsyncScript",
            "findElement": "FindElement", "w3cGetActiveElement": "GetActiveElement", "clickElement": "ElementClick",
            "sendKeysToElement": "ElementSendKeys", "getElementProperty": "GetElementProperty",
            "setWindowRect": "SetWindowRect"}


class Marionette:
    """Each message is its length, a colon and JSON."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.stream = self.socket.makefile("rb")
        self.receive()

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        message = json.dumps([0, 1, "WebDriver:" + COMMANDS[command], {} if command == "newSession" else parameters])
        self.socket.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = self.receive()
        assert not error, error
        return result if result and "value" in result else {"value": result}

    def close(self):
        self.stream.close()
        self.socket.close()


class Firefox(Steps, webdriver.Remote):
    def __init__(self, add_cleanup):
        folder = tempfile.TemporaryDirectory()
        add_cleanup(folder.cleanup)
        profile = pathlib.Path(folder.name)
        (profile / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                 for name, value in PREFERENCES.items()))
        process = subprocess.Popen(["/usr/bin/firefox-esr", "--headless", "--marionette", "--profile", profile],
                                   env={"HOME": folder.name}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        add_cleanup(process.wait)
        add_cleanup(process.terminate)
        port = profile / "MarionetteActivePort"
        marionette = Marionette(int(until(lambda: port.exists() and port.read_text(), "Firefox to listen")))
        add_cleanup(marionette.close)
        super().__init__(marionette, options=webdriver.FirefoxOptions())

    def resize(self, size):
        """Of the page, not of the window."""
        frame = self.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.set_window_rect(width=size[0] + frame[0], height=size[1] + frame[1])
