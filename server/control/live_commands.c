#include "server/control/live_commands.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/control/command.h"
#include "server/games/games.h"
#include "server/games/process.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static void print_damage(struct command *command)
{
    struct set_aside_summary aside = set_aside_summarize(db_writer_set_aside(command->control->storage->writer));

    if (aside.reports == 0 && aside.saves == 0 && aside.accounts == 0)
        return;
    command_print(command, "DAMAGE: %d report%s, with %d game%s and %d player%s set aside. Use check, then salvage.",
                  aside.reports, text_plural(aside.reports), aside.saves, text_plural(aside.saves), aside.accounts,
                  text_plural(aside.accounts));
    for (int i = 0; i < MIN(aside.reports, SET_ASIDE_LATEST); i++) {
        char when[32];

        strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime_r(&(time_t){aside.latest[i].when}, &(struct tm){0}));
        command_print(command, "  %s  %s", when, aside.latest[i].text);
    }
}

void live_commands_status(struct command *command)
{
    struct control *control = command->control;
    const struct counters *counters = &control->runtime->counters;
    int64_t up = time(NULL) - counters->started_at;

    command_print(command, "rogued " ROGUED_VERSION ", up %" PRId64 "d %02d:%02d:%02d", up / 86400,
                  (int)(up / 3600 % 24), (int)(up / 60 % 60), (int)(up % 60));
    command_print(command, "Connected: %d\nPlaying: %d, of whom %d are awake\nWatching: %d\nReplays: %d",
                  control->sessions->count, games_count_playing(control->games), control->games->awake,
                  games_count_watchers(control->games), control->games->replays);
    command_print(command, "Lockout: %s, with %d in line", waiting_line_is_closed(control->line) ? "closed" : "open",
                  control->line->length);
    command_print(command, "Most games awake: %d\nHighest load to play at: %g", control->runtime->settings.max_games,
                  control->runtime->settings.max_load);
    command_print(command, "Storage: %s",
                  db_writer_is_failing(control->storage->writer) ? "FAILING, so play is paused" : "working");
    if (processes_fault(control->games->processes))
        command_print(command, "Games CANNOT START: %s", processes_fault(control->games->processes));
    command_print(command,
                  "Since the start: %" PRId64 " connections, %" PRId64 " refused, %" PRId64 " keys, %" PRId64
                  " games finished, %" PRId64 " game processes lost",
                  counters->connections, counters->refusals, counters->keys, counters->games_finished,
                  counters->processes_lost);
    print_damage(command);
    command_finish(command);
}

static bool is_present(const struct session *session)
{
    return session->player && !session->ended;
}

void live_commands_who(struct command *command)
{
    static const char format[] = "%-20s  %-24s  %-9s  %-10s  %s";
    const struct session *session;

    command_print(command, format, "NAME", "FROM", "LINK", "WHERE", "IDLE");
    LIST_FOREACH (session, &command->control->sessions->all, among_all) {
        char from[RANGE_TEXT_SIZE], where[32] = "lobby", idle[32];

        if (!is_present(session))
            continue;
        if (session->visit->controller.game && live_game_is_secret(session->visit->controller.game))
            text_copy(where, sizeof where, "contest");
        else if (session->visit->controller.game)
            snprintf(where, sizeof where, "level %d", session->visit->controller.game->view.status.depth);
        else if (session->visit->waiter.place > 0)
            text_copy(where, sizeof where, "in line");
        else if (session_is_spectating(session))
            text_copy(where, sizeof where, "watching");
        snprintf(idle, sizeof idle, "%" PRId64 "s", (clock_ms() - session->input.active_at) / 1000);
        command_print(command, format, MARKED_NAME(PLAYER_NAME(session->player), visit_is_bot(session)),
                      peer_format(&session->client.peer, from), session->client.private ? "private" : "plain", where,
                      idle);
    }
    command_finish(command);
}

void live_commands_notice(struct command *command)
{
    static const char opening[] = "From the operator:";
    char text[2 * NOTICE_SIZE] = "";
    struct session *session;
    int told = 0;

    for (int i = 1; i < command->word_count; i++)
        text_append(text, sizeof text, " %s", command->words[i]);
    for (const char *character = text; *character && !command->failed; character++)
        if (!text_is_printable(*character))
            command_fail(command, "a notice must be plain ASCII, on one line, to show on every terminal");
    if (strlen(text) + sizeof opening > NOTICE_SIZE)
        command_fail(command, "a notice has at most %d characters", NOTICE_SIZE - (int)sizeof opening - 1);
    LIST_FOREACH (session, &command->control->sessions->all, among_all)
        if (is_present(session) && !command->failed) {
            session_notice(session, "%s%s", opening, text);
            told++;
        }
    if (!command->failed)
        command_print(command, "Told %d.", told);
    command_finish(command);
}

int live_commands_end_sessions(struct control *control, const char *name_or_range, const char *text)
{
    struct range range;
    bool is_range = range_parse(name_or_range, &range);
    struct session *session;
    int count = 0;

    LIST_FOREACH (session, &control->sessions->all, among_all)
        if (is_range ? !session->ended && range_contains(&range, &session->client.peer)
                     : is_present(session) && strcasecmp(PLAYER_NAME(session->player), name_or_range) == 0) {
            session_end(session, GOODBYE_KICKED, text);
            count++;
        }
    return count;
}

void live_commands_kick(struct command *command)
{
    int count = live_commands_end_sessions(command->control, command->words[1],
                                           "The operator has disconnected you. Any game of yours is saved.");

    if (count == 0)
        command_fail(command, "no one is connected as or from \"%s\"", command->words[1]);
    else
        command_print(command, "Disconnected %d.", count);
    command_finish(command);
}
