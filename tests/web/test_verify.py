"""What a replay must agree with, and whose word is taken for what is shown of a game."""
import json

from tests.server.players import finish_ranked, in_ranked_game
from tests.web.site import SiteTest


class Verify(SiteTest):
    def test_a_forged_screen_or_pack_is_never_shown(self):
        site = self.serve_ranked()
        player = in_ranked_game(site, options="fruit=forge")
        player.quit_game()
        self.await_rows(site, "SELECT standing FROM games", [(1,)])
        game = site.api("games/1")
        self.assertIn("Level: 1", game["last_screen"][23])
        self.assertIn("mace", str(game["pack"]))
        self.assertNotIn("FORGED", json.dumps(game) + site.page("/games/1"))
        self.assertIn("1 confirmed, 0 not", site.control("verify").stdout)

    def test_an_old_game_whose_screen_and_history_differ_verifies_and_keeps_them(self):
        site = self.serve_ranked()
        finish_ranked(site, "quit")
        finish_ranked(site, "death")
        self.await_rows(site, "SELECT standing FROM games", [(1,), (1,)])
        site.stop()
        site.query("UPDATE recordings SET outcome = (SELECT outcome FROM recordings WHERE game = 2)")
        site.start()
        self.assertIn("2 confirmed, 0 not", site.control("verify").stdout)
        for field in ("last_screen", "history"):
            self.assertEqual(site.api("games/1")[field], site.api("games/2")[field])

    def test_each_field_of_the_result_is_compared(self):
        site = self.serve_ranked()
        finish_ranked(site, "death")
        self.await_rows(site, "SELECT standing FROM games", [(1,)])
        for column, change in (("ending", 3), ("killer", 1), ("gold", 1), ("depth", 1), ("deepest", 1), ("turns", 1),
                               ("standing", 2)):  # The last makes it a wizard's game.
            site.query(f"UPDATE games SET {column} = {column} + {change}")
            self.assertIn("0 confirmed, 1 not", site.control("verify", check=False).stdout, column)
            site.query(f"UPDATE games SET {column} = {column} - {change}")
        self.assertIn("1 confirmed, 0 not", site.control("verify").stdout)
