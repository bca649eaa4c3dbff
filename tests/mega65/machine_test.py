"""The machine, its cable and its router, put together."""

import time
import unittest
from collections.abc import Callable
from pathlib import Path

from tests.mega65 import d81
from tests.mega65.machine import DEL, DOWN, PROGRAM, RETURN, UP, Machine
from tests.mega65.network import SERVER_NAME, Cable, Dnsmasq
from tests.mega65.picture import Picture

TIMEOUT = 120  # Real seconds.


class MachineTest(unittest.TestCase):
    """The module must have entered a namespace."""

    def setUp(self) -> None:
        self.cable = Cable()
        self.addCleanup(self.cable.close)
        # The machine's time runs at most this much faster than the router's, and on a busy host it runs slower.
        self.speed = 4.0

    def start_router(self) -> None:
        self.router = Dnsmasq()
        self.addCleanup(self.router.close)

    def switch_on(self, nic: str = "hardware", standard: str = "pal", program: Path = PROGRAM,
                  mac: bytes | None = None, disk: Path | None = None, disk_fault: int = 0, banks: int = 6) -> None:
        self.machine = Machine(nic, standard, program)
        self.addCleanup(self.machine.close)
        if mac is not None:
            self.machine.tell("mac", mac)
        self.machine.tell("mount", bytes(disk) if disk else b"")
        self.machine.tell("fault", bytes([disk_fault]))
        self.machine.tell("banks", bytes([banks]))
        self.skip(0.9)

    def boot(self, disk: Path, disk_fault: int = 0) -> None:
        """Starts the file that the ROM would, with its disk mounted."""
        program = disk.with_suffix(".boot")
        program.write_bytes(d81.read_file(disk.read_bytes(), b"AUTOBOOT.C65"))
        self.switch_on("xemu", program=program, disk=disk, disk_fault=disk_fault)

    def step(self) -> None:
        due = time.monotonic() + self.machine.frame_seconds / self.speed
        for frame in self.cable.receive():
            self.machine.tell("deliver", frame)
        self.cable.send(self.machine.run_frame())
        time.sleep(max(0, due - time.monotonic()))

    def run_for(self, seconds: float) -> None:
        for _ in range(round(seconds / self.machine.frame_seconds)):
            self.step()

    def skip(self, seconds: float) -> None:
        """As fast as it goes: for time in which nobody else has to be prompt."""
        speed, self.speed = self.speed, float("inf")
        self.run_for(seconds)
        self.speed = speed

    def run_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            if time.monotonic() > deadline:
                self.fail("waited in vain, at this screen:\n" + self.machine.look().text)
            self.step()

    def see(self, text: str) -> Picture:
        self.run_until(lambda: text in self.machine.look().text)
        self.step()  # The frame may have ended halfway down the screen.
        return self.machine.look()

    def type(self, keys: str, modifiers: int = 0) -> None:
        for key in keys:
            self.machine.tell("key", bytes([ord(key), modifiers]))
            self.step()

    def push(self, contacts: int, seconds: float = 0.1) -> None:
        self.machine.tell("joystick", bytes([contacts]))
        self.run_for(seconds)
        self.machine.tell("joystick", b"\0")
        self.run_for(0.1)

    def connect_to(self, port: int, host: str = SERVER_NAME, *further_fields: str) -> None:
        """Fills in the form, whose port starts as 6510, and connects."""
        fields = [host, DEL * 4 + str(port), *further_fields]
        self.type(DOWN.join(fields) + UP * (len(fields) - 1) + RETURN)
