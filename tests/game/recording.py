"""Reads the regression games in games/, and plays keys through rogue-trace."""
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

GAMES = Path(__file__).with_name("games")


@dataclass
class Recording:
    dungeon: int
    wizard: bool
    options: str
    digest: str
    end: str | None  # The whole last line of the trace, if the game ends.
    keys: bytes

    def arguments(self) -> list[str]:
        return ["--wizard"] * self.wizard + ["--options", self.options, str(self.dungeon)]


def load(name: str) -> Recording:
    head, _, keys = (GAMES / f"{name}.game").read_text().partition("\nkeys")
    fields = dict(line.split(" ", 1) for line in head.splitlines())
    end = f"end {fields['end']}" if "end" in fields else None
    options = fields.get("options", "")
    return Recording(int(fields["dungeon"]), "wizard" in fields, options, fields["digest"], end, bytes.fromhex(keys))


def trace(arguments: list[str], keys: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    program = Path(os.environ.get("ROGUED_BUILD", "build"), "bin", "rogue-trace")
    return subprocess.run([program, *arguments], input=keys, capture_output=True, check=False)
