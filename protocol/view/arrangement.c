#include "protocol/view/arrangement.h"

#include "protocol/view/glyph.h"
#include <string.h>

void arrangement_clear(struct arrangement *arrangement)
{
    if (!arrangement)
        return;
    arrangement->dungeon = NOWHERE;
    arrangement->has_button_menu = false;
    arrangement_clear_entries(arrangement);
}

void arrangement_clear_entries(struct arrangement *arrangement)
{
    if (!arrangement)
        return;
    arrangement->count = 0;
    arrangement->used = 0;
    arrangement->selected = NO_SELECTION;
}

void arrangement_add(struct arrangement *arrangement, struct placed_entry entry, bool selected)
{
    size_t size = strlen(entry.text) + 1;

    if (!arrangement || arrangement->count == MOST_PLACED_ENTRIES || size > PLACED_TEXTS_SIZE - arrangement->used)
        return;
    entry.text = memcpy(arrangement->texts + arrangement->used, entry.text, size);
    arrangement->used += size;
    if (selected)
        arrangement->selected = arrangement->count;
    arrangement->entries[arrangement->count] = entry;
    arrangement->count++;
}

struct point arrangement_on_screen(const struct arrangement *arrangement, struct point place)
{
    return (struct point){place.y - arrangement->dungeon.top + MAP_TOP, place.x - arrangement->dungeon.left};
}

bool arrangement_shows(const struct arrangement *arrangement, struct point place)
{
    struct area shown = arrangement->dungeon;

    return place.y >= shown.top && place.y < shown.top + shown.rows && place.x >= shown.left &&
           place.x < shown.left + shown.columns;
}
