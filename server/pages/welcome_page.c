#include "server/pages/welcome_page.h"

#include "protocol/key.h"
#include "server/pages/account/directions.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include <limits.h>
#include <string.h>

#define CUT " ..."

bool welcome_page_add_opening(const struct session *session, struct entries *entries, int rows, int width)
{
    const struct club *club = &lobby_of(session)->settings->ascii_club;
    char text[sizeof club->welcome], *rest = club->welcome[0] ? text : NULL;

    text_copy(text, sizeof text, club->welcome);
    while (rest) {
        const char *paragraph = strsep(&rest, "\n");

        do {
            bool is_cut = rows == 1 && (rest || text_count_lines(paragraph, width) > 1);
            struct text_line line = text_take_line(&paragraph, is_cut ? width - (int)strlen(CUT) : width);

            if (rows == 0)
                return false;
            rows--;
            entries_addf(entries, ENTRY_PLAIN, "%.*s%s", line.length, line.start, is_cut ? CUT : "");
        } while (*paragraph);
    }
    return true;
}

/* Its lines are left for the screen to fold. */
static void draw(struct session *session, struct view *view)
{
    const struct club *club = &lobby_of(session)->settings->ascii_club;
    char site[INSTRUCTION_SIZE];

    menu_title(view, club->name[0] ? club->name : "Welcome");
    welcome_page_add_opening(session, &view->entries, INT_MAX, ENTRY_TEXT_SIZE - 1);
    entries_add(&view->entries, ENTRY_PLAIN, "");
    if (club->contact[0])
        entries_addf(&view->entries, ENTRY_PLAIN, "Contact: %s", club->contact);
    if (directions_to_site(session, site))
        entries_addf(&view->entries, ENTRY_PLAIN, "Web site: %s", site);
    menu_await_return(view);
}

static void take_key(struct session *session, int key)
{
    if (key == KEY_ENTER || menu_is_back(key))
        home_page_show(session);
}

void welcome_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
