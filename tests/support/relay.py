"""A slow link on loopback: it passes each way's bytes on in order, late, or not until it is told to."""
import contextlib
import queue
import random
import socket
import threading
import time


class Relay:
    """`round_trip` is in seconds, and each way varies by up to `jitter` of its half."""

    def __init__(self, test, target, round_trip=0.0, jitter=0.1):
        self.target, self.round_trip, self.jitter = target, round_trip, jitter
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets, self.answers_flow = [self.listener], threading.Event()
        self.answers_flow.set()
        test.addCleanup(self.close)
        threading.Thread(target=self.accept, daemon=True).start()

    @contextlib.contextmanager
    def holding_answers(self):
        self.answers_flow.clear()
        try:
            yield
        finally:
            self.answers_flow.set()

    def close(self):
        for each in self.sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                far = socket.create_connection(self.target)
                self.sockets += [near, far]
                for source, sink in (near, far), (far, near):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    waiting = queue.Queue()
                    threading.Thread(target=self.take, args=(source, waiting), daemon=True).start()
                    threading.Thread(target=self.give, args=(waiting, sink, sink is near), daemon=True).start()

    def take(self, source, waiting):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                delay = self.round_trip / 2 * random.uniform(1 - self.jitter, 1 + self.jitter)
                waiting.put((time.monotonic() + delay, data))
        waiting.put(None)

    def give(self, waiting, sink, is_answer):
        with contextlib.suppress(OSError):
            for due, data in iter(waiting.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                if is_answer:
                    self.answers_flow.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
