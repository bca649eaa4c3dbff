"""Counts the bytes that a walking step and a repaint cost. The counts do not depend on the machine."""
import random
import socket
import statistics
import unittest

from tests.mega65.bot import ENTER, MORE, Bot, hello
from tests.support.server import Server
from tests.support.terminal import Terminal
from tests.terminals.line_player import LineBot, LinePlayer

WAYS = (("h", -1), ("k", -80), ("l", 1), ("j", 80))


def serve(test):
    return Server(test, routes=("telnet", "cells"), settings={"limits.per_address": 0})


def plan_walk(server, dungeon, steps):
    """Keys that hit what is adjacent, and otherwise keep their heading three times in four.

    They stop short of death, and of traps, which would drop the keys typed ahead.
    """
    chance, heading, keys, visits = random.Random(dungeon), 0, "", {}
    bot = Bot(server.address("cells"), hello())
    bot.press(b"n%d" % dungeon + ENTER)
    while len(keys) < steps and b"Level: 1 " in bot.glyphs and b"^" not in bot.glyphs:
        if bot.wait == MORE:
            key = " "
        else:
            first, at = heading if chance.randrange(4) else chance.randrange(4), bot.glyphs.index(b"@")
            visits.setdefault(at, len(keys))
            ways = [(way % 4, chr(bot.glyphs[at + WAYS[way % 4][1]])) for way in range(first, first + 4)]
            heading = min(ways, key=lambda way: (not way[1].isupper(), way[1] in " -|"))[0]
            key = WAYS[heading][0]
        bot.press(key.encode())
        keys += key
    bot.close()
    return keys[:visits.get(bot.glyphs.find(b"^"))].rstrip()[:-1]


def frames_until_hang_up(terminal, keys):
    terminal.received = b""
    terminal.send(keys)
    terminal.socket.shutdown(socket.SHUT_WR)
    terminal.expect_end()
    return len(terminal.received)


def as_named(server, name, monochrome):
    """Chosen from the lobby, so that nothing hangs on when negotiation ends."""
    terminal = Terminal(server, names=None)
    terminal.send("oc" * monochrome + "q" * monochrome + f"t9{name}\r")
    return terminal


def await_game(terminal):
    """The status line ends the first frame, in ASCII or in PETSCII, but for the move to the hero that comes with it."""
    terminal.expect_bytes(rb"(Exp|\xc5XP):")


def count_steps(walks):
    return sum(key != " " for keys in walks.values() for key in keys)


def bytes_per_step(server, walks, name, monochrome):
    total = 0
    for dungeon, keys in walks.items():
        terminal = as_named(server, name, monochrome)
        terminal.send(f"N{dungeon}\r")
        await_game(terminal)
        total += frames_until_hang_up(terminal, keys if "petscii" not in name else keys.upper())
    return total / count_steps(walks)


def explore(server, dungeon, whole):
    """Leaves level 1 saved, seen whole or as far as the stairs. Returns the play key, or None if the hero died."""
    player = LinePlayer(server)
    key = player.play_key()
    player.start(dungeon)
    bot = LineBot(player)
    while bot.is_alive() and bot.depth == 1:
        done = "nowhere new" in player.told
        command = bot.choose()
        if done or (command == "down" and not whole):
            player.say("save")
            return key
        bot.say("explore" if command == "down" else command)
    return None


def repaint_size(server, key, name, monochrome):
    terminal = Terminal(server, names=None)
    terminal.send(f"k{key}\ro")
    colored = terminal.expect("Color: (yes|no)")[1] == "yes"
    terminal.send("c" * (colored == monochrome) + f"qt9{name}\rN")
    await_game(terminal)
    return frames_until_hang_up(terminal, "\x12")


def wire_bytes():
    """The bytes of a step and of a repaint, on each kind of terminal."""
    test = unittest.TestCase()
    try:
        server = serve(test)
        walks = {dungeon: plan_walk(server, dungeon, 300) for dungeon in range(1, 41)}
        levels = [[key for dungeon in range(1, 41) if (key := explore(server, dungeon, whole))]
                  for whole in (False, True)]
        print(f"{count_steps(walks)} steps; {len(levels[0])} levels seen as far as the "
              f"stairs, {len(levels[1])} seen whole. Repaints are median (largest).")
        for name, monochrome in (("xterm", True), ("xterm", False), ("ansi", True), ("ansi", False), ("vt100", True),
                                 ("vt52", True), ("adm3a", True), ("petscii80", False), ("petscii40", False)):
            sizes = [[repaint_size(server, key, name, monochrome) for key in keys] for keys in levels]
            print(f"{name:10}{'monochrome' if monochrome else 'color':11}"
                  f"step {bytes_per_step(server, walks, name, monochrome):5.1f}   repaint",
                  *(f"{statistics.median(each):6.0f} ({max(each)})" for each in sizes))
    finally:
        test.doCleanups()
