"""cmake --install, under a prefix of the test's own."""
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.deploy.rogue import start_game
from tests.support.server import BUILD, SANITIZED, Server
from tests.support.terminal import Client


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    assert result.returncode == 0, result.stdout
    return result.stdout


class InstalledServer(Server):
    def __init__(self, test, prefix):
        self.program = prefix / "bin/rogued"
        super().__init__(test, settings={"games.program": None})

    def command(self):
        return [self.program, *super().command()[1:]]


class InstallTest(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls):
        if SANITIZED:
            raise unittest.SkipTest("a sanitized build is not installed")
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cmake", "--install", BUILD, "--prefix", cls.prefix)

    def test_the_installed_programs_play(self):
        server = InstalledServer(self, self.prefix)
        start_game(Client(self, [self.prefix / "bin/rogue", "--data", server.data]))
        self.assertEqual(len(server.games()), 1)

    def test_the_configuration_is_the_sample_with_the_services_places_and_is_never_overwritten(self):
        config = self.prefix / "etc/rogued/rogued.conf"
        text = config.read_text()
        self.assertEqual(re.findall(r"(?m)^\w+ =.*", text),
                         ["data = /var/lib/rogued", "user = rogued", "socket = /run/rogued/play"])
        self.assertIn(run(self.prefix / "bin/rogued", "--sample-config"), re.sub(r"(?m)^(\w+ =).*", r"#\1", text))
        self.addCleanup(config.write_text, text)
        config.write_text("# Mine.\n")
        run("cmake", "--install", BUILD, "--prefix", self.prefix)
        self.assertEqual((self.prefix / "share/rogued/rogued.conf").read_text(), "# Mine.\n")

    def test_the_unit_is_sound_and_hardened(self):
        unit = self.prefix / "lib/systemd/system/rogued.service"
        self.assertNotIn("rogued", run("systemd-analyze", "verify", "--man=no", unit))
        self.assertIn("Overall exposure", run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit))
        self.assertNotRegex(unit.read_text(), "(?m)^PrivateUsers")

    def test_the_manuals_are_well_formed_and_say_all_that_help_does(self):
        for name in "rogue.6", "rogued.8", "roguectl.8", "rogued-ssh.8", "rogue-game.8":
            self.assertEqual(run("groff", "-man", "-ww", "-z", self.prefix / f"share/man/man{name[-1]}/{name}"), "")
        for name in "rogue.6", "rogued.8", "roguectl.8":
            page = run("groff", "-man", "-Tascii", "-P-cbou", "-rLL=400n",
                       self.prefix / f"share/man/man{name[-1]}/{name}")
            usage = run(self.prefix / "bin" / name[:-2], "--help")
            entries = re.findall(r"(?m)^  (\S.*\n      .*)", usage)
            self.assertGreater(len(entries), 5)
            for entry in entries + re.findall(r"--[\w-]{3,}", usage.replace("--LISTENER", "")):
                self.assertIn(" ".join(entry.split()), " ".join(page.split()))

    def test_the_guide_has_every_limit_with_its_default(self):
        guide = (self.prefix / "share/doc/rogued/docs/operating.md").read_text()
        limits = re.findall(r"(?m)^  (limits\.\w+|\w+\.max_\w+)=(.+)", run(self.prefix / "bin/rogued", "--help"))
        self.assertGreater(len(limits), 5)
        for name, default in limits:
            self.assertTrue(f"| `{name}` | {default} |" in guide, f"docs/operating.md needs {name}, with {default}")
