"""The benchmarks can all be found, and one of them runs. No time is judged here."""
import subprocess
import unittest


def run(*words):
    return subprocess.run(["tests/bench/run", *words], capture_output=True, text=True, check=False)


class Run(unittest.TestCase):
    def test_a_wrong_name_gets_the_list_and_runs_nothing(self):
        result = run("talk=3", "nonesuch")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, r"(?s)no benchmark nonesuch.*\n  logins .*\n  site-flood ")

    def test_it_takes_a_size(self):
        result = run("talk=3")
        self.assertRegex(result.stdout, r"a line to 3 watchers +[\d.]+ ms", result.stderr)
