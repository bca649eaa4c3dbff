"""The room that a short game takes, with its indexes, its places and its line of the xlogfile."""
import re
import subprocess
import time

from tests.scores.folders import file_size
from tests.server.players import in_dungeon
from tests.support.server import BUILD
from tests.web.site import SiteTest


class Size(SiteTest):
    def test_a_game_of_330_keys_takes_under_1500_bytes(self):
        site, games = self.serve(), 400
        site.stop()
        before = file_size(site)
        subprocess.run([BUILD / "tests" / "bin" / "play-games", site.data / "rogue.db", str(games), "330", "16"],
                       check=True)
        self.assertLess((file_size(site) - before) / games, 1500)
        self.assertIn(f"{games} confirmed, 0 not", site.control("verify").stdout)

    def test_the_server_times_keys_in_those_steps(self):
        site = self.serve()
        player = in_dungeon(site, 27)
        for key in b"lhlhlhlh":
            time.sleep(0.011)
            player.press(bytes([key]))
        site.stop()
        inputs = b"".join(piece for piece, in site.query("SELECT bytes FROM save_inputs ORDER BY start"))
        numbers = re.findall(rb"(?s)([\x80-\xff]*[\x00-\x7f]).", inputs)
        delays = [sum((byte & 127) << 7 * place for place, byte in enumerate(number)) // 4 for number in numbers]
        self.assertGreaterEqual(sum(delays), 64)
        self.assertEqual([delay % 16 for delay in delays], [0] * 8)
