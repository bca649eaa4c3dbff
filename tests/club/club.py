"""What the club's tests share: a server with the operator's files."""
import signal

from tests.server.players import FAULTY
from tests.support.server import until
from tests.web.site import SiteTest

FILES = {"welcome": "server.welcome", "words": "moderation.forbidden_words"}


def write(site, **texts):
    for name, text in texts.items():
        (site.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        site.settings[FILES[name]] = site.folder / name


def reload(site):
    before = site.log().count("reloaded")
    site.process.send_signal(signal.SIGHUP)
    until(lambda: site.log().count("reloaded") > before, "the reload")


class ClubTest(SiteTest):
    def serve_club(self, settings=None, **texts):
        site = self.serve({**FAULTY, **(settings or {})}, start=False)
        write(site, **texts)
        site.start()
        return site
