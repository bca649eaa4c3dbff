"""Scores in ranked games of the real game program, whose dungeons no test can know."""
import re

from tests.mega65.bot import COMMAND
from tests.server.players import Player
from tests.support.server import until

STEPS = "yku", "h.l", "bjn"


def find(player, glyph):
    at = player.glyphs.find(glyph, 80, 23 * 80)
    return divmod(at, 80) if at >= 0 else None


def purse(player):
    shown = re.search(r"Gold: (\d+)", player.rows[23])
    return int(shown[1]) if shown else 0


def walk_to_gold(player):
    """Gives up if none is in sight, or if a monster is."""
    for _ in range(30):
        hero, gold = find(player, b"@"), find(player, b"*")
        if player.wait != COMMAND or not hero or not gold or re.search("[A-Z]", "".join(player.rows[1:23])):
            return
        down, across = (1 + (to > at) - (to < at) for at, to in zip(hero, gold))
        player.press(STEPS[down][across].encode())


def quit_and_leave(player):
    player.quit_game()
    player.close()


def with_gold(server, key, kind=Player):
    """Begins ranked games, and quits them, until one has gold within reach. Returns its player."""
    def attempt():
        player = kind(server, key)
        player.socket.sendall(b"p")
        player.expect("Hp:")
        walk_to_gold(player)
        if purse(player) and player.wait == COMMAND:
            return player
        quit_and_leave(player)
        return None

    return until(attempt, "a game with gold in its first room")
