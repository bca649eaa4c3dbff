"""The pages that hold no moving screen, on a laptop and on phones: by axe-core, and by their measurements."""
from tests.server.players import in_dungeon, named
from tests.support.server import FULL, until
from tests.web import axe
from tests.web.browser import Browser
from tests.web.site import SiteTest, score_file_with_names

LAPTOP, SMALL_PHONE = (1366, 657), (320, 500)
SIZES = [LAPTOP, (390, 720), (844, 340), SMALL_PHONE]
WIDEST_NAME, CONTEST = "W" * 20, "The-longest-name-that-a-cup-gets"
PATHS = ["/", "/scores?board=deepest", "/scores?name=w", "/games", "/games/1", "/games/2", f"/players/{WIDEST_NAME}",
         "/players", "/contests", "/contests/past", f"/contests/{CONTEST}", "/news", "/stats", "/watch", "/guide",
         "/connect", "/nowhere"]

# Text that is small, or that sticks out of the page or of its panel with no way to scroll to it.
UNREADABLE = """
    return [...document.body.querySelectorAll(":not([aria-hidden], [aria-hidden] *, .skip)")].filter(each => {
        const box = each.getBoundingClientRect(), panel = each.parentElement.closest(".room") || document.body;
        const hasText = [...each.childNodes].some(child => child.nodeType === Node.TEXT_NODE && child.data.trim());

        return box.width > 0 && hasText && (parseFloat(getComputedStyle(each).fontSize) < 11 ||
            (box.right > panel.getBoundingClientRect().right && !each.closest("[tabindex='0']")));
    }).map(each => each.outerHTML.slice(0, 100)).concat(
        document.documentElement.scrollWidth > arguments[0] ? ["the page is too wide"] : []);
"""


class PagesTest(SiteTest):
    def busy_site(self):
        site = self.serve_ranked({"local.gateway_user": "play", "server.contact": "keeper@rogue.example"},
                                 routes=("http", "cells", "telnet", "tls", "raw", "petscii40"))
        site.finish("death", WIDEST_NAME)
        site.control("import-scores", score_file_with_names(site.folder, [b"W" * 80, b""]))
        site.fill(40, 12)
        for name in ("past", CONTEST):
            site.control("contest", "create", name, "--from", "now", "--to", "+1h", "--dungeon", "own")
        site.query("INSERT INTO entrants SELECT contests.id, player, 1, max(gold), games.id FROM games, contests"
                   " WHERE player < 5 GROUP BY 1, 2")
        site.query("UPDATE contests SET entrant_count = 4, state = iif(name = 'past', 3, state)")
        named(site, "M" * 20).answer(b"n", "1")
        in_dungeon(site, 2)
        until(lambda: site.api("live")["total"] == 2)
        return site

    def test_every_page(self):
        site, browser = self.busy_site(), Browser()
        self.addCleanup(browser.quit)
        for path in PATHS:
            with self.subTest(path):
                browser.get(site.url(path))
                for size in SIZES:
                    browser.resize(size)
                    self.assertEqual(browser.execute_script(UNREADABLE, size[0]), [], size)
                    if FULL or size == SMALL_PHONE:
                        self.assertEqual(axe.violations(browser), [], size)

        browser.get(site.url("/tv"))
        browser.expect("Hp:")
        self.assertEqual(axe.violations(browser), [])
        for size in SIZES:
            browser.resize(size)
            browser.refresh()
            browser.expect("Hp:")
            self.assertGreaterEqual(float(browser.find("#screen").value_of_css_property("font-size")[:-2]), 10, size)
        browser.get(site.url("/scores?board=deepest"))
        best = site.api("scores?board=deepest&limit=1")["scores"][0]
        self.assertEqual(browser.find("tbody tr").text.split()[-1], str(best["deepest"]))
        self.assertIn("deepest", browser.find("thead").text.lower())
        browser.get(site.url(f"/players/{WIDEST_NAME}"))
        self.assertEqual(browser.find("td.fate a").text, "killed by a hobgoblin on level 2")
        browser.get(site.url("/games/1"))
        hero = browser.execute_script("return document.querySelector('.last-screen .r7').getBoundingClientRect().x")
        self.assertAlmostEqual(hero, SMALL_PHONE[0] / 2, delta=20)
        self.assertEqual(browser.execute_script("return scrollY"), 0)
