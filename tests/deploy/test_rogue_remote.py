"""rogue HOST: whom it trusts, and what it remembers."""
import re
import socket
import ssl
import subprocess
import threading

from tests.deploy.rogue import STATUS, RogueTest, show_pack, start_game, start_game_by_telnet
from tests.server.lives import PASSWORD, step
from tests.support.server import TIMEOUT, Server


def make_certificate(path, name):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
                    f"subjectAltName={name}", "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


class RemoteTest(RogueTest):
    def setUp(self):
        super().setUp()
        self.server = Server(self, routes=("cells-tls", "telnet"))
        self.host = f"127.0.0.1:{self.server.ports['cells-tls']}"

    def fingerprint(self):
        return re.search(r"SHA-256\): (\S+)", self.server.log())[1]

    def keys(self):
        return (self.state / f"{self.host}.keys").read_text().split()

    def change_certificate(self, name):
        self.server.stop()
        self.server.settings["tls.certificate"] = path = make_certificate(self.home / "certificate.pem", name)
        self.server.start()
        return str(path)

    def test_the_key_is_remembered_privately(self):
        first = self.rogue(self.host)
        key = first.play_key()
        start_game(first)
        self.assertEqual(self.keys(), [key])
        self.assertEqual([path.stat().st_mode & 0o77 for path in (self.state, *self.state.iterdir())], [0, 0, 0])
        self.rogue(self.host).expect("resume your game")
        self.rogue("-r", self.host).expect(STATUS)
        self.assertEqual(self.keys(), [key])

    def test_a_key_typed_in_the_lobby_is_remembered_and_the_earlier_one_kept(self):
        key = start_game_by_telnet(self.server)
        client = self.rogue(self.host)
        earlier = client.play_key()
        client.send(f"k{key}\r")
        client.expect("Welcome back")
        self.assertEqual(self.keys(), [key, earlier])

    def test_a_password_login_lasts_until_the_player_logs_out(self):
        owner = self.rogue(self.host, ROGUE_KEY=start_game_by_telnet(self.server))
        step(owner, "", "Your choice")
        step(owner, f"anAda\rp{PASSWORD}\r{PASSWORD}\r", "Your password is set")
        client = self.rogue(self.host)
        client.play_key()
        step(client, f"lAda\r{PASSWORD}\r", "Welcome back, Ada")
        issued = self.keys()[0]
        client.process.kill()
        self.server.kill()
        self.server.start()
        client = self.rogue(self.host)
        step(client, "", "You are Ada")
        step(client, "axy", "You are logged out")
        self.rogue(self.host).expect("Play key")
        step(self.rogue(self.host, ROGUE_KEY=issued), "", "was revoked")

    def test_a_server_that_starts_once_on_the_wrong_data_costs_no_one_their_player(self):
        def run_on(data, expected):
            self.server.stop()
            self.server.data = data
            self.server.start()
            client = self.rogue("--fingerprint", self.fingerprint(), self.host)
            step(client, "", expected)
            return client

        right, wrong = self.server.data, self.server.folder / "wrong"
        step(run_on(right, "Your choice"), "anAda\rqq", "Goodbye")
        step(run_on(wrong, "not known here"), "anBea\rqq", "Goodbye")
        step(run_on(right, "You are Ada"), "q", "Goodbye")
        step(run_on(wrong, "You are Bea"), "q", "Goodbye")
        run_on(self.server.folder / "third", "not known here")

    def test_a_restore_of_the_wrong_backup_costs_no_one_their_player(self):
        def lobby_after_restoring(backup):
            self.server.stop()
            self.server.control("restore", backup)
            self.server.start()
            return self.rogue(self.host).expect("(?s).*Your choice")[0]

        right, wrong = self.server.folder / "right", self.server.folder / "wrong"
        self.server.control("backup", wrong)
        client = self.rogue(self.host)
        client.play_key()
        step(client, "anAda\rqq", "Goodbye")
        self.server.control("backup", right)
        self.assertIn("not known here", lobby_after_restoring(wrong))
        self.assertIn("You are Ada", lobby_after_restoring(right))

    def test_a_key_in_the_environment_is_used_and_not_stored(self):
        key = start_game_by_telnet(self.server)
        self.rogue("-r", self.host, ROGUE_KEY=key).expect(STATUS)
        self.assertEqual(list(self.state.glob("*.keys")), [])

    def test_it_comes_back_after_a_restart_but_not_to_an_impostor(self):
        client = self.rogue(self.host)
        start_game(client)
        self.server.stop()
        client.expect("reconnecting")
        self.server.start()
        client.expect(STATUS)
        show_pack(client)
        self.change_certificate("IP:127.0.0.1")
        self.assert_ends(client, 1, "has changed")

    def test_a_certificate_is_pinned_until_the_player_names_another(self):
        before = self.fingerprint()
        self.assertIn(before, self.output("-s", self.host).stderr)
        self.assertEqual(self.output("-s", self.host).stderr, "")
        self.change_certificate("IP:127.0.0.1")
        for arguments, words in ([], f"(?s)has changed.*{before}"), (["--fingerprint", before], "not the one"):
            refusal = self.output("-s", *arguments, self.host)
            self.assertEqual((refusal.returncode, refusal.stdout), (1, ""))
            self.assertRegex(refusal.stderr, words)
        typed = self.fingerprint().replace(":", "").lower()
        self.assertEqual(self.output("-s", "--fingerprint", typed, self.host).returncode, 0)
        self.assertIn("Top", self.output("-s", self.host).stdout)

    def test_an_authority_can_vouch_for_a_change_but_only_for_the_right_name(self):
        self.output("-s", self.host)
        authority = self.change_certificate("IP:127.0.0.2")
        self.assertIn("has changed", self.output("-s", self.host, SSL_CERT_FILE=authority).stderr)
        authority = self.change_certificate("IP:127.0.0.1")
        result = self.output("-s", self.host, SSL_CERT_FILE=authority)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_server_that_once_verified_cannot_become_self_signed(self):
        host = self.host.replace("127.0.0.1", "localhost")
        authority = self.change_certificate("DNS:localhost")
        self.assertEqual(self.output("-s", host, SSL_CERT_FILE=authority).stderr, "")
        self.change_certificate("DNS:localhost")
        self.assertIn("has changed", self.output("-s", host).stderr)

    def test_a_pin_that_cannot_be_read_is_no_first_meeting(self):
        (self.state / f"{self.host}.pin").mkdir(parents=True)
        self.assert_ends(self.rogue(self.host), 1, "cannot read")

    def test_an_ipv6_address(self):
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6")
        server = Server(self, routes=("cells-tls",), host="::1")
        self.assertIn("Top", self.output("-s", f"[::1]:{server.ports['cells-tls']}").stdout)

    def test_a_kicked_player_stays_out(self):
        client = self.rogue(self.host)
        client.expect("Your choice")
        self.server.control("kick", "127.0.0.1")
        self.assert_ends(client, 1, "operator")

    def test_a_wrong_port_and_a_closed_one(self):
        self.assert_ends(self.rogue(f"127.0.0.1:{self.server.ports['telnet']}"), 1, "--cells-tls port")
        self.server.stop()
        self.assert_ends(self.rogue(self.host), 1, "cannot connect")


class StrangeServerTest(RogueTest):
    def serve(self, script):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(make_certificate(self.home / "certificate.pem", "IP:127.0.0.1"))
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listener.settimeout(TIMEOUT)

        def answer():
            with context.wrap_socket(listener.accept()[0], server_side=True) as stream:
                stream.recv(4096)
                stream.sendall(script)

        thread = threading.Thread(target=answer)
        thread.start()
        self.addCleanup(thread.join)
        return f"127.0.0.1:{listener.getsockname()[1]}"

    def test_no_control_character_of_a_servers_reaches_the_terminal(self):
        title = b"\x1b]0;title\x07"
        text = bytes([len(title)]) + title
        for script in b"hello\xa0\x7f" + title, b"\x1e\x00" + text, b"\x1d" + text, b"\x1a\x05\x1b\xa0":
            with self.subTest(script):
                client = self.rogue(self.serve(b"CELLS\x01" + script))
                self.assert_ends(client, 1, "does not speak the cells protocol")
                self.assertNotRegex(client.received, rb"\x1b\]|\x07")

    def test_another_version(self):
        self.assert_ends(self.rogue(self.serve(b"CELLS\x02")), 1, "another version")

    def test_a_server_that_never_showed_anything_is_not_tried_again(self):
        self.assert_ends(self.rogue(self.serve(b"CELLS\x01")), 1, "connection was lost")
