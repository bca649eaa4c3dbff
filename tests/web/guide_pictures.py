"""Draws the pictures in docs/guide/ from a real game. To draw them afresh: python3 -m tests.web.guide_pictures"""
import html
import itertools
import re
import unittest
from pathlib import Path

from tests.server.players import in_dungeon
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "docs" / "guide"
DUNGEON = 2280  # All that the lesson needs is at the left of its first level.
SCENES = {"room": b"\x1b", "fight": b"hh", "pack": b" h lllllllllllllklli",
          "stairs": b" hhhhhhhhhhhhhhhhjjjjjllllljjhj\x1b"}
STATUS_ROW, STATUS_SHOWN = 23, len("Level: 1  Gold: 0      Hp: 12(12)")  # So that a phone can show it all.
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 12


def inks():
    """The site's colour for each role."""
    sheet = (ROOT / "clients" / "web" / "site.css").read_text()
    named = dict(re.findall(r"(--\w+): (#\w+);", sheet))
    return {int(role): named.get(ink, ink)
            for roles, ink in re.findall(r"(?m)^((?:\.r\d+,? )+)\{ --ink: (?:var\()?([-#\w]+)", sheet)
            for role in re.findall(r"\d+", roles)}


def shown_rows(player):
    """Each with its styles. A run of blank rows shrinks to one."""
    rows = player.rows
    if rows[STATUS_ROW].startswith("Level"):
        rows[STATUS_ROW] = rows[STATUS_ROW][:STATUS_SHOWN]
    return [(row, player.styles[y * 80:y * 80 + 80]) for y, row in enumerate(rows) if row or (y > 0 and rows[y - 1])]


def draw(rows):
    colors = inks()
    width, height = max(len(row) for row, _ in rows) * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
             ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="20">',
             '<rect width="100%" height="100%" fill="#060504"/>']
    for y, (row, styles) in enumerate(rows):
        for role, run in itertools.groupby(range(len(row)), lambda x: None if row[x] == " " else styles[x] & 15):
            columns = list(run)
            if role is not None:
                lines.append(f'<text x="{MARGIN + columns[0] * CELL_WIDTH}" y="{MARGIN + y * CELL_HEIGHT + 19}"'
                             f' textLength="{len(columns) * CELL_WIDTH}" fill="{colors[role]}">'
                             f"{html.escape(row[columns[0]:columns[-1] + 1])}</text>")
    return "\n".join([*lines, "</svg>\n"])


def pictures(server):
    """The text of each, by its file's name."""
    player, drawn = in_dungeon(server, DUNGEON), {}
    for name, keys in SCENES.items():
        player.press(keys)
        drawn[f"{name}.svg"] = draw(shown_rows(player))
    return drawn


if __name__ == "__main__":
    owner = unittest.TestCase()
    try:
        for file, text in pictures(Server(owner)).items():
            (FOLDER / file).write_text(text)
    finally:
        owner.doCleanups()
