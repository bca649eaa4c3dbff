"""Playing a known game on a screen, a key and a frame at a time."""
from tests.game import recording
from tests.support.terminal import ASK_TYPE

WIN = recording.load("win")
TO_LEVEL_2 = WIN.keys[:WIN.keys.index(b">") + 1].decode()
LOBBY = r"choice\?"
LOBBY_IN_LINES = r"(?m)^p\) Play(?s:.*)choice\?"


def press(terminal, key):
    """For a key that changes the picture. A frame is written in one piece, and so arrives in one."""
    before = len(terminal.received)
    terminal.send(key)
    terminal.wait(lambda: len(terminal.received) > before)


def settle(terminal, emulator=None):
    """A busy machine can show the lobby before it has the terminal's name. This ends on a lobby painted after that."""
    terminal.wait(lambda: ASK_TYPE in terminal.commands)
    terminal.send("t")
    terminal.expect_bytes(rb"CHOICE\? ")
    terminal.emulator = emulator or terminal.emulator
    terminal.send("q")
    terminal.expect(LOBBY)


def enter_dungeon(terminal, dungeon=WIN.dungeon):
    if getattr(terminal, "names", None) and terminal.speaks_telnet:
        settle(terminal)
    terminal.expect(LOBBY)
    terminal.send(f"n{dungeon}\r")
    terminal.expect("Hp:")


def hero(terminal):
    """Where the cursor is, once it is on the hero."""
    def under_cursor():
        row, column = terminal.emulator.cursor()
        return terminal.emulator.lines()[row][column:column + 1] == "@" and (row, column)
    return terminal.wait(under_cursor)


def step(terminal, key, down, right):
    row, column = hero(terminal)
    terminal.send(key)
    terminal.wait(lambda: hero(terminal) == (row + down, column + right))
