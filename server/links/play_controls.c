#include "server/links/play_controls.h"

#include "protocol/text.h"
#include "server/base/memory.h"
#include "server/lines/line_mode.h"
#include "server/pages/replay_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <jansson.h>
#include <string.h>

static bool subscribe(struct play_controls *controls, const char *name)
{
    static const char *const names[PLAY_SUBJECT_COUNT] = {"player", "page"};

    for (int subject = 0; subject < PLAY_SUBJECT_COUNT; subject++)
        if (strcmp(name, names[subject]) == 0) {
            controls->wanted[subject] = true;
            return true;
        }
    return false;
}

static bool obey(struct play_controls *controls, struct session *session, json_t *control)
{
    const char *subject;
    json_int_t ended;
    int lines;

    if (json_unpack(control, "{s:s !}", "report", &subject) == 0)
        return subscribe(controls, subject);
    if (session->visit->has_no_lobby)
        return false;
    if (json_unpack(control, "{s:I !}", "ended", &ended) == 0) {
        session->visit->unseen_ending = ended;
        return true;
    }
    if (json_unpack(control, "{s:b !}", "lines", &lines) != 0)
        return false;
    session->output.lines_only = lines;
    output_repaint(session);
    return true;
}

bool play_controls_obey(struct play_controls *controls, struct session *session, const char *text, size_t size)
{
    json_t *control = json_loadb(text, size, 0, NULL);
    bool understood = obey(controls, session, control);

    json_decref(control);
    return understood;
}

static const char *watching(const struct session *session)
{
    if (replay_page_player(session))
        return "replay";
    return session_shows_others_game(session) ? "game" : NULL;
}

static json_t *facts_of(const struct session *session, enum play_subject subject)
{
    const struct player *player = session->player;

    if (subject == PLAY_SUBJECT_PLAYER)
        return json_pack("{s:s, s:b}", "name", PLAYER_NAME(player), "stored", player_is_stored(player));
    return json_pack("{s:b, s:b, s:I, s:I, s:s?}", "color", !player->preferences.monochrome, "walls",
                     player->preferences.walls != WALLS_ASCII, "ended", (json_int_t)session->visit->last_game.id,
                     "finished", (json_int_t)session->visit->follower.end.game, "watching", watching(session));
}

const char *play_controls_report(struct play_controls *controls, const struct session *session,
                                 enum play_subject subject)
{
    char report[PLAY_REPORT_SIZE] = "";
    json_t *facts;

    /* If a password login got no key of its own, the browser would put this name on the key that it had. */
    if (!controls->wanted[subject] || (subject == PLAY_SUBJECT_PLAYER && !session->visit->proof.has_key))
        return NULL;
    facts = facts_of(session, subject);
    json_dumpb(facts, report, sizeof report - 1, JSON_COMPACT);
    json_decref(facts);
    if (strcmp(report, controls->reported[subject]) == 0)
        return NULL;
    return memcpy(controls->reported[subject], report, sizeof report);
}

char *play_controls_print(const struct session *session, const char *text)
{
    char ascii[TRANSCRIPT_SIZE];
    json_t *said;
    char *message;

    text_copy(ascii, sizeof ascii, text);
    for (char *character = ascii; *character; character++) /* Jansson refuses what is not UTF-8. */
        if (*character != '\n' && !text_is_printable(*character))
            *character = '?';
    said = json_pack("{s:s, s:b}", "print", ascii, "secret", line_mode_is_secret(session->output.line_mode));
    message = require(json_dumps(said, JSON_COMPACT));
    json_decref(said);
    return message;
}
