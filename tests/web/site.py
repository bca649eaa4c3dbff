"""What the site's tests share: a server that has the site, and ways to ask it."""
import http.client
import json
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.server.players import FAULTY, SCORE_FILE, ServerTest, finish_ranked, named
from tests.support.server import BUILD, TIMEOUT, Server, until
from tests.support.terminal import connect

CACHE_SECONDS = 1.05  # A little longer than the server keeps a page.


class Site(Server):
    def __init__(self, test, settings=None, routes=("http", "cells", "telnet"), **options):
        super().__init__(test, routes, {"limits.requests_per_minute": 0, **(settings or {})}, **options)

    def url(self, path):
        return f"http://{self.host}:{self.ports['http']}{path}"

    def fetch(self, path, headers=None, method="GET", route="http", source=None):
        """The response, with its body in `data` and `text`."""
        client = http.client.HTTPConnection(*self.address(route), timeout=TIMEOUT)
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

    def start_with(self, database):
        self.data.mkdir(0o700)
        shutil.copy(database, self.data / "rogue.db")
        self.start()

    def fill(self, games, players):
        self.stop()
        fill_database(self.data / "rogue.db", games, players)
        self.start()

    def finish(self, game, name):
        """Has a new player of that name finish a regression game, and waits for its rank. Needs FAULTY."""
        player = named(self, name)
        player.close()
        player = finish_ranked(self, game, player.key)
        until(lambda: self.api(f"players/{name}")["games"] == 1, "the game to be ranked")
        return player


def fill_database(path, games, players):
    subprocess.run([BUILD / "tests" / "bin" / "fill-games", path, str(games), str(players)], check=True)


def read_to_end(stream: socket.socket) -> bytes:
    return b"".join(iter(lambda: stream.recv(65536), b""))


class SiteTest(ServerTest):
    def serve(self, settings=None, **options):
        return Site(self, settings, **options)

    def serve_ranked(self, settings=None, **options):
        """For games that are known in advance, yet ranked."""
        return self.serve({**FAULTY, **(settings or {})}, **options)


class FilledSiteTest(SiteTest):
    """Its tests each get a copy of one database, of the size that a subclass gives."""
    game_count: int
    player_count: int

    @classmethod
    def setUpClass(cls):
        cls.database = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "rogue.db")
        fill_database(cls.database, cls.game_count, cls.player_count)

    def serve_filled(self, settings=None):
        site = self.serve(settings, start=False)
        site.start_with(self.database)
        return site


def score_file_with_names(folder, names):
    """The fixture, with other names. Its last record is unused, and so shows the stream that hides them."""
    name_size, record_size = 1024, 1124
    content = bytearray(SCORE_FILE.read_bytes())
    stream = content[-record_size:][:name_size]
    for index, name in enumerate(names):
        content[index * record_size:index * record_size + name_size] = (
            a ^ b for a, b in zip(stream, name.ljust(name_size, b"\0")))
    (folder / "names.scr").write_bytes(content)
    return folder / "names.scr"
