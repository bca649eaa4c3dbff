"""What the bot works out from the map: where to run, and where to search."""
from collections import defaultdict
from collections.abc import Iterator

from .connection import Cells, Place, Role

SIDES = [(0, -1), (1, 0), (-1, 0), (0, 1)]
DIRECTIONS = SIDES + [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def distance(a: Place, b: Place) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def key_toward(start: Place, end: Place) -> str:
    """Empty unless the two are in line."""
    gap = distance(start, end)
    keys = {(start[0] + gap * down, start[1] + gap * right): key for (down, right), key in zip(DIRECTIONS, "hjklyubn")}
    return keys.get(end, "")


def find(cells: Cells, *roles: Role) -> list[Place]:
    return sorted(place for place, (_, role) in cells.items() if role in roles)


def rooms(cells: Cells) -> dict[Place, list[Place]]:
    """The walls that have been seen of each room, by its place in the level's grid of three by three."""
    walls = defaultdict(list)
    for row, column in find(cells, Role.WALL, Role.DOOR):
        walls[row // 8, column // 26].append((row, column))
    return walls


def ground(cells: Cells) -> set[Place]:
    """Where one can stand. The floor of a dark room is blank, so it is told by the walls."""
    places = {place for place, (_, role) in cells.items() if role not in (Role.TEXT, Role.WALL, Role.HEADING)}
    for walls in rooms(cells).values():
        rows, columns = (range(min(each) + 1, max(each)) for each in zip(*walls))
        places.update((row, column) for row in rows for column in columns)
    return places


def steps(places: set[Place], start: Place) -> list[Place]:
    """No step or blow goes round a corner, or slantwise through a door."""
    row, column = start
    return [(row + down, column + right) for down, right in DIRECTIONS
            if (row + down, column + right) in places and (row + down, column) in places
            and (row, column + right) in places]


def escapes(places: set[Place], hero: Place, monsters: list[Place]) -> dict[Place, Place]:
    """The first step to each place that the hero can reach before any monster can strike there, nearest first."""
    first_steps: dict[Place, Place] = {}
    taken, ours, theirs = {hero, *monsters}, [hero], monsters
    while ours:
        theirs = list({step for place in theirs for step in steps(places, place)} - taken)
        taken.update(theirs)
        reached = {step: first_steps.get(place, step) for place in ours for step in steps(places, place)
                   if step not in taken}
        first_steps.update(reached)
        taken.update(reached)
        ours = list(reached)
    return first_steps


def hiding_places(cells: Cells, hero: Place) -> Iterator[tuple[Place, int]]:
    """Where to search for a hidden way, and how unlikely each place is: dead ends, then walls that have no door."""
    ways, known_rooms = {*find(cells, Role.PASSAGE, Role.DOOR), hero}, rooms(cells)
    for row, column in ways - {hero}:
        exits = sum((row + down, column + right) in ways for down, right in SIDES)
        if exits <= (cells[row, column][1] == Role.PASSAGE):
            yield (row, column), 1
    for (grid_row, grid_column), walls in known_rooms.items():
        for down, right in SIDES:
            edge = max(row * down + column * right for row, column in walls)
            side = sorted((row, column) for row, column in walls if row * down + column * right == edge)
            beyond = grid_row + down, grid_column + right
            if min(beyond) >= 0 and max(beyond) < 3 and ways.isdisjoint(side):
                for row, column in side[2:-1:3] + side[-2:-1]:
                    yield (row - down, column - right), 7 if beyond in known_rooms else 2
