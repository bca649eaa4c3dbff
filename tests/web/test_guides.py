"""The guide, and the ways to connect."""
import re
import xml.etree.ElementTree

from tests.web import guide_pictures
from tests.web.site import SiteTest
from tests.web.test_games import Page


def words(text):
    return re.findall("[A-Za-z]+", text)


class GuidesTest(SiteTest):
    def test_the_guide_is_docs_playing_with_pictures_of_the_game_as_it_is(self):
        site = self.serve()
        page = Page(site.page("/guide").partition("<main")[2].partition("</main>")[0].partition(">")[2])
        source = (guide_pictures.ROOT / "docs" / "playing.md").read_text()
        self.assertEqual(words(page.text), words(re.sub(r"!\[.*|\]\([a-z.#]+\)", "", source)))
        self.assertLess(len(words(page.text.partition("Now go and play")[0])), 500)
        self.assertIn(("a", {"class": "button main", "href": "/play"}), page.tags)

        shown = {tag["src"]: site.page(tag["src"]) for name, tag in page.tags if name == "img"}
        drawn = {f"/guide/{name}": text for name, text in guide_pictures.pictures(site).items()}
        self.assertEqual(shown, drawn, "Draw them afresh, as guide_pictures.py says.")
        fight = "".join(xml.etree.ElementTree.fromstring(shown["/guide/fight.svg"]).itertext()).replace("\n", "")
        self.assertRegex(fight, "kestrel--More--.*K@")

    def test_the_ways_in_are_those_that_are_open(self):
        site = self.serve({"server.hostname": "rogue.example", "local.gateway_user": "play"})
        for path in ("/", "/connect"):
            for way in ("ssh play@rogue.example", f"telnet rogue.example {site.ports['telnet']}", "/mega65/rogue.d81"):
                self.assertIn(way, site.page(path))
        self.assertIn('MOUNT "ROGUE.D81", and then BOOT', Page(site.page("/connect")).text)
        self.assertIn("press k in the lobby and type the key", Page(site.page("/connect")).text)
        self.assertNotRegex(self.serve(routes=("http",)).page("/connect"), "(?i)ssh|telnet|mega65")
