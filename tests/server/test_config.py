"""The configuration file, and reloading it."""
import re
import signal
import socket
import ssl
import subprocess

from tests.server.players import Player, ServerTest, in_dungeon
from tests.support.server import program, until
from tests.support.terminal import Terminal, connect


class Configuration(ServerTest):
    def setUp(self):
        self.server = self.serve(routes=["cells", "tls"], start=False)
        self.file = self.server.folder / "rogued.conf"
        self.server.flags = ["--config", str(self.file)]

    def check(self, content):
        self.file.write_bytes(content)
        return subprocess.run([program("rogued"), "--config", "rogued.conf", "--check"], cwd=self.file.parent,
                              capture_output=True, text=True, check=False)

    def title(self):
        return self.server.control("scores").stdout.splitlines()[0]

    def reload(self, content, outcome):
        count = self.server.log().count(outcome)
        self.file.write_text(content)
        self.server.process.send_signal(signal.SIGHUP)
        until(lambda: self.server.log().count(outcome) > count, self.server.log)

    def test_a_file_as_people_save_it(self):
        for content in (b"[scores]\nlength = 7\ntop_players = yes\n",
                        b"\xef\xbb\xbf[scores]\r\nlength=7\r\ntop_players=yes",
                        b"[scores]\rlength = 7\rtop_players = on\r",
                        b"# caf\xe9\n\n  [ Scores ]\n\tLENGTH\t=\t7   # seven\n    Top-Players : \"True\" ; so\n",
                        b"scores.length = 7\nscores.top_players = 1\n"):
            self.file.write_bytes(content)
            self.server.start()
            self.assertEqual(self.title(), "Top 7 Rogueists:", content)
            self.server.stop()

    def test_a_mistake_names_the_file_the_line_and_the_setting(self):
        for content, complaint in ((b"[scores]\r\n\r\nlength = many\r\n", ":3: scores.length must be a whole number"),
                                   (b"[scores]\nlenght = 5\n", ':2: there is no setting "scores.lenght"'),
                                   (b"[scores]\nlength = 5\nLength = 6\n",
                                    ":3: scores.Length was already set on line 2"),
                                   (b"[listen]\ntelnet = 23\n", ":2: listen.telnet takes ADDRESS:PORT"),
                                   (b"[web]\ntrusted_proxies = proxy\n", ":2: web.trusted_proxies takes addresses"),
                                   (b"[scores\n", ":1: this is neither"),
                                   (b"\n" + b"x" * 5000, ":2: the line is too long"),
                                   ("[scores]\n".encode("utf-16"), " is UTF-16")):
            result = self.check(content)
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"rogued.conf{complaint}", result.stderr)

    def test_the_sample_is_good_as_it_is_and_with_every_line_in_force(self):
        sample = subprocess.check_output([program("rogued"), "--sample-config"])
        for content in (sample, re.sub(rb"(?m)^#(\w)", rb"\1", sample)):
            self.assertEqual(self.check(content).stdout, "The settings are good.\n")

    def test_flags_come_before_the_file(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.file.write_text(f"[scores]\nlength = 7\n[listen]\nraw = 127.0.0.1:{taken.getsockname()[1]}\n")
            self.server.settings["scores.length"] = 8
            self.server.start()
        self.assertEqual(self.title(), "Top 8 Scores:")

    def make_certificate(self, name):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", f"/CN={name}", "-keyout",
                        "key.pem",
                        "-out", "chain.pem"], cwd=self.file.parent, capture_output=True, check=True)
        return ssl.PEM_cert_to_DER_cert((self.file.parent / "chain.pem").read_text())

    def test_a_reload_drops_no_one(self):
        tls = "[tls]\ncertificate = chain.pem\nkey = key.pem\n"
        self.make_certificate("old")
        self.file.write_text(tls)
        self.server.start()
        player, terminal = in_dungeon(self.server, 27), Terminal(self.server, "tls")
        terminal.expect("Play")
        renewed = self.make_certificate("new")
        self.reload(tls + "[scores]\nlength = 5\n[terminals]\nbaud = 300\n", "rogued: reloaded")
        self.assertIn("terminals.baud has changed, which takes a restart", self.server.log())
        self.reload(tls + "[scores]\nlength = 6\nnonsense = 1\n", "not reloaded")
        self.reload("[tls]\ncertificate = missing.pem\n", "not reloaded")
        self.assertEqual(connect(self.server, "tls").getpeercert(True), renewed)
        terminal.send("s")
        terminal.expect("Top 5 Scores")
        player.press(b"i")
        self.assertIn("Some food", player.text)
        self.assertIn("Play", Player(self.server).text)

    def test_stopping_tells_the_players_and_systemd_hears_of_the_start(self):
        self.file.write_text("")
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.bind(str(self.server.folder / "notify"))
            systemd.settimeout(60)
            self.server.start(env={"NOTIFY_SOCKET": systemd.getsockname()})
            self.assertEqual(systemd.recv(100), b"READY=1")
        terminal = Terminal(self.server, "tls")
        terminal.send("p")
        terminal.expect("Hp:")
        self.server.stop()
        terminal.expect("The server is going down. Your game is saved")
