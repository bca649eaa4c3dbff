"""The package follows Debian's policy. deploy/debian/lintian-overrides has the exceptions, each with its reason."""
import subprocess
import unittest

from tests.deploy.machine import built_package
from tests.support.server import SANITIZED


class LintianTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if SANITIZED:
            raise unittest.SkipTest("a sanitized build is not installed")

    def test_it_has_nothing_to_say(self):
        run = subprocess.run(["lintian", "--no-cfg", "--display-info", "--pedantic", built_package()],
                             capture_output=True, text=True, check=False)
        self.assertEqual((run.stdout, run.returncode), ("", 0), run.stderr)
