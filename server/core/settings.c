#include "server/core/settings.h"

#include "scores/rankings.h"
#include "server/core/log.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGE = 1000000000 };

#define TEXT(field) TYPE_TEXT, offsetof(struct settings, field), 0, 0
#define WHOLE(field, low, high) TYPE_WHOLE, offsetof(struct settings, field), low, high
#define DECIMAL(field) TYPE_DECIMAL, offsetof(struct settings, field), 0, LARGE
#define SWITCH(field) TYPE_SWITCH, offsetof(struct settings, field), 0, 0

static const struct setting {
    const char *name, *initial;
    enum { TYPE_TEXT, TYPE_WHOLE, TYPE_DECIMAL, TYPE_SWITCH } type;
    size_t offset;
    int low, high;
    const char *help;
} table[] = {
    {"server.hostname", "", TEXT(hostname), "The name that players connect to."},
    {"server.user", "", TEXT(user), "The user to become when started as root. Unset: root on loopback, else nobody."},
    {"tls.certificate", "", TEXT(certificate), "A PEM certificate chain. Unset: a self-signed one in the data folder."},
    {"tls.key", "", TEXT(private_key), "Its private key, if that is in another file."},
    {"local.socket", "", TEXT(local_socket),
     "The socket for players on this machine. Unset: `play` in the data folder."},
    {"limits.per_address", "128", WHOLE(per_address, 0, LARGE),
     "Connections from one address. 0 lifts every limit by address."},
    {"limits.guests_per_hour", "120", WHOLE(guests_per_hour, 0, LARGE), "New players from one address."},
    {"limits.games_per_hour", "600", WHOLE(games_per_hour, 0, LARGE), "New games from one address."},
    {"limits.guesses_per_minute", "6", WHOLE(guesses_per_minute, 0, LARGE),
     "Wrong play keys and passwords from one address."},
    {"limits.keys_per_second", "100", WHOLE(keys_per_second, 0, LARGE),
     "Keys taken from one connection. The rest wait their turn."},
    {"limits.idle_seconds", "3600", WHOLE(idle_seconds, 0, LARGE), "Until a connection that sends no key is closed."},
    {"games.sleep_seconds", "600", WHOLE(sleep_seconds, 0, LARGE),
     "Until an idle game's process exits. The next key wakes it."},
    {"games.cpu_seconds", "2", WHOLE(cpu_seconds, 1, 30), "Processor time that a game may spend on one key."},
    {"games.max_inputs", "2000000", WHOLE(max_inputs, 1, 2000000), "Inputs after which a game ends as a quit."},
    {"games.frame_ms", "20", WHOLE(frame_ms, 0, 200), "How long each frame of a missile or a bolt is shown."},
    {"games.program", "", TEXT(game_program), "The game program. Unset: rogue-game, beside this one."},
    {"lockout.max_load", "auto", DECIMAL(max_load),
     "The highest five-minute load average to play at. auto: 4 for each core."},
    {"lockout.max_games", "auto", WHOLE(max_games, 0, LARGE),
     "Games awake at once. auto: what the descriptor limit allows."},
    {"lockout.load_file", "/proc/loadavg", TEXT(load_file), "Where the load is read: the second number in this file."},
    {"lockout.check_seconds", "300", WHOLE(check_seconds, 1, 86400), "Between checks of the load during play."},
    {"scores.length", "10", WHOLE(table_length, 1, TABLE_MOST_LINES), "Lines in the table of top scores."},
    {"scores.top_players", "no", SWITCH(top_players), "List only each player's best game, and every win."},
    {"terminals.baud", "9600", WHOLE(baud, 0, 38400),
     "The speed assumed when a terminal asks for padding. 0 sends none."},
};

static bool assign_switch(const struct setting *setting, bool *field, const char *value)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};

    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(value, words[i]) == 0) {
            *field = i % 2;
            return true;
        }
    return log_failure("%s must be yes or no, not \"%s\"", setting->name, value);
}

static bool assign_number(const struct setting *setting, void *field, const char *value)
{
    char *end;
    double number = setting->type == TYPE_WHOLE ? (double)strtoll(value, &end, 10) : strtod(value, &end);

    if (strcasecmp(value, "auto") == 0 && strcmp(setting->initial, "auto") == 0)
        number = SETTING_AUTOMATIC;
    else if (end == value || *end != '\0' || !(number >= setting->low && number <= setting->high))
        return log_failure("%s must be a %snumber from %d to %d, not \"%s\"", setting->name,
                           setting->type == TYPE_WHOLE ? "whole " : "", setting->low, setting->high, value);
    if (setting->type == TYPE_WHOLE)
        *(int *)field = (int)number;
    else
        *(double *)field = number;
    return true;
}

static bool assign(struct settings *settings, const struct setting *setting, const char *value)
{
    void *field = (char *)settings + setting->offset;

    if (setting->type == TYPE_SWITCH)
        return assign_switch(setting, field, value);
    if (setting->type != TYPE_TEXT)
        return assign_number(setting, field, value);
    *(const char **)field = value;
    return true;
}

void settings_init(struct settings *settings)
{
    for (int i = 0; i < COUNT_OF(table); i++)
        assign(settings, &table[i], table[i].initial);
}

bool settings_assign(struct settings *settings, const char *assignment)
{
    size_t length = strcspn(assignment, "=");

    if (assignment[length] != '=')
        return log_failure("--set takes SECTION.KEY=VALUE, not \"%s\"", assignment);
    for (int i = 0; i < COUNT_OF(table); i++)
        if (strlen(table[i].name) == length && strncasecmp(table[i].name, assignment, length) == 0)
            return assign(settings, &table[i], assignment + length + 1);
    return log_failure("there is no setting \"%.*s\"; --help lists them", (int)length, assignment);
}

void settings_print_help(FILE *out)
{
    for (int i = 0; i < COUNT_OF(table); i++)
        fprintf(out, "  %s=%s\n      %s\n", table[i].name, table[i].initial, table[i].help);
}
