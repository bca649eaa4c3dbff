"""A throwaway copy of this machine, with the package installed: its own /etc, /usr, /var, processes and loopback."""
import ctypes
import pwd
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.mega65.network import CLONE_NEWNET
from tests.support.server import BUILD, SANITIZED, TIMEOUT, children, until
from tests.support.terminal import Client

CONFIG = "/etc/rogued/rogued.conf"
ENVIRONMENT = ["env", "-i", "PATH=/usr/sbin:/usr/bin", "HOME=/root", "TERM=xterm"]

# Writes land on a tmpfs. The source and the build are hidden. It all ends when standard input does.
BOOT = """
mount -t tmpfs none "$1"
for name in etc usr var; do
    mkdir "$1/$name" "$1/$name.work"
    mount -t overlay none -o "lowerdir=/$name,upperdir=$1/$name,workdir=$1/$name.work" "/$name"
done
cd /
for hidden in "$2" "$3" /run /root /home; do
    [ ! -d "$hidden" ] || mount -t tmpfs -o mode=755 none "$hidden"
done
ip link set lo up
echo booted
read -r _
"""


def built_package():
    return max((BUILD / "tests" / "package").glob("*.deb"), key=lambda path: path.stat().st_mtime)


def boot(test):
    """Returns the id of its first process, or skips the test."""
    scratch = tempfile.TemporaryDirectory()
    process = subprocess.Popen(["unshare", "--mount", "--net", "--pid", "--fork", "--mount-proc", "sh", "-euc", BOOT,
                                "boot", scratch.name, BUILD, Path.cwd()], stdin=subprocess.PIPE,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    test.addCleanup(scratch.cleanup)
    test.addCleanup(process.communicate)
    assert process.stdout
    if (line := process.stdout.readline()) != "booted\n":
        raise unittest.SkipTest(f"may not make namespaces and overlays here: {line.strip()}")
    return children(process.pid)[0]


def join_network(namespace):
    assert ctypes.CDLL(None).setns(namespace.fileno(), CLONE_NEWNET) == 0, "cannot change networks"


class Machine:
    def __init__(self, test):
        self.test, self.pid = test, boot(test)

    def path(self, path):
        return Path(f"/proc/{self.pid}/root{path}")

    def share_network(self):
        """Until the test ends, its own sockets are on that machine's network."""
        self.test.addCleanup(join_network, self.test.enterContext(open("/proc/self/ns/net", "rb")))
        with open(f"/proc/{self.pid}/ns/net", "rb") as namespace:
            join_network(namespace)

    def command(self, line, user=None):
        become = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", "env", f"HOME=/home/{user}"]
        return ["nsenter", f"--target={self.pid}", "--mount", "--net", "--pid", *ENVIRONMENT,
                *(become if user else []), "sh", "-ec", line]

    def run(self, line, user=None, status=0):
        """Returns all that it printed."""
        result = subprocess.run(self.command(line, user), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, timeout=2 * TIMEOUT, check=False)
        assert result.returncode == status, f"{line}: status {result.returncode}\n{result.stdout}"
        return result.stdout

    def terminal(self, line, user=None):
        return Client(self.test, self.command(line, user))

    def await_log(self, name, words, times=1):
        log = self.path(f"/run/{name}.log")
        until(lambda: log.read_text().count(words) >= times, lambda: f"{words} in:\n{log.read_text()}")

    def start(self, name, line, ready, user=None):
        self.run(f"install -m 666 /dev/null /run/{name}.log; install -m 666 /dev/null /run/{name}.id")
        self.run(f"{line} >>/run/{name}.log 2>&1 & echo $! >/run/{name}.id", user)
        self.await_log(name, ready)

    def signal(self, name, signal):
        self.run(f"kill -{signal} $(cat /run/{name}.id)")

    def start_server(self):
        self.start("rogued", "rogued --set lockout.max_load=0", "ready")

    def stop_server(self):
        self.signal("rogued", "TERM")
        self.run("flock /var/lib/rogued true")


class PackageTest(unittest.TestCase):
    """For ctest to run, which makes the package first."""
    package: Path

    @classmethod
    def setUpClass(cls):
        if SANITIZED:
            raise unittest.SkipTest("a sanitized build is not installed")
        if "rogued" in (user.pw_name for user in pwd.getpwall()):
            raise unittest.SkipTest("rogued is installed on this machine")
        probe = unittest.TestCase()
        try:
            boot(probe)
        finally:
            probe.doCleanups()
        cls.package = built_package()

    def setUp(self):
        self.machine = Machine(self)
        shutil.copy(self.package, self.machine.path("/root/rogued.deb"))
        self.dpkg("--install /root/rogued.deb")

    def dpkg(self, arguments):
        return self.machine.run(f"dpkg --no-triggers --force-unsafe-io {arguments}")
