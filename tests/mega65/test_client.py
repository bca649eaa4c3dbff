"""The shipped program against Linux's TCP, dnsmasq and a scripted server: its screens, keys, sounds and timeouts."""

import socket
import struct
import unittest

from tests.mega65 import machine as m
from tests.mega65.bot import BUTTON, EAST, ENTER, GREETING, NORTH, PING, SOUTH, WEST
from tests.mega65.network import LEASED, ROUTER, SERVER, SERVER_NAME, enter_namespace
from tests.mega65.scripted import END, NEW_PLAYER, ScriptedServer, busiest_screen, client_hello, is_readable
from tests.support.server import FULL

PONG, NORTHEAST = b"\x1c", b"\x8d"
RETURNING_PLAYER = client_hello("abc", resume=True)


def setUpModule():
    enter_namespace()


class Input(ScriptedServer):
    def test_every_key_can_be_typed(self):
        self.go_online()
        printable = "".join(map(chr, range(32, 127)))
        self.type(printable.replace("^", m.ARROW_UP).replace("\\", m.POUND))
        self.expect(printable.encode())
        self.type(m.LEFT + m.UP, m.RIGHT_SHIFT)
        self.type(m.DOWN + m.RIGHT + m.RETURN + m.DEL + m.STOP + "\x1b" + m.HELP + m.F5 + "\xff" + m.F1 + m.F3 + "x")
        self.expect(WEST + NORTH + SOUTH + EAST + ENTER + b"\x7f\x1b\x1b?" + BUTTON + b"x")
        controls = "".join(map(chr, range(1, 27)))
        self.type(controls, m.CTRL)
        self.expect(controls.encode())

    def test_restore_does_nothing(self):
        self.go_online()
        self.machine.tell("restore")
        self.type("x")
        self.expect(b"x")

    def test_joystick_settles_and_repeats_alike_on_pal_and_ntsc(self):
        for standard in "pal", "ntsc":
            self.switch_on("xemu", standard)
            self.connect_to(self.port, SERVER, "", LEASED, "", ROUTER)
            self.accept(NEW_PLAYER)
            self.show("welcome", GREETING)
            self.machine.tell("joystick", bytes([m.STICK_UP]))
            self.step()
            self.push(m.STICK_UP | m.STICK_RIGHT)
            self.push(m.FIRE, 1)
            self.push(m.STICK_LEFT, 1)
            self.type("x")
            self.expect(NORTHEAST + BUTTON + WEST * 8 + b"x")


class Output(ScriptedServer):
    def play_sound(self, sound):
        self.machine.voice.clear()
        self.show(f"sound {sound}", bytes([0x1b, sound]))
        self.skip(1.5)
        return self.machine.voice.copy()

    def check_sounds(self, standard):
        self.go_online(standard=standard)
        tunes = [self.play_sound(1 << bit) for bit in range(5)]
        self.assertEqual(len({tuple(note for _, note in tune) for tune in tunes}), 5)
        for tune, seconds in zip(tunes, [0.1, 0.1, 0.2, 0.4, 1.2]):
            (start, first), (end, last) = tune[0], tune[-1]
            self.assertEqual((first[0] & 1, first[2], last[0] & 1), (1, 15, 0))
            self.assertAlmostEqual(end - start, seconds, delta=0.025)
        self.type(m.F3)
        self.assertEqual(self.play_sound(31), [])

    def test_sounds_on_pal(self):
        self.check_sounds("pal")

    def test_sounds_on_ntsc(self):
        self.check_sounds("ntsc")

    def test_large_screens_cross_a_bad_cable_into_a_small_ring(self):
        self.go_online("nexys")
        self.speed, self.cable.up.chance, self.cable.down.chance = 1, 0.1, 0.1
        for turn in range(8):
            cells, stream = busiest_screen(turn)
            picture = self.show(f"screen {turn}", stream)
            self.assertEqual(list(zip(picture.styles, picture.glyphs))[:23 * 80], cells[:23 * 80])


class Drawing(ScriptedServer):
    def video_frames_to_draw(self, what, instructions):
        """By the model's count of cycles, from when the bytes reach the 45E100."""
        self.client.sendall(instructions + b"\x00\x00" + END)
        start = self.machine.cycles()[0]
        self.run_for(0.3)
        cycles = self.machine.cycles()[1] - start
        print(f"{what}: {cycles} cycles")
        self.assertGreater(cycles, 0)
        return cycles / m.CYCLES_PER_SECOND / self.machine.frame_seconds

    def test_a_step_takes_one_video_frame_and_any_screen_two(self):
        self.go_online("hardware", "ntsc")
        self.run_for(0.3)
        self.assertLess(self.video_frames_to_draw("a step", b"\x05\x05\xfa\xeb\xff"), 1)
        text = b"".join(bytes([y, 0]) + b"ab" * 40 for y in range(24))
        self.assertLess(self.video_frames_to_draw("a screen of text", b"\x18" + text), 2)
        cells, stream = busiest_screen(0)
        self.assertLess(self.video_frames_to_draw("the busiest screen", stream), 2)
        picture = self.machine.look()
        self.assertEqual(list(zip(picture.styles, picture.glyphs)), cells)


class Link(ScriptedServer):
    def test_answers_pings(self):
        self.go_online("hardware")
        pinger = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_ICMP))
        for size in 0, 57, 1472:
            # The bytes ff add nothing to a checksum, but for a last odd one.
            pinger.sendto(struct.pack("!BBHI", 8, 0, 0xF8FE if size % 2 else 0xF7FF, 0) + b"\xff" * size, (LEASED, 0))
            self.run_until(lambda: is_readable(pinger))
            reply = pinger.recv(2000)[20:]
            self.assertEqual((reply[0], reply[8:]), (0, b"\xff" * size))

    @unittest.skipUnless(FULL, "takes two leases")
    def test_renews_its_lease_while_it_pings_the_server(self):
        self.go_online()
        while self.router.log.read_text().count("DHCPACK") < 3:
            self.assertLess(self.machine.seconds, 200)
            self.skip(9)
            self.expect(PING)
            self.show(f"at {self.machine.seconds}", PONG)
        self.assertNotIn("DHCPDISCOVER", self.router.log.read_text().partition("DHCPACK")[2])

    def test_comes_back_after_a_dead_link_and_sends_no_key_again(self):
        self.go_online()
        self.cable.is_plugged = False
        self.type("lost")
        self.see("No answer")
        self.skip(25)
        self.assertIn("welcome", self.see("Reconnecting").text)
        self.type("dropped")
        self.cable.is_plugged = True
        self.accept(RETURNING_PLAYER)
        self.assertIn("Online", self.show("resumed", GREETING).rows[24])
        self.type("x")
        self.expect(b"x")

    def test_notices_a_server_that_has_gone_quiet(self):
        self.go_online()
        self.skip(31)
        self.accept(RETURNING_PLAYER)

    def test_reconnects_only_after_a_restart_or_no_goodbye(self):
        self.go_online()
        for goodbye in b"", b"\x1e\x04\x00":
            self.client.sendall(goodbye)
            self.client.close()
            self.accept(RETURNING_PLAYER)
            self.show(f"back {len(goodbye)}", GREETING)
        for reason, text in {0: "You left", 1: "elsewhere", 2: "idle", 3: "disconnected", 5: "turned you away"}.items():
            self.client.sendall(bytes([0x1e, reason, 7]) + b"so long")
            self.assertIn("so long", self.see(text).text)
            self.skip(10)
            self.assertFalse(is_readable(self.listener))
            self.type(m.RETURN)
            self.accept(client_hello("abc"))
            self.show("again", GREETING)
        self.type(m.F7)
        self.see("You hung up")
        self.run_until(lambda: is_readable(self.client))
        self.assertRaises(ConnectionResetError, self.client.recv, 1)

    def test_makes_up_a_mac_if_the_machine_has_none(self):
        self.start_router()
        self.switch_on(mac=bytes(6))
        self.connect_to(self.port)
        self.accept(NEW_PLAYER)
        self.assertRegex(self.router.log.read_text(), rf"DHCPACK.* {LEASED} 02(:\w\w){{5}}")


class Advice(ScriptedServer):
    def fails_at(self, step, text):
        picture = self.see(text)
        self.assertEqual([row[:34].strip() for row in picture.rows if "failed" in row], [step])

    def test_mistyped_settings(self):
        for port, fields, text in ((6510, [""], "No server is given"), (65536, ["a"], "not a port"),
                                   (6510, ["a:b"], "Server is mistyped"), (6510, ["[::1]:65"], "Server is mistyped"),
                                   (6510, ["10.0.1"], "Server is mistyped"), (6510, ["0.0.0.0:1"], "Only the server"),
                                   (6510, ["a", "", "10.65.0.256"], "mistyped"),
                                   (6510, ["a", "", LEASED, "255.255"], "mistyped")):
            self.switch_on()
            self.connect_to(port, *fields)
            self.fails_at("Checking the settings", text)

    def test_no_cable(self):
        self.start_router()
        self.switch_on()
        self.machine.tell("cable", b"\0")
        self.connect_to(self.port)
        self.skip(20)
        self.fails_at("Getting an address", "Check the cable")
        self.machine.tell("cable", b"\1")
        self.accept(NEW_PLAYER)

    def test_no_dhcp(self):
        self.cable.is_plugged = False  # Not a frame is heard, but there is a link.
        for nic in "hardware", "xemu":
            self.switch_on(nic)
            self.connect_to(self.port)
            self.skip(20)
            self.fails_at("Getting an address", "No DHCP server")
            self.type("x")
            self.assertIn("No DHCP server", self.see("rogue.testx").text)

    def test_a_switch_that_blocks_at_first(self):
        self.start_router()
        for fields in [SERVER_NAME], [SERVER_NAME, "", LEASED, "", ROUTER], [SERVER, "", LEASED, "", ROUTER]:
            self.cable.is_plugged = False
            self.switch_on()
            self.connect_to(self.port, *fields)
            self.skip(28)
            self.see("failed")
            self.cable.is_plugged = True
            self.machine.tell("deliver", b"\xff" * 60)
            self.accept(NEW_PLAYER)
            self.assertNotIn("failed", self.machine.look().text)

    def test_a_typed_address_that_is_taken(self):
        self.switch_on("xemu")
        self.connect_to(self.port, SERVER, "", ROUTER)
        self.fails_at("Getting an address", "Another machine has")

    def test_a_port_after_the_server(self):
        self.switch_on("xemu")
        self.connect_to(1, f"{SERVER}:{self.port}", "", LEASED, "", ROUTER)
        self.accept(NEW_PLAYER)

    def test_no_name_server(self):
        self.switch_on("xemu")
        self.connect_to(self.port, "rogue.test", "", LEASED, "", ROUTER)
        self.skip(20)
        self.fails_at("Looking up the server", "name server gave no answer")

    def test_unknown_name(self):
        self.start_router()
        self.switch_on("xemu")
        self.connect_to(self.port, "nowhere.test")
        self.fails_at("Looking up the server", "No server has that name")

    def test_no_gateway(self):
        self.switch_on()
        self.connect_to(self.port, SERVER, "", LEASED)
        self.fails_at("Finding the way there", "on another network")

    def test_closed_port(self):
        self.switch_on()
        self.connect_to(1, ROUTER, "", LEASED)
        self.fails_at("Connecting", "refused")

    def test_wrong_kind_of_server(self):
        for greeting, text in (b"\xff\xfd\x18", "not a cells server"), (b"CELLS\x02", "another version"):
            self.switch_on("xemu")
            self.connect_to(self.port, SERVER, "", LEASED, "", ROUTER)
            self.accept(NEW_PLAYER)
            self.client.sendall(greeting)
            self.fails_at("Waiting for the game", text)
