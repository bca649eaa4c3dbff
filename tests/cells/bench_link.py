"""From a step's key to the hero moving on the screen, through a relay that delays and jitters.

telnet and rogue run in tmux, whose output is timed. The browser is timed to the frame after its page has changed.
"""
import os
import statistics
import subprocess
import time

from tests.bench.measure import owner, report, timed
from tests.cells import client as cells
from tests.support.relay import Relay
from tests.support.server import Server, program, until
from tests.support.terminal import Client
from tests.web.browser import DESKTOP, Browser

GAP = 0.2
KEYS = "hhhhllll" * 6  # To and fro in the first room of dungeon 27, which no monster enters in so few.
WATCH_PAGE = """
    window.pressed = [], window.moved = [];
    const hero = () => document.getElementById("screen").textContent.indexOf("@");
    let last = hero();
    addEventListener("keydown", event => pressed.push(event.timeStamp), true);
    new MutationObserver(() => {
        if (hero() !== last) {
            last = hero();
            requestAnimationFrame(() => moved.push(performance.now()));
        }
    }).observe(document.getElementById("screen"), {subtree: true, childList: true, characterData: true});
"""


def true_rows(server):
    client = cells.Client(server.address("cells"))
    client.begin(27)
    client.press(KEYS.encode())
    client.close()
    return client.rows[1:]


def in_terminal(test, server, command):
    tmux = ["tmux", "-S", str(server.folder / f"tmux-{time.monotonic()}"), "-f", os.devnull]
    test.addCleanup(subprocess.run, [*tmux, "kill-server"], check=False)
    terminal = Client(test, [*tmux, "new-session", *command], (80, 25), HOME=str(server.folder / tmux[2][-9:]))
    terminal.expect("Your choice")
    terminal.send("n27\r")
    terminal.expect("Level: 1")
    terminal.read(1)
    row, column = next((y, line.index("@")) for y, line in enumerate(terminal.emulator.lines()) if "@" in line)
    pressed, moved = [], []
    for key in [*KEYS, "", "", "", ""]:
        terminal.send(key)
        pressed.append(time.monotonic())
        while (left := pressed[-1] + GAP - time.monotonic()) > 0:
            terminal.read(left)
            now = time.monotonic()
            if (found := terminal.emulator.line(row).find("@")) not in (column, -1):
                column = found
                moved.append(now)
    return [1e3 * (after - before) for before, after in zip(pressed, moved)], terminal.emulator.lines()[1:24]


def in_browser(browser, port):
    browser.get(f"http://127.0.0.1:{port}/play")
    browser.expect("Your choice")
    browser.press("n")
    browser.expect("number")
    browser.press("27\n")
    browser.expect("Level: 1")
    browser.execute_script(WATCH_PAGE)
    for key in KEYS:
        time.sleep(max(GAP - timed(lambda: browser.press(key)), 0))
    time.sleep(4 * GAP)
    return browser.execute_script("return moved.map((time, at) => time - pressed[at])"), browser.rows()[1:24]


def crossing(relay):
    """From the stairs of dungeon 103 back to where the hero began."""
    client = cells.Client(("127.0.0.1", relay.port))
    client.begin(103)
    start = client.hero
    until(lambda: client.ask(cells.EXPLORE) or client.find("%"))
    client.ask(cells.TO_STAIRS)
    frame = client.frame
    seconds = timed(lambda: client.ask(client.walk(start)))
    assert client.hero == start
    client.close()
    return {"round_trips": seconds / relay.round_trip, "steps": client.frame - frame - 1}


def slow_link():
    """How soon a step shows in telnet, rogue and a browser, over round trips of 150 and 300 ms."""
    with owner() as test:
        server = Server(test, ["telnet", "cells", "cells-tls", "http"], {"limits.keys_per_second": None})
        browser, expected = Browser(), true_rows(server)
        test.addCleanup(browser.quit)
        browser.resize(DESKTOP)
        for ms in 150, 300:
            relays = {route: Relay(test, server.address(route), ms / 1e3) for route in server.ports}
            far_host = f"127.0.0.1:{relays['cells-tls'].port}"
            for name, play in {
                    "telnet": lambda: in_terminal(test, server, ["telnet", "127.0.0.1", relays["telnet"].port]),
                    "rogue": lambda: in_terminal(test, server, [program("rogue"), far_host]),
                    "Chromium": lambda: in_browser(browser, relays["http"].port)}.items():
                times, rows = play()
                assert len(times) == len(KEYS), f"{name}: the hero moved {len(times)} times"
                report(f"{name}, {ms} ms", ms_median=statistics.median(times), ms_worst=max(times),
                       rows_differ=sum(ours != theirs for ours, theirs in zip(rows, expected)))
            report(f"one click, {ms} ms", **crossing(relays["cells"]))
