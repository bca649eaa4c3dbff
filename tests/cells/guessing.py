"""Runs each client's guessing on a script: what a real server sent, and the keys, in the order that a slow link gives.

A script's line is `n` (a new connection), `s` (more from the server) or `k` (keys), then bytes in hex. For each, a
driver prints the cursor, how many keys ahead it has drawn, a digest of the screen, and each cell that it has guessed.
"""
import lzma
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter, namedtuple
from pathlib import Path

from tests.cells import client as cells
from tests.mega65.bot import GREETING
from tests.support.server import BUILD

HERE = Path(__file__).parent
STEPS = dict(zip(b"hjklyubn", [(0, -1), (1, 0), (-1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]))

Shown = namedtuple("Shown", "cursor ahead digest guessed")
# `is_step` is for a plain one, `is_easy` for one onto ground in sight with no monster in view.
Turn = namedtuple("Turn", "key answer cursor hero is_step is_easy is_idle")


def run(command, script):
    text = "".join(f"{kind}{data.hex()}\n" for kind, data in script)
    lines = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return [Shown((row, column), ahead, digest, {(y, x): chr(glyph) for y, x, glyph in zip(*[iter(rest)] * 3)})
            for row, column, ahead, digest, *rest in (map(int, line.split()) for line in lines)]


def in_terminal(script):
    return run([BUILD / "tests/bin/guess-driver"], script)


def in_browser(script):
    with tempfile.TemporaryDirectory() as folder:
        for source in [*(HERE.parents[1] / "clients/web").glob("*.js"), HERE / "guess_driver.mjs"]:
            shutil.copy(source, folder)
        Path(folder, "package.json").write_text('{"type": "module"}')
        return run(["node", f"{folder}/guess_driver.mjs"], script)


def take_heard(client):
    heard, client.heard = bytes(client.heard), bytearray()
    return heard


def has_monster(client):
    return 8 in client.styles or 24 in client.styles


def is_easy(client, step):
    """Judged by the server's own screen, which a slow client has not seen yet."""
    (row, column), (down, right) = client.hero, step
    ahead = [(row + down) * 80 + column + right, (row + down) * 80 + column, row * 80 + column + right]
    return not has_monster(client) and all(client.glyphs[at] not in b" -|" for at in ahead)


def record(client, keys):
    """Plays the keys one by one, until they or the game end."""
    turns, count = [], ""
    for key in keys:
        at_command = client.wait == 0
        is_step = at_command and key in STEPS and count in ("", "1")
        easy = is_step and is_easy(client, STEPS[key])
        count = count + chr(key) if at_command and chr(key).isdigit() else ""
        client.press([key])
        turns.append(Turn(key, take_heard(client), divmod(client.pen, 80), client.hero, is_step, easy,
                          at_command and (key in b"; " or count == "1")))
        if client.records[cells.LAYOUT][0] == 4 and client.prompt == 0:
            break
    return turns


def schedule(turns, gaps, round_trip, jitter=0.1):
    """The order in which the client meets each key and each answer, as (time, is_answer, index)."""
    chance, events, now, arrival = random.Random(1), [], 0, 0
    for index, gap in zip(range(len(turns)), gaps):
        now += gap
        arrival = max(arrival, now + round_trip * chance.uniform(1 - jitter, 1 + jitter))
        events += [(now, False, index), (arrival, True, index)]
    return sorted(events)


def opening_script(client):
    """All that has passed so far, as if nothing had been guessed."""
    return [("n", GREETING), ("k", bytes(client.sent)), ("s", take_heard(client)[len(GREETING):])]


def script_of(turns, events):
    return [("s", turns[index].answer) if is_answer else ("k", bytes([turns[index].key]))
            for _, is_answer, index in events]


def begin_trace(server, path):
    """Starts the game of one of Rogue's recorded traces. Returns the client, and the keys."""
    text = lzma.open(path, "rt").read()
    options = re.search(r"(?m)^options (.*)", text)
    client = cells.Client(server.address("cells"), options=options[1] if options else "")
    client.begin(int(text.split()[1]))
    return client, bytes.fromhex("".join(re.findall(r"(?m)^key (..)", text)))


def score(turns, events, shown):
    """Counts steps, those shown at once, guesses, and those taken back, on a whole screen."""
    totals, standing, guessed, wrong, answered = Counter(), set(), set(), set(), 0
    for (_, is_answer, index), now in zip(events, shown[-len(events):]):
        if is_answer:
            answered = index + 1
            standing.discard(index)
        last = answered + now.ahead - 1
        drawn = {at for at in range(answered, last + 1) if turns[at].is_step}
        if last in drawn and now.cursor != turns[last].hero:
            wrong.add(last)
        wrong |= standing - drawn
        guessed |= drawn
        standing = drawn
        if not is_answer and turns[index].is_step:
            totals["steps"] += 1
            totals["steps at once"] += index in drawn
            totals["easy steps"] += turns[index].is_easy
            totals["easy steps at once"] += turns[index].is_easy and index in drawn
    totals.update({"guesses": len(guessed), "taken back": len(wrong)})
    return totals
