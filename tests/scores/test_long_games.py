"""A game of any length is resumed, finished, checked and replayed a piece at a time."""
import json

from tests.game import recording
from tests.mega65.bot import ENTER
from tests.scores.folders import (OPTIONS, USUAL_OPTIONS, add_copies, allow_conversion, await_chores, base_128,
                                  format_1, hold_back_conversion, lengthen_save, renamings)
from tests.server.players import Player, in_dungeon, seek, traced_rows
from tests.support.server import FULL, MIB, SANITIZED, TIMEOUT, until
from tests.web.site import SiteTest

SIZE = (112 if FULL else 16) * MIB


class LongGames(SiteTest):
    def serve(self, settings=None, **options):
        return super().serve({"limits.replay_ms_per_second": 0, "web.request_seconds": TIMEOUT}, **options)

    def test_memory_does_not_grow_with_a_blob_of_format_1(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game = add_copies(database, 1, renamings(SIZE))
        hold_back_conversion(site)
        for converting in (False, True):
            if converting:
                allow_conversion(site)
            site.start()
            before = site.memory("VmHWM")
            self.assertIn("3 confirmed, 0 not", site.control("verify").stdout)
            self.assertEqual(site.fetch(f"/games/{game}.cast", method="HEAD").status, 200)
            await_chores(site)
            if not SANITIZED:  # ASan keeps what is freed.
                self.assertLess(site.memory("VmHWM") - before, 10 * MIB)
            site.stop()
        self.assertEqual(site.query("SELECT count(*) FROM format_1_recordings"), [(0,)])
        self.assertIn("3 confirmed, 0 not", site.control("verify").stdout)

    def test_a_long_save_is_resumed_finished_and_replayed_with_its_timing(self):
        site, game = self.serve(), recording.load("death")
        player = in_dungeon(site, game.dungeon)
        player.press(game.keys[:1])
        site.stop()
        # The pack is shown now and then, since a download cuts short a screen that stays.
        delays = [1 + index * 37 % 50 for index in range(12000)]
        inputs = [base_128(delay * 4 + OPTIONS) + USUAL_OPTIONS + (b"" if index % 50 else b"\0i\0 ")
                  for index, delay in enumerate(delays)]
        lengthen_save(site, b"".join(inputs), 97)
        site.start()
        player = Player(site, player.key, resume=True)
        player.press(game.keys[1:] + ENTER)
        site.kill()
        site.start()
        await_chores(site)
        self.assertEqual(site.query("SELECT * FROM save_inputs"), [])
        self.assertGreater(site.query("SELECT count(*) FROM recording_pieces")[0][0], 10)
        self.assertIn("hobgoblin", until(lambda: site.api("games/1").get("last_screen"))[0])
        self.assertIn("1 confirmed, 0 not", site.control("verify").stdout)
        times = [json.loads(line)[0] for line in site.page("/games/1.cast").splitlines()[1:]]
        self.assertAlmostEqual(times[-3], sum(delays) / 1000, delta=5)  # The last two are the tombstone.

    def test_seeking_far_into_a_game_of_many_pieces(self):
        """It is long enough that its replay has to thin out its snapshots."""
        site, game = self.serve(start=False), recording.load("death")
        with format_1(site) as database:
            number = add_copies(database, 1, (bytes([OPTIONS]) + USUAL_OPTIONS) * 80000)
        site.start()
        await_chores(site)
        viewer = Player(site)
        viewer.press(b"wrn%d" % number + ENTER)
        viewer.socket.sendall(b" ")
        viewer.expect("Paused at key")
        seek(viewer, b">")
        arrival = next(rows for rows, _ in traced_rows(game.dungeon, game.keys) if "Level: 2" in rows[-1])
        self.assertEqual(viewer.dungeon(), arrival)

    def test_a_garbled_piece_fails_verify_and_nothing_else(self):
        site = self.serve(start=False)
        with format_1(site) as database:
            game = add_copies(database, 2, renamings(100000))
        site.start()
        await_chores(site)
        site.query("UPDATE recording_pieces SET inputs = substr(inputs, 1, 900) WHERE game = ? AND start = 32768", game)
        result = site.control("verify", check=False)
        self.assertIn("3 confirmed, 1 not", result.stdout)
        self.assertIn(f"game {game} does not", result.stderr)
