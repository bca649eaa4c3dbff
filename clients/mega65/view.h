/* What the server shows: its 80x24 cells, and what its records say about them. */
#ifndef CLIENTS_MEGA65_VIEW_H
#define CLIENTS_MEGA65_VIEW_H

#include "protocol/cells/decoder.h"
#include <stdbool.h>
#include <stdint.h>

/* The numbers of docs/cells-protocol.md. */
enum { SHOWS_DUNGEON, SHOWS_CHART, SHOWS_LIST, SHOWS_HELP, SHOWS_PAGE };
enum { WAITS_FOR_COMMAND, WAITS_FOR_MORE, WAITS_FOR_PAGE, ASKS_FOR_TEXT = 4 };
enum { ROW_PLAIN, ROW_HEADING, ROW_HIGHLIGHTED, ROW_ART, ROW_CHOICE };

enum { VIEW_MESSAGE_MAX = 199, VIEW_TYPED_MAX = 50, VIEW_NOTICE_MAX = 200 };

extern struct cells_decoder view_cells;

extern struct view {
    bool has_data; /* A server from before 0.2.0 sends none. */

    /* These three are laid out as their records are. */
    struct {
        int32_t depth, gold, hit_points, max_hit_points, strength, max_strength, armor, level, experience, hunger;
    } status;
    struct {
        uint8_t row, column;
    } hero;
    struct {
        uint8_t shows, top, left, rows, has_menu;
    } layout;

    /* From the entries: the box that holds them all, and the kind and the width of the one on each row. */
    struct {
        uint8_t top, left, bottom, right;
        uint8_t kinds[CELLS_ROWS], widths[CELLS_ROWS];
    } entries;

    char message[VIEW_MESSAGE_MAX + 1], typed[VIEW_TYPED_MAX + 1], notice[VIEW_NOTICE_MAX + 1];
} view;

/* For a new connection. */
void view_start(void);

/* Takes the record that view_cells has just decoded. */
void view_take_record(void);

#endif
