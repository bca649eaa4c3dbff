#include "server/pages/watchers_page.h"

#include "server/pages/game_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"

enum { LISTED = 12 };

/* As it was when the page came up, so that a letter means what it was seen to mean. */
struct roster {
    int count, total, unnamed;
    bool more;
    struct {
        int64_t id;
        char name[MARKED_NAME_SIZE];
    } named[LISTED];
};

static void show_from(struct session *session, int64_t after);

static void draw(struct session *session, struct view *view)
{
    const struct roster *roster = session->page_data;
    const struct preferences *preferences = &session->player->preferences;

    menu_title(view, "Who is watching");
    if (roster->total == 0)
        menu_paragraph(view, "No one is watching.");
    else
        menu_paragraph(view, "%d watching, %d without a name.%s", roster->total, roster->unnamed,
                       roster->count > 0 ? " Choose one to mute or unmute." : "");
    for (int i = 0; i < roster->count; i++)
        entries_addf(&view->entries, 'a' + i, "%s%s", roster->named[i].name,
                     preferences_has_muted(preferences, roster->named[i].id) ? " (muted)" : "");
    entries_add(&view->entries, 'n', roster->more ? "Next page" : "Now: refresh this list");
    entries_addf(&view->entries, 'm', "Mute everyone: %s", preferences->no_talk ? "yes" : "no");
    if (preferences->muted_count > 0)
        entries_addf(&view->entries, 'u', "Unmute the %d muted by name", preferences->muted_count);
    menu_finish(view);
}

/* What a watcher has said already goes too. */
static void keep(struct session *session)
{
    output_drop_talk(session);
    player_save_preferences(session->player);
}

static void take_key(struct session *session, int key)
{
    const struct roster *roster = session->page_data;
    struct preferences *preferences = &session->player->preferences;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + roster->count) {
        if (preferences_toggle_muted(preferences, roster->named[letter - 'a'].id))
            keep(session);
        else
            session_notice(session, "At most %d can be muted by name. Press m to mute everyone.", MOST_MUTED);
    } else if (letter == 'm') {
        preferences->no_talk ^= true;
        keep(session);
    } else if (letter == 'u') {
        preferences->muted_count = 0;
        keep(session);
    } else if (letter == 'n') {
        show_from(session, roster->more ? roster->named[LISTED - 1].id : 0);
    } else if (menu_is_back(key)) {
        game_page_return(session);
    }
}

static bool is_named(const struct player *viewer)
{
    return viewer->account.name[0] && player_is_stored(viewer);
}

/* In the order of their ids, so that one who watches twice is listed once. NULL after the last. */
static const struct player *next_named(const struct live_game *game, int64_t after)
{
    const struct player *next = NULL;

    for (const struct watcher *each = watchers_next(game, NULL); each; each = watchers_next(game, each)) {
        int64_t id = each->viewer->account.id;

        if (is_named(each->viewer) && id > after && (!next || id < next->account.id))
            next = each->viewer;
    }
    return next;
}

/* By their account, or by the hello of any connection on which they are watching. */
static bool watches_as_bot(const struct live_game *game, const struct player *viewer)
{
    for (const struct watcher *each = watchers_next(game, NULL); each; each = watchers_next(game, each))
        if (each->viewer == viewer && each->is_bot)
            return true;
    return accounts_is_bot(&viewer->account);
}

static void show_from(struct session *session, int64_t after)
{
    static const struct page page = {.draw = draw, .key = take_key};
    const struct live_game *game = session->visit->controller.game;
    struct roster *roster = session_go(session, &page, sizeof *roster);
    const struct player *viewer = next_named(game, after);

    for (; viewer && roster->count < LISTED; viewer = next_named(game, viewer->account.id)) {
        roster->named[roster->count].id = viewer->account.id;
        text_copy(roster->named[roster->count].name, MARKED_NAME_SIZE,
                  MARKED_NAME(PLAYER_NAME(viewer), watches_as_bot(game, viewer)));
        roster->count++;
    }
    roster->more = viewer != NULL;
    roster->total = watchers_count(game);
    for (const struct watcher *each = watchers_next(game, NULL); each; each = watchers_next(game, each))
        roster->unnamed += !is_named(each->viewer);
}

void watchers_page_show(struct session *session)
{
    show_from(session, 0);
}
