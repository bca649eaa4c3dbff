#include "protocol/channel/outcome.h"

#include "protocol/text.h"
#include "protocol/view/glyph.h"
#include "protocol/wire.h"
#include <assert.h>
#include <limits.h>
#include <stdio.h>

static_assert(HISTORY_LENGTH >= 64 && ENTRIES_SIZE >= 3072 && ENTRY_TEXT_SIZE >= 256, "stored outcomes must still fit");

bool ending_is_death(enum ending ending)
{
    return ending == ENDING_KILLED || ending == ENDING_KILLED_WITH_AMULET;
}

const char *ending_name(enum ending ending)
{
    static const char *const names[ENDING_COUNT] = {"killed", "quit", "won", "killed-with-amulet"};

    return names[ending];
}

const char *killer_name(int killer)
{
    switch (killer) {
    case KILLER_ARROW:
        return "arrow";
    case KILLER_BOLT:
        return "bolt";
    case KILLER_DART:
        return "dart";
    case KILLER_COLD:
        return "hypothermia";
    case KILLER_HUNGER:
        return "starvation";
    default:
        return glyph_is_monster(killer) ? glyph_name(killer) : "Wally the Wonder Badger";
    }
}

const char *killer_phrase(int killer, char text[static KILLER_TEXT_SIZE])
{
    const char *name = killer_name(killer);

    if (glyph_is_monster(killer) || killer == KILLER_ARROW || killer == KILLER_BOLT || killer == KILLER_DART)
        snprintf(text, KILLER_TEXT_SIZE, "%s %s", text_article(name), name);
    else
        text_copy(text, KILLER_TEXT_SIZE, name);
    return text;
}

void history_transfer(struct wire *wire, struct history *history)
{
    WIRE_NUMBER(wire, history->interval, 1, UINT32_MAX);
    WIRE_NUMBER(wire, history->count, 0, HISTORY_LENGTH);
    for (int i = 0; i < history->count; i++) {
        WIRE_NUMBER(wire, history->samples[i].depth, 0, INT16_MAX);
        WIRE_NUMBER(wire, history->samples[i].hit_points, 0, INT16_MAX);
        WIRE_NUMBER(wire, history->samples[i].max_hit_points, 0, INT16_MAX);
    }
}

/* Each extreme is stored as its distance from the sample, which is mostly 0. */
static void recap_transfer(struct wire *wire, const struct history *history, struct recap *recap)
{
    for (int i = 0; i < history->count; i++) {
        int depth = history->samples[i].depth;
        int16_t *deepest = &recap->extremes[i].deepest;

        *deepest = (int16_t)(depth + wire_number(wire, MAX(*deepest - depth, 0), 0, INT16_MAX - depth));
    }
    for (int i = 0; i < history->count; i++) {
        int hit_points = history->samples[i].hit_points;
        int16_t *lowest = &recap->extremes[i].lowest_hit_points;

        *lowest = (int16_t)(hit_points - wire_number(wire, MAX(hit_points - *lowest, 0), 0, hit_points));
    }
    WIRE_NUMBER(wire, recap->message_count, 0, RECAP_MESSAGES);
    for (int i = 0; i < recap->message_count; i++)
        WIRE_TEXT(wire, recap->messages[i]);
}

/* A new field goes last, and is read only if bytes remain: older outcomes then have it as zero. */
void outcome_transfer(struct wire *wire, struct outcome *outcome)
{
    if (!wire->out) {
        *outcome = (struct outcome){0};
        screen_clear(&outcome->last_screen);
    }
    WIRE_NUMBER(wire, outcome->result.ending, 0, ENDING_COUNT - 1);
    WIRE_NUMBER(wire, outcome->result.killer, 0, '~');
    WIRE_NUMBER(wire, outcome->result.gold, 0, INT_MAX);
    WIRE_NUMBER(wire, outcome->result.depth, 1, INT16_MAX);
    WIRE_NUMBER(wire, outcome->deepest, 1, INT16_MAX);
    WIRE_NUMBER(wire, outcome->turns, 0, UINT32_MAX);
    WIRE_FLAG(wire, outcome->wizard);
    history_transfer(wire, &outcome->history);
    screen_transfer(wire, &outcome->last_screen, SCREEN_ALL_ROWS);
    entries_transfer(wire, &outcome->pack);
    if (!wire->out)
        outcome->recap.is_known = wire->used < wire->size;
    if (outcome->recap.is_known)
        recap_transfer(wire, &outcome->history, &outcome->recap);
}
