"""ssh play@host, through Debian's sshd with Debian's configuration."""
import shutil
import subprocess
import tempfile
import unittest

from tests.deploy.machine import CONFIG, PackageTest
from tests.deploy.rogue import STATUS, show_pack, start_game
from tests.server.lives import KEY, PASSWORD, step
from tests.support.server import BUILD

SSHD = BUILD / "tests" / "sshd"
DROP_IN = "/etc/ssh/sshd_config.d/rogued.conf"
KEYLESS = ("ssh -F none -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR"
           " -o KexAlgorithms=curve25519-sha256")
SSH = f"{KEYLESS} -i /root/key"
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
                         "ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key\n"
                         "for name in key other; do ssh-keygen -q -t ed25519 -N '' -f /root/$name; done")
        for source, target in (("usr/sbin/sshd", "/usr/sbin"), ("etc/pam.d/sshd", "/etc/pam.d"),
                               ("usr/share/openssh/sshd_config", "/etc/ssh")):
            shutil.copy(SSHD / source, self.machine.path(target))

    def start_sshd(self):
        self.machine.start("sshd", "/usr/sbin/sshd -D -e -o ListenAddress=127.0.0.1", "listening")

    def enable(self):
        self.machine.run("rogued-ssh enable")
        self.machine.start_server()
        self.start_sshd()

    def ssh(self, source="127.0.0.9", options="", key="key"):
        return self.machine.terminal(f"{KEYLESS} -i /root/{key} -b {source} {options} {PLAY}")

    def assert_denied(self):
        self.assertIn("Permission denied", self.machine.run(f"{SSH} {PLAY}", status=255))

    def test_each_client_is_a_player_of_its_own_at_its_own_address(self):
        self.enable()
        first, second = self.ssh(), self.ssh("127.0.0.10", "-o SetEnv=ROGUEOPTS=fruit=quince", "other")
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
        self.ssh("127.0.0.11", f"-o SetEnv=ROGUE_KEY={key}", "other").expect("resume your game")

    def restart(self):
        self.machine.stop_server()
        self.machine.start_server()

    def test_a_visitor_is_known_by_their_ssh_key(self):
        self.enable()
        first = self.ssh()
        step(first, "", "Your choice")
        step(first, f"anAda\rp{PASSWORD}\r{PASSWORD}\r", "Your password is set")
        self.restart()
        again = self.ssh()
        step(again, "", "You are Ada")

        laptop = self.ssh(key="other")
        laptop.play_key()
        step(laptop, f"lAda\r{PASSWORD}\r", "Welcome back, Ada")
        self.machine.stop_server()
        laptop.expect("reconnecting")
        self.machine.start_server()
        step(laptop, "", "You are Ada")
        step(laptop, "axy", "You are logged out")
        step(laptop, "q", "Goodbye")
        self.assertNotIn("You are Ada", self.ssh(key="other").expect("(?s).*Your choice")[0])
        self.machine.run("roguectl reset-key Ada")
        for _ in "the first window", "and one beside it":
            step(self.ssh(), "", "Your SSH key for Ada was revoked")

    def test_a_newcomers_play_key_and_ssh_key_stay_together_across_a_restart(self):
        self.enable()
        newcomer = self.ssh()
        key = newcomer.play_key()
        self.restart()
        step(newcomer, "", f"(?s)You are guest-1.*Play key: {key}")
        step(newcomer, "anAda\r", "You are now Ada")
        again = self.ssh()
        step(again, "", "You are Ada")
        letter = step(again, "ak", r"(\w)\) Terminal")[1]
        step(again, f"{letter}y", "That key no longer works")
        step(self.ssh(options=f"-o SetEnv=ROGUE_KEY={key}"), "", "(?s)You are Ada.*was revoked")

    def test_an_ssh_key_that_came_in_by_an_exposed_key_is_exposed(self):
        self.enable()
        owner = self.ssh()
        owner.play_key()
        step(owner, "anAda\r", "You are now Ada")
        carried = step(owner, "m", f"(?s)A key to carry.*Play key: {KEY}")[1]
        self.machine.run(f"bash -c 'exec 3<>/dev/tcp/127.0.0.1/2323; printf \"k{carried}\\r\" >&3;"
                         " grep -qaz \"You are Ada\" <(timeout 1 cat <&3)'")
        thief = self.ssh(key="other")
        thief.play_key()
        step(thief, f"k{carried}\r", "Welcome back, Ada")
        thief = self.ssh(key="other")
        step(thief, "", "You are Ada")
        step(thief, "a", "can play but cannot change the account")
        letter = step(owner, "\rk", r"(\w)\) To carry")[1]
        step(owner, f"{letter}y", "That key no longer works")
        thief.expect_end()
        step(self.ssh(key="other"), "", "Your SSH key for Ada was revoked")

    def test_a_visitor_with_no_key_is_told_what_to_type(self):
        self.enable()
        self.assertRegex(self.machine.run(f"ssh -o LogLevel=INFO {KEYLESS[4:]} {PLAY}", status=255),
                         "(?s)type ssh-keygen.*Permission denied")

    def test_an_upgrade_takes_away_the_empty_password(self):
        self.machine.run(f"rogued-ssh enable; passwd -d play; sed -i /ExposeAuthInfo/d {DROP_IN}")
        self.dpkg("--install /root/rogued.deb")
        self.assertRegex(self.machine.run("passwd -S play"), "^play L")
        self.assertIn("ExposeAuthInfo yes", self.machine.path(DROP_IN).read_text())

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
        self.assertIn("Authentication failure", machine.run("echo | su play", "frodo", status=1))
        machine.run("passwd -d play")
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
        self.assertNotRegex(machine.path(CONFIG).read_text(), "(?m)^gateway_user")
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
