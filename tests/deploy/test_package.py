"""The Debian package, from installation to purge."""
import time

from tests.deploy.machine import CONFIG, PackageTest
from tests.deploy.rogue import STATUS, start_game
from tests.server.lives import step


class InstalledTest(PackageTest):
    def test_root_starts_it_and_users_play_as_themselves(self):
        machine = self.machine
        machine.run("useradd frodo; useradd sam")
        self.assertIn("systemctl start rogued", machine.run("rogue -s", "frodo", status=1))
        self.assertEqual(machine.run("systemctl is-enabled rogued"), "enabled\n")
        machine.run(f"sed -i 's/^#telnet =/telnet = 127.0.0.1:23/; s/^#tls =/tls = 127.0.0.1:992/' {CONFIG}")
        machine.start_server()
        self.assertRegex(machine.path("/run/rogued.log").read_text(), r"To play:\n  rogue +# on this machine")
        self.assertRegex(machine.run("ss -ltn"), r"(?s)^(?=.*:23 )(?=.*:992 )")
        self.assertEqual(machine.run("stat -c %U /proc/$(cat /run/rogued.id)"), "rogued\n")
        self.assertEqual(machine.run("find /var/lib/rogued ! -user rogued -o -perm /077"), "")
        self.assertEqual(machine.run(f"stat -c '%U %G %a' {CONFIG}"), "root rogued 640\n")

        for user in "frodo", "sam":
            client = machine.terminal("rogue", user)
            client.expect(f"You are {user}")
            start_game(client)
        self.assertRegex(machine.run("roguectl who"), r"(?s)^(?=.*frodo)(?=.*sam)")
        machine.run("roguectl --data /var/lib/rogued who", "frodo", status=1)
        self.assertIn("sudo", machine.run("roguectl who", "frodo", status=1))
        self.assertIn("rogue.d81", machine.run("roguectl mega65 localhost /root/disk"))

    def test_a_uid_alone_does_not_hand_over_an_account(self):
        def lobby(user):
            client = machine.terminal("rogue", user)
            return client, client.expect("(?s).*Your choice")[0]

        machine = self.machine
        machine.run("useradd --uid 4321 frodo; echo 0123 >/etc/machine-id")
        machine.start_server()
        frodo, _ = lobby("frodo")
        key = frodo.play_key()
        start_game(frodo)
        step(frodo, "Sq", "Goodbye")
        machine.stop_server()
        machine.run("sed -i s/^frodo:/sam:/ /etc/passwd /etc/group")
        machine.start_server()
        self.assertRegex(lobby("sam")[1], "(?s)You are sam.*Play key")

        machine.run("sed -i s/^sam:/frodo:/ /etc/passwd /etc/group; echo 4567 >/etc/machine-id")
        frodo, text = lobby("frodo")
        self.assertNotIn("resume your game", text)
        step(frodo, f"k{key}\r", "Welcome back, frodo")
        self.assertIn("resume your game", lobby("frodo")[1])

    def test_a_restart_does_not_send_a_player_to_a_server_of_their_own(self):
        machine = self.machine
        machine.run("useradd --create-home frodo")
        machine.start_server()
        machine.start("own", "rogued --cells 127.0.0.1:0", "ready", "frodo")
        client = machine.terminal("rogue", "frodo")
        start_game(client)
        machine.stop_server()
        client.expect("reconnecting")
        time.sleep(1)  # For its first tries, while only the other server answers.
        machine.start_server()
        client.expect(STATUS)
        self.assertIn("frodo", machine.run("roguectl who"))

    def test_it_can_be_installed_beside_debians_own_rogue(self):
        """The stand-in has those files of bsdgames-nonfree 2.17 that are not under that package's own name."""
        machine = self.machine
        machine.run("rm -f /etc/dpkg/dpkg.cfg.d/*")  # A container's dpkg may be told to leave out manuals.
        self.dpkg("--install /root/rogued.deb")
        self.assertIn("--fingerprint", machine.run("man rogue"))
        self.assertIn("--fingerprint", machine.run("man 6 rogue"))
        machine.run("""
            mkdir -p /root/other/DEBIAN; cd /root/other
            install -D /dev/null usr/games/rogue; install -D /dev/null usr/share/man/man6/rogue.6.gz
            printf '%s\\n' 'Package: bsdgames-nonfree' 'Version: 2.17' 'Architecture: all' >DEBIAN/control
            dpkg-deb --build . ../other.deb""")
        self.dpkg("--install /root/other.deb")
        self.assertIn("--fingerprint", machine.run("man 6rogued rogue"))

    def test_an_upgrade_keeps_settings_and_games_and_a_purge_keeps_the_games(self):
        machine = self.machine
        machine.run(f"sed -i 's/^#length = 10/length = 25/' {CONFIG}")
        machine.start_server()
        self.assertNotRegex(machine.run("ss -Hltn | awk '{print $4}'"), r"(?m)^(?!127\.0\.0\.1:|\[::1\]:).")
        client = machine.terminal("rogue")
        start_game(client)
        machine.run("""
            cd /root; dpkg-deb --raw-extract rogued.deb next
            grep -rl '^#length = 10' next | xargs sed -i '$a #a_new_setting ='
            dpkg-deb -Znone --build next next.deb""")
        self.dpkg("--install /root/next.deb")
        machine.stop_server()
        client.expect("reconnecting")
        self.assertIn("Top 25", machine.run("roguectl scores"))
        machine.start_server()
        client.expect(STATUS)
        machine.stop_server()

        self.assertIn("still in /var/lib/rogued", self.dpkg("--purge rogued"))
        self.assertTrue(machine.path("/var/lib/rogued/rogue.db").exists())
        self.assertEqual(machine.run("find /etc/rogued* /etc/systemd /usr/bin -name 'rogue*' 2>/dev/null || true"), "")
