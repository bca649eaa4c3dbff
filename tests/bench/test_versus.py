"""The comparison still runs. Its times are not judged here."""
import json
import subprocess
import unittest


class Versus(unittest.TestCase):
    def test_it_measures_the_floor_and_the_server(self):
        figures = json.loads(subprocess.check_output(["tests/bench/versus", "--players=5", "--rounds=1", "--json"]))
        self.assertEqual(list(figures), ["floor", "rogued"])
        for server in figures.values():
            self.assertEqual([name for name, value in server.items() if value <= 0], [])
        self.assertAlmostEqual(figures["floor"]["bytes_per_key"], 11, delta=1)

    def test_it_plays_in_tls(self):
        words = ["--tls", "--players=3", "--rounds=1", "--seconds=0.5", "--json"]
        figures = json.loads(subprocess.check_output(["tests/bench/versus", *words]))
        self.assertEqual([name for name, value in figures["rogued"].items() if value <= 0], [])
