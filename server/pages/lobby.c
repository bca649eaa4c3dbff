#include "server/pages/lobby.h"

#include "server/pages/contest_page.h"
#include "server/pages/score_page.h"
#include "server/players/player.h"

static void tell_player(struct player *player, const struct server_event *event)
{
    struct session *session;

    LIST_FOREACH (session, &player->sessions, in_player)
        if (event->type == ON_GAME_JUDGED)
            score_page_game_judged(session, event->game);
        else if (event->type == ON_PREFERENCES_UNSAVED)
            session_notice(session, "Your options are not saved yet: the server cannot store them just now.");
}

static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    struct lobby *lobby = CONTAINER_OF(subscriber, struct lobby, subscriber);
    struct player *player = event->player ? players_find(lobby->players, event->player) : NULL;
    struct session *session;

    highlights_note_event(lobby, event);
    if (event->contest || event->type == ON_SCORES_EDITED || event->type == ON_PLAYER_RENAMED)
        contest_page_note_event(lobby, event);
    if (player)
        tell_player(player, event);
    if (event->type == ON_STORAGE_FAILED || event->type == ON_STORAGE_RECOVERED)
        LIST_FOREACH (session, &lobby->sessions->all, among_all)
            session_refresh_in_turn(session);
}

void lobby_subscribe(struct lobby *lobby, struct events *events)
{
    events_subscribe(events, &lobby->subscriber, on_event);
}

void lobby_tick(struct lobby *lobby)
{
    contest_page_tick(lobby);
    highlights_refresh(lobby);
}
