"""What the shipped program displays, given a scripted server's cells and records."""

import re
import string
import struct

from tests.mega65 import machine as m
from tests.mega65.bot import GREETING
from tests.mega65.network import LEASED, ROUTER, SERVER, enter_namespace
from tests.mega65.picture import BAR, EMPTY_BAR, UNDERLINE, tile_set
from tests.mega65.scripted import END, NEW_PLAYER, ScriptedServer
from tests.support.server import BUILD

ACCEPTED, STATUS, HERO, LAYOUT, MESSAGE, TYPED, NOTICE, ENTRIES, ENTRY, PLACE = 1, *range(3, 12)
MONSTER, STANDOUT = 8, 16
GREEN, RED, YELLOW = 5, 8, 9
END_OF_PAGE = b"\xb0"


def setUpModule():
    enter_namespace()


def record(kind, contents=b""):
    return bytes([0x1f, kind, len(contents), *contents])


def status(depth=1, gold=0, hits=12, most=12, armor=4, experience=0, hunger=0):
    return record(STATUS, struct.pack("<10i", depth, gold, hits, most, 16, 16, armor, 1, experience, hunger))


def layout(shows=0, has_menu=False):
    return record(LAYOUT, [shows, 1, 0, 0 if shows else 22, has_menu, 0xff])


def cells(row, column, text, style=None):
    """Unless a style is given, each glyph has its role on the map."""
    roles = {chr(tile["glyph"]): tile["role"] for tile in reversed(tile_set()["tiles"])}
    return bytes([row, column]) + b"".join(bytes([0x80 + (roles.get(glyph, 0) if style is None else style), ord(glyph)])
                                           for glyph in text)


def hero(row, column):
    return cells(row, column, "@") + record(HERO, [row, column])


def entry(row, key, text, column=0):
    return (cells(row, column, text, 0) + record(ENTRY, bytes([key]) + text.encode())
            + record(PLACE, [row, column, 1, len(text)]))


def room(top, left):
    """The largest that Rogue digs."""
    rows = ["-" * 25, *["|" + "." * 23 + "|"] * 4, "-" * 25]
    return b"".join(cells(top + y, left, text) for y, text in enumerate(rows))


class Screens(ScriptedServer):
    def enter(self, standard="pal", banks=6):
        self.speed = 20
        self.switch_on("hardware", standard, banks=banks)
        self.connect_to(self.port, SERVER, "", LEASED, "", ROUTER)
        self.accept(NEW_PLAYER)
        self.client.sendall(GREETING + record(ACCEPTED, [6]))
        self.draw(status() + layout() + hero(10, 40))

    def draw(self, instructions, end=END):
        """Leaves the cycles that it took in `cycles`."""
        self.client.sendall(instructions + b"\0\0" + end)
        start, drawn = self.machine.cycles()
        self.run_until(lambda: self.machine.cycles()[1] != drawn)
        self.skip(0.1)
        self.cycles = self.machine.cycles()[1] - start
        return self.machine.look()

    def test_the_title_has_the_version_and_a_tune_and_gives_way_to_the_form(self):
        self.switch_on()
        version = re.search(r"CMAKE_PROJECT_VERSION:STATIC=(.*)", (BUILD / "CMakeCache.txt").read_text())[1]
        self.assertRegex(self.machine.look().text, rf"(?s)Dungeons of Doom.*Glenn Wichman.*rogued {version} ")
        self.skip(12)
        self.assertIn("Name server", self.machine.look().text)
        struck = [pitch for _, (control, pitch, volume) in self.machine.voice if control & 1 and volume == 15]
        self.assertGreater(len(set(struck)), 7)
        self.assertEqual((len(struck), self.machine.voice[-1][1][0] & 1), (27, 0))

    def test_each_tile_is_its_drawing_and_standout_changes_only_the_background(self):
        self.enter()
        tiles, colors = tile_set()["tiles"], tile_set()["colours"]
        places = [(6 + at // 16, 32 + at % 16) for at in range(len(tiles))]
        picture = self.draw(b"".join(cells(y + below, x, chr(tile["glyph"]), tile["role"] + standout)
                                     for (y, x), tile in zip(places, tiles)
                                     for below, standout in ((0, 0), (5, STANDOUT))))
        self.assertEqual(picture.marks(), [])
        pixels = self.machine.photograph()
        for (y, x), tile in zip(places, tiles):
            for below, background in (0, "#000000"), (5, "#6060a0"):
                drawing = [[colors.get(tile["pixels"][row * 16 + column // 2], background) for column in range(32)]
                           for row in range(16)]
                self.assertEqual(pixels.box(1 + 2 * (y + below - 5), 4 * (x - 30), 2, 4), drawing, chr(tile["glyph"]))

    def test_the_window_follows_the_hero_and_the_minimap_has_the_whole_level(self):
        self.enter()
        for y, x in (1, 0), (22, 79), (10, 40), (10, 41), (10, 42), (11, 43), (1, 79), (22, 0):
            window = self.draw(b"\x18" + cells(1, 1, "%") + cells(22, 78, "*") + hero(y, x)).window()
            row, column = divmod("".join(window).index("@"), 20)
            self.assertTrue(min(y - 1, 4) <= row <= 9 - min(22 - y, 4) and min(x, 8) <= column <= 19 - min(79 - x, 8))
        minimap = self.machine.photograph().box(21, 60, 3, 20)
        self.assertEqual([(y, x) for y in range(24) for x in range(80) if minimap[y][2 * x] != minimap[0][0]],
                         [(1, 1), (22, 0), (22, 78)])

    def test_every_monster_is_either_in_sight_or_marked(self):
        self.enter()
        around = {"A": (1, 0), "B": (2, 40), "C": (4, 79), "D": (5, 29), "E": (14, 50), "F": (15, 0), "G": (15, 49),
                  "H": (22, 60), "I": (5, 30), "J": (14, 49)}
        picture = self.draw(b"".join(cells(y, x, letter) for letter, (y, x) in around.items()))
        self.assertEqual([mark[1:] for mark in picture.marks()],
                         [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)])

        def letters(picture):
            return "".join(sorted({*"".join(picture.window()), *(mark[0] for mark in picture.marks())} - {" ", "@"}))

        for y, x in (2, 54), (10, 0), (22, 0), (14, 27):
            crowd = b"\x18" + hero(10, 40) + cells(y, x, string.ascii_uppercase, MONSTER + STANDOUT)
            self.assertEqual(letters(self.draw(crowd)), string.ascii_uppercase)
        picture = self.draw(record(NOTICE, b"word " * 30) + record(MESSAGE, b"long " * 30))
        self.assertEqual((len(picture.marks()), picture.text.count("word"), picture.text.count("long")), (26, 30, 30))
        self.draw(b"\x18" + record(NOTICE) + record(MESSAGE) + hero(10, 40) + cells(10, 48, "K") + cells(10, 35, "%"))
        menu = record(ENTRIES) + entry(10, ord("s"), ">search nearby for secrets", 30)
        picture = self.draw(layout(has_menu=True) + menu)
        self.assertEqual((picture.marks(), "".join(picture.window()).count("%")), ([("K", 0, 1)], 1))
        self.assertIn(">search nearby", picture.text)

    def test_the_status_and_the_message(self):
        self.enter()
        for hits, length, color in (200, 24, GREEN), (199, 23, GREEN), (100, 12, YELLOW), (1, 1, RED), (-3, 0, RED):
            picture = self.draw(status(26, 31234, hits, 200, -2, 8000001, 2))
            bar = picture.characters[21 * 80:22 * 80]
            self.assertEqual((bar.count(BAR), bar.count(EMPTY_BAR)), (length, 24 - length))
            self.assertEqual(picture.colors[21 * 80 + 28], color)
            self.assertEqual(picture.rows[21].split(), [f"{hits}/200", "Weak"])
        self.assertEqual(picture.rows[23].split(), ["26", "31234", "16/16", "-2", "1/8000001"])
        self.assertEqual(self.draw(record(MESSAGE, b"You hit"), b"\xa8").rows[0].strip(), "You hit --More--")
        picture = self.draw(record(MESSAGE, b"Call it?") + record(TYPED, b"zap"), b"\xbc")
        self.assertEqual((picture.rows[0].strip(), picture.colors[12] & UNDERLINE), ("Call it? zap", UNDERLINE))

    def test_a_notice_is_shown_once_beside_a_list_and_hides_none_of_it(self):
        """The server draws it on any row that has no text."""
        self.enter()
        notice, prompt = "The contest closes in a minute.", "--Press space to continue--"
        for count, left, notice_row in (5, 52, 9), (11, 52, 13), (22, 52, 23), (5, 0, 9), (5, 52, 2):
            items = {y: f"{string.ascii_lowercase[y]}) A dagger" for y in range(count) if y != notice_row}
            lines = b"".join(cells(y, left, text, 0) for y, text in items.items())
            picture = self.draw(b"\x18" + layout(2) + record(NOTICE, notice.encode()) + lines
                                + cells(notice_row, 0, notice.rjust(60), STANDOUT),
                                end=cells(count if left else 23, left, prompt, 0) + END_OF_PAGE)
            for text in notice, "minute", prompt, *items.values():
                self.assertEqual(picture.text.count(text), 1, picture.text)

    def test_a_play_key_is_the_font_enlarged(self):
        self.enter()
        key = "k7mq-2xfd-9wha"
        picture = self.draw(b"\x18" + layout(4) + record(ENTRIES) + entry(0, 1, f"Play key: {key}") + entry(1, 0, key)
                            + entry(2, 0, "." * 40))
        row = next(y for y, text in enumerate(picture.rows) if "Play key: " + key in text)
        pixels = self.machine.photograph()
        small, large = pixels.box(row + 1, 7, 1, len(key)), pixels.box(row - 1, 17, 2, 4 * len(key))
        self.assertEqual([[color not in ("#000000", "#402010") for color in line] for line in large],
                         [[small[y // 2][x // 4] != "#000000" for x in range(32 * len(key))] for y in range(16)])

    def test_classic_is_one_key_away_and_what_doubt_gets(self):
        level = b"\x18" + room(8, 30) + hero(10, 40) + cells(23, 0, "Level: 1", 0)
        self.enter()
        tiles = self.draw(level)
        self.type(m.F1)
        classic = self.see("F1 tiles")
        self.assertEqual([classic.rows[y].strip() for y in (10, 23)], ["|.........@.............|", "Level: 1"])
        self.type(m.F1)
        self.assertEqual(self.see("F1 classic").characters, tiles.characters)

        self.enter(banks=4)
        self.assertEqual(self.draw(level).glyphs, classic.glyphs)
        self.type(m.F1)
        self.assertEqual(self.draw(b"").glyphs, classic.glyphs)

        self.client.close()
        self.switch_on()
        self.connect_to(self.port, SERVER, "", LEASED, "", ROUTER)
        self.accept(NEW_PLAYER)
        from_an_old_server = self.show("Level: 1", GREETING + level.replace(record(HERO, [10, 40]), b""))
        self.assertEqual(from_an_old_server.glyphs, classic.glyphs)

    def test_faulty_records_leave_the_client_running(self):
        self.enter()
        self.draw(record(HERO, [255, 255]) + record(STATUS, b"\x01") + record(MESSAGE, b"\x80\x00")
                  + record(200, bytes(255)) + record(NOTICE, b"n" * 255) + record(TYPED, b"t" * 255)
                  + layout(has_menu=True) + record(ENTRIES)
                  + record(PLACE, [250, 70, 10, 200]) + record(PLACE, [0, 0, 24, 80]) + status(*[-2 ** 31] * 7))
        self.draw(layout(4) + record(ENTRY, [3]) + record(PLACE, [0, 0, 24, 80]) + cells(0, 0, "-"))
        picture = self.draw(layout() + status() + record(NOTICE) + record(TYPED) + hero(10, 40))
        self.assertIn("@", "".join(picture.window()))

    def test_a_step_is_drawn_within_one_video_frame(self):
        for standard in "pal", "ntsc":
            self.enter(standard)
            self.draw(b"".join(room(top, left) for top in (1, 8, 16) for left in (0, 27, 54) if (top, left) != (8, 54))
                      + cells(9, 38, "%") + hero(10, 41))
            crowd = b"".join(cells(9 + at % 4, 56 + at, letter) for at, letter in enumerate("BEHIKOSZ"))
            steps = {"a scrolling step": cells(10, 41, ".") + hero(10, 42),
                     "a step that lights a room of monsters": cells(10, 42, ".") + room(8, 54) + crowd + hero(10, 43)
                     + status(1, 31234, 100, 200, 9, 8000001, 1) + record(MESSAGE, b"m" * 70),
                     "a step down the stairs": b"\x18" + room(16, 0) + hero(18, 5) + status(2)}
            for what, instructions in steps.items():
                before = self.machine.look().window()
                self.assertNotEqual(self.draw(record(2, bytes(4)) + instructions).window(), before)
                print(f"{what}, {standard}: {self.cycles} cycles")
                self.assertLess(self.cycles, m.CYCLES_PER_SECOND * self.machine.frame_seconds)
            self.client.close()
