/*
 * Each form is a raw deflate stream. What is compressed is small, so like bytes are first brought together, and the
 * stream may refer back into a dictionary of common text. All of this is part of format 2: no dictionary or
 * rearrangement may change, and for that reason none is built from the rest of the program.
 */
#define ZLIB_CONST
#include "scores/compression.h"

#include "protocol/common.h"
#include "protocol/wire.h"
#include <string.h>
#include <zlib.h>

static const char *const dictionaries[] = {
    [COMPRESS_INPUTS] = "",
    [COMPRESS_OUTCOME] =
        "(on left hand)(on right hand)A ring of A staff of A wand of  charges]two handed swordlong sworddaggerspear"
        "shurikendartsstudded leather armorscale mailchain mailsplint mailbanded mailplate mail rations of food"
        "A slime-mold scrolls of A scroll of identify ring, wand or staffteleportationmagic mappingremove curse"
        "monster confusionenchant armorenchant weaponidentify potionidentify scroll potions of A potion of extra "
        "healingrestore strengthgain strengthmonster detectionpoisonThe hobgoblin  you --More--Hungry"
        "a) Some foodb) +1 ring mail [protection 4] (being worn)c) A +1,+1 mace (weapon in hand)d) A +1,+0 short bow"
        "e) 30 +0,+0 arrows|........................|   -------------------------+##########"
        "                                Level: 1  Gold: 0      Hp: 12(12)  Str: 16(16)  Arm: 4   Exp: 1/0    ",
    [COMPRESS_XLOG_LINE] = "\tstanding=numbered\tdungeon=\timported=1\tending=quit\tdeath=quit\tturns=hobgoblin"
                           "name=guest-\tgame=\tstanding=ranked\tpoints=\tdeathlev=1\tmaxlvl=1\tending=killed"
                           "\tdeath=killed by a \tturns=\trules=1\tstarttime=1\tendtime=1\tversion=5.4.4\n",
};

/*
 * Inputs. Nearly every one is a number in base 128 and then a key. The first bytes of the numbers, their other bytes
 * and the keys go into three planes, each with its own codes. An input of another shape only compresses less well.
 */
enum plane { PLANE_FIRST_DIGITS, PLANE_OTHER_DIGITS, PLANE_KEYS, PLANE_COUNT };

static enum plane next_plane(enum plane plane, uint8_t byte)
{
    if (plane == PLANE_KEYS)
        return PLANE_FIRST_DIGITS;
    return byte & 0x80 ? PLANE_OTHER_DIGITS : PLANE_KEYS;
}

static void split_inputs(const uint8_t *plain, size_t size, uint8_t *planes, size_t ends[static PLANE_COUNT])
{
    size_t used = 0;

    for (enum plane wanted = 0; wanted < PLANE_COUNT; wanted++) {
        enum plane plane = PLANE_FIRST_DIGITS;

        for (size_t i = 0; i < size; i++) {
            if (plane == wanted)
                planes[used++] = plain[i];
            plane = next_plane(plane, plain[i]);
        }
        ends[wanted] = used;
    }
}

static bool join_inputs(const uint8_t *planes, const size_t ends[static PLANE_COUNT], uint8_t *plain)
{
    size_t next[PLANE_COUNT] = {0, ends[0], ends[1]};
    enum plane plane = PLANE_FIRST_DIGITS;

    if (ends[0] > ends[1] || ends[1] > ends[2])
        return false;
    for (size_t i = 0; i < ends[PLANE_KEYS]; i++) {
        if (next[plane] == ends[plane])
            return false;
        plain[i] = planes[next[plane]++];
        plane = next_plane(plane, plain[i]);
    }
    return true;
}

/*
 * Outcomes. The screen is 1,920 pairs of a glyph and a style, after the number that says "all rows". The glyphs are put
 * first, and each style is XORed with the last that its glyph had, which leaves almost nothing but zeros.
 */
enum { CELL_COUNT = 1920 };

static void rearrange_screen(const uint8_t *from, size_t size, uint8_t *to, bool packing)
{
    static const uint8_t all_rows[] = {0xff, 0xff, 0xff, 0x07};
    const uint8_t *found = memmem(from, size, all_rows, sizeof all_rows);
    size_t start = found ? (size_t)(found - from) + sizeof all_rows : size;
    uint8_t last_style[UINT8_MAX + 1] = {0};

    memcpy(to, from, size);
    if (size - start < 2 * CELL_COUNT)
        return;
    from += start;
    to += start;
    for (size_t i = 0; i < CELL_COUNT; i++) {
        uint8_t glyph = from[packing ? 2 * i : i];

        if (packing) {
            to[i] = glyph;
            to[CELL_COUNT + i] = from[2 * i + 1] ^ last_style[glyph];
            last_style[glyph] = from[2 * i + 1];
        } else {
            last_style[glyph] ^= from[CELL_COUNT + i];
            to[2 * i] = glyph;
            to[2 * i + 1] = last_style[glyph];
        }
    }
}

/* Adds to `packed`, with a block for each part. */
static bool deflate_parts(enum compression kind, const uint8_t *bytes, const size_t *ends, int count,
                          struct buffer *packed)
{
    enum { LEVEL = 6, WINDOW_BITS = 13, MEMORY_LEVEL = 6 };
    z_stream stream = {
        .next_in = bytes, .next_out = packed->bytes + packed->size, .avail_out = sizeof packed->bytes - packed->size};
    int status = deflateInit2(&stream, LEVEL, Z_DEFLATED, -WINDOW_BITS, MEMORY_LEVEL,
                              kind == COMPRESS_INPUTS ? Z_FILTERED : Z_DEFAULT_STRATEGY);

    if (status != Z_OK)
        return false;
    deflateSetDictionary(&stream, (const uint8_t *)dictionaries[kind], strlen(dictionaries[kind]));
    for (int i = 0; i < count; i++) {
        stream.avail_in = bytes + ends[i] - stream.next_in;
        status = deflate(&stream, i < count - 1 ? Z_BLOCK : Z_FINISH);
    }
    packed->size += stream.total_out;
    deflateEnd(&stream);
    return status == Z_STREAM_END;
}

struct sql_value compression_pack(struct database *database, enum compression kind, const void *plain, size_t size,
                                  struct buffer *packed)
{
    struct wire head = wire_writer(packed->bytes, sizeof packed->bytes);
    size_t ends[PLANE_COUNT] = {size};
    uint8_t rearranged[PLAIN_MAX_SIZE];

    if (size > PLAIN_MAX_SIZE)
        database_fail(database, "there is too much to compress");
    if (size == 0 || size > PLAIN_MAX_SIZE)
        return sql_blob(NULL, 0);
    if (kind == COMPRESS_INPUTS) {
        split_inputs(plain, size, rearranged, ends);
        wire_number(&head, (int64_t)ends[0], 0, PLAIN_MAX_SIZE);
        wire_number(&head, (int64_t)ends[1], 0, PLAIN_MAX_SIZE);
    } else if (kind == COMPRESS_OUTCOME) {
        rearrange_screen(plain, size, rearranged, true);
    } else {
        memcpy(rearranged, plain, size);
    }
    packed->size = head.used;
    if (!deflate_parts(kind, rearranged, ends, kind == COMPRESS_INPUTS ? PLANE_COUNT : 1, packed))
        database_fail_for_now(database, "out of memory");
    return sql_blob(packed->bytes, packed->size);
}

/* Inflates what is left of `packed`. Returns its size, or 0 if it is garbled. */
static size_t inflate_rest(struct database *database, enum compression kind, const struct wire *packed,
                           uint8_t bytes[static PLAIN_MAX_SIZE])
{
    z_stream stream = {.next_in = packed->in + packed->used,
                       .avail_in = packed->size - packed->used,
                       .next_out = bytes,
                       .avail_out = PLAIN_MAX_SIZE};
    int status = inflateInit2(&stream, -MAX_WBITS);

    if (status == Z_OK)
        status = inflateSetDictionary(&stream, (const uint8_t *)dictionaries[kind], strlen(dictionaries[kind]));
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    if (status == Z_MEM_ERROR)
        database_fail_for_now(database, "out of memory");
    inflateEnd(&stream);
    return status == Z_STREAM_END ? stream.total_out : 0;
}

void compression_unpack(struct database *database, enum compression kind, sqlite3_stmt *row, int column,
                        struct buffer *plain)
{
    const void *bytes = sqlite3_column_blob(row, column);
    struct wire packed = wire_reader(bytes, (size_t)sqlite3_column_bytes(row, column));
    uint8_t rearranged[PLAIN_MAX_SIZE];
    size_t ends[PLANE_COUNT] = {0};

    plain->size = 0;
    if (!bytes)
        return;
    if (kind == COMPRESS_INPUTS) {
        ends[0] = (size_t)wire_number(&packed, 0, 0, PLAIN_MAX_SIZE);
        ends[1] = (size_t)wire_number(&packed, 0, 0, PLAIN_MAX_SIZE);
    }
    if (packed.failed)
        return;
    plain->size = ends[PLANE_KEYS] = inflate_rest(database, kind, &packed, rearranged);
    if (kind == COMPRESS_XLOG_LINE)
        memcpy(plain->bytes, rearranged, plain->size);
    else if (kind == COMPRESS_OUTCOME)
        rearrange_screen(rearranged, plain->size, plain->bytes, false);
    else if (!join_inputs(rearranged, ends, plain->bytes))
        plain->size = 0;
}
