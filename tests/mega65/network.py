"""A network of the test's own: a namespace with a TAP device, a router's addresses and dnsmasq."""

import ctypes
import fcntl
import os
import random
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.support.server import until

ROUTER, LEASED = "10.65.0.1", "10.65.0.65"
# On another network, so the client must go through its gateway.
SERVER, SERVER_NAME = "10.66.0.1", "rogue.test"

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
TUNSETIFF, IFF_TAP, IFF_NO_PI = 0x400454CA, 0x0002, 0x1000


def find_tool(name: str) -> str:
    return shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin:/sbin") or name


def ip(arguments: str) -> None:
    subprocess.run([find_tool("ip"), *arguments.split()], check=True)


def enter_namespace() -> None:
    """Moves this process, and so all that it starts, off the machine's network for good."""
    unshare = ctypes.CDLL(None, use_errno=True).unshare
    user, group = os.getuid(), os.getgid()
    try:
        if unshare(CLONE_NEWNET) != 0:
            if unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0:
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
            for name, text in ("setgroups", "deny"), ("uid_map", f"0 {user} 1"), ("gid_map", f"0 {group} 1"):
                Path("/proc/self", name).write_text(text)
        os.close(os.open("/dev/net/tun", os.O_RDWR))
    except OSError as error:
        raise unittest.SkipTest(f"may not make a network namespace with a TAP device: {error}")
    ip("link set lo up")
    ip(f"address add {SERVER}/32 dev lo")


class LossyLink:
    """One direction of a cable that loses, repeats and reorders frames, each with the given chance."""

    def __init__(self, seed: int) -> None:
        self.chance = 0.0
        self.random = random.Random(seed)
        self.held: list[bytes] = []
        self.counts = {"lost": 0, "repeated": 0, "reordered": 0}

    def carry(self, frames: list[bytes]) -> list[bytes]:
        carried: list[bytes] = []
        for frame in frames:
            fate = self.random.choices([*self.counts, "carried"], [self.chance] * 3 + [1 - 3 * self.chance])[0]
            if fate in self.counts:
                self.counts[fate] += 1
            if fate == "reordered":
                self.held.append(frame)
            elif fate != "lost":
                carried += [frame] * (2 if fate == "repeated" else 1) + self.held
                self.held = []
        return carried


class Cable:
    """From the machine to the router."""

    def __init__(self) -> None:
        self.tap = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
        fcntl.ioctl(self.tap, TUNSETIFF, struct.pack("16sH", b"tap0", IFF_TAP | IFF_NO_PI))
        ip(f"address add {ROUTER}/24 dev tap0")
        ip("link set tap0 up")
        self.is_plugged = True
        self.up, self.down = LossyLink(1), LossyLink(2)

    def close(self) -> None:
        os.close(self.tap)

    def send(self, frames: list[bytes]) -> None:
        for frame in self.up.carry(frames if self.is_plugged else []):
            os.write(self.tap, frame)

    def receive(self) -> list[bytes]:
        frames = []
        try:
            while True:
                frames.append(os.read(self.tap, 2048))
        except BlockingIOError:
            return self.down.carry(frames if self.is_plugged else [])


class Dnsmasq:
    """Leases last two minutes, which is its shortest. It asks no other name server."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen([
                find_tool("dnsmasq"), "--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--no-ping",
                "--interface=tap0", "--leasefile-ro", "--log-facility=-", f"--dhcp-range={LEASED},{LEASED},2m",
                "--local=/test/", f"--host-record=castle.test,{SERVER}", f"--cname={SERVER_NAME},castle.test",
            ], stdout=log, stderr=log)
        until(lambda: "IP range" in self.log.read_text() or self.process.poll() is not None, "dnsmasq")
        assert self.process.poll() is None, self.log.read_text()

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        self.folder.cleanup()
