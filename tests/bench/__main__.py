"""The one command that runs every benchmark."""
import inspect
import sys
import time

from tests.bench import (bot_games, crowds, logins, long_games, material, migration, pages, play, site_load, steps,
                         storage)
from tests.cells.bench_guesses import guesses
from tests.cells.bench_link import slow_link
from tests.support.server import allow_most_descriptors
from tests.terminals.bench_bytes import wire_bytes

QUICK = [play.routes, logins.logins, steps.steps, pages.pages, crowds.contest, crowds.talk, long_games.long_game,
         migration.migration]
OTHERS = [material.prepare, play.watchers, play.memory, play.crowd, play.abuse, bot_games.bot, guesses, slow_link,
          wire_bytes, crowds.large_contest, site_load.site_flood, site_load.site_abuse, storage.size, storage.commands,
          storage.archive]


def name_of(benchmark):
    return benchmark.__name__.replace("_", "-")


def usage():
    lines = ["usage: tests/bench/run NAME[=SIZE]...", "Build with tests/run first. See also tests/bench/versus."]
    for heading, group in ("The name quick runs all of these, each in seconds:", QUICK), ("Others:", OTHERS):
        lines += ["", heading, *(f"  {name_of(each):15}{inspect.getdoc(each).splitlines()[0]}" for each in group)]
    return "\n".join(lines)


def parse(word):
    """Returns the benchmarks that the word asks for, each with its arguments."""
    name, has_size, size = word.partition("=")
    if word == "quick":
        return [(each, []) for each in QUICK]
    benchmark = next((each for each in QUICK + OTHERS if name_of(each) == name), None)
    if not benchmark:
        sys.exit(f"there is no benchmark {name}\n{usage()}")
    if has_size and not inspect.signature(benchmark).parameters:
        sys.exit(f"{name} takes no size")
    if has_size and not (size.isdecimal() and int(size) > 0):
        sys.exit(f"the size in {word} is not a whole number above 0")
    return [(benchmark, [int(size)] if has_size else [])]


def main():
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(usage())
        return
    allow_most_descriptors()
    for benchmark, arguments in [each for word in sys.argv[1:] for each in parse(word)]:
        print(f"== {name_of(benchmark)}", flush=True)
        start = time.monotonic()
        benchmark(*arguments)
        print(f"   ({time.monotonic() - start:.0f} s)", flush=True)


main()
