"""Runs the real server on loopback ports of its own choosing, with its data in a temporary folder."""
import contextlib
import http.client
import os
import re
import resource
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

BUILD = Path(os.environ.get("ROGUED_BUILD", "build")).resolve()
SANITIZED = not (BUILD / "bin" / "rogue-game").exists()
# A sanitized server runs the plain game program, since a sanitizer cannot live inside the sandbox.
GAME = (BUILD.parent if SANITIZED else BUILD) / "bin" / "rogue-game"
FULL = bool(os.environ.get("ROGUED_TEST_FULL"))
TIMEOUT = 60  # Seconds.
MIB = 1024 * 1024
UNHURRIED = dict.fromkeys(["limits.keys_per_second", "limits.connections_per_second", "lockout.max_load",
                           "games.frame_ms"], 0)


def program(name):
    return str(BUILD / "bin" / name)


def until(condition, what="the condition", seconds=TIMEOUT):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(0.01)
    return result


def allow_most_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)


@contextlib.contextmanager
def limited(pid, name, amount):
    """Lowers a process's limit for a while, acting as that process's user, as even root may have to."""
    owner = Path(f"/proc/{pid}").stat()

    def prlimit(*words):
        return subprocess.check_output(["prlimit", f"--pid={pid}", *words], user=owner.st_uid, group=owner.st_gid,
                                       text=True)

    before = prlimit(f"--{name}", "--output=SOFT", "--noheadings").strip()
    prlimit(f"--{name}={amount}:")
    try:
        yield
    finally:
        prlimit(f"--{name}={before}:")


def children(pid):
    try:
        return [int(child) for task in Path(f"/proc/{pid}/task").iterdir()
                for child in (task / "children").read_text().split()]
    except OSError:
        return []


class Server:
    """`test` stops it, and fails if it did not exit cleanly. `wrapper` goes before the command."""

    def __init__(self, test, routes=("telnet", "cells"), settings=None, flags=(), host="127.0.0.1", wrapper=(),
                 start=True):
        folder = tempfile.TemporaryDirectory(prefix="rogued-")
        test.addCleanup(folder.cleanup)
        test.addCleanup(self.stop)
        self.test, self.folder, self.host = test, Path(folder.name), host
        self.folder.chmod(0o755)
        self.data, self.log_path = self.folder / "data", self.folder / "log"
        self.settings = {"games.program": GAME, **UNHURRIED, **(settings or {})}
        self.ports = dict.fromkeys(routes, 0)
        self.flags, self.wrapper = list(flags), list(wrapper)
        self.process = None
        if start:
            self.start()

    def arguments(self):
        settings = [f"--set={name}={value}" for name, value in self.settings.items() if value is not None]
        return ["--data", str(self.data), *settings]

    def command(self):
        host = f"[{self.host}]" if ":" in self.host else self.host
        listeners = [f"--{route}={host}:{port}" for route, port in self.ports.items()]
        return [*self.wrapper, program("rogued"), *self.arguments(), *listeners, *self.flags]

    def reserve_port(self):
        """A socket that is bound but does not listen shares its port with the server, and keeps other tests off it."""
        holder = socket.socket(socket.AF_INET6 if ":" in self.host else socket.AF_INET)
        self.test.addCleanup(holder.close)
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("", 0))
        return holder.getsockname()[1]

    def start(self, **options):
        """After the first start, it keeps the same ports."""
        self.ports.update({route: self.reserve_port() for route, port in self.ports.items() if not port})
        with open(self.log_path, "wb") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **options)
        until(lambda: "ready" in self.log() or self.process.poll() is not None, "the server")
        assert self.process.poll() is None, self.log()
        for port, route in re.findall(r"[ :](\d+)(?:/\w*)? +# --([\w-]+):", self.log()):
            self.ports[route] = int(port)

    def address(self, route):
        return self.host, self.ports[route]

    def log(self):
        return self.log_path.read_text(errors="replace")

    def stop(self):
        process, self.process = self.process, None
        if process:
            process.terminate()
            assert process.wait(TIMEOUT) == 0, self.log()

    def kill(self):
        process, self.process = self.process, None
        process.kill()
        assert process.wait() == -signal.SIGKILL, self.log()

    def games(self):
        """The ids of the game processes, which are the spawner's children."""
        return [game for spawner in children(self.process.pid) for game in children(spawner)]

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def memory(self, measure="RssAnon"):
        return 1024 * int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])

    def metric(self, name):
        """Asked from an address of its own, so that it shares no limit with the clients."""
        client = http.client.HTTPConnection(*self.address("metrics"), TIMEOUT, source_address=("127.0.0.250", 0))
        with contextlib.closing(client):
            client.request("GET", "/metrics")
            lines = client.getresponse().read().decode().splitlines()
        return int(dict(line.split(" ") for line in lines if line[0] != "#")["rogued_" + name])

    def stored(self):
        return sum(path.stat().st_size for path in self.data.iterdir())

    def control(self, *words, check=True, timeout=10 * TIMEOUT, **options):
        result = subprocess.run([program("roguectl"), *self.arguments(), *map(str, words)], capture_output=True,
                                text=True, timeout=timeout, check=False, **options)
        assert not check or result.returncode == 0, result.stderr
        return result

    def query(self, sql, *parameters):
        database = sqlite3.connect(self.data / "rogue.db", timeout=TIMEOUT, isolation_level=None)
        try:
            return database.execute(sql, parameters).fetchall()
        finally:
            database.close()
