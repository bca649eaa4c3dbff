"""A folder of the server cannot include one above it, or one beside it."""
import json
import shlex
import subprocess
import unittest
from pathlib import Path

from tests.support.server import BUILD

ROWS = [["base"], ["database"], ["net"], ["players"], ["games"], ["contests"], ["map"], ["present", "lines"],
        ["session"], ["pages"], ["links"], ["web", "control", "news"], ["app"]]


class Layers(unittest.TestCase):
    def test_only_lower_layers_can_be_included(self):
        commands = json.loads((BUILD / "compile_commands.json").read_text())
        row_of = {folder: index for index, row in enumerate(ROWS) for folder in row}
        self.assertEqual(set(row_of), {path.name for path in Path("server").iterdir() if path.is_dir()})
        headers = {folder: next(Path("server", folder).glob("*.h")) for folder in row_of}
        probe = "".join(f'#if __has_include("{header}")\n{folder}\n#endif\n'
                        for folder, header in {**headers, "rules": "game/game.h"}.items())
        for folder, row in row_of.items():
            entry = next(entry for entry in commands if f"server_{folder}.dir" in entry["command"])
            paths = [word for word in shlex.split(entry["command"]) if word.startswith("-I")]
            seen = subprocess.check_output(["cc", "-E", "-P", *paths, "-"], input=probe, text=True, cwd=BUILD / "bin")
            self.assertEqual(set(seen.split()), {folder, *(lower for lower in row_of if row_of[lower] < row)})
