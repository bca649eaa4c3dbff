"""rogue on the server's own machine, and what it does to the terminal."""
import os
import pwd
import re
import signal
import subprocess
import termios
from pathlib import Path

from tests.deploy.rogue import STATUS, RogueTest, is_restored, resize, show_pack, start_game, start_game_by_telnet
from tests.scores.folders import format_1
from tests.server.players import Player
from tests.support.server import FULL, Server, children, program, until
from tests.support.terminal import Client


class LocalTest(RogueTest):
    def setUp(self):
        super().setUp()
        self.server = Server(self, routes=("telnet",))

    def local(self, *arguments, **options):
        return self.rogue("--data", self.server.data, *arguments, **options)

    def test_the_user_is_the_player_and_comes_back_to_the_same_game(self):
        first = self.local()
        start_game(first)
        first.send("S")
        first.expect("(?i)save")
        first.send("y")
        first.expect("Your choice")
        first.send("q")
        self.assert_ends(first, 0, "Goodbye")
        self.assertFalse(self.state.exists())
        lobby = self.local()
        lobby.expect("resume your game")
        lobby.expect(f"You are {pwd.getpwuid(os.getuid()).pw_name}")
        self.local("-r").expect(STATUS)

    def test_a_user_cannot_talk_their_way_past_an_invitation(self):
        self.server = Server(self, settings={"moderation.invite_only": "yes"})
        Player(self.server, self.server.control("invite", "Ada").stdout.split()[-1]).press(b"ps")
        user = self.local()
        for keys, answer in ("", "Your choice"), ("wa", STATUS), ('"hello\r', "invited to this server|: hello"):
            user.send(keys)
            user.expect(answer)
        user.send("qq")
        user.expect("New players need an invitation")

    def test_a_bare_uid_of_format_1_needs_the_name_or_the_same_files(self):
        own_name = pwd.getpwuid(os.getuid()).pw_name
        for name, created, is_theirs in (own_name, 1, True), ("Keeper", 2 ** 40, True), ("Keeper", 1, False):
            self.server = Server(self, routes=("telnet",), start=False)
            with format_1(self.server) as database:
                database.execute("UPDATE players SET uid = NULL, name = NULL WHERE name IS NOT 'Keeper'")
                database.execute("UPDATE players SET uid = ?, name = ?, created = ? WHERE name = 'Keeper'",
                                 [os.getuid(), name, created])
            if not is_theirs and subprocess.check_output(["stat", "-c%W", self.server.data]) == b"0\n":
                self.skipTest("this file system keeps no times of birth")
            self.server.start()
            self.assertEqual("Play key" not in self.local().expect("(?s).*Your choice")[0], is_theirs)
            self.assertEqual(self.server.query("SELECT count(*) FROM players WHERE uid_settled"), [(is_theirs,)])

    def test_a_second_login_ends_the_first_for_good(self):
        first = self.local()
        start_game(first)
        self.local("-r").expect(STATUS)
        self.assert_ends(first, 0, "taken over")

    def test_rogueopts_reach_the_game(self):
        client = self.local(ROGUEOPTS="fruit=quince")
        start_game(client)
        client.send("o")
        client.expect("quince")

    def test_a_wrong_option_is_named_and_play_goes_on(self):
        client = self.local(ROGUEOPTS="sideways,fruit=quince")
        client.expect("Options: .*sideways")
        start_game(client)
        client.send("o")
        client.expect("quince")
        client.send("\r" * 8 + "Zo\xc3\xab")
        client.expect("Only ASCII")

    def test_a_paste_is_only_an_answer(self):
        client = self.local()
        client.expect("Your choice")
        client.send("\x1b[200~q\x1b[201~n")
        client.expect("Dungeon number:")
        client.send("\x1b[200~7\rQy\x1b[201~i")
        client.expect("Some food")

    def test_a_lone_escape_and_the_arrows_are_keys(self):
        client = self.local()
        client.expect("Your choice")
        client.send("a")
        client.expect("Name and account")
        client.send("\x1b")
        client.expect("Dungeons of Doom")
        client.send("n")
        client.expect("Dungeon number")
        client.send("1\r")
        client.expect(STATUS)
        client.wait(lambda: client.emulator.cell(*client.emulator.cursor()).characters[0] == ord("@"))
        row, column = client.emulator.cursor()
        step, arrow = (1, "\x1b[C") if client.emulator.line(row)[column + 1] == "." else (-1, "\x1bOD")
        client.send(arrow)
        client.wait(lambda: client.emulator.line(row)[column + step] == "@")

    def test_ctrl_c_asks_before_it_quits(self):
        client = self.local()
        start_game(client)
        client.send("\x03")
        client.expect("(?i)quit|give up")
        self.assertIsNone(client.process.poll())

    def test_walls_as_lines_and_colour_unless_refused(self):
        plain = self.local("--utf8", NO_COLOR="1")
        start_game(plain)
        plain.expect("\u2500\u2500")
        self.assertNotRegex(plain.received, rb"\x1b\[3\dm")
        self.local().expect_bytes(rb"\x1b\[38;5;130m")

    def test_terminals_known_unknown_and_unfit(self):
        self.local(TERM="vt52").expect_bytes(rb"\x1bY")
        self.local(TERM="not-invented-yet").expect("Your choice")
        self.assert_ends(self.local(TERM="dumb"), 1, "cannot move its cursor")

    def test_a_small_window_shows_hero_and_status_and_can_be_resized(self):
        client = self.local(size=(40, 14))
        start_game(client)
        client.expect(r"(?s)@.*Level:1 Gold:.*Exp:")
        resize(client, 100, 30)
        client.wait(lambda: re.match("Level: 1 .* Exp: ", client.emulator.line(23)))
        resize(client, 1, 1)
        resize(client, 30, 10)
        client.expect(r"(?s)@.*Level:1 Gold:.*Exp:")

    def test_every_signal_leaves_the_terminal_as_it_was(self):
        for number in signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGUSR1, signal.SIGKILL:
            with self.subTest(number):
                client = self.local()
                client.expect("Your choice")
                self.assertFalse(is_restored(client))
                client.process.send_signal(number)
                until(lambda: client.read(0.1) or is_restored(client), "the terminal")
                self.assert_ends(client, -number)

    def test_ctrl_z_and_fg(self):
        shell = Client(self, ["dash", "-i"], PS1="prompt> ", ENV="", **self.environment)
        shell.send(f"{program('rogue')} --data {self.server.data}\n")
        start_game(shell)
        for stop in lambda: shell.send("\x1a"), lambda: os.kill(children(shell.process.pid)[0], signal.SIGTSTP):
            stop()
            shell.expect(r"Stopped(?s:.*)prompt>")
            self.assertTrue(is_restored(shell))
            shell.send("fg\n")
            shell.expect(STATUS)
            self.assertFalse(termios.tcgetattr(shell.slave)[3] & termios.ECHO)
        show_pack(shell)
        shell.send("\x1a")
        shell.expect(r"Stopped(?s:.*)prompt>")
        job, = children(shell.process.pid)
        os.kill(job, signal.SIGTERM)
        os.kill(job, signal.SIGCONT)
        until(lambda: ") Z " in Path(f"/proc/{job}/stat").read_text(), "a stopped job to end")

    def test_it_comes_back_after_a_restart_or_a_crash_and_drops_what_was_typed_meanwhile(self):
        client = self.local()
        start_game(client)
        for end in self.server.stop, self.server.kill:
            end()
            client.expect("reconnecting")
            client.send("Qy")
            client.expect("Qy")
            self.server.start()
            client.expect(STATUS)
            show_pack(client)
            client.send(" ")
            client.expect(STATUS)

    def test_it_comes_back_as_the_player_whose_key_was_typed(self):
        key = start_game_by_telnet(self.server)
        client = self.local()
        client.expect("Your choice")
        client.send(f"k{key}\r")
        client.expect("Welcome back")
        self.server.stop()
        client.expect("reconnecting")
        self.server.start()
        client.expect(STATUS)
        self.assertNotIn(pwd.getpwuid(os.getuid()).pw_name, self.server.control("who").stdout)

    def test_ctrl_c_gives_up_on_a_server_that_is_down(self):
        client = self.local()
        start_game(client)
        self.server.stop()
        client.expect("reconnecting")
        client.send("\x03")
        self.assert_ends(client, -signal.SIGINT, "Your game is saved")

    def test_a_silent_server_is_noticed_and_a_quiet_one_is_not(self):
        if not FULL:
            self.skipTest("takes half a minute")
        other = Server(self, routes=("telnet",))
        quiet, client = self.rogue("--data", other.data), self.local()
        quiet.expect("Your choice")
        start_game(client)
        self.server.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.server.process.send_signal, signal.SIGCONT)
        client.expect("reconnecting")
        self.server.process.send_signal(signal.SIGCONT)
        client.expect(STATUS)
        quiet.send("q")
        self.assert_ends(quiet, 0, "Goodbye")
        self.assertNotIn(b"reconnecting", quiet.received)

    def test_scores_are_those_of_roguectl_however_many_pages_they_take(self):
        self.assertIn("Top", self.output("--data", self.server.data, "-s").stdout)
        self.server.stop()
        self.server.settings["scores.length"] = 40
        for gold in range(1, 38):
            self.server.query("INSERT INTO games (standing, ending, killer, gold, depth, deepest, ended, imported_name)"
                              " VALUES (1, 0, 66, ?, 1, 1, 0, ?)", gold, "a name that will fold " * (gold % 4))
        self.server.start()
        result = self.output("--data", self.server.data, "-s")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"\n37 ")
        self.assertEqual(result.stdout.split(), self.server.control("scores").stdout.split())

    def test_no_server(self):
        self.server.stop()
        self.assert_ends(self.local(), 1, "no server answers .* Start one with rogued")

    def test_only_the_gateways_user_may_state_an_address(self):
        client = self.local("--gateway", SSH_CONNECTION="127.0.0.9 1 127.0.0.1 22")
        self.assert_ends(client, 1, "Only the user named by local.gateway_user")


class CommandLineTest(RogueTest):
    def test_a_tombstone_needs_no_server(self):
        result = self.output("-d", ROGUEOPTS="sideways,name=Frodo")
        self.assertRegex(result.stderr, "ROGUEOPTS: .*sideways")
        self.assertRegex(result.stdout, r"(?s)REST IN PEACE.*Frodo.*Killed by .*not ranked")
        self.assertRegex(self.output("-d", ROGUEOPTS="notombstone").stdout, "^Killed by")

    def test_a_setting_that_cannot_be_sent_costs_no_other(self):
        for setting, quoted in (("name=\x1b", "name=?"), ("fruit=açaí", "fruit=a??a??"),
                                ("file=" + "/x" * 200, "file=/x")):
            result = self.output("-d", ROGUEOPTS=f"terse\tjump,{setting},name=Frodo")
            self.assertEqual(result.returncode, 0)
            self.assertIn("Frodo", result.stdout)
            self.assertIn(f'ROGUEOPTS must be plain ASCII, and no longer than 255 characters. Left out: "{quoted}',
                          result.stderr)

    def test_output_that_is_lost_is_a_failure(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([program("rogue"), "--version"], stdout=full, stderr=subprocess.PIPE, check=False,
                                    env=self.environment)
        self.assertEqual((result.returncode, result.stderr), (1, b"rogue: cannot write the output\n"))

    def test_mistakes_are_explained(self):
        for arguments, environment, words in (
                (["--sideways"], {}, "--help lists"),
                (["./rogue.save"], {}, "no save files"),
                (["../x:1"], {}, "not HOST"),
                (["[::1]x"], {}, "not HOST"),
                (["[::1"], {}, "not HOST"),
                (["[]:1"], {}, "not HOST"),
                (["[::1]:0"], {}, "from 1 to 65535"),
                (["::1:99999"], {}, "needs a terminal"),  # With no brackets, all of it is the address.
                (["localhost:"], {}, "from 1 to 65535"),
                (["localhost:65536"], {}, "from 1 to 65535"),
                (["localhost", "6511"], {}, "localhost:6511"),
                (["--socket", "play", "localhost"], {}, "take no HOST"),
                (["--socket", ""], {}, "needs a PATH"),
                (["--fingerprint", "00"], {}, "needs a HOST"),
                (["--gateway"], {"SSH_CONNECTION": ""}, "only for sshd"),
                (["--data", self.home], {}, "needs a terminal"),
                (["-s", "--socket", self.home / ("x" * 200)], {}, "too long"),
                (["-d"], {"ROGUE_KEY": "\x1b"}, "ROGUE_KEY must be plain")):
            with self.subTest(arguments):
                result = self.output(*arguments, **environment)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertRegex(result.stderr, words)
