"""Drives the model of a MEGA65 in model/, which runs the shipped program."""

import subprocess
from pathlib import Path

from tests.mega65.picture import Picture, Pixels
from tests.support.server import BUILD

PROGRAM = BUILD / "mega65/rogue.prg"
CYCLES_PER_SECOND = 40_500_000

# As the keyboard reports them.
RETURN, DEL, STOP, HELP, ARROW_UP, POUND = "\r", "\x14", "\x03", "\x1f", "\xaf", "\xa3"
UP, DOWN, LEFT, RIGHT = "\x91", "\x11", "\x9d", "\x1d"
F1, F3, F5, F7, F8 = "\xf1", "\xf3", "\xf5", "\xf7", "\xf8"
MEGA_RIGHT, MEGA_DOWN = "\xed", "\xee"
SHIFT, RIGHT_SHIFT, CTRL, MEGA, ALT, CAPS_LOCK = 1, 2, 4, 8, 16, 64
HOLD_LEFT, HOLD_UP = 1, 2
STICK_UP, STICK_DOWN, STICK_LEFT, STICK_RIGHT, FIRE = 1, 2, 4, 8, 16

SOUND, PROTECTED, TORN, GARBLED, FORGETFUL, UNREADABLE = range(6)  # The disk's faults.


class Machine:
    model = BUILD / "tests/bin/mega65-model"

    def __init__(self, nic: str = "hardware", standard: str = "pal", program: Path = PROGRAM) -> None:
        self.process = subprocess.Popen([str(self.model), str(program), nic, standard],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.frame_seconds = 1 / (60 if standard == "ntsc" else 50)
        self.seconds = 0.0
        self.disk_writes = 0
        self.voice: list[tuple[float, bytes]] = []  # When the SID was told to sound, and its control, pitch and volume.

    def close(self) -> None:
        self.process.communicate()

    def tell(self, command: str, data: bytes = b"") -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{command} {data.hex()}\n")
        self.process.stdin.flush()

    def ask(self, command: str, last_label: str) -> list[tuple[str, bytes]]:
        assert self.process.stdout
        self.tell(command)
        lines = []
        for line in self.process.stdout:
            label, _, data = line.strip().partition(" ")
            lines.append((label, bytes.fromhex(data)))
            if label == last_label:
                return lines
        raise AssertionError("the model stopped, and has said why")

    def run_frame(self) -> list[bytes]:
        """Returns the Ethernet frames that were sent."""
        lines = self.ask("run", "ran")
        self.seconds += self.frame_seconds
        self.disk_writes += sum(label == "wrote" for label, _ in lines)
        self.voice += [(self.seconds, data) for label, data in lines if label == "voice"]
        return [data for label, data in lines if label == "sent"]

    def look(self) -> Picture:
        parts = dict(self.ask("look", "looked"))
        return Picture(parts["characters"], parts["colors"])

    def photograph(self) -> Pixels:
        return Pixels(self.ask("photograph", "pixels")[0][1])

    def cycles(self) -> tuple[int, int]:
        """The count now, and when the screen was last drawn on."""
        data = self.ask("cycles", "cycles")[0][1]
        return int.from_bytes(data[:8], "big"), int.from_bytes(data[8:], "big")
