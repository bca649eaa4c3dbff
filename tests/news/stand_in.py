"""The other end of the webhook, on loopback. It can refuse, stall and hang up."""
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.server import until

SECRET = "s3cr3t-t0ken"
STALL, HANG_UP, ENDLESS = "stall", "hang up", "endless"


class Post(NamedTuple):
    time: float
    path: str
    type: str
    body: bytes


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        self.server.posts.append(Post(time.monotonic(), self.path, self.headers["Content-Type"], body))
        if answer == ENDLESS:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\nok")
        if answer in (STALL, ENDLESS):
            self.server.closing.wait()
        elif answer != HANG_UP:
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Gives `answers` in turn, and then 204. Each is a status, a status with headers, or a way to misbehave."""

    def __init__(self, test, *answers):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.posts, self.closing = list(answers), [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hooks/{SECRET}"
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()
        test.addCleanup(self.close)

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def await_posts(self, count):
        until(lambda: len(self.posts) >= count, lambda: f"{count} posts, but has {self.posts}")
        return self.posts

    def contests(self):
        return [json.loads(post.body)["news"]["contest"] for post in self.posts]
