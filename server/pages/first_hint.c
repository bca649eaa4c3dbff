#include "server/pages/first_hint.h"

#include "scores/reports/catalog.h"
#include "server/database/db_reader.h"
#include "server/database/storage.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"

#define GOAL "Find the Amulet of Yendor and bring it back."

struct past_games {
    struct session_job job;
    int64_t player;
    struct listing listing;
};

static void show(struct session *session)
{
    const struct keymap *keymap = &session->player->preferences.keymap;
    char help[KEY_NAME_SIZE];

    if (session_current_notice(session)[0]) /* That is news, and this is not. */
        return;
    text_key_name(keymap_key_for(keymap, '?'), help);
    if (!session_has_screen(session))
        session_hint(session, GOAL " It lies on level 26 or below.");
    else if (session->visit->in_browser)
        session_hint(session, "Arrows or a tap move, %s is help. " GOAL, help);
    else if (output_has_buttons(session))
        session_hint(session, "Arrows move, the button is a menu. " GOAL);
    else
        session_hint(session, "Arrows%s move, %s is help. " GOAL, keymap_is_preset(keymap, PRESET_VI) ? " or hjkl" : "",
                     help);
}

static void read_past_games(struct job *job, struct database *database)
{
    struct past_games *past = session_job_data(job);

    past->listing.length = 1;
    catalog_list(database, CATALOG_OF_PLAYER, past->player, &past->listing);
}

static void on_read(struct job *job)
{
    const struct past_games *past = session_job_data(job);
    struct session *session = past->job.session;

    if (job->succeeded && past->listing.count == 0 && !session->ended && session->visit->controller.game)
        show(session);
}

void first_hint_offer(struct session *session)
{
    const struct player *player = session->player;
    struct past_games *past;

    if (!LIST_EMPTY(&player->games) || accounts_last_played(&player->account, 0).id)
        return;
    if (!player_is_stored(player)) {
        show(session);
        return;
    }
    past = session_job_new(session, sizeof *past);
    past->player = player->account.id;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&past->job, read_past_games, on_read));
}
