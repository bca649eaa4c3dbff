#include "protocol/terminal/strokes.h"

#include "protocol/common.h"
#include "protocol/view/glyph.h"
#include <limits.h>
#include <stdlib.h>

static bool shows_map(const struct cell *row, int width)
{
    for (int x = 0; x < width; x++)
        if (row[x].style == ROLE_WALL || row[x].style == ROLE_PASSAGE)
            return true;
    return false;
}

void strokes_find(struct strokes *strokes, const struct screen *screen, struct point extent)
{
    strokes->rows = strokes->count = 0;
    for (int y = MAP_TOP; y < extent.y; y++) {
        const struct cell *row = screen->cells[y];

        if (!shows_map(row, extent.x))
            continue;
        strokes->rows |= 1U << y;
        for (int x = 0; x < extent.x; x++) {
            int start = x;

            while (x < extent.x && !cell_equal(row[x], BLANK_CELL))
                x++;
            if (x > start)
                strokes->list[strokes->count++] = (struct stroke){y, start, x};
        }
    }
}

/* In steps, of which one goes to the start of the next row. */
static int distance(struct point from, struct stroke to)
{
    int across = abs(to.x - from.x);

    return abs(to.y - from.y) + (to.y > from.y ? MIN(across, to.x) : across);
}

struct stroke strokes_take_nearest(struct strokes *strokes, struct point cursor)
{
    struct stroke *nearest = strokes->list, taken;
    int least = INT_MAX;

    for (struct stroke *each = strokes->list; each < strokes->list + strokes->count; each++) {
        if (distance(cursor, *each) < least) {
            least = distance(cursor, *each);
            nearest = each;
        }
    }
    taken = *nearest;
    *nearest = strokes->list[--strokes->count];
    return taken;
}
