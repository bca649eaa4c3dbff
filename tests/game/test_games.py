"""The regression games hold the rules in place, through rogue-trace."""
import hashlib
import subprocess
import tempfile
import unittest

from tests.game.recording import GAMES, load, trace
from tests.support.server import program


class RegressionGames(unittest.TestCase):
    def test_each_game_gives_its_digest(self):
        names = sorted(path.stem for path in GAMES.glob("*.game"))
        self.assertLess({"win", "death", "quit"}, set(names))
        for name in names:
            with self.subTest(name):
                game = load(name)
                run = trace(game.arguments(), game.keys)
                last_line = run.stdout.decode().splitlines()[-1]
                self.assertEqual((run.returncode, run.stderr), (0, b""))
                self.assertEqual(last_line if last_line.startswith("end ") else None, game.end)
                self.assertEqual(hashlib.sha256(run.stdout).hexdigest(), game.digest)

    def test_the_three_endings_need_no_wizard_and_no_special_key(self):
        for name, ending in ("win", "won"), ("death", "killed"), ("quit", "quit"):
            game = load(name)
            self.assertEqual((game.wizard, game.options, game.end.split()[1]), (False, "", ending))
            self.assertFalse(set(game.keys) & set(b"\n\r\x03S+"))


class CommandLine(unittest.TestCase):
    def test_a_bad_dungeon_number_gets_the_usage(self):
        for arguments in [], ["x"], ["1x"], ["-1"], [str(2**32)], ["1", "2"], ["--what", "1"]:
            run = trace(arguments)
            self.assertEqual((run.returncode, run.stdout), (2, b""), arguments)
            self.assertIn(b"usage: rogue-trace", run.stderr)

    def test_a_wrong_option_is_named(self):
        run = trace(["--options", "terse,jmup", "1"])
        self.assertEqual(run.returncode, 2)
        self.assertIn(b'"jmup"', run.stderr)


class Check(unittest.TestCase):
    def test_a_game_that_differs_from_its_recording_fails_and_is_shown(self):
        with tempfile.NamedTemporaryFile("w", suffix=".trace") as altered:
            altered.write((GAMES.parent / "original/1-openings/1.trace").read_text().replace("25 +0,+0", "26 +0,+0"))
            altered.flush()
            run = subprocess.run([GAMES.with_name("check"), program("rogue-trace"), altered.name], capture_output=True)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stdout.decode(), r"(?s)expected:.*26 \+0.*got:.*25 \+0.*0 passed, 1 failed")
