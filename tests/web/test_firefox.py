"""Playing in Firefox."""
import unittest

from tests.support.server import FULL
from tests.web import playing
from tests.web.firefox import Firefox


@unittest.skipUnless(FULL, "only the full run installs Firefox")
class InFirefox(playing.InEveryBrowser, playing.PlayTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Firefox(cls.addClassCleanup)
