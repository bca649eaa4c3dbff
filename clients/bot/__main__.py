"""Plays Rogue on a rogued server, as a bot. See docs/bots.md."""
import argparse
import contextlib
import statistics
import sys
from pathlib import Path
from urllib.parse import urlsplit

from .connection import Connection, ServerError
from .player import play


def address(text: str) -> tuple[str, int]:
    parts = urlsplit("//" + text)
    return parts.hostname or "localhost", parts.port or 6510


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def run(server: tuple[str, int], games: int, dungeon: int | None, key_file: Path | None) -> None:
    play_key, depths = "", []
    if key_file:
        key_file.touch(0o600)
        play_key = key_file.read_text().strip()
    with contextlib.closing(Connection(server, play_key)) as connection:
        if key_file and not play_key:
            key_file.write_text(connection.play_key + "\n")
        elif key_file and connection.play_key != play_key:
            raise ServerError(f"the key in {key_file} is not known here. Remove the file to be a new player")
        for number in range(games):
            result = play(connection, None if dungeon is None else dungeon + number)
            depths.append(result.deepest)
            print(f"Game {number + 1}: {result.ending}", flush=True)
    print(f"Deepest level: median {statistics.median(depths):g}, best {max(depths)}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python3 -m {__package__}", description=__doc__)
    parser.add_argument("server", metavar="HOST[:PORT]", nargs="?", type=address, default="localhost",
                        help="the server's cells port (default: localhost:6510)")
    parser.add_argument("--games", metavar="N", type=count, default=1, help="how many to play (default: 1)")
    parser.add_argument("--dungeon", metavar="N", type=int, help="play dungeons N, N+1 and so on, not ranked games")
    parser.add_argument("--key-file", metavar="FILE", type=Path,
                        help="keep the play key here, to be the same player next time and finish a broken-off game")
    arguments = parser.parse_args()
    try:
        run(**vars(arguments))
    except (ServerError, OSError, UnicodeError) as error:
        sys.exit("{}, port {}: {}".format(*arguments.server, error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
