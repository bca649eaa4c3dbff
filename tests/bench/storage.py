"""The database: the room that a game takes, and the operator's commands."""
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.bench.chores import time_work
from tests.bench.material import SIZES, TOOLS, ranked
from tests.bench.measure import report, serving, timed
from tests.server.players import SCORE_FILE, named
from tests.support.server import MIB


def size():
    """The bytes that a ranked game of 330 keys takes, with all that is stored of it."""
    games = 5000
    for step_ms in (16, 1):  # As the server times keys, and as format 1 did.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rogue.db"
            sizes = []
            for count in (0, games):
                subprocess.run([TOOLS / "play-games", path, str(count), "330", str(step_ms)], check=True)
                sizes.append(path.stat().st_size)
            report(f"a game timed to {step_ms} ms", bytes=(sizes[1] - sizes[0]) / games)


def time_starts(server):
    for top_players in "yes", "no":
        server.stop()
        server.settings["scores.top_players"] = top_players
        report(f"with scores.top_players = {top_players}", ms_to_start=timed(server.start) * 1e3,
               ms_for_scores=timed(lambda: server.control("scores")) * 1e3)


def time_commands(server):
    key = named(server, "Timer").key
    (first_tie,), = server.query("SELECT id FROM games ORDER BY gold, id LIMIT 1")
    (best,), = server.query("SELECT game FROM bests WHERE owner = 1")
    time_work(server, key, "no command", partial(time.sleep, 3))
    time_work(server, key, "GET /xlogfile", partial(server.page, "/xlogfile"))
    for words in (["export", "xlogfile"], ["export", "csv"], ["export", "json"], ["remove-score", first_tie],
                  ["remove-score", best], ["import-scores", SCORE_FILE], ["rename", "guest-1", "Busy"],
                  ["grant", "bot", "Busy"], ["revoke", "bot", "Busy"], ["ban", "Busy"], ["bans"],
                  ["reset-password", "Busy"], ["delete-player", "Busy"]):
        name = " ".join(word for word in words if isinstance(word, str))
        time_work(server, key, name, partial(server.control, *words))


def commands(*sizes):
    """The start, exports and other roguectl commands, and how they hold up a player, among SIZE of the bot's games."""
    for games in sizes or SIZES:
        with serving(["cells", "http"], ranked(games)) as server:
            (count,), = server.query("SELECT count(*) FROM games WHERE player = 1")
            print(f"Among {games:,} games, of which {count:,} are guest-1's, who is renamed Busy:")
            time_starts(server)
            time_commands(server)


def archive(*sizes):
    """Backup, restore and verify, of SIZE of the bot's games. Verify plays every one, so it takes minutes."""
    for games in sizes or SIZES:
        with serving(["cells"], ranked(games)) as server:
            backup = server.folder / "backup"
            seconds = timed(lambda: server.control("backup", backup))
            server.stop()
            report(f"a backup of {games:,} games", MiB=backup.stat().st_size / MIB, s_to_make=seconds,
                   s_to_restore=timed(lambda: server.control("restore", backup)))
            server.start()
            seconds = timed(lambda: server.control("verify", timeout=None))
            report("verify", s=seconds, us_a_game=seconds / games * 1e6, MiB_at_most=server.memory("VmHWM") / MIB)
