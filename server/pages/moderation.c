#include "server/pages/moderation.h"

#include "server/base/forbidden_words.h"
#include "server/pages/account/directions.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <string.h>

bool moderation_bars_visitor(const struct session *session)
{
    return lobby_of(session)->settings->invite_only && !player_is_stored(session->player);
}

void moderation_explain_bar(struct session *session)
{
    session_notice(session, "New players need an invitation. Press k in the lobby if you have one, or contact %s.",
                   directions_to_operator(session));
}

bool moderation_forbids(const struct session *session, const char *text)
{
    return forbidden_words_match(lobby_of(session)->settings, text);
}

static void screen_option(struct session *session, char *text, const char *usual, const char *what)
{
    if (strcmp(text, usual) == 0 || !moderation_forbids(session, text))
        return;
    text_copy(text, OPTION_TEXT_SIZE, usual);
    player_save_preferences(session->player);
    session_notice(session, "Your %s had a word that is not allowed here, and is reset.", what);
}

void moderation_screen_options(struct session *session)
{
    struct options *options = &session->player->preferences.options;

    screen_option(session, options->name, default_options.name, "tombstone name");
    screen_option(session, options->fruit, default_options.fruit, "fruit");
}
