#include "protocol/terminal/spans.h"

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

void spans_find(struct spans *spans, const struct screen *screen, struct point extent)
{
    spans->rows = spans->count = 0;
    for (int y = MAP_TOP; y < extent.y; y++) {
        const struct cell *row = screen->cells[y];

        if (!shows_map(row, extent.x))
            continue;
        spans->rows |= 1U << y;
        for (int x = 0; x < extent.x; x++) {
            int start = x;

            while (x < extent.x && !cell_equal(row[x], BLANK_CELL))
                x++;
            if (x > start)
                spans->list[spans->count++] = (struct span){y, start, x};
        }
    }
}

/* In cursor moves. Going to the start of the next row counts as one. */
static int distance(struct point from, struct span to)
{
    int across = abs(to.x - from.x);

    return abs(to.y - from.y) + (to.y > from.y ? MIN(across, to.x) : across);
}

struct span spans_take_nearest(struct spans *spans, struct point cursor)
{
    struct span *nearest = spans->list, taken;
    int least = INT_MAX;

    for (struct span *each = spans->list; each < spans->list + spans->count; each++) {
        if (distance(cursor, *each) < least) {
            least = distance(cursor, *each);
            nearest = each;
        }
    }
    taken = *nearest;
    *nearest = spans->list[--spans->count];
    return taken;
}
