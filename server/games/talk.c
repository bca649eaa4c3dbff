#include "server/games/talk.h"

#include "server/base/forbidden_words.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/games/watchers.h"
#include "server/players/player.h"
#include <stdio.h>

/* The second is shared by all the watchers of one player, who can read only so fast. */
static const struct rate_limit speaking = {1, 5000, 4}, hearing = {1, 2000, 8};

/* In any of their games, or a second connection could carry advice. */
static bool is_in_contest(const struct player *player)
{
    const struct live_game *game;

    LIST_FOREACH (game, &player->games, in_player)
        if (mode_is_contest(game->recorder.save.mode))
            return true;
    return false;
}

static const char *refuse_watcher(const struct live_game *game, const struct player *speaker)
{
    const struct player *player = game->recorder.player;

    /* Talking would store them, and whoever is stored may play. */
    if (game->games->runtime->settings.invite_only && !player_is_stored(speaker))
        return "Only those who have been invited to this server may talk.";
    if (!speaker->account.name[0])
        return "Only watchers with a name may talk. Take one in the lobby, under Account.";
    if (player->preferences.no_talk)
        return "The player has turned talk off.";
    if (preferences_has_muted(&player->preferences, speaker->account.id))
        return "The player has muted you.";
    return NULL;
}

const char *talk_refusal(const struct live_game *game, const struct player *speaker)
{
    if (speaker->account.roles & ACCOUNT_MUTED)
        return "The operator has muted you.";
    if (!game || !game->controller)
        return "The player is not here to talk to.";
    if (is_in_contest(game->recorder.player))
        return "There is no talk with a player who is in a contest.";
    if (speaker != game->recorder.player)
        return refuse_watcher(game, speaker);
    return watchers_count(game) == 0 ? "No one is watching." : NULL;
}

/* Returns whether the limits allow one more line, and if so counts it. */
static bool spend(struct player *speaker, struct player *player)
{
    bool is_watcher = speaker != player;

    if (rate_wait_ms(&speaker->lines_said, speaking) > 0 ||
        (is_watcher && rate_wait_ms(&player->lines_heard, hearing) > 0))
        return false;
    rate_spend(&speaker->lines_said, speaking, 1);
    if (is_watcher)
        rate_spend(&player->lines_heard, hearing, 1);
    return true;
}

const char *talk_say(struct live_game *game, struct player *speaker, bool as_bot, const char *text)
{
    const char *refusal = talk_refusal(game, speaker);
    char line[MARKED_NAME_SIZE + sizeof ": " + TALK_TEXT_SIZE];

    if (refusal)
        return refusal;
    if (forbidden_words_match(&game->games->runtime->settings, text))
        return "That was not sent: it has a word that this server forbids.";
    if (!spend(speaker, game->recorder.player))
        return "That was not sent: there is too much talk. Wait a few seconds.";
    snprintf(line, sizeof line, "%s: %s", MARKED_NAME(PLAYER_NAME(speaker), as_bot), text);
    if (speaker != game->recorder.player) {
        player_store(speaker); /* A user of this machine has a name before an account, and a mute needs one. */
        game->controller->events->heard(game->controller, line);
    }
    for (struct watcher *watcher = watchers_next(game, NULL); watcher; watcher = watchers_next(game, watcher))
        watcher->heard(watcher, line);
    return NULL;
}
