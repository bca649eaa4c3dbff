"""Players at terminals: one on a socket of its own, and one that runs a real client on a pseudo-terminal."""
import fcntl
import os
import pty
import re
import select
import socket
import ssl
import struct
import subprocess
import termios
import time

from tests.support.emulator import Emulator
from tests.support.server import TIMEOUT

COMMAND = re.compile(rb"\xff(?:\xf9|[\xfb-\xfe].|\xfa.*?\xff\xf0)", re.DOTALL)
ASK_TYPE = b"\xff\xfa\x18\x01\xff\xf0"


def size_report(columns, rows):
    return b"\xff\xfa\x1f" + struct.pack(">HH", columns, rows).replace(b"\xff", b"\xff\xff") + b"\xff\xf0"


def encrypt(plain):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context.wrap_socket(plain)


def connect(server, route, source=None):
    plain = socket.create_connection(server.address(route), TIMEOUT, source and (source, 0))
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    stream = encrypt(plain) if route in ("tls", "cells-tls", "https") else plain
    server.test.addCleanup(stream.close)
    return stream


def read_to(connection, landmark):
    heard = connection.recv(65536)
    while landmark not in heard:
        assert (more := connection.recv(65536)), heard
        heard += more
    return len(heard)


class Viewer:
    def __init__(self, emulator):
        self.emulator, self.received, self.closed = emulator, b"", False

    def read(self, seconds):
        raise NotImplementedError

    def text(self):
        return "\n".join(self.emulator.lines())

    def wait(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not (result := condition()):
            assert not self.closed and time.monotonic() < deadline, f"waited in vain, and sees:\n{self.text()}"
            self.read(0.2)
        return result

    def expect(self, pattern):
        return self.wait(lambda: re.search(pattern, self.text()))

    def expect_bytes(self, pattern):
        """Takes what has been received up to the end of the match."""
        match = self.wait(lambda: re.search(pattern, self.received, re.DOTALL))
        taken, self.received = self.received[:match.end()], self.received[match.end():]
        return taken

    def expect_end(self):
        self.wait(lambda: self.closed)

    def play_key(self):
        return self.expect(r"Play key: (\w{4}-\w{4}-\w{4})")[1]


class Terminal(Viewer):
    """With `names`, it answers telnet negotiation with those, in turn. Without, it answers nothing."""

    def __init__(self, server, route="telnet", names=("xterm",), size=(80, 24), emulator=None, source=None):
        super().__init__(emulator or Emulator(*size))
        self.socket = connect(server, route, source)
        self.names, self.size = list(names or ()), size
        self.speaks_telnet = route in ("telnet", "tls")
        self.commands = b""

    def answer(self, match):
        command = match[0]
        self.commands += command
        replies = {b"\xff\xfb\x01": b"\xff\xfd\x01", b"\xff\xfb\x03": b"\xff\xfd\x03", b"\xff\xfd\x18": b"\xff\xfb\x18",
                   b"\xff\xfc\x01": b"\xff\xfe\x01", b"\xff\xfd\x1f": b"\xff\xfb\x1f" + size_report(*self.size)}
        if self.names and command == ASK_TYPE:
            name = self.names.pop(0) if len(self.names) > 1 else self.names[0]
            self.send(b"\xff\xfa\x18\x00" + name.encode() + b"\xff\xf0")
        elif self.names:
            self.send(replies.get(command, b""))
        return b""

    def read(self, seconds):
        self.socket.settimeout(seconds)
        try:
            data = self.socket.recv(65536)
        except (TimeoutError, BlockingIOError):
            return
        except ConnectionError:
            data = b""
        finally:
            self.socket.settimeout(TIMEOUT)
        self.closed = not data
        data = COMMAND.sub(self.answer, data) if self.speaks_telnet else data
        self.received += data
        self.emulator.feed(data)

    def send(self, keys):
        self.socket.sendall(keys.encode("latin-1") if isinstance(keys, str) else keys)


class Client(Viewer):
    def __init__(self, test, command, size=(80, 24), **environment):
        super().__init__(Emulator(*size))
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(["setsid", "--ctty", *map(str, command)], stdin=self.slave, stdout=self.slave,
                                        stderr=self.slave, env={**os.environ, "TERM": "xterm", **environment})
        test.addCleanup(self.close)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def read(self, seconds):
        ended = self.process.poll() is not None
        data = os.read(self.master, 65536) if select.select([self.master], [], [], seconds)[0] else b""
        self.closed = ended and not data
        self.received += data
        self.emulator.feed(data)

    def send(self, keys):
        os.write(self.master, keys.encode("latin-1") if isinstance(keys, str) else keys)
