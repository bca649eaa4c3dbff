"""The models of glass.c, in the shape of an Emulator."""
import ctypes

from tests.support.server import BUILD

library = ctypes.CDLL(str(BUILD / "tests" / "terminals" / "libglass.so"))
library.glass_new.restype = ctypes.c_void_p
library.glass_feed.restype = ctypes.c_char_p

REVERSE, COLOR = 0x100, 0x200


class Glass:
    def __init__(self, model, columns=80, rows=24):
        self.columns, self.rows = columns, rows
        self.glass = ctypes.c_void_p(library.glass_new(model.encode(), columns, rows))

    def __del__(self):
        library.free(self.glass)

    def feed(self, data):
        fault = library.glass_feed(self.glass, data, ctypes.c_size_t(len(data)))
        assert not fault, f"{fault} in {data}"

    def lines(self):
        return ["".join(chr(library.glass_cell(self.glass, row, column) % REVERSE)
                        for column in range(self.columns)).rstrip() for row in range(self.rows)]

    def color(self, row, column):
        return library.glass_cell(self.glass, row, column) // COLOR or None

    def cursor(self):
        return divmod(library.glass_cursor(self.glass), self.columns)
