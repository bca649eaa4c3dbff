"""What the site's tests share: a server that has the site, and ways to ask it."""
import http.client
import json
import socket
import subprocess
from pathlib import Path

from tests.server.players import FAULTY, ServerTest, finish_ranked, named
from tests.support.server import BUILD, PATIENCE, Server, until
from tests.support.terminal import connect

SCORE_FILE = Path(__file__).parents[1] / "server" / "fixtures" / "scores" / "rogue.scr"


class Site(Server):
    def __init__(self, test, settings=None, routes=("http", "cells", "telnet"), **options):
        super().__init__(test, routes, {"limits.requests_per_minute": 0, **(settings or {})}, **options)

    def url(self, path):
        return f"http://{self.host}:{self.ports['http']}{path}"

    def fetch(self, path, headers=None, method="GET", route="http", source=None):
        """The response, with its body in `data` and `text`."""
        client = http.client.HTTPConnection(*self.address(route), timeout=PATIENCE)
        client.sock = connect(self, route, source)
        try:
            client.request(method, path, headers=headers or {})
            response = client.getresponse()
            response.data = response.read()
            response.text = response.data.decode(errors="replace")
            return response
        finally:
            client.close()

    def page(self, path):
        response = self.fetch(path)
        assert response.status == 200, (path, response.status, response.text)
        return response.text

    def api(self, path):
        return json.loads(self.page("/api/v1/" + path))

    def say(self, request, source=None):
        """Sends the bytes, and returns all that comes back before the server closes."""
        stream = connect(self, "http", source)
        stream.sendall(request)
        return read_to_end(stream)

    def metric(self, name):
        lines = self.fetch("/metrics", route="metrics").text.splitlines()
        return int(dict(line.split(" ") for line in lines if line[0] != "#")["rogued_" + name])

    def fill(self, games, players):
        self.stop()
        subprocess.run([BUILD / "tests" / "bin" / "fill-games", self.data / "rogue.db", str(games), str(players)],
                       check=True)
        self.start()

    def finish(self, game, name):
        """Has a new player of that name finish a regression game, and waits for its rank. Needs FAULTY."""
        player = named(self, name)
        player.close()
        player = finish_ranked(self, game, player.key)
        until(lambda: self.api(f"players/{name}")["games"] == 1, "the game to be ranked")
        return player


def read_to_end(stream: socket.socket) -> bytes:
    return b"".join(iter(lambda: stream.recv(65536), b""))


class SiteTest(ServerTest):
    def serve(self, settings=None, **options):
        return Site(self, settings, **options)

    def serve_ranked(self, settings=None, **options):
        """For games that are known in advance, yet ranked."""
        return self.serve({**FAULTY, **(settings or {})}, **options)
