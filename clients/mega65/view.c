#include "clients/mega65/view.h"

#include <string.h>

struct cells_decoder view_cells;
struct view view;

#define RECORD ((const uint8_t *)view_cells.text)

static uint8_t entry_kind;

static void forget_entries(void)
{
    memset(&view.entries, 0, sizeof view.entries);
    view.entries.top = CELLS_ROWS;
    view.entries.left = CELLS_COLUMNS;
}

void view_start(void)
{
    cells_decoder_start(&view_cells);
    view_cells.takes_records = true;
    memset(&view, 0, sizeof view);
    forget_entries();
}

static void take_bytes(void *to, uint8_t size)
{
    if (view_cells.text_length >= size)
        memcpy(to, RECORD, size);
}

static void take_text(char *to, uint8_t most)
{
    uint8_t i;

    for (i = 0; i != most && CELLS_IS_GLYPH(RECORD[i]); ++i)
        to[i] = RECORD[i];
    to[i] = '\0';
}

static void take_place(void)
{
    uint8_t row = RECORD[0], left = RECORD[1], bottom = row + RECORD[2], right = left + RECORD[3];

    if (row >= bottom || bottom > CELLS_ROWS || left > right || right > CELLS_COLUMNS)
        return;
    if (row < view.entries.top)
        view.entries.top = row;
    if (left < view.entries.left)
        view.entries.left = left;
    if (bottom > view.entries.bottom)
        view.entries.bottom = bottom;
    if (right > view.entries.right)
        view.entries.right = right;
    for (; row != bottom; ++row) {
        view.entries.kinds[row] = entry_kind;
        view.entries.widths[row] = right;
    }
}

void view_take_record(void)
{
    switch (view_cells.kind) {
    case CELLS_RECORD_ACCEPTED:
        view.has_data = (RECORD[0] & CELLS_HELLO_DATA) != 0;
        break;
    case CELLS_RECORD_STATUS:
        take_bytes(&view.status, sizeof view.status);
        break;
    case CELLS_RECORD_HERO:
        take_bytes(&view.hero, sizeof view.hero);
        break;
    case CELLS_RECORD_LAYOUT:
        take_bytes(&view.layout, sizeof view.layout);
        break;
    case CELLS_RECORD_MESSAGE:
        take_text(view.message, VIEW_MESSAGE_MAX);
        break;
    case CELLS_RECORD_TYPED:
        take_text(view.typed, VIEW_TYPED_MAX);
        break;
    case CELLS_RECORD_NOTICE:
        take_text(view.notice, VIEW_NOTICE_MAX);
        break;
    case CELLS_RECORD_ENTRIES:
        forget_entries();
        break;
    case CELLS_RECORD_ENTRY:
        entry_kind = RECORD[0] < ROW_CHOICE ? RECORD[0] : ROW_CHOICE;
        break;
    case CELLS_RECORD_PLACE:
        take_place();
        break;
    default:
        break;
    }
}
