"""How the bot plays: find the stairs, rest on them, and go down; fight on the way, and run from a fight being lost."""
import re
from collections import Counter
from typing import NamedTuple

from . import level
from .connection import Connection, Goal, Place, Prompt, Role, ServerError, Wait

ESCAPE = "\x1b"
BEST_LEFT_ASLEEP = "FILN"  # They hold, freeze or steal, and do not give chase.
WORST_BLOW, HARD_BLOW = {"B": 2, "E": 2, "S": 3, "K": 4}, 8  # The weak monsters', and the rest's.
ARMOR = {"chain mail": 5, "splint mail": 6, "banded mail": 6, "plate mail": 7}
MOST_MOVES = 3000  # On one level, after which the game is given up.


class Result(NamedTuple):
    deepest: int
    ending: str  # In the server's words.


class Player:
    """Each method that returns a bool tries one thing, and says whether that made a move."""

    def __init__(self, game: Connection) -> None:
        self.game = game
        self.pack: dict[str, str] = {}
        self.monsters: list[Place] = []  # Nearest first.
        self.pack_changed, self.armor_tried = True, 0
        self.begin_level()

    def begin_level(self) -> None:
        self.depth, self.moves = self.game.status.depth, 0
        self.stairs: Place | None = None
        self.searches: Counter[Place] = Counter()

    def play(self) -> int:
        """Plays until the game ends, and returns the deepest level."""
        game = self.game
        while not game.in_lobby:
            if game.status.depth > self.depth:
                self.begin_level()
            self.moves += 1
            self.pack_changed |= any(re.search(r"\([a-z]\)$", message) for message in game.messages)  # A new item.
            game.messages.clear()
            if self.moves > 2 * MOST_MOVES:
                raise ServerError("the game cannot even be quit")
            if game.choices:  # Such as --More--, or what to identify.
                game.choose(next(iter(game.choices)))
            elif game.wait != Wait.COMMAND:
                game.press(ESCAPE)
            elif self.moves > MOST_MOVES:
                game.press("Qy")
            elif self.pack_changed:
                game.press("I")  # Its question offers the whole pack.
                self.pack, self.pack_changed = game.choices, False
                game.press(ESCAPE)
            else:
                self.move()
        return self.depth

    def move(self) -> None:
        self.stairs = next(iter(level.find(self.game.cells, Role.STAIRS)), self.stairs)
        for attempt in self.fight, self.eat, self.rest, self.equip, self.descend, self.explore, self.search:
            if attempt():
                return

    def fight(self) -> bool:
        game, before = self.game, self.monsters
        self.monsters = sorted(level.find(game.cells, Role.MONSTER), key=lambda at: level.distance(at, game.hero))
        blows = {place: WORST_BLOW.get(game.cells[place][0], HARD_BLOW) for place in self.monsters
                 if game.cells[place][0] not in BEST_LEFT_ASLEEP}
        nearest = next(iter(blows), game.hero)
        gap = level.distance(nearest, game.hero)
        ground = level.ground(game.cells) if gap == 1 else set()
        foes = [place for place in level.steps(ground, game.hero) if place in blows]
        if foes:
            if self.run(ground, sum(blows[foe] for foe in foes)):
                return True
        if self.take_up_weapon(gap if blows.get(nearest, 0) > 2 else 0):  # The weakest are not worth the bow.
            return True
        if foes:
            self.walk(max(foes, key=blows.__getitem__))
            return True
        if gap == 0:
            return False
        return self.meet(nearest, is_moving=nearest not in before)

    def meet(self, monster: Place, is_moving: bool) -> bool:
        """Shoots if it is in line. Otherwise lets it come, since whoever waits has the first blow."""
        key, has_bow = level.key_toward(self.game.hero, monster), self.letters("bow.*in hand")
        if key and (is_moving or has_bow) and self.letters("arrow"):
            return self.use("t" + key, "arrow")
        waits = is_moving and level.distance(monster, self.game.hero) <= (11 if has_bow else 2)
        if waits:
            self.game.press("s")
        return waits

    def take_up_weapon(self, gap: int) -> bool:
        """It takes a turn, so the bow is for what is far off, and the mace is back in hand before that arrives."""
        has_bow, has_arrows = self.letters("bow.*in hand"), self.letters("arrow")
        if has_bow and (gap <= 2 or not has_arrows):
            return self.use("w", "mace")
        if not has_bow and gap > 4 and has_arrows and not self.stairs:
            return self.use("w", "bow")
        return False

    def run(self, ground: set[Place], danger: int) -> bool:
        """A monster that must step to keep up cannot strike."""
        game, hit_points = self.game, self.game.status.hit_points
        if danger < HARD_BLOW and hit_points > 2 * danger:
            return False
        if game.hero == self.stairs:
            game.press(">")
            return True
        ways = level.escapes(ground, game.hero, self.monsters)
        if self.stairs in ways:
            self.walk(ways[self.stairs])
        elif ways and hit_points <= danger:
            ends = [place for place in ways if len(level.steps(ground, place)) == 1]  # They may lead on.
            self.walk(ways[ends[0] if ends else next(reversed(ways))])
        elif 2 * hit_points <= danger:
            return self.use("q", "potion")
        else:
            return False
        return True

    def eat(self) -> bool:
        if self.game.status.hunger == 0:
            return False
        return self.use("e", "food|slime-mold")

    def rest(self) -> bool:
        """Best on the stairs, since monsters gather meanwhile and can then be left behind."""
        game, status = self.game, self.game.status
        enough = 1 if game.hero == self.stairs else 0 if self.stairs else 0.7
        if status.hunger or status.hit_points >= enough * status.max_hit_points:
            return False
        game.press("s")
        return True

    def equip(self) -> bool:
        for name in map(str.lower, self.pack.values()):  # Armor has a bare name until it has been worn.
            if ARMOR.get(name, 0) > max(self.game.status.armor, self.armor_tried):
                self.armor_tried = ARMOR[name]
                self.game.press("T")
                while self.game.wait == Wait.MORE:
                    self.game.choose(" ")
                return self.use("W", f"^{name}$")
        return self.use("r", "scroll")

    def letters(self, pattern: str) -> list[str]:
        return [letter for letter, name in self.pack.items() if re.search(pattern, name, re.IGNORECASE)]

    def use(self, command: str, pattern: str) -> bool:
        """Gives the command for the first item that matches."""
        letters = self.letters(pattern)
        if letters:
            self.game.press(command)
            self.game.choose(letters[0])
            self.pack_changed = True
        return bool(letters)

    def descend(self) -> bool:
        if self.game.hero == self.stairs:
            self.game.press(">")
            return True
        if self.stairs is None:
            return False
        return self.walk(Goal.STAIRS)

    def explore(self) -> bool:
        """A walk stops short of a monster or a trap that it cannot go round."""
        if self.walk(Goal.UNEXPLORED):
            return True
        traps = [at for at in level.find(self.game.cells, Role.TRAP) if level.distance(at, self.game.hero) == 1]
        obstacles = traps + self.monsters
        if not obstacles:
            return False
        return self.walk(obstacles[0])

    def search(self) -> bool:
        game = self.game
        costs = {place: 30 * doubt * (self.searches[place] + 1) + level.distance(place, game.hero)
                 for place, doubt in level.hiding_places(game.cells, game.hero)}
        place = min(costs, key=costs.__getitem__, default=game.hero)
        has_moved = self.walk(place)
        was_cut_short = has_moved and (game.hero != place or game.wait != Wait.COMMAND)
        if not was_cut_short:
            self.searches[place] += 1
            game.press("9s")
        return True

    def walk(self, goal: Place | Goal) -> bool:
        start = self.game.hero
        self.game.walk(goal)
        return self.game.hero != start or self.game.wait != Wait.COMMAND or any(self.game.messages)


def enter(game: Connection, dungeon: int | None) -> None:
    game.choose("p" if dungeon is None else "n")
    if game.in_lobby and game.prompt == Prompt.TEXT:
        game.press(f"{dungeon}\r")


def return_to_lobby(game: Connection) -> None:
    game.press("\r")  # Past the closing page,
    game.press("\r")  # and the scores.


def play(game: Connection, dungeon: int | None = None) -> Result:
    """From the lobby, plays a ranked game or a numbered dungeon, and comes back. One in progress is resumed."""
    enter(game, dungeon)
    if game.in_lobby and game.wait == Wait.PAGE:  # The saved game had had its last key when the server went down.
        return_to_lobby(game)
        enter(game, dungeon)
    if game.in_lobby:
        raise ServerError(f"no game began: {game.notice or ' '.join(game.lines)}")
    deepest = Player(game).play()
    if game.wait != Wait.PAGE:
        raise ServerError(f"the game was broken off: {game.notice}")
    result = Result(deepest, next(filter(None, game.lines)))
    return_to_lobby(game)
    return result
