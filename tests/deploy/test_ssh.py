"""ssh play@host, through Debian's sshd with Debian's configuration."""
import shutil
import subprocess
import tempfile
import unittest

from tests.deploy.machine import CONFIG, PackageTest
from tests.deploy.rogue import STATUS, show_pack, start_game
from tests.support.server import BUILD

SSHD = BUILD / "tests" / "sshd"
DROP_IN = "/etc/ssh/sshd_config.d/rogued.conf"
SSH = ("ssh -F none -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR"
       " -o KexAlgorithms=curve25519-sha256")
PLAY = "play@127.0.0.1"
EARLIER_DROP_IN = "/etc/ssh/sshd_config.d/first.conf"


def unpack_sshd():
    with tempfile.TemporaryDirectory(dir=SSHD.parent) as folder:
        result = subprocess.run("apt-get download openssh-server && dpkg-deb -x ./*.deb tree", shell=True, cwd=folder,
                                capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise unittest.SkipTest(f"cannot download sshd; try apt-get update: {result.stderr.strip()}")
        shutil.move(f"{folder}/tree", SSHD)


class SshTest(PackageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        if not SSHD.exists():
            unpack_sshd()

    def setUp(self):
        super().setUp()
        self.machine.run("rm -rf /etc/ssh; mkdir -p /etc/ssh/sshd_config.d /run/sshd; id sshd || useradd -r sshd\n"
                         "sed -i 's/pam_unix.so/& nodelay/' /etc/pam.d/common-auth\n"
                         "ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key")
        for source, target in (("usr/sbin/sshd", "/usr/sbin"), ("etc/pam.d/sshd", "/etc/pam.d"),
                               ("usr/share/openssh/sshd_config", "/etc/ssh")):
            shutil.copy(SSHD / source, self.machine.path(target))

    def start_sshd(self):
        self.machine.start("sshd", "/usr/sbin/sshd -D -e -o ListenAddress=127.0.0.1", "listening")

    def enable(self):
        self.machine.run("rogued-ssh enable")
        self.machine.start_server()
        self.start_sshd()

    def ssh(self, source="127.0.0.9", options=""):
        return self.machine.terminal(f"{SSH} -b {source} {options} {PLAY}")

    def assert_denied(self):
        self.assertIn("Permission denied", self.machine.run(f"{SSH} {PLAY}", status=255))

    def test_each_client_is_a_player_of_its_own_at_its_own_address(self):
        self.enable()
        first, second = self.ssh(), self.ssh("127.0.0.10", "-o SetEnv=ROGUEOPTS=fruit=quince")
        key = first.play_key()
        self.assertNotEqual(second.play_key(), key)
        second.send("a")
        second.expect("Log in with a name and password")
        second.send("q")
        start_game(first)
        start_game(second)
        second.send("\x1ao")
        second.expect("quince")

        self.machine.stop_server()
        first.expect("reconnecting")
        self.machine.start_server()
        first.expect(STATUS)
        show_pack(first)
        self.assertIn("127.0.0.9", self.machine.run("roguectl who"))
        self.machine.run("roguectl ban 127.0.0.9")
        first.expect_end()
        self.ssh().expect("Your address is banned")
        self.ssh("127.0.0.11", f"-o SetEnv=ROGUE_KEY={key}").expect("resume your game")

    def test_an_address_has_its_own_limit_and_cannot_name_another(self):
        self.machine.run(f"sed -i 's/^#per_address = .*/per_address = 1/' {CONFIG}")
        self.machine.path(EARLIER_DROP_IN).write_text("AcceptEnv *\n")
        self.enable()
        self.ssh().expect("Your choice")
        self.ssh(options="-o 'SetEnv=SSH_CONNECTION=\"127.0.0.10 1 127.0.0.1 22\"'").expect("Too many connections")
        other = self.ssh("127.0.0.10")
        other.expect("Your choice")
        self.assertNotIn(b"127.0.0.9", other.received, "sshd has said where the last login came from")

    def test_only_the_games_variables_pass_and_no_arguments(self):
        machine = self.machine
        machine.path(EARLIER_DROP_IN).write_text("AcceptEnv *\n")
        self.enable()
        variables = "NO_COLOR=mine TERMINFO=mine XDG_STATE_HOME=mine LC_TIME=mine"
        machine.terminal(f"{SSH} -t -o 'SetEnv={variables}' {PLAY} -- --version").expect("Your choice")
        visitor = machine.run("pidof -s rogue").strip()
        self.assertEqual(machine.run(f"grep -z =mine /proc/{visitor}/environ"), "NO_COLOR=mine\0")
        self.assertEqual(machine.run(f"cat /proc/{visitor}/cmdline"), "/usr/bin/rogue\0--gateway\0")

    def test_a_connection_with_no_game_is_closed_and_one_with_a_game_is_not(self):
        self.enable()
        player = self.ssh()
        player.expect("Your choice")
        self.assertIn("closed by remote host", self.machine.run(f"{SSH} -N {PLAY}", status=255))
        start_game(player)

    def test_the_user_can_do_nothing_else(self):
        machine = self.machine
        self.enable()
        self.assertIn("needs a terminal", machine.run(f"{SSH} {PLAY} id", status=1))
        self.assertEqual(machine.run(f"{SSH} -s {PLAY} sftp", status=1), "")
        machine.terminal(f"{SSH} -t {PLAY} id").expect("Your choice")
        self.assertIn("forwarding failed", machine.run(f"{SSH} -W 127.0.0.1:2323 {PLAY}", status=255))
        self.assertIn("forwarding failed",
                      machine.run(f"{SSH} -o ExitOnForwardFailure=yes -R 2222:127.0.0.1:22 {PLAY}", status=255))
        # Whoever reached the server's socket as this user could state any address.
        machine.terminal(f"{SSH} -L /root/tunnel:/run/rogued/play {PLAY}").expect("Your choice")
        self.assertIn("connection was lost", machine.run("rogue -s --socket /root/tunnel", status=1))
        self.assertIn("not a player", machine.run("rogue -s", "play", status=1))
        machine.run("useradd frodo")
        for options in "", "--command id", "--shell /bin/sh", "--preserve-environment":
            line = f"SHELL=/bin/sh SSH_CONNECTION='127.0.0.9 1 127.0.0.1 22' su {options} play"
            self.assertIn("only for sshd", machine.run(line, "frodo", status=1))

    def test_it_is_off_until_enabled_and_touches_no_other_user(self):
        machine, others = self.machine, "sshd -T -C user=root,host=localhost,addr=127.0.0.1"
        before = machine.run(others)
        self.start_sshd()
        self.assert_denied()
        machine.run("rogued-ssh enable; rogued-ssh enable; rogued --check")
        self.assertEqual(machine.run(others), before)
        machine.signal("sshd", "HUP")
        machine.await_log("sshd", "listening", 2)
        self.ssh().expect("not running at the moment")
        machine.run("rogued-ssh disable")
        self.assert_denied()
        machine.run("rogued-ssh enable")
        self.dpkg("--remove rogued")
        self.assertRegex(machine.run("passwd -S play"), "^play L")
        self.assertFalse(machine.path(DROP_IN).exists())

    def test_it_refuses_a_real_user_and_an_sshd_that_would_not_confine(self):
        machine = self.machine
        before = machine.path(CONFIG).read_text()
        machine.run("useradd frodo; sed -i /^Include/d /etc/ssh/sshd_config")
        self.assertIn("already a user", machine.run("rogued-ssh enable frodo", status=1))
        self.assertIn("must Include", machine.run("rogued-ssh enable", status=1))
        machine.run("id play", status=1)
        self.assertFalse(machine.path(DROP_IN).exists())
        self.assertEqual(machine.path(CONFIG).read_text(), before)

    def test_it_refuses_when_another_match_block_would_loosen_the_drop_in(self):
        machine = self.machine
        for block in ("Match Group *,!root\nForceCommand internal-sftp", "Match all\nAcceptEnv LD_*",
                      "Match Address *,!127.0.0.0/8\nDisableForwarding no",
                      "Port 22\nPort 2222\nMatch LocalPort 2222\nPermitTunnel yes"):
            with self.subTest(block):
                machine.path(EARLIER_DROP_IN).write_text(f"{block}\n")
                self.assertIn(block.splitlines()[-1].lower(), machine.run("rogued-ssh enable", status=1).lower())
                machine.run("id play", status=1)

    def test_a_match_block_for_others_is_no_obstacle(self):
        self.machine.path(EARLIER_DROP_IN).write_text("Match LocalPort 22 LocalAddress 127.0.0.2\nPermitTunnel yes\n")
        self.enable()
        self.ssh().expect("Your choice")
