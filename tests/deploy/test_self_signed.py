"""The server's own certificate: what it says, when it is renewed, and that no pin on it breaks."""
import hashlib
import shutil
import signal
import socket
import ssl
import subprocess
import time

from tests.deploy.rogue import RogueTest
from tests.support.server import TIMEOUT, Server, until
from tests.support.terminal import connect

DAY = 24 * 60 * 60
ROUTES = ("tls", "https", "cells-tls")


def openssl(*words, **options):
    return subprocess.run(["openssl", *map(str, words)], check=True, capture_output=True, **options).stdout


def fingerprint(certificate):
    return hashlib.sha256(certificate).digest().hex(":").upper()


class SelfSignedTest(RogueTest):
    def setUp(self):
        super().setUp()
        self.server = Server(self, routes=ROUTES)
        self.host = f"127.0.0.1:{self.server.ports['cells-tls']}"
        self.file, self.pin = self.server.data / "tls.pem", self.state / f"{self.host}.pin"

    def shown(self, route="https"):
        with connect(self.server, route) as connection:
            return connection.getpeercert(True)

    def restart(self, hostname):
        self.server.stop()
        self.server.settings["server.hostname"] = hostname
        self.server.start()

    def verify(self, hostname, route="https"):
        """As a strict client that has been told to trust it. Returns the days that it lasts in all, and has left."""
        certificate = self.shown(route)
        self.assertIn(b"TLS Web Server Authentication",
                      openssl("x509", "-inform", "der", "-noout", "-ext", "extendedKeyUsage", input=certificate))
        context = ssl.create_default_context(cadata=certificate)
        context.hostname_checks_common_name = False
        plain = socket.create_connection(self.server.address(route), TIMEOUT)
        with context.wrap_socket(plain, server_hostname=hostname) as connection:
            start, end = (ssl.cert_time_to_seconds(connection.getpeercert()[key]) for key in ("notBefore", "notAfter"))
        return (end - start) / DAY, (end - time.time()) / DAY

    def assert_rogue_is_silent(self, *arguments):
        result = self.output("-s", *arguments, self.host)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def pin_as_0_1_1_does(self):
        self.state.mkdir(parents=True, exist_ok=True)
        self.pin.write_text(fingerprint(self.shown("cells-tls")))

    def plant(self, start, end, *extensions):
        """Stops the server, and gives it a certificate for localhost that lasts between those seconds from now."""
        self.server.stop()
        (self.home / "ca.cnf").write_text("\n".join(
            ["[ca]", "default_ca=own", "[own]", "database=index", "new_certs_dir=.", "rand_serial=yes", "policy=any",
             "default_md=sha256", "unique_subject=no", "x509_extensions=more", "[any]", "CN=supplied", "[more]",
             "subjectAltName=DNS:localhost,IP:127.0.0.1,IP:::1", *extensions]))
        (self.home / "index").touch()
        start, end = (time.strftime("%Y%m%d%H%M%SZ", time.gmtime(time.time() + each)) for each in (start, end))
        openssl("req", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=localhost",
                "-keyout", "key", "-out", "request", cwd=self.home)
        certificate = openssl("ca", "-config", "ca.cnf", "-batch", "-selfsign", "-notext", "-keyfile", "key", "-in",
                              "request", "-startdate", start, "-enddate", end, cwd=self.home)
        self.file.write_bytes((self.home / "key").read_bytes() + certificate)
        return ssl.PEM_cert_to_DER_cert(certificate.decode())

    def test_it_follows_the_hostname_and_meets_apples_rules(self):
        for hostname in None, "rogue.example.org", "192.0.2.7", "2001:db8::7", "a" * 60 + ".example.org":
            self.restart(hostname)
            for route in ROUTES:
                self.assertLessEqual(self.verify(hostname or "localhost", route)[0], 825)
                self.verify("localhost", route)
        self.restart(None)
        self.assertNotIn(b"example.org", self.shown())

    def test_a_reload_renews_it_only_if_the_name_has_changed(self):
        config = self.home / "rogued.conf"
        config.touch()
        self.server.flags += ["--config", str(config)]
        self.restart(None)
        for reloads, text in enumerate(["", "[server]\nhostname = rogue.example.org\n"], 1):
            before = self.shown()
            config.write_text(text)
            self.server.process.send_signal(signal.SIGHUP)
            until(lambda: self.server.log().count("reloaded") == reloads)
            self.assertEqual(self.shown() == before, text == "")
        self.verify("rogue.example.org")

    def test_pins_and_the_published_fingerprint_outlast_renewals_and_a_return_to_a_backup(self):
        published = fingerprint(self.shown())
        shutil.copy(self.file, self.home / "backup")
        self.restart("one.example.org")
        self.assertIn(published, self.output("-s", self.host).stderr)
        self.restart("two.example.org")
        self.assertIn(f"Certificate fingerprint (SHA-256): {published}", self.server.log())
        self.assertIn(fingerprint(self.shown()), self.server.log())
        self.assert_rogue_is_silent()
        self.assert_rogue_is_silent("--fingerprint", published)
        self.assert_rogue_is_silent("--fingerprint", fingerprint(self.shown()))
        shutil.copy(self.home / "backup", self.file)
        self.restart("two.example.org")
        self.assert_rogue_is_silent()

    def test_a_pin_that_0_1_1_wrote_on_a_renewal_is_followed_and_the_file_stays_small(self):
        self.restart("one.example.org")
        self.pin_as_0_1_1_does()
        self.restart("two.example.org")
        self.assert_rogue_is_silent()
        for number in range(33):
            self.restart(f"host{number}.example.org")
        self.assert_rogue_is_silent()
        self.assertEqual(self.file.read_text().count("BEGIN CERTIFICATE"), 32)

    def test_a_certificate_of_0_1_1_is_renewed_for_all_but_rogue(self):
        old = self.plant(-DAY, 20 * 365 * DAY)
        for hostname in None, "rogue.example.org":
            self.restart(hostname)
            self.assertLessEqual(self.verify(hostname or "localhost")[0], 825)
            self.assertEqual(self.shown("cells-tls"), old)
            self.pin_as_0_1_1_does()
            self.assert_rogue_is_silent()

    def test_an_impostor_gains_nothing_by_sending_the_pinned_certificate_after_its_own(self):
        self.pin_as_0_1_1_does()
        real = self.shown()
        self.plant(-DAY, 100 * DAY, "extendedKeyUsage=serverAuth")
        (self.home / "chain.pem").write_text(self.file.read_text() + ssl.DER_cert_to_PEM_cert(real))
        self.server.settings["tls.certificate"] = self.home / "chain.pem"
        self.server.start()
        for arguments, words in ([], "has changed"), (["--fingerprint", fingerprint(real)], "not the one"):
            refusal = self.output("-s", *arguments, self.host)
            self.assertEqual((refusal.returncode, refusal.stdout), (1, ""))
            self.assertIn(words, refusal.stderr)

    def test_one_that_has_ended_or_not_begun_is_renewed_at_the_start(self):
        for start, end in (-900 * DAY, -100 * DAY), (100 * DAY, 900 * DAY):
            old = self.plant(start, end, "extendedKeyUsage=serverAuth")
            self.server.start()
            self.assertGreater(self.verify("localhost")[1], 700)
            self.assert_rogue_is_silent("--fingerprint", fingerprint(old))

    def test_a_running_server_renews_it_when_it_is_due(self):
        old = self.plant(-DAY, 30 * DAY + 3, "extendedKeyUsage=serverAuth")
        self.server.start()
        until(lambda: "renewed" in self.server.log())
        self.assertGreater(self.verify("localhost")[1], 700)
        self.assert_rogue_is_silent("--fingerprint", fingerprint(old))

    def test_if_it_cannot_be_renewed_the_old_one_serves(self):
        before = self.shown()
        (self.server.data / "tls.pem.new").mkdir()
        self.restart("rogue.example.org")
        self.assertIn('cannot make a certificate for "rogue.example.org"', self.server.log())
        self.assertEqual(self.shown(), before)

    def test_a_damaged_file_is_not_replaced(self):
        self.server.stop()
        self.file.write_text(damaged := self.file.read_text()[:100])
        result = subprocess.run(self.server.command(), capture_output=True, text=True, timeout=TIMEOUT, check=False)
        self.assertEqual((result.returncode, self.file.read_text()), (1, damaged))
        self.assertIn("tls.pem in the data folder is damaged", result.stderr)

    def test_no_session_ticket_is_given(self):
        for route in ROUTES:
            for version in "-tls1_2", "-tls1_3":
                # Each route hangs up on this, by which time a ticket would have come.
                messages = openssl("s_client", version, "-msg", "-ign_eof", "-connect",
                                   "%s:%d" % self.server.address(route), input=b"q\r\n\r\n" * 3, timeout=TIMEOUT)
                self.assertRegex(messages, rb"<<< .*Finished")
                self.assertNotIn(b"NewSessionTicket", messages)
