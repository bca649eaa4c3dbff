"""A terminal that is none of ours: libvterm."""
import ctypes

vterm = ctypes.CDLL("libvterm.so.0")


class Position(ctypes.Structure):
    _fields_ = [("row", ctypes.c_int), ("column", ctypes.c_int)]


class Cell(ctypes.Structure):
    _fields_ = [("characters", ctypes.c_uint32 * 6), ("width", ctypes.c_char), ("attributes", ctypes.c_uint),
                ("foreground", ctypes.c_uint8 * 4), ("background", ctypes.c_uint8 * 4)]


for function in (vterm.vterm_new, vterm.vterm_obtain_screen, vterm.vterm_obtain_state):
    function.restype = ctypes.c_void_p

REVERSE, DEFAULT_FOREGROUND = 1 << 5, 2


class Emulator:
    def __init__(self, columns=80, rows=24):
        self.columns, self.rows = columns, rows
        self.terminal = ctypes.c_void_p(vterm.vterm_new(rows, columns))
        self.screen = ctypes.c_void_p(vterm.vterm_obtain_screen(self.terminal))
        vterm.vterm_set_utf8(self.terminal, 1)
        vterm.vterm_screen_reset(self.screen, 1)

    def __del__(self):
        vterm.vterm_free(self.terminal)

    def feed(self, data):
        vterm.vterm_input_write(self.terminal, data, ctypes.c_size_t(len(data)))

    def resize(self, columns, rows):
        self.columns, self.rows = columns, rows
        vterm.vterm_set_size(self.terminal, rows, columns)

    def cell(self, row, column):
        cell = Cell()
        vterm.vterm_screen_get_cell(self.screen, Position(row, column), ctypes.byref(cell))
        return cell

    def line(self, row):
        return "".join(chr(self.cell(row, column).characters[0] or 32) for column in range(self.columns)).rstrip()

    def lines(self):
        return [self.line(row) for row in range(self.rows)]

    def is_reversed(self, row, column):
        return bool(self.cell(row, column).attributes & REVERSE)

    def color(self, row, column):
        """An index into ANSI's palette, or None for the default."""
        foreground = self.cell(row, column).foreground
        return None if foreground[0] & DEFAULT_FOREGROUND else foreground[1]

    def cursor(self):
        position = Position()
        state = ctypes.c_void_p(vterm.vterm_obtain_state(self.terminal))
        vterm.vterm_state_get_cursorpos(state, ctypes.byref(position))
        return position.row, position.column
