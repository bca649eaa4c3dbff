"""A slow line is enough."""
import statistics
import unittest

from tests.terminals import bench_bytes

NCURSES_BYTES_PER_STEP = 16.2  # Rogue 5.4.4 behind telnetd, on an xterm.
FOUR_SECONDS_AT_2400_BAUD = 4 * 2400 // 10


class Bytes(unittest.TestCase):
    def setUp(self):
        self.server = bench_bytes.serve(self)

    def test_a_step_costs_no_more_than_under_ncurses(self):
        walks = {dungeon: bench_bytes.plan_walk(self.server, dungeon, 150) for dungeon in range(1, 5)}
        for name in ("xterm", "ansi", "vt100", "vt52"):
            cost = bench_bytes.bytes_per_step(self.server, walks, name, monochrome=True)
            self.assertTrue(3 < cost <= NCURSES_BYTES_PER_STEP, f"{name}: {cost}")

    def test_a_level_seen_as_far_as_its_stairs_is_repainted_in_four_seconds(self):
        keys = [key for dungeon in range(1, 41) if (key := bench_bytes.explore(self.server, dungeon, whole=False))]
        for name in ("ansi", "petscii80"):
            size = statistics.median(bench_bytes.repaint_size(self.server, key, name, monochrome=False) for key in keys)
            self.assertTrue(200 < size <= FOUR_SECONDS_AT_2400_BAUD, f"{name}: {size}")
