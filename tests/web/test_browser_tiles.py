"""The Tiles switch, judged by the pixels that a real browser draws."""
from selenium.webdriver.common.keys import Keys  # type: ignore[import]

from tests.game import recording
from tests.server.players import in_dungeon
from tests.support.server import until
from tests.web.browser import DESKTOP, PHONE, BrowserTest

HERO, MONSTER, STAIRS = 7, 8, 5
STANDOUT = 0x10

# Where the canvas shows a tile, at any whole scale: the middle and the side of each, in the window's pixels.
FIND_TILE = """
const [glyph, role, done] = arguments, canvas = document.querySelector("#monitor canvas");
fetch(new URL("tiles.json", document.querySelector("script[src]").src)).then(answer => answer.json()).then(sheet => {
  const { width, height } = canvas, frame = canvas.getBoundingClientRect(), found = [];
  const shown = new DataView(canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
  const inked = [...sheet.tiles.find(tile => tile.glyph === glyph && tile.role === role).pixels].flatMap(
    (pixel, at) => pixel === "." ? [] : [[at % 16, at >> 4, parseInt(sheet.colours[pixel].slice(1), 16)]]);
  for (let scale = 1; scale <= 3 && getComputedStyle(canvas).visibility === "visible"; scale++) {
    for (let y = 0; y <= height - 16 * scale; y++) {
      for (let x = 0; x <= width - 16 * scale; x++) {
        if (inked.every(([across, down, colour]) => [0, scale - 1].every(inset =>
          shown.getUint32(4 * ((y + down * scale + inset) * width + x + across * scale + inset)) >>> 8 === colour))) {
          found.push([frame.left + x + 8 * scale, frame.top + y + 8 * scale, 16 * scale]);
        }
      }
    }
  }
  done(found);
});
"""

# Has a new Tiles draw these cells, in place of the page's own.
DRAW = """
const [cells, done] = arguments, base = document.querySelector("script[src]").src;
const screen = { glyphs: new Uint8Array(1920).fill(32), styles: new Uint8Array(1920) };
for (const [row, column, glyph, style] of cells) {
  screen.glyphs[row * 80 + column] = glyph.charCodeAt(0);
  screen.styles[row * 80 + column] = style;
}
import(new URL("display.js", base)).then(({ Display }) => {
  const { tiles } = window.display = window.display || new Display(() => {});
  const timer = setInterval(() => tiles.sheet && (clearInterval(timer), done(display.show(screen))), 10);
});
"""


class TilesTest(BrowserTest):
    def setUp(self):
        self.browser.resize(DESKTOP)
        self.site = self.serve()
        player = in_dungeon(self.site, 27)
        player.press(recording.load("quit").keys[:88])  # To a room with an ice monster, below one with the stairs.
        self.browser.get(self.site.url("/robots.txt"))
        self.browser.execute_script("localStorage.clear(); localStorage.playKey = arguments[0]", player.key)
        self.browser.errors()
        self.addCleanup(self.browser.get, "about:blank")

    def visit(self, path):
        self.browser.get(self.site.url(path))
        self.browser.expect("Gold")

    def find_tiles(self, glyph, role):
        return self.browser.execute_async_script(FIND_TILE, ord(glyph), role)

    def await_tile(self, glyph, role):
        return until(lambda: self.find_tiles(glyph, role), f"the tile of {glyph}")[0]

    def hero(self):
        return next((y, row.index("@")) for y, row in enumerate(self.browser.rows()) if "@" in row)

    def test_it_starts_off_and_is_remembered_on_every_screen(self):
        browser = self.browser
        self.visit("/play")
        self.assertEqual(self.find_tiles("@", HERO), [])
        text = browser.rows()
        browser.find("#tiles").click()
        x, y, side = self.await_tile("@", HERO)
        self.assertEqual(self.find_tiles("I", MONSTER), [[x - 3 * side, y + 3 * side, side]])
        self.assertEqual(browser.rows(), text)  # For a screen reader.
        self.assertEqual(browser.find("#screen .r7").value_of_css_property("color"), "rgba(0, 0, 0, 0)")

        browser.press("i")
        browser.expect("mace")
        self.assertEqual(self.find_tiles("@", HERO), [])
        browser.press(" Qy")  # The Space goes to the game, and not to the button.
        until(lambda: self.site.api("games")["games"])
        for path in ("/games/1/replay", "/tv"):
            self.visit(path)
            self.await_tile("@", HERO)
        browser.find("#tiles").click()
        self.visit("/games/1/replay")
        self.assertEqual(self.find_tiles("@", HERO), [])
        self.assertEqual(browser.errors(), [])

    def test_a_tap_reaches_the_cell_of_its_tile_and_a_menu_stays_text(self):
        browser = self.browser
        browser.execute_script("localStorage.tiles = 'on'")
        for size, across in ((PHONE, -3), (DESKTOP, 2)):
            browser.resize(size)
            self.visit("/play")
            x, y, side = self.await_tile("@", HERO)
            row, column = self.hero()
            browser.click_at(x + across * side, y)
            until(lambda: self.hero() == (row, column + across), lambda: browser.text("#screen"))
        browser.click_at(*self.await_tile("@", HERO)[:2])
        browser.expect("list your pack")
        self.await_tile("@", HERO)
        row, line = next((y, line) for y, line in enumerate(browser.rows()) if "list your pack" in line)
        browser.click_at(*browser.middle_of_cell(row, line.index("list your pack")))
        browser.expect("mace")
        browser.press(Keys.SPACE)
        self.await_tile("@", HERO)

    def test_no_monster_is_ever_out_of_sight(self):
        browser = self.browser
        browser.execute_script("localStorage.tiles = 'on'")
        self.visit("/deepest")
        browser.execute_script("document.querySelector('#monitor canvas').remove()")
        monsters = {"A": (1, 0), "D": (22, 79), "J": (11, 79), "V": (22, 0), "Y": (12, 41)}
        scene = [(23, 0, "L", 0), (11, 40, "@", HERO), (1, 30, "%", STAIRS), (12, 39, "Z", MONSTER | STANDOUT),
                 *((*place, glyph, MONSTER) for glyph, place in monsters.items())]
        notice = [(row, column, "x", 0) for row in range(9, 15) for column in range(44, 60)]
        for cells in (scene, scene + notice):
            browser.execute_async_script(DRAW, cells)
            for glyph, role, place in [("@", HERO, (11, 40)), ("%", STAIRS, (1, 30)), ("Z", MONSTER, (12, 39)),
                                       *((glyph, MONSTER, place) for glyph, place in monsters.items())]:
                found = self.find_tiles(glyph, role)
                self.assertEqual(len(found), 1, glyph)
                cell = browser.execute_script("return display.cellAt(...arguments)", *found[0][:2])
                self.assertEqual((cell["row"], cell["column"]), place)

        browser.execute_async_script(DRAW, [(0, 0, "Y", 0), (1, 0, "$", 11), (22, 79, ":", 10)])
        self.assertTrue(browser.execute_script("""
            const { map } = display.tiles.layout, { width, height } = display.tiles.canvas;
            return map.left >= 0 && map.left + 80 * map.cellWidth <= width && map.top + 23 * map.cellHeight <= height
        """), "a chart is shown whole")
