#include "protocol/view/view.h"

#include "protocol/wire.h"
#include <limits.h>
#include <stdio.h>
#include <string.h>

void view_clear(struct view *view)
{
    memset(view, 0, offsetof(struct view, screen));
    view->wait = WAIT_NOTHING;
    view->entries.used = 0;
    screen_clear(&view->screen);
}

void view_top_line(const struct view *view, char text[static VIEW_TOP_LINE_SIZE])
{
    char *end = stpcpy(text, view->message);

    if (view->wait == WAIT_MORE || view->layout == LAYOUT_CHART)
        stpcpy(end, VIEW_MORE);
    else if (view->wait == WAIT_ANSWER)
        stpcpy(stpcpy(end, " "), view->typed);
}

void view_transfer(struct wire *wire, struct view *view)
{
    WIRE_NUMBER(wire, view->wait, 0, WAIT_NOTHING);
    WIRE_NUMBER(wire, view->prompt, 0, PROMPT_TEXT); /* A game never asks for a secret. */
    WIRE_NUMBER(wire, view->layout, 0, LAYOUT_HELP);
    WIRE_NUMBER(wire, view->events, 0, EVENT_ALL);
    WIRE_NUMBER(wire, view->turns, 0, UINT32_MAX);
    WIRE_FLAG(wire, view->wizard);
    WIRE_FLAG(wire, view->was_wizard);
    WIRE_FLAG(wire, view->has_amulet);
    WIRE_FLAG(wire, view->has_count);
    point_transfer(wire, &view->hero);
    status_transfer(wire, &view->status);
    WIRE_TEXT(wire, view->message);
    WIRE_TEXT(wire, view->typed);
    entries_transfer(wire, &view->entries);
    screen_transfer(wire, &view->screen, view->screen.changed_rows);
}

const char *status_hunger_name(const struct status *status)
{
    static const char *const names[] = {"", "Hungry", "Weak", "Faint"};

    return names[status->hunger];
}

void status_format(const struct status *status, char text[static STATUS_TEXT_SIZE])
{
    int width = 1;

    for (int rest = status->max_hit_points; rest >= 10; rest /= 10)
        width++;
    snprintf(text, STATUS_TEXT_SIZE, "Level: %d  Gold: %-5d  Hp: %*d(%d)  Str: %2d(%d)  Arm: %-2d  Exp: %d/%d  %s",
             status->depth, status->gold, width, status->hit_points, status->max_hit_points, status->strength,
             status->max_strength, status->armor, status->level, status->experience, status_hunger_name(status));
}

void status_transfer(struct wire *wire, struct status *status)
{
    WIRE_NUMBER(wire, status->depth, 0, INT16_MAX);
    WIRE_NUMBER(wire, status->gold, 0, INT_MAX);
    WIRE_NUMBER(wire, status->hit_points, INT_MIN, INT_MAX);
    WIRE_NUMBER(wire, status->max_hit_points, INT_MIN, INT_MAX);
    WIRE_NUMBER(wire, status->strength, 0, INT8_MAX);
    WIRE_NUMBER(wire, status->max_strength, 0, INT8_MAX);
    WIRE_NUMBER(wire, status->armor, INT_MIN, INT_MAX);
    WIRE_NUMBER(wire, status->level, 0, INT8_MAX);
    WIRE_NUMBER(wire, status->experience, 0, INT_MAX);
    WIRE_NUMBER(wire, status->hunger, 0, HUNGER_FAINT);
}
