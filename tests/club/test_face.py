"""The server's name and welcome, the lobby's right half, the boards, and the closing screen."""
import re

from tests.club.club import ClubTest, reload, write
from tests.contests.contest import create, entrant, push, quit_to_table, take_gold
from tests.mega65.bot import ENTER
from tests.server.players import SCORE_FILE, Player, in_dungeon, named
from tests.support.server import until
from tests.support.terminal import Terminal

CLUB = {"server.name": "Café <Rogue>", "server.contact": "keeper@example.org"}
RULES = "".join(f"Rule {number}: leave the dungeon as you would wish to find it.\n" for number in range(1, 31))


def right_half(site):
    player = Player(site)
    player.close()
    return "\n".join(row[40:].strip() for row in player.rows)


class Welcome(ClubTest):
    def test_it_is_in_the_lobby_and_on_the_site_and_is_reloaded(self):
        site = self.serve_club(CLUB, welcome="\ufeffDon’t \x1bscum.  \r\n\r\n\r\n\x1b[1;32mBe <b>kind</b>.\x1b[0m\r\n")
        self.assertEqual([row[:39].rstrip() for row in Player(site).rows[:5]],
                         ["Cafe <Rogue>", "Don't  scum.", "", "Be <b>kind</b>.", "Contact: keeper@example.org"])
        self.assertIn("Don’t  scum.\n\nBe &lt;b&gt;kind", site.page("/"))
        for path in ("/", "/scores", "/play", "/no-such-page", "/games/9"):
            self.assertRegex(site.fetch(path).text, "(?s) - Café &lt;Rogue&gt;</title>.*Contact: keeper@example.org")
        write(site, welcome="Closed on Sundays.")
        reload(site)
        self.assertIn("Closed on Sundays.", Player(site).text)
        until(lambda: "Closed on Sundays." in site.page("/"), "the new welcome")

    def test_a_faulty_file_changes_nothing(self):
        site = self.serve_club(welcome="Hello.")
        faulty = {"not UTF-8": "Olé".encode("latin-1"), "UTF-16": "Hi".encode("utf-16"), "too long": RULES * 2}
        for fault, text in faulty.items():
            write(site, welcome=text)
            reload(site)
            self.assertRegex(site.log(), f"welcome is {fault}.*\n.*not reloaded")
            self.assertIn("Hello.", Player(site).text)

    def test_a_long_one_never_hides_the_menu_and_can_be_read_whole(self):
        site = self.serve_club(CLUB, welcome=RULES)
        for size in ((80, 24), (40, 25)):
            terminal = Terminal(site, size=size)
            terminal.expect(r"(?s)Rule 1:.*r\) Rules.*q\) Quit.*Your choice")
            terminal.send("r")
            terminal.expect("Space for more")
        reader = Player(site)
        reader.press(b"r ")
        self.assertRegex(reader.text, "(?s)Rule 30: .*keeper@example.org.*Web site: http://127.0.0.1")


class Highlights(ClubTest):
    def test_they_follow_the_server_and_a_restart(self):
        site = self.serve_club()
        waiting = Player(site)
        site.finish("death", "Ada")
        create(site, "cup", "--dungeon", "own")
        named(site, "Bea").press(b"p")
        wanted = (rf"(?s){site.url('/')}.*Top scores\n1 +87 Ada.*Playing now\nBea, on level 1"
                  ".*Contest cup\nUntil .* UTC.*Latest news.*Contest cup opened")
        until(lambda: re.search(wanted, right_half(site)), lambda: right_half(site))
        waiting.socket.setblocking(False)
        self.assertRaises(BlockingIOError, waiting.socket.recv, 1)
        site.stop()
        site.start()
        until(lambda: "87 Ada" in right_half(site), "the scores")

    def test_they_leave_out_private_and_secret_games(self):
        site = self.serve_club()
        create(site)
        shy = named(site, "Shy")
        shy.press(b"osqp")
        self.assertIn("Hp:", shy.text)
        entrant(site, "Secret")
        self.assertIn("After the contest, see", push(entrant(site, "Early"), b" Qy", "Quit on level").string)
        quit_to_table(take_gold(entrant(site, "Ada")))
        until(lambda: "Ada leads, with 20" in right_half(site), lambda: right_half(site))
        self.assertNotRegex(right_half(site), "Shy|Secret|Playing|Top scores|level")


class Boards(ClubTest):
    def test_the_scores_lead_to_every_board_and_to_replays(self):
        site = self.serve_club()
        site.control("import-scores", SCORE_FILE)
        ada = site.finish("death", "Ada")
        ada.expect(site.url(r"/games/\d+"))
        self.assertIn("Ada", site.page(re.search(r"/games/\d+", ada.text)[0]))
        player = Player(site, ada.key)
        push(player, b"s", "or b for boards")
        push(player, b"b", "Winners")
        for key, shown in ((b"a", r"All time.*a\) 1\. "), (b"b", r"This month.*1\. Ada"), (b"c", r"This week.*1\. Ada"),
                           (b"d", "Winners, won"), (b"e", r"Deepest, .*Ada: level 2")):
            push(player, key, shown)
            push(player, b"q", "Boards")
        push(player, b"y", r"Your games.*a\) [\d-]+: Killed by a hobgoblin")
        push(player, b"a", "Hp:")
        push(player, b"q", "Your games")
        push(Player(site), b"sby", "There are none yet")

    def test_a_long_list_has_pages(self):
        site = self.serve_club()
        player = in_dungeon(site, 1)
        for _ in range(10):
            push(player, b"s Qy", "Quit on level")
            player.press(ENTER + ENTER)
            push(player, b"n1" + ENTER, "Hp:")
        push(player, b"s Qy", "/games/11")
        player = Player(site, player.key)
        push(player, b"sby", r"j\) .*n\) Next page")
        self.assertNotIn("b) ", push(player, b"n", r"a\)[^)]*q\) Back").string)

    def test_five_buttons_reach_them(self):
        player = Player(self.serve_club())
        player.press(b"ofq")
        push(player, b"s", r">\S+ Go on.*b\) Boards")
        push(player, ENTER, "Dungeons of Doom")
