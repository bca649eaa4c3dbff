"""What the tests of keys and passwords share."""
import re

from tests.server.players import Player, ServerTest
from tests.support.terminal import Terminal

PASSWORD = "correct horse"
KEY = r"(\w{4}-\w{4}-\w{4})"
CONTACT = "keeper@example.org"


def step(terminal, keys, expected):
    """A space in what is expected may be the end of a line."""
    terminal.send(keys)
    return terminal.expect(expected.replace(" ", r"\s+"))


def choices(terminal):
    terminal.expect(r"q\) Back")
    return "".join(sorted(re.findall(r"\b([a-pr-z])\) ", terminal.text())))


class LifeTest(ServerTest):
    def setUp(self):
        self.server = self.serve({"server.contact": CONTACT, "limits.per_address": 0},
                                 routes=["telnet", "tls", "cells", "cells-tls"])

    def restart(self):
        self.server.kill()
        self.server.start()

    def newcomer(self, route="tls", name="Ada"):
        """Returns a terminal at the account page, and its key."""
        terminal = Terminal(self.server, route)
        key = terminal.play_key()
        step(terminal, f"an{name}\r", f"You are now {name}")
        return terminal, key

    def at_account(self, key, route="tls"):
        terminal = Terminal(self.server, route)
        step(terminal, f"k{key}\ra", "Name and account")
        return terminal

    def by_password(self, password=PASSWORD):
        terminal = Terminal(self.server, "tls")
        step(terminal, f"lAda\r{password}\ra", "(?s)Name and account.*You are Ada")
        return terminal

    def set_password(self, terminal, password=PASSWORD):
        step(terminal, f"p{password}\r{password}\r", "Your password is set")

    def carry(self, terminal):
        key = step(terminal, "m", f"(?s)A key to carry.*Play key: {KEY}")[1]
        step(terminal, "\r", "Name and account")
        return key

    def overhear(self, key):
        """Sends it over a plain link, and returns what that shows, as one line."""
        return " ".join(Player(self.server, key).text.split())

    def assert_works(self, key):
        self.assertIn("You are Ada", self.overhear(key))

    def assert_revoked(self, key):
        self.assertRegex(self.overhear(key), f"for Ada was revoked on .* contact {CONTACT}")

    def end_probation(self):
        self.server.stop()
        self.server.query("UPDATE players SET probation = probation - 7 * 24 * 60 * 60")
        self.server.start()
