"""Finished and live games on the site: their pages, downloads and exports, and names that try to be more than text."""
import csv
import io
import json
import re
import struct
import urllib.parse
from html.parser import HTMLParser

from tests.game import recording
from tests.mega65.bot import ENTER
from tests.scores.folders import OPTIONS, USUAL_OPTIONS, base_128, lengthen_save
from tests.server.players import SCORE_FILE, Player, in_dungeon, traced_rows
from tests.support.emulator import Emulator
from tests.support.server import until
from tests.support.terminal import Terminal
from tests.web.site import SiteTest, score_file_with_names

AWKWARD = [b"<script>alert(1)</script>", b"=1+1", b"\"'>&amp;,%s%n", b" @a\tgold=9\nname=x\x1b[2J\xff"]
SHOWN = ["<script>alert(1)</script>", "=1+1", "\"'>&amp;,%s%n", " @a?gold=9?name=x?[2J?"]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def xlog_lines(text):
    return [dict(field.split("=") for field in line.split("\t")) for line in text.splitlines()]


def ttyrec_frames(data):
    stream = io.BytesIO(data)
    while head := stream.read(12):
        seconds, microseconds, length = struct.unpack("<III", head)
        yield round(seconds + microseconds / 1e6, 3), stream.read(length)


class GamesTest(SiteTest):
    def test_names_stay_text(self):
        site = self.serve()
        site.control("import-scores", score_file_with_names(site.folder, AWKWARD))
        for game, name in enumerate(SHOWN, 1):
            for path in ("/", "/scores", "/games", f"/games/{game}", "/scores?name=" + urllib.parse.quote(name)):
                page = Page(site.page(path))
                self.assertIn(name, page.text, path)
                self.assertNotIn("script", dict(page.tags), path)
            self.assertIn(("a", {"class": site.api(f"games/{game}")["ending"], "href": f"/games/{game}"}), page.tags)
            self.assertIn(name, [attributes.get("value") for _, attributes in page.tags])
        self.assertEqual([score["name"] for score in site.api("scores")["scores"]], SHOWN)
        self.assertEqual([game["name"] for game in json.loads(site.control("export", "json").stdout)], SHOWN)
        self.assertEqual([row["name"] for row in csv.DictReader(io.StringIO(site.control("export", "csv").stdout))],
                         [SHOWN[0], "'=1+1", SHOWN[2], "'" + SHOWN[3]])
        self.assertEqual([line["name"] for line in xlog_lines(site.page("/xlogfile"))],
                         [name.replace("=", "_") for name in SHOWN])

    def test_every_link_on_the_site_leads_somewhere_on_it(self):
        site = self.serve_ranked()
        site.finish("death", "Mortimer")
        in_dungeon(site, 1).take_turn()
        site.control("import-scores", SCORE_FILE)
        seen, queue = {"/"}, ["/"]
        while queue:
            response = site.fetch(path := queue.pop())
            self.assertEqual(response.status, 200, path)
            self.assertIn("default-src 'none'", response.headers["Content-Security-Policy"])
            tags = Page(response.text).tags if "html" in response.headers["Content-Type"] else []
            for link in {attributes.get("href") or attributes.get("src") for _, attributes in tags} - {None, "#main"}:
                self.assertRegex(link, "^/(?!/)")
                queue += {link} - seen
                seen.add(link)
        self.assertLessEqual({"/players/Mortimer", "/games/1/replay", "/games/1.cast", "/watch/2", "/stats"}, seen)

    def test_a_game_in_full(self):
        site = self.serve_ranked()
        site.finish("death", "Mortimer")
        game, page = site.api("games/1"), Page(site.page("/games/1"))
        self.assertEqual([game[field] for field in ("name", "gold", "killer", "depth", "rank", "standing")],
                         ["Mortimer", 87, "hobgoblin", 2, 1, "ranked"])
        self.assertEqual(game["history"][-1],
                         {"turn": game["turns"], "depth": 2, "hit_points": 0, "max_hit_points": 22})
        for words in ["REST IN PEACE", "Ranked 1 of 1", *game["pack"], *game["last_screen"]]:
            self.assertIn(words, page.text)
        self.assertIn("Hp:  0(22)", game["last_screen"][23])
        self.assertEqual([attributes["class"] for tag, attributes in page.tags if tag == "path"],
                         ["depth", "capacity", "health"])
        self.assertIn("Mortimer", site.page("/").partition("Recent deaths")[2])

    def test_only_a_death_that_happened_here_has_a_year_on_its_stone(self):
        site = self.serve_ranked()
        site.finish("death", "Mortimer")
        site.control("import-scores", SCORE_FILE)
        stones = [site.page(f"/games/{number}").partition("REST IN PEACE")[2].partition("</pre>")[0]
                  for number in (1, 5)]
        self.assertEqual([("killed by" in stone, bool(re.search(r" 2\d{3} ", stone))) for stone in stones],
                         [(True, True), (True, False)])

    def test_downloads_show_every_screen_that_the_player_saw(self):
        site, game = self.serve_ranked(), recording.load("death")
        site.finish("death", "Mortimer")
        frames = list(ttyrec_frames(site.fetch("/games/1.ttyrec").data))
        head, *events = map(json.loads, site.page("/games/1.cast").splitlines())
        self.assertEqual(head, {"version": 2, "width": 80, "height": 24})
        self.assertEqual(events, [[time, "o", data.decode()] for time, data in frames])
        self.assertEqual(frames, sorted(frames, key=lambda frame: frame[0]))

        terminal = Emulator()
        statuses = {rows[-1]: rows for rows, at_command in traced_rows(game.dungeon, game.keys) if at_command}
        for _, data in frames:
            terminal.feed(data)
            if (rows := statuses.get(terminal.line(23))) and rows == terminal.lines()[1:]:
                del statuses[rows[-1]]
        self.assertEqual(statuses, {})

        old_client = site.say(b"GET /games/1.cast HTTP/1.0\r\n\r\n").partition(b"\r\n\r\n")[2]
        self.assertEqual(old_client.decode(), site.page("/games/1.cast"))
        self.assertTrue(site.say(b"HEAD /games/1.cast HTTP/1.0\r\n\r\n").endswith(b"\r\n\r\n"))
        inputs = site.query("SELECT inputs FROM recordings")[0][0]
        site.query("UPDATE recordings SET inputs = x'80'")
        self.assertEqual(site.fetch("/games/1.cast").status, 404)
        site.query("UPDATE recordings SET inputs = ?", inputs)
        site.control("import-scores", SCORE_FILE)
        site.control("remove-score", 1)
        for number in (0, 1, 2, 99):
            self.assertEqual(site.fetch(f"/games/{number}.ttyrec").status, 404)

    def test_a_download_cuts_pauses_short_and_ends_on_the_tombstone(self):
        site, game = self.serve(), recording.load("death")
        player = in_dungeon(site, game.dungeon)
        player.press(game.keys[:1])
        site.stop()
        hour, second = base_128(3600_000 * 4), base_128(1000 * 4)
        lengthen_save(site, hour + b"i" + second + b" " + (base_128(1000 * 4 + OPTIONS) + USUAL_OPTIONS) * 60, 1000)
        site.start()
        player = Player(site, player.key, resume=True)
        player.press(game.keys[1:] + ENTER)
        player.press(ENTER + b"n27" + ENTER)
        player.expect("Level: 1 ")  # The scores may have been drawn once more, unasked.
        player.take_turn()
        player.quit_game()
        self.await_rows(site, "SELECT count(*) FROM games", [(2,)])
        for number, ending in [(2, "^guest-1: Quit on level 1"),
                               (1, "(?s)REST IN PEACE.*guest-1: Killed by a hobgoblin")]:
            terminal, screens = Emulator(), []
            for time, data in ttyrec_frames(site.fetch(f"/games/{number}.ttyrec").data):
                terminal.feed(data)
                screens.append((time, "\n".join(terminal.lines())))
            self.assertRegex(screens[-1][1], ending)
            self.assertEqual(screens[-2][1], screens[-1][1])
        pauses = [round(later - earlier, 3) for (earlier, _), (later, _) in zip(screens, screens[1:])]
        self.assertEqual([pause for pause in pauses if pause >= 1][:3], [2, 1, 2])
        self.assertEqual((max(pauses), pauses[-2:]), (2, [2, 2]))
        self.assertIn("Hp:  0(22)", screens[-3][1])

    def test_lines_of_the_xlogfile_never_move(self):
        site = self.serve_ranked(routes=("http", "cells", "tls"))
        leaver = Terminal(site, "tls")
        leaver.play_key()
        leaver.send("anLeaver\rqpQy")
        leaver.expect("Quit on level 1")
        until(lambda: site.page("/xlogfile"))
        site.finish("death", "Offender")
        site.finish("quit", "Stayer")
        before = site.page("/xlogfile")
        self.assertEqual([(line["name"], line["death"]) for line in xlog_lines(before)],
                         [("Leaver", "quit"), ("Offender", "killed by a hobgoblin"), ("Stayer", "quit")])

        site.control("rename", "Stayer", "LongerName")
        site.control("remove-score", 2)
        leaver.send("\r\rady")
        leaver.expect("Your account is deleted")
        after = site.page("/xlogfile")
        self.assertEqual(list(map(len, after.splitlines())), list(map(len, before.splitlines())))
        self.assertEqual([(line["name"], line["standing"]) for line in xlog_lines(after)],
                         [("______", "ranked"), ("_", "removed"), ("Stayer", "ranked")])
        self.assertEqual(site.control("export", "xlogfile").stdout, after)
        self.assertEqual([game["name"] for game in site.api("games")["games"]], ["LongerName", "nobody"])
        self.assertEqual(site.api("scores?name=lea")["scores"], [])
        self.assertEqual(site.fetch("/players/Leaver").status, 404)

    def test_ranges_of_the_xlogfile(self):
        site = self.serve()
        self.assertEqual(site.page("/xlogfile"), "")
        site.fill(1500, 50)
        whole = site.fetch("/xlogfile").data
        size = len(whole)
        self.assertEqual([int(line["game"]) for line in xlog_lines(whole.decode())], list(range(1, 1501)))
        head = site.fetch("/xlogfile", method="HEAD").headers
        self.assertEqual((head["Content-Length"], head["Accept-Ranges"]), (str(size), "bytes"))
        for asked, start, end in [("0-0", 0, 1), ("77-", 77, size), ("1000-99999", 1000, 100000),
                                  (f"{size - 1}-{size * 2}", size - 1, size), ("-5", size - 5, size),
                                  (f"-{size * 2}", 0, size)]:
            response = site.fetch("/xlogfile", {"Range": f"bytes={asked}"})
            self.assertEqual((response.status, response.headers["Content-Range"], response.data),
                             (206, f"bytes {start}-{end - 1}/{size}", whole[start:end]))
        response = site.fetch("/xlogfile", {"Range": f"bytes={size}-"})
        self.assertEqual((response.status, response.headers["Content-Range"]), (416, f"bytes */{size}"))
        for ignored in ("bytes=9-1", "bytes=0-1,5-6", "lines=1-", "bytes=-"):
            self.assertEqual(site.fetch("/xlogfile", {"Range": ignored}).data, whole)

    def test_exports_agree_with_the_api_and_need_no_server(self):
        site = self.serve()
        self.assertEqual(json.loads(site.control("export", "json").stdout), [])
        site.fill(1000, 50)
        newest, xlogfile = site.api("games?limit=100")["games"], site.page("/xlogfile")
        site.stop()
        games = json.loads(site.control("export", "json").stdout)
        self.assertEqual((len(games), games[:-101:-1]), (1000, newest))
        self.assertEqual(list(csv.DictReader(io.StringIO(site.control("export", "csv").stdout))),
                         [{field: "" if value is None else str(int(value) if isinstance(value, bool) else value)
                           for field, value in game.items()} for game in games])
        self.assertEqual(site.control("export", "xlogfile").stdout, xlogfile)
        refused = site.control("export", "xml", check=False)
        self.assertEqual((refused.returncode, refused.stdout), (1, ""))
        self.assertIn("xlogfile, csv and json", refused.stderr)

    def test_a_live_game_gives_away_nothing_and_a_numbered_one_is_not_ranked(self):
        site = self.serve({"server.hostname": "rogue.example"})
        player = in_dungeon(site, 987654321)
        player.take_turn()
        live = until(lambda: [game for game in site.api("live")["games"] if game["turns"]])[0]
        self.assertEqual((live["name"], live["depth"], live["numbered"]), ("guest-1", 1, True))
        until(lambda: site.fetch("/players/guest-1").status == 200)
        for path in ("/", "/watch", f"/watch/{live['id']}", "/api/v1/live", "/players/guest-1"):
            self.assertNotRegex(site.page(path), f"987654321|127.0.0.1|{player.key}")
        player.quit_game()
        until(lambda: site.api("games")["games"])
        self.assertEqual(site.fetch(f"/watch/{live['id']}").getheader("Location"), "/games/1")
        self.assertIn("Not ranked", site.page("/games/1"))
        self.assertEqual(site.api("scores")["total"], 0)
        self.assertIn("standing=numbered", site.page("/xlogfile"))

    def test_the_mega65_client_dials_this_server(self):
        site = self.serve({"server.hostname": "rogue.example"})
        self.assertIn(f"telnet rogue.example {site.ports['telnet']}", site.fetch("/", {"Host": "other.example"}).text)
        site.control("mega65", f"rogue.example:{site.ports['cells']}", site.folder)
        for name in ("rogue.prg", "rogue.d81"):
            self.assertEqual(site.fetch(f"/mega65/{name}", {"Host": "other.example"}).data,
                             (site.folder / name).read_bytes())
        without_cells = self.serve(routes=("http",))
        self.assertNotIn("/mega65/", without_cells.page("/"))
        self.assertEqual(without_cells.fetch("/mega65/rogue.prg").status, 404)
