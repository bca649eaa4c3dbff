/* The numbers of the cells protocol, which docs/cells-protocol.md explains. C89, since cc65 reads it too. */
#ifndef PROTOCOL_CELLS_FORMAT_H
#define PROTOCOL_CELLS_FORMAT_H

/* Both the hello and the greeting start with this, then the version. */
#define CELLS_MAGIC "CELLS"

enum { CELLS_MAGIC_LENGTH = 5, CELLS_VERSION = 1, CELLS_DEFAULT_PORT = 6510 };
enum { CELLS_ROWS = 24, CELLS_COLUMNS = 80 };

/* The longest texts, not counting a terminator. */
enum { CELLS_PLAY_KEY_MAX = 31, CELLS_OPTIONS_MAX = 255, CELLS_TEXT_MAX = 79 };

/* From the client: the hello's flags, and the bytes after it that are not keys. */
enum {
    CELLS_HELLO_RESUME = 1,
    CELLS_HELLO_COUNT = 2,
    CELLS_HELLO_DATA = 4,
    CELLS_HELLO_BOT = 8,
    CELLS_HELLO_HINTS = 16,
    CELLS_HELLO_EXTENSIONS = CELLS_HELLO_COUNT | CELLS_HELLO_DATA | CELLS_HELLO_BOT | CELLS_HELLO_HINTS
};
enum {
    CELLS_MEANT = 0xfa,  /* Then a key. This and the next two need CELLS_HELLO_DATA. */
    CELLS_CHOOSE = 0xfb, /* Then a frame's number and a key. */
    CELLS_WALK = 0xfc,   /* Then a frame's number, a row and a column. */
    CELLS_WINDOW = 0xfd, /* Then columns and rows. */
    CELLS_PING = 0xfe
};

/* From the server: the first byte of each instruction. */
enum cells_op {
    CELLS_OP_MOVE = 0x00, /* Plus the row. Then the column. */
    CELLS_OP_CLEAR = 0x18,
    CELLS_OP_ERASE = 0x19,
    CELLS_OP_REPEAT = 0x1a, /* Then a count and a glyph. */
    CELLS_OP_SOUNDS = 0x1b, /* Then a set of sounds. */
    CELLS_OP_PONG = 0x1c,
    CELLS_OP_PLAY_KEY = 0x1d, /* Then a text. */
    CELLS_OP_GOODBYE = 0x1e,  /* Then a reason and a text. */
    CELLS_OP_RECORD = 0x1f,   /* Then a kind, a length and that many bytes. Only if an extension was asked for. */
    CELLS_OP_FIRST_GLYPH = 0x20,
    CELLS_OP_LAST_GLYPH = 0x7e,
    CELLS_OP_STYLE = 0x80, /* Plus the style. */
    CELLS_OP_END = 0xa0,   /* Plus 8 * wait + prompt. */
    CELLS_OP_NUDGE = 0xd0, /* Plus 8 * (rows down + CELLS_NUDGE_UP) + columns right + CELLS_NUDGE_LEFT. */
    CELLS_OP_MAP = 0xf8    /* Plus an index into the two strings below. */
};

/* The cells that a walk keeps redrawing take one byte each, style included. */
#define CELLS_MAP_GLYPHS "-|.#+%^@"
#define CELLS_MAP_STYLES "\1\1\2\3\4\5\6\7"

enum { CELLS_NUDGE_UP = 2, CELLS_NUDGE_DOWN = 2, CELLS_NUDGE_LEFT = 4, CELLS_NUDGE_RIGHT = 3 };

/* These mirror protocol/view/, which cc65 cannot read. The encoder asserts that they agree. */
enum { CELLS_ROLE_MASK = 0x0f, CELLS_STANDOUT = 0x10, CELLS_STYLE_COUNT = 0x20 };
enum { CELLS_WAIT_COUNT = 5, CELLS_PROMPT_COUNT = 6 };

enum cells_role {
    CELLS_ROLE_TEXT = 0,
    CELLS_ROLE_WALL = 1,
    CELLS_ROLE_FLOOR = 2,
    CELLS_ROLE_PASSAGE = 3,
    CELLS_ROLE_DOOR = 4,
    CELLS_ROLE_STAIRS = 5,
    CELLS_ROLE_TRAP = 6,
    CELLS_ROLE_HERO = 7,
    CELLS_ROLE_MONSTER = 8,
    CELLS_ROLE_GOLD = 9,
    CELLS_ROLE_FOOD = 10,
    CELLS_ROLE_MAGIC = 11,
    CELLS_ROLE_GEAR = 12,
    CELLS_ROLE_AMULET = 13,
    CELLS_ROLE_BOLT = 14,
    CELLS_ROLE_HEADING = 15,
    CELLS_ROLE_COUNT
};

enum cells_sound {
    CELLS_SOUND_HIT = 1,
    CELLS_SOUND_HURT = 2,
    CELLS_SOUND_GOLD = 4,
    CELLS_SOUND_STAIRS = 8,
    CELLS_SOUND_DEATH = 16
};

enum cells_goodbye {
    CELLS_GOODBYE_LEFT = 0,
    CELLS_GOODBYE_TAKEN_OVER = 1,
    CELLS_GOODBYE_IDLE = 2,
    CELLS_GOODBYE_KICKED = 3,
    CELLS_GOODBYE_RESTARTING = 4,
    CELLS_GOODBYE_REFUSED = 5,
    CELLS_GOODBYE_COUNT
};

enum { CELLS_RECORD_MAX = 255 };

enum cells_record {
    CELLS_RECORD_ACCEPTED = 1,
    CELLS_RECORD_FRAME = 2,
    CELLS_RECORD_STATUS = 3,
    CELLS_RECORD_HERO = 4,
    CELLS_RECORD_LAYOUT = 5,
    CELLS_RECORD_MESSAGE = 6,
    CELLS_RECORD_TYPED = 7,
    CELLS_RECORD_NOTICE = 8,
    CELLS_RECORD_ENTRIES = 9,
    CELLS_RECORD_ENTRY = 10,
    CELLS_RECORD_PLACE = 11,
    CELLS_RECORD_HINT = 12,
    CELLS_RECORD_STEPS = 13,
    CELLS_RECORD_WAYS = 14,
    CELLS_RECORD_COUNT
};

/* From the bytes of a CELLS_RECORD_FRAME. */
#define CELLS_ANSWERED(bytes) ((unsigned char)(bytes)[2] | (unsigned)(unsigned char)(bytes)[3] << 8)

enum cells_hint { CELLS_HINT_NONE = 0, CELLS_HINT_WARY = 1, CELLS_HINT_CALM = 2, CELLS_HINT_TYPING = 3 };

/* In place of a direction, for a key that leaves the hero in place; and how many keys a client may follow. */
enum { CELLS_STAYS = 8, CELLS_MOST_GUESSES = 10 };

#define CELLS_IS_GLYPH(byte) ((byte) >= CELLS_OP_FIRST_GLYPH && (byte) <= CELLS_OP_LAST_GLYPH)

#endif
