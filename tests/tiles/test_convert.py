"""The tiles as each client gets them, and what the converter says of a bad source."""
import itertools
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.support.server import BUILD

FOLDER = BUILD / "clients" / "tiles"
BOLT, MONSTER, HERO = 14, 8, 7
PALETTE = "colour . 000000\ncolour w ffffff\n"
ROW = "w" * 16 + "\n"
TILE = "tile A monster aquator\n" + ROW * 16


def read_include(path):
    tables = {}
    for line in path.read_text().splitlines():
        if line.endswith(":"):
            table = tables[line[:-1]] = []
        elif ".byte" in line:
            table += bytes.fromhex(line.split()[1].replace("$", "").replace(",", ""))
    return tables


class DrawingsTest(unittest.TestCase):
    def setUp(self):
        self.web = json.loads((FOLDER / "tiles.json").read_text())
        self.mega65 = read_include(FOLDER / "tiles.inc")
        self.tiles = {(chr(tile["glyph"]), tile["role"]): tile["pixels"] for tile in self.web["tiles"]}

    def test_all_that_the_map_can_show_has_a_tile_and_nothing_else_has(self):
        lines = subprocess.check_output([BUILD / "tests/bin/list-map-cells"], text=True).splitlines()
        cells = {(chr(int(glyph)), int(role)) for glyph, role in map(str.split, lines)}
        self.assertEqual(set(self.tiles), cells | {(glyph, BOLT) for glyph in "-|/\\"})

    def test_all_tiles_differ(self):
        self.assertEqual(len(set(self.tiles.values())), len(self.tiles))

    def test_each_creature_has_a_silhouette_of_its_own(self):
        creatures = [(glyph, pixels) for (glyph, role), pixels in self.tiles.items() if role in (MONSTER, HERO)]
        self.assertEqual(len(creatures), 27)
        for (one, first), (other, second) in itertools.combinations(creatures, 2):
            differences = sum((a == ".") != (b == ".") for a, b in zip(first, second))
            self.assertGreaterEqual(differences, 32, f"{one} and {other}")

    def test_the_mega65_unpacks_the_pictures_that_the_browser_has(self):
        tables, runs = self.mega65, iter(self.mega65["tile_runs"])
        palette = ["#" + bytes(each).hex() for each in zip(*(tables[f"tile_{c}s"] for c in ("red", "green", "blue")))]
        unpacked = {}
        for glyph, role in zip(tables["tile_glyphs"], tables["tile_roles"]):
            pixels = unpacked[chr(glyph), role] = []
            while len(pixels) < 256:
                run = next(runs)
                pixels += [palette[run & 31]] * (1 + (run >> 5))
        self.assertEqual(list(runs), [])
        colours = {".": "#000000", **self.web["colours"]}
        self.assertEqual(unpacked, {cell: [colours[each] for each in pixels] for cell, pixels in self.tiles.items()})

    def test_the_mega65_finds_the_tiles_of_a_glyph(self):
        glyphs = self.mega65["tile_glyphs"]
        self.assertEqual(glyphs, sorted(glyphs))
        self.assertEqual(self.mega65["tile_first"],
                         [glyphs.index(glyph) if glyph in glyphs else 0xff for glyph in range(0x20, 0x7f)])

    def test_the_mega65_has_room_for_them(self):
        self.assertLessEqual(sum(map(len, self.mega65.values())), 6 * 1024)


class BadSourceTest(unittest.TestCase):
    def convert(self, source):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "palette.txt").write_text(PALETTE)
            if source is not None:
                Path(folder, "art.txt").write_text(source)
            result = subprocess.run([FOLDER / "convert-tiles", "out.inc", "out.json", "palette.txt", "art.txt"],
                                    cwd=folder, capture_output=True, text=True)
            self.assertEqual(len(list(Path(folder).glob("out.*"))), 0 if result.returncode else 2)
        return result.returncode, result.stderr.strip()

    def test_a_good_source_may_have_comments_and_any_line_ends(self):
        self.assertEqual(self.convert("# A comment\n\n" + TILE.replace("\n", "\r\n").rstrip()), (0, ""))

    def test_a_fault_is_named_with_its_file_and_line_and_nothing_is_written(self):
        many_colours = "".join(f"colour {each} 123456\n" for each in "ABCDEFGHIJKLMNOPQRSTUVWXYZ01234")
        many_tiles = "".join(f"tile {chr(glyph)} {role} x\n{ROW * 16}" for role in ("wall", "door")
                             for glyph in range(0x21, 0x7f))
        for source, message in [
            ("hello\n", "1: expected a colour, a tile or a comment"),
            (TILE + ROW, "18: expected a colour, a tile or a comment"),
            ("colour r f00\n", '1: expected "colour CHARACTER RRGGBB"'),
            ("colour r ff00000\n", '1: expected "colour CHARACTER RRGGBB"'),
            ('colour " ff0000\n', "1: a colour's character is a letter, a digit or a dot"),
            ("\ncolour w ff0000\n", "2: there is already a colour 'w'"),
            (many_colours, "31: there are more than 32 colours"),
            ("tile A monster\n", '1: expected "tile GLYPH ROLE NAME"'),
            ("tile AB monster both\n", '1: the map has no role "B"'),
            ("tile A text letter\n", '1: the map has no role "text"'),
            (TILE + TILE, "18: there is already a tile for 'A' as monster"),
            (many_tiles, "2177: there are more than 128 tiles"),
            (TILE[:-17], "16: the tile has 15 rows, not 16"),
            (TILE[:-17] + "\n" + TILE, "17: the tile has 15 rows, not 16"),
            (TILE[:-2] + "\n", "17: the row has 15 pixels, not 16"),
            (TILE[:-2] + "?\n", "17: there is no colour '?'"),
        ]:
            with self.subTest(message):
                self.assertEqual(self.convert(source), (1, "art.txt:" + message))

    def test_a_missing_file_is_named(self):
        self.assertEqual(self.convert(None), (1, "convert-tiles: art.txt: No such file or directory"))
