"""How many steps show at once, and how many are taken back, when recorded games are played over a slow link.

A real server answers the keys, and the rogue command's own code guesses. Only the link's delay is simulated.
ROGUED_TRACES names another folder of traces.
"""
import os
from collections import Counter, defaultdict
from pathlib import Path

from tests.bench.measure import serving
from tests.cells import guessing

GAP_MS = 200
TRACES = Path(os.environ.get("ROGUED_TRACES", Path(__file__).parents[1] / "game" / "original" / "3-play"))

# A program types keys that a person would not: a sign to mark its place, spare spaces, and a count of one.
PACES = {"every key as recorded": lambda turn: GAP_MS,
         "idle keys taking no time": lambda turn: 0 if turn.is_idle else GAP_MS}


def guesses(games=None):
    """The steps that are guessed, and guessed wrongly, in the first SIZE of the original's recorded games."""
    totals = defaultdict(Counter)
    with serving() as server:
        for path in sorted(TRACES.glob("*.trace.xz"))[:games]:
            client, keys = guessing.begin_trace(server, path)
            opening, turns = guessing.opening_script(client), guessing.record(client, keys)
            client.close()
            for pace, gap_after in PACES.items():
                for round_trip in (150, 300):
                    events = guessing.schedule(turns, [0, *map(gap_after, turns)], round_trip)
                    shown = guessing.in_terminal(opening + guessing.script_of(turns, events))
                    totals[pace, round_trip] += guessing.score(turns, events, shown)
    for (pace, round_trip), total in totals.items():
        print(f"{pace}, {round_trip} ms: of {total['steps']:,} steps {total['steps at once'] / total['steps']:.1%} "
              f"at once; of {total['easy steps']:,} onto known ground with no monster in view "
              f"{total['easy steps at once'] / total['easy steps']:.1%}; "
              f"of {total['guesses']:,} guesses {total['taken back'] / total['guesses']:.2%} taken back")
