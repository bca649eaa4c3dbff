"""The shipped program's cursor keys, joysticks and way out. Codes are those of the core's matrix_to_ascii.vhdl."""

from tests.mega65 import machine as m
from tests.mega65.bot import BUTTON, EAST, ENTER, GREETING, NORTH, SOUTH, WEST
from tests.mega65.network import enter_namespace
from tests.mega65.scripted import NEW_PLAYER, ScriptedServer

NORTHWEST, NORTHEAST, SOUTHWEST, SOUTHEAST = b"\x8c", b"\x8d", b"\x8e", b"\x8f"


def setUpModule():
    enter_namespace()


def run(directions):
    return bytes(direction + 8 for direction in directions)


class Keys(ScriptedServer):
    def hold(self, arrows=0, modifiers=0):
        """The LEFT and UP keys press the right SHIFT too."""
        self.modifiers = modifiers | (m.RIGHT_SHIFT if arrows else 0)
        self.machine.tell("hold", bytes([arrows, self.modifiers]))
        self.skip(0.08)

    def press(self, codes, arrows=0, modifiers=0):
        self.hold(0, modifiers)
        self.hold(arrows, modifiers)
        self.type(codes, self.modifiers)

    def press_all_four(self, right, down, modifiers):
        """RIGHT, DOWN, LEFT and UP."""
        self.press(right + down, 0, modifiers)
        self.press(m.MEGA_RIGHT if modifiers & m.MEGA else m.LEFT, m.HOLD_LEFT, modifiers)
        self.press(m.MEGA_DOWN if modifiers & m.MEGA else m.UP, m.HOLD_UP, modifiers)

    def test_cursor_keys_step_run_and_turn(self):
        self.go_online()
        straight, turned = EAST + SOUTH + WEST + NORTH, SOUTHEAST + SOUTHWEST + NORTHWEST + NORTHEAST
        self.press_all_four(m.RIGHT, m.DOWN, 0)
        self.press_all_four(m.MEGA_RIGHT, m.MEGA_DOWN, m.MEGA)
        self.expect(straight + turned)
        for modifier in m.SHIFT, m.RIGHT_SHIFT, m.CTRL:
            self.press_all_four(m.LEFT, m.UP, modifier)
            self.press_all_four(m.MEGA_RIGHT, m.MEGA_DOWN, m.MEGA | modifier)
            self.expect(run(straight + turned))

    def test_left_and_up_shift_no_other_key(self):
        self.go_online()
        self.press(m.LEFT + m.UP, m.HOLD_LEFT)
        self.press(m.UP + m.LEFT, m.HOLD_UP)
        self.press(m.LEFT + m.UP, m.HOLD_LEFT | m.HOLD_UP)
        self.expect(WEST + SOUTH + NORTH + EAST + WEST + NORTH)
        for arrow in m.HOLD_LEFT, m.HOLD_UP:
            self.press("SQ><?!){[]_ \r\x94\xa3\xf6", arrow)
            self.expect(b"sq.,/190:;= " + ENTER + b"\x7f\x1b" + BUTTON)
        self.press("S>", m.HOLD_LEFT, m.SHIFT)
        self.press("S", m.HOLD_LEFT, m.CAPS_LOCK)
        self.press("P", m.HOLD_LEFT, m.CTRL)
        self.press("S>", 0, m.RIGHT_SHIFT)
        self.expect(b"S>S\x10S>")

        # The queue is late: these were given their codes just before LEFT was let go.
        for code in "S", m.UP, m.LEFT:
            self.hold()
            self.hold(m.HOLD_LEFT)
            self.machine.tell("hold", bytes([0, m.RIGHT_SHIFT]))
            self.type(code, m.RIGHT_SHIFT)
        self.expect(b"s" + SOUTH + WEST)

        self.press(m.F7 + m.MEGA_RIGHT, 0, m.ALT)  # Accented letters.
        self.press("x")
        self.expect(b"x")

    def test_a_contact_that_is_stuck_in_port_1_is_ignored(self):
        self.machine = m.Machine("xemu")
        self.addCleanup(self.machine.close)
        self.machine.tell("joystick", bytes([0, m.STICK_DOWN]))
        self.skip(1)
        self.start_router()
        self.connect_to(self.port)
        self.accept(NEW_PLAYER)
        self.show("welcome", GREETING)
        self.skip(0.5)
        self.type("x")
        self.expect(b"x")

    def test_a_joystick_works_in_either_port_and_f8_resets(self):
        self.go_online()
        for contacts in (m.STICK_UP, 0), (0, m.STICK_LEFT), (0, m.FIRE), (m.STICK_DOWN, m.STICK_RIGHT):
            for position in contacts, (0, 0):
                self.machine.tell("joystick", bytes(position))
                self.skip(0.1)
        self.expect(NORTH + WEST + BUTTON + SOUTH)
        self.machine.tell("key", bytes([ord(m.F8), m.SHIFT]))
        self.assertIn("reset", dict(self.machine.ask("run", "reset")))
