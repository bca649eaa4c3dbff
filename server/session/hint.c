#include "server/session/hint.h"

#include "protocol/wire.h"
#include "server/players/player.h"
#include "server/session/navigator.h"
#include "server/session/session.h"
#include <ctype.h>
#include <string.h>

static bool steps_are_steps(const struct session *session, const struct picture *picture)
{
    const struct view *view = picture->view;

    return view->wait == WAIT_COMMAND && arrangement_shows(picture->arrangement, view->hero) &&
           view->status.depth == session->navigator->map.depth && !session->output.compositor.button_menu.running &&
           !session_page_status(session).mid_command && !navigator_is_walking(session);
}

/* Only within the row, since a word that passes its end moves to the next. */
static void hint_typing(struct hint *hint, const struct session *session, const struct picture *picture)
{
    int typed = (int)strlen(picture->view->typed), column = picture->screen->cursor.x;
    int width = MIN(session->output.compositor.extent.x, SCREEN_TEXT_WIDTH);

    hint->mode = CELLS_HINT_TYPING;
    hint->room = MAX(MIN(session_page_status(session).most_typed - typed, width - 1 - column), 0);
    hint->erasable = typed < column && hint->room > 0 ? typed : 0;
}

struct hint hint_for(const struct session *session, const struct picture *picture)
{
    const struct navigator *navigator = session->navigator;
    const struct view *view = picture->view;
    char ground = known_map_at(&navigator->map, view->hero).ground;
    struct hint hint = {.hero = view->hero, .ground = BLANK_CELL};

    if (session->page->spectates || picture->arrangement->has_button_menu || session_page_status(session).warning)
        return hint;
    if (view->prompt == PROMPT_TEXT)
        hint_typing(&hint, session, picture);
    if (!ground || !steps_are_steps(session, picture))
        return hint;
    hint.mode =
        navigator->map.monsters.count > 0 || navigator->steps_until_trusted > 0 ? CELLS_HINT_WARY : CELLS_HINT_CALM;
    hint.hero_on_screen = arrangement_on_screen(picture->arrangement, view->hero);
    hint.ground = (struct cell){ground, glyph_role(ground)};
    return hint;
}

/* Not off the edge of a small screen, nor under a message or a notice. */
static bool is_in_sight(const struct picture *picture, struct point place)
{
    struct cell cell = screen_get(picture->screen, arrangement_on_screen(picture->arrangement, place));

    return arrangement_shows(picture->arrangement, place) &&
           (cell_equal(cell, BLANK_CELL) || (cell.style & STYLE_ROLE) != ROLE_TEXT);
}

uint8_t hint_ways(const struct session *session, const struct picture *picture, struct point from)
{
    unsigned ways = known_map_plain_steps(&session->navigator->map, from);

    for (int i = 0; ways && i < DIRECTION_COUNT; i++)
        if (ways & 1U << i && !is_in_sight(picture, point_add(from, directions[i].step)))
            ways &= ~(1U << i);
    return (uint8_t)ways;
}

/* Searching and resting; a count of one; and a mistyped sign, which gets only a message. */
static bool stays(const struct page *page, int command)
{
    char help[SCREEN_COLUMNS];

    if (command == 's' || command == '.' || command == ' ' || command == ESCAPE || command == '1')
        return true;
    if (page->owns_command && page->owns_command(command))
        return false;
    return ispunct(command) && !commands_describe(command, help, sizeof help);
}

static void add_pair(struct wire *pairs, int key, ptrdiff_t direction)
{
    wire_put(pairs, (const uint8_t[]){key, direction}, 2);
}

size_t hint_step_keys(const struct session *session, uint8_t bytes[static CELLS_RECORD_MAX])
{
    struct wire pairs = wire_writer(bytes, CELLS_RECORD_MAX);

    for (int typed = 0; typed < KEYMAP_SIZE; typed++) {
        int command = session->player->preferences.keymap.command[typed];

        if (direction_of_key(command))
            add_pair(&pairs, typed, direction_of_key(command) - directions);
        else if (stays(session->page, command))
            add_pair(&pairs, typed, CELLS_STAYS);
    }
    for (int i = 0; i < DIRECTION_COUNT; i++)
        add_pair(&pairs, KEY_WEST + i, i);
    add_pair(&pairs, KEY_CENTER, CELLS_STAYS);
    return pairs.used;
}
