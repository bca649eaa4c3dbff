"""Reads a D81 as the DOS would."""

DIRECTORY = (39 * 40 + 3) * 256


def find_blocks(disk: bytes, name: bytes) -> list[int]:
    """Where each of the file's blocks starts."""
    entry = disk.index(name.ljust(16, b"\xa0"), DIRECTORY, DIRECTORY + 256)
    track, number = disk[entry - 2:entry]
    blocks = []
    while track != 0:
        blocks.append(((track - 1) * 40 + number) * 256)
        track, number = disk[blocks[-1]:blocks[-1] + 2]
    return blocks


def read_file(disk: bytes, name: bytes) -> bytes:
    *full, last = find_blocks(disk, name)
    return b"".join(disk[at + 2:at + 256] for at in full) + disk[last + 2:last + disk[last + 1] + 1]
