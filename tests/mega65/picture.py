"""What the model's screen shows. The numbers of the full-colour characters are stated here again."""

import json
import struct
from functools import cache

from tests.support.server import BUILD

REVERSE, UNDERLINE = 0x20, 0x80
FIRST_ARROW, BAR, EMPTY_BAR = 0x7F, 0x94, 0x95
WIDE, WIDE_STANDOUT = 0x600, 0x6C0
TILES, STANDOUT, LARGE = 0x1000, 0x40, 0x80  # A tile is the low byte, and its part the next three bits.
LETTERS = [chr(code) for code in range(32, 127)]

# A letter is read at its bottom left character. The font's symbols, and pictures, read as spaces.
READING = dict.fromkeys(range(0x2000), " ")
for number, letter in enumerate(LETTERS):
    READING[ord(letter)] = letter
    for first in WIDE, WIDE_STANDOUT:
        READING.update({first + 2 * number: letter, first + 2 * number + 1: ""})
    READING.update({TILES + 256 * part + LARGE + number: letter if part == 1 else "" for part in range(8)})


@cache
def tile_set() -> dict:
    """The browser's copy of the tiles."""
    return json.loads((BUILD / "clients/tiles/tiles.json").read_text())


class Picture:
    """`rows` and `text` are as a person would read them. `glyphs` and `styles` are as the cells protocol has them."""

    def __init__(self, characters: bytes, colors: bytes) -> None:
        self.characters, self.colors = struct.unpack(f"<{len(colors)}H", characters), colors
        cells = characters.decode("utf-16-le")
        self.rows = [cells[at:at + 80].translate(READING) for at in range(0, len(cells), 80)]
        self.text = "\n".join(self.rows)
        self.glyphs = cells[:24 * 80].encode("latin-1", "replace")
        self.styles = bytes(color & 15 | (16 if color & REVERSE else 0) for color in colors[:24 * 80])

    def glyph_of_tile(self, row: int, column: int) -> str:
        """From the tile's third column, which the marks at the left edge leave free, or else from its first."""
        number = max(self.characters[row * 80 + column:][:3:2])
        if number < TILES or number & LARGE:
            return " "
        return chr(tile_set()["tiles"][number % STANDOUT]["glyph"])

    def window(self, rows: int = 10) -> list[str]:
        """The glyphs of the tiles under the message."""
        return ["".join(max(self.glyph_of_tile(1 + 2 * y + half, 4 * x) for half in (0, 1)) for x in range(20))
                for y in range(rows)]

    def marks(self) -> list[tuple[str, int, int]]:
        """The letter of each monster that is marked, and its arrow: -1 to 1 down, and across."""
        return sorted((chr(self.characters[at + 1]), (number - FIRST_ARROW) // 3 - 1, (number - FIRST_ARROW) % 3 - 1)
                      for at, number in enumerate(self.characters) if FIRST_ARROW <= number < FIRST_ARROW + 9)


class Pixels:
    def __init__(self, levels: bytes) -> None:
        self.levels = levels

    def at(self, y: int, x: int) -> str:
        return "#" + self.levels[(y * 640 + x) * 3:][:3].hex()

    def box(self, row: int, column: int, rows: int, columns: int) -> list[list[str]]:
        """The colours in those cells."""
        return [[self.at(y, x) for x in range(column * 8, (column + columns) * 8)]
                for y in range(row * 8, (row + rows) * 8)]
