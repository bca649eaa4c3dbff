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
    session_set_screen(session, !lines);
    return true;
}

bool play_controls_obey(struct play_controls *controls, struct session *session, const char *text, size_t size)
{
    json_t *control = json_loadb(text, size, 0, NULL);
    bool understood = obey(controls, session, control);

    json_decref(control);
    return understood;
}

static enum watching watching(const struct session *session)
{
    if (replay_page_player(session))
        return WATCHING_REPLAY;
    return session_shows_others_game(session) ? WATCHING_GAME : WATCHING_NOTHING;
}

static char *dump(json_t *message)
{
    char *text = require(json_dumps(message, JSON_COMPACT));

    json_decref(message);
    return text;
}

static char *report_player(struct play_controls *controls, const struct session *session)
{
    struct player_facts *told = &controls->player, now = {.is_stored = player_is_stored(session->player)};

    /* If a password login got no key of its own, the browser would put this name on the key that it had. */
    if (!session->visit->proof.has_key)
        return NULL;
    text_copy(now.name, sizeof now.name, PLAYER_NAME(session->player));
    if (controls->is_told[PLAY_SUBJECT_PLAYER] && now.is_stored == told->is_stored && strcmp(now.name, told->name) == 0)
        return NULL;
    controls->is_told[PLAY_SUBJECT_PLAYER] = true;
    *told = now;
    return dump(json_pack("{s:s, s:b}", "name", now.name, "stored", now.is_stored));
}

static bool is_same_page(const struct page_facts *one, const struct page_facts *other)
{
    return one->has_color == other->has_color && one->has_walls == other->has_walls && one->ended == other->ended &&
           one->finished == other->finished && one->watching == other->watching;
}

static char *report_page(struct play_controls *controls, const struct session *session)
{
    static const char *const watched[] = {[WATCHING_GAME] = "game", [WATCHING_REPLAY] = "replay"};
    const struct preferences *preferences = &session->player->preferences;
    struct page_facts now = {.has_color = !preferences->monochrome,
                             .has_walls = preferences->walls != WALLS_ASCII,
                             .ended = session->visit->last_game.id,
                             .finished = session->visit->follower.end.game,
                             .watching = watching(session)};

    if (controls->is_told[PLAY_SUBJECT_PAGE] && is_same_page(&now, &controls->page))
        return NULL;
    controls->is_told[PLAY_SUBJECT_PAGE] = true;
    controls->page = now;
    return dump(json_pack("{s:b, s:b, s:I, s:I, s:s?}", "color", now.has_color, "walls", now.has_walls, "ended",
                          (json_int_t)now.ended, "finished", (json_int_t)now.finished, "watching",
                          watched[now.watching]));
}

char *play_controls_report(struct play_controls *controls, const struct session *session, enum play_subject subject)
{
    if (!controls->wanted[subject])
        return NULL;
    return subject == PLAY_SUBJECT_PLAYER ? report_player(controls, session) : report_page(controls, session);
}

char *play_controls_print(const struct session *session, const char *text)
{
    char ascii[TRANSCRIPT_SIZE];

    text_copy(ascii, sizeof ascii, text);
    for (char *character = ascii; *character; character++) /* Jansson refuses what is not UTF-8. */
        if (*character != '\n' && !text_is_printable(*character))
            *character = '?';
    return dump(json_pack("{s:s, s:b}", "print", ascii, "secret", line_mode_is_secret(session->output.line_mode)));
}
