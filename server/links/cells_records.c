#include "server/links/cells_records.h"

#include "protocol/view/glyph.h"
#include "protocol/wire.h"
#include "server/base/memory.h"
#include "server/players/player.h"
#include "server/session/hint.h"
#include "server/session/navigator.h"
#include "server/session/session.h"
#include <endian.h>
#include <stdio.h>
#include <string.h>

struct cells_records *cells_records_new(struct session *session, unsigned extensions)
{
    struct cells_records *records = allocate(sizeof *records);

    records->extensions = extensions;
    crypto_shorthash_keygen(records->digest_key);
    session->output.counts_keys = true;
    session->output.is_arranged = extensions & (CELLS_HELLO_DATA | CELLS_HELLO_HINTS);
    if (session->output.is_arranged)
        navigator_enable(session);
    return records;
}

/* Takes back what was written since `start` if the client holds it already. Returns whether it stays. */
static bool keep_if_new(struct cells_records *records, enum cells_record kind, struct wire *wire, size_t start)
{
    uint8_t digest[crypto_shorthash_BYTES];
    bool is_new;

    crypto_shorthash(digest, wire->out + start, wire->used - start, records->digest_key);
    is_new = memcmp(digest, records->digests[kind], sizeof digest) != 0;
    memcpy(records->digests[kind], digest, sizeof digest);
    if (!is_new)
        wire->used = start;
    return is_new;
}

static void put_if_new(struct cells_records *records, struct wire *wire, enum cells_record kind, const void *bytes,
                       size_t size)
{
    size_t start = wire->used;

    cells_encode_record(wire, kind, bytes, size);
    keep_if_new(records, kind, wire, start);
}

static void put_status(struct cells_records *records, struct wire *wire, const struct status *status)
{
    int32_t numbers[] = {status->depth,      status->gold,         status->hit_points, status->max_hit_points,
                         status->strength,   status->max_strength, status->armor,      status->level,
                         status->experience, status->hunger};

    for (int i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = (int32_t)htole32((uint32_t)numbers[i]);
    put_if_new(records, wire, CELLS_RECORD_STATUS, numbers, sizeof numbers);
}

static void put_entry(struct wire *wire, const struct placed_entry *entry)
{
    const int8_t place[] = {entry->area.top, entry->area.left, entry->area.rows, entry->area.columns};
    char bytes[CELLS_RECORD_MAX + 1];
    int size = snprintf(bytes, sizeof bytes, "%c%s", entry->key, entry->text);

    cells_encode_record(wire, CELLS_RECORD_ENTRY, bytes, (size_t)size);
    if (entry->area.rows > 0)
        cells_encode_record(wire, CELLS_RECORD_PLACE, place, sizeof place);
}

static void put_entries(struct cells_records *records, struct session *session, const struct arrangement *arrangement,
                        struct wire *wire)
{
    int count = session_shows_others_game(session) ? 0 : arrangement->count; /* Its choices would show the pack. */
    size_t start = wire->used;

    cells_encode_record(wire, CELLS_RECORD_ENTRIES, "", 0);
    for (int i = 0; i < count; i++)
        put_entry(wire, &arrangement->entries[i]);
    if (!keep_if_new(records, CELLS_RECORD_ENTRIES, wire, start))
        return;
    memset(records->is_offered, false, sizeof records->is_offered);
    for (const struct placed_entry *entry = arrangement->entries; entry < arrangement->entries + count; entry++)
        records->is_offered[entry->key] = entry_is_choice(&(struct entry){entry->key});
    records->choices_from = records->frame;
    input_drop_waiting(session, INPUT_CHOICE);
}

static void put_data(struct cells_records *records, struct session *session, const struct picture *picture,
                     struct wire *wire)
{
    const struct view *view = picture->view;
    const struct arrangement *arrangement = picture->arrangement;
    const uint8_t hero[] = {view->hero.y, view->hero.x};
    const uint8_t layout[] = {view->layout,
                              arrangement->dungeon.top,
                              arrangement->dungeon.left,
                              arrangement->dungeon.rows,
                              arrangement->has_button_menu,
                              arrangement->selected};

    if (picture->events & EVENT_MESSAGE && view->message[0])
        memset(records->digests[CELLS_RECORD_MESSAGE], 0, crypto_shorthash_BYTES);
    put_status(records, wire, &view->status);
    put_if_new(records, wire, CELLS_RECORD_HERO, hero, sizeof hero);
    put_if_new(records, wire, CELLS_RECORD_LAYOUT, layout, sizeof layout);
    put_if_new(records, wire, CELLS_RECORD_MESSAGE, view->message, strlen(view->message));
    put_if_new(records, wire, CELLS_RECORD_TYPED, view->typed, strlen(view->typed));
    put_if_new(records, wire, CELLS_RECORD_NOTICE, picture->notice, strlen(picture->notice));
    put_entries(records, session, arrangement, wire);
}

/* Only as far from the hero as a client may guess: the rest is brought up to date when the hero comes near. */
static void put_ways(struct cells_records *records, const struct session *session, const struct picture *picture,
                     struct wire *wire)
{
    enum { REACH = CELLS_MOST_GUESSES - 1 };
    struct point hero = picture->view->hero;

    for (int y = MAX(hero.y - REACH, MAP_TOP); y <= MIN(hero.y + REACH, MAP_BOTTOM); y++) {
        uint8_t *held = records->ways[y], bytes[2 + SCREEN_COLUMNS];
        int first = SCREEN_COLUMNS, end = 0;

        for (int x = MAX(hero.x - REACH, 0); x <= MIN(hero.x + REACH, SCREEN_COLUMNS - 1); x++) {
            uint8_t ways = hint_ways(session, picture, (struct point){y, x});

            if (ways == held[x])
                continue;
            held[x] = ways;
            first = MIN(first, x);
            end = x + 1;
        }
        if (end == 0)
            continue;
        bytes[0] = (uint8_t)y;
        bytes[1] = (uint8_t)first;
        memcpy(bytes + 2, held + first, (size_t)(end - first));
        cells_encode_record(wire, CELLS_RECORD_WAYS, bytes, (size_t)(2 + end - first));
    }
}

static void put_steps(struct cells_records *records, const struct session *session, struct wire *wire)
{
    const struct keymap *keymap = &session->player->preferences.keymap;
    uint8_t pairs[CELLS_RECORD_MAX];

    if (memcmp(&records->keymap, keymap, sizeof *keymap) == 0)
        return;
    records->keymap = *keymap;
    cells_encode_record(wire, CELLS_RECORD_STEPS, pairs, hint_step_keys(session, pairs));
}

static void put_hints(struct cells_records *records, const struct session *session, const struct picture *picture,
                      struct wire *wire)
{
    struct hint hint = hint_for(session, picture);
    const uint8_t bytes[] = {
        hint.mode,         hint.hero.y,       hint.hero.x, hint.hero_on_screen.y, hint.hero_on_screen.x,
        hint.ground.glyph, hint.ground.style, hint.room,   hint.erasable};

    put_if_new(records, wire, CELLS_RECORD_HINT, bytes, sizeof bytes);
    if (hint.mode != CELLS_HINT_WARY && hint.mode != CELLS_HINT_CALM)
        return;
    put_steps(records, session, wire);
    put_ways(records, session, picture, wire);
}

static void count_frame(struct cells_records *records, const struct session *session, struct wire *wire)
{
    uint16_t numbers[] = {htole16((uint16_t)(records->frame + 1)), htole16((uint16_t)session->output.answered)};

    records->frame++;
    if (records->answered != session->output.answered)
        records->choices_from = records->frame;
    records->answered = session->output.answered;
    if (session->navigator && records->level != session->navigator->level) {
        records->level = session->navigator->level;
        records->level_from = records->frame;
    }
    cells_encode_record(wire, CELLS_RECORD_FRAME, numbers, sizeof numbers);
}

void cells_records_encode(struct cells_records *records, struct session *session, const struct picture *picture,
                          struct wire *wire)
{
    count_frame(records, session, wire);
    if (records->extensions & CELLS_HELLO_DATA)
        put_data(records, session, picture, wire);
    if (records->extensions & CELLS_HELLO_HINTS)
        put_hints(records, session, picture, wire);
}

/* A frame's number wraps, so it is taken for the latest that had it. */
static bool is_since(const struct cells_records *records, uint16_t frame, int64_t first)
{
    return records->frame - (uint16_t)(records->frame - frame) >= MAX(first, 1);
}

int cells_records_choice(const struct cells_records *records, const struct session *session, uint16_t frame, int key)
{
    bool stands = is_since(records, frame, records->choices_from) && session->input.received == records->answered;

    return stands && records->is_offered[key] ? INPUT_CHOICE | key : INPUT_DROPPED;
}

int cells_records_walk(const struct cells_records *records, const struct session *session, uint16_t frame, int row,
                       int column)
{
    bool stands = is_since(records, frame, records->level_from) && records->level == session->navigator->level;
    bool is_on_map = row >= MAP_TOP && row <= MAP_BOTTOM && column < SCREEN_COLUMNS;

    return stands && is_on_map ? INPUT_WALK | (row * SCREEN_COLUMNS + column) : INPUT_DROPPED;
}
