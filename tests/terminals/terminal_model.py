"""The models of terminal_model.c, in the shape of an Emulator."""
import ctypes

from tests.support.server import BUILD

library = ctypes.CDLL(str(BUILD / "tests" / "terminals" / "libterminal_model.so"))
library.terminal_model_new.restype = ctypes.c_void_p
library.terminal_model_feed.restype = ctypes.c_char_p

REVERSE, COLOR = 0x100, 0x200


class TerminalModel:
    def __init__(self, kind, columns=80, rows=24):
        self.columns, self.rows = columns, rows
        self.model = ctypes.c_void_p(library.terminal_model_new(kind.encode(), columns, rows))

    def __del__(self):
        library.free(self.model)

    def feed(self, data):
        fault = library.terminal_model_feed(self.model, data, ctypes.c_size_t(len(data)))
        assert not fault, f"{fault} in {data}"

    def lines(self):
        return ["".join(chr(library.terminal_model_cell(self.model, row, column) % REVERSE)
                        for column in range(self.columns)).rstrip() for row in range(self.rows)]

    def color(self, row, column):
        return library.terminal_model_cell(self.model, row, column) // COLOR or None

    def cursor(self):
        return divmod(library.terminal_model_cursor(self.model), self.columns)
