#include "server/pages/talk_page.h"

#include "protocol/key.h"
#include "server/base/line_guard.h"
#include "server/games/talk.h"
#include "server/pages/visit.h"
#include <string.h>

struct talking {
    destination *back;
    struct line_guard guard;
    struct view view; /* Its `typed` is the line. */
};

static struct live_game *game_of(const struct session *session)
{
    const struct visit *visit = session->visit;

    return visit->controller.game ? visit->controller.game : visit->follower.watcher.game;
}

static void draw(struct session *session)
{
    struct view *view = &((struct talking *)session->page_data)->view;
    const struct live_game *game = game_of(session);
    char line[VIEW_TOP_LINE_SIZE];

    if (game) {
        view->screen = game->view.screen;
        view->hero = game->view.hero;
        view->status = game->view.status;
    }
    view_top_line(view, line);
    screen_clear_row(&view->screen, 0, 0);
    screen_print(&view->screen, 0, 0, ROLE_TEXT, line);
    session_note_change(session, SCREEN_ALL_ROWS, 0);
}

static const struct view *live(struct session *session)
{
    return &((const struct talking *)session->page_data)->view;
}

static void say(struct session *session, const char *text)
{
    const char *refusal = talk_say(game_of(session), session->player, visit_is_bot(session), text);

    if (refusal)
        session_flash(session, "%s", refusal);
    else if (session->visit->controller.game)
        session_flash(session, "Sent to %d watching.", watchers_count(game_of(session)));
}

static void finish(struct session *session, const struct talking *talking)
{
    const char *text = talking->view.typed + strspn(talking->view.typed, " ");
    char objection[OBJECTION_SIZE];

    if (line_guard_objects(&talking->guard, talking->view.typed, objection)) {
        session_flash(session, "%s", objection);
        if (!session_is_in_line_mode(session)) /* Where the line can still be mended. */
            return;
    } else if (text[0]) {
        say(session, text);
    }
    talking->back(session);
}

static void edit(struct session *session, struct talking *talking, int key)
{
    char *typed = talking->view.typed, objection[OBJECTION_SIZE];

    text_edit(typed, TALK_TEXT_SIZE, line_guard_take(&talking->guard, typed, key));
    if (line_guard_objects(&talking->guard, typed, objection) && !session_is_in_line_mode(session))
        session_flash(session, "%s", objection);
    draw(session);
}

static void take_key(struct session *session, int key)
{
    struct talking *talking = session->page_data;

    key &= ~KEY_CHOSEN;
    if (key == ESCAPE || key == CONTROL('C'))
        talking->back(session);
    else if (key == KEY_ENTER || key == '\n')
        finish(session, talking);
    else
        edit(session, talking, key == KEY_WEST ? '\b' : key);
}

static struct page_status status(const struct session *session)
{
    return (struct page_status){.most_typed = (int)((const struct talking *)session->page_data)->guard.most};
}

static const struct page page = {.live = live, .key = take_key, .status = status};

void talk_page_show(struct session *session, destination *back)
{
    struct talking *talking = session_go(session, &page, sizeof *talking);
    const char *refusal = talk_refusal(game_of(session), session->player);

    talking->back = back;
    talking->guard.most = TALK_TEXT_SIZE - 1;
    view_clear(&talking->view);
    talking->view.wait = WAIT_ANSWER;
    talking->view.prompt = PROMPT_TEXT;
    text_copy(talking->view.message, sizeof talking->view.message, "Say:");
    draw(session);
    session_flash(session, "%s", refusal ? refusal : "");
}

void talk_page_redraw(struct session *session)
{
    if (session->page != &page || session_is_in_line_mode(session)) /* Lines would break into the typing. */
        return;
    draw(session);
    session_refresh_soon(session);
}
