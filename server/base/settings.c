#include "server/base/settings.h"

#include "protocol/common.h"
#include "scores/rankings.h"
#include "server/base/endpoint.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/peer.h"
#include <ctype.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGE = 1000000000 };

#define TEXT(field) TYPE_TEXT, offsetof(struct settings, field), 0, 0
#define PATH(field) TYPE_PATH, offsetof(struct settings, field), 0, 0
#define RANGES(field) TYPE_RANGES, offsetof(struct settings, field), 0, 0
#define SECRET_URL(field) TYPE_SECRET_URL, offsetof(struct settings, field), 0, 0
#define LISTEN(route) TYPE_LIST, offsetof(struct settings, listen[route]), 0, 0
#define WHOLE(field, low, high) TYPE_WHOLE, offsetof(struct settings, field), low, high
#define DECIMAL(field) TYPE_DECIMAL, offsetof(struct settings, field), 0, LARGE
#define SWITCH(field) TYPE_SWITCH, offsetof(struct settings, field), 0, 0
/* A switch that is turned on by the word that it starts out with. */
#define WORD_OR_OFF(field) TYPE_WORD_OR_OFF, offsetof(struct settings, field), 0, 0

static const struct setting {
    const char *name, *initial;
    enum {
        TYPE_TEXT,
        TYPE_PATH,
        TYPE_RANGES,
        TYPE_SECRET_URL,
        TYPE_LIST,
        TYPE_WHOLE,
        TYPE_DECIMAL,
        TYPE_SWITCH,
        TYPE_WORD_OR_OFF
    } type;
    unsigned offset;
    int low, high;
    enum { RELOADS, AT_START } when;
    const char *help;
} table[] = {
    {"server.data", "", PATH(data), AT_START,
     "The data folder. Unset: /var/lib/rogued for root, else ~/.local/state/rogued."},
    {"server.hostname", "", TEXT(hostname), RELOADS, "The name that players connect to."},
    {"server.name", "", TEXT(name), RELOADS, "What the lobby and the site call this server, such as your club's name."},
    {"server.contact", "", TEXT(contact), RELOADS, "How players can reach you, such as an email address."},
    {"server.welcome", "", PATH(welcome_file), RELOADS,
     "A text file with a welcome and the house rules, for the lobby and the site."},
    {"server.user", "", TEXT(user), AT_START,
     "The user to become when started as root. Unset: nobody, or root if no one else has a way in."},
    {"listen.public", "no", SWITCH(public), AT_START, "Open the usual ports on every address, not only on loopback."},
    {"listen.telnet", "", LISTEN(ROUTE_TELNET), AT_START,
     "ADDRESS:PORT for telnet, or several. Name any listener, and only those named open."},
    {"listen.tls", "", LISTEN(ROUTE_TLS), AT_START, "For telnet inside TLS."},
    {"listen.raw", "", LISTEN(ROUTE_RAW), AT_START, "For terminals, with no telnet commands."},
    {"listen.petscii40", "", LISTEN(ROUTE_PETSCII40), AT_START, "For PETSCII in 40 columns."},
    {"listen.petscii80", "", LISTEN(ROUTE_PETSCII80), AT_START, "For PETSCII in 80 columns."},
    {"listen.cells", "", LISTEN(ROUTE_CELLS), AT_START, "For the cells protocol: the MEGA65 client, and bots."},
    {"listen.cells_tls", "", LISTEN(ROUTE_CELLS_TLS), AT_START,
     "For the cells protocol inside TLS: the rogue command."},
    {"listen.http", "", LISTEN(ROUTE_HTTP), AT_START, "For the web site."},
    {"listen.https", "", LISTEN(ROUTE_HTTPS), AT_START, "For the web site inside TLS."},
    {"listen.metrics", "", LISTEN(ROUTE_METRICS), AT_START,
     "For Prometheus. Unless it is named, it stays on loopback."},
    {"listen.proxies", "", RANGES(proxies), RELOADS,
     "Addresses or ranges that must open each connection with a PROXY header, as HAProxy can."},
    {"tls.certificate", "", PATH(certificate), RELOADS,
     "A PEM certificate chain. Unset: a self-signed one in the data folder."},
    {"tls.key", "", PATH(private_key), RELOADS, "Its private key, if that is in another file."},
    {"local.socket", "", PATH(local_socket), AT_START,
     "The socket for players on this machine. Unset: `play` in the data folder."},
    {"local.gateway_user", "", TEXT(gateway_user), RELOADS,
     "The user whose SSH logins are passed on. It is never a player itself."},
    {"web.trusted_proxies", "", RANGES(trusted_proxies), RELOADS,
     "Addresses or ranges whose X-Forwarded-For is believed."},
    {"web.request_seconds", "10", WHOLE(request_seconds, 1, 3600), RELOADS,
     "How long a web client may take to send a request, or to read more of an answer."},
    {"limits.per_address", "128", WHOLE(per_address, 0, LARGE), RELOADS,
     "Connections from one address. 0 lifts every limit by address."},
    {"limits.connections_per_second", "100", WHOLE(connections_per_second, 0, LARGE), RELOADS,
     "New connections from one address, after a burst of ten times as many."},
    {"limits.guests_per_hour", "120", WHOLE(guests_per_hour, 0, LARGE), RELOADS, "New players from one address."},
    {"limits.games_per_hour", "600", WHOLE(games_per_hour, 0, LARGE), RELOADS, "New games from one address."},
    {"limits.guesses_per_minute", "6", WHOLE(guesses_per_minute, 0, LARGE), RELOADS,
     "Wrong play keys and passwords from one address."},
    {"limits.passwords_per_minute", "60", WHOLE(passwords_per_minute, 0, LARGE), RELOADS,
     "Passwords hashed for one address, right or wrong. The rest wait their turn."},
    {"limits.megabytes_per_hour", "20", WHOLE(megabytes_per_hour, 0, 100000), RELOADS,
     "What the games of one address may add to the disk. Past that, they are slowed."},
    {"limits.replay_ms_per_second", "100", WHOLE(replay_ms_per_second, 0, 100000), RELOADS,
     "Processor time for one address's resumes and replays. Past that, they are slowed."},
    {"limits.requests_per_minute", "1200", WHOLE(requests_per_minute, 0, LARGE), RELOADS,
     "Web requests from one address."},
    {"limits.web_connections", "1024", WHOLE(web_connections, 0, LARGE), RELOADS,
     "HTTP connections at once. The one that has been idle longest makes room for a new one."},
    {"limits.keys_per_second", "100", WHOLE(keys_per_second, 0, LARGE), RELOADS,
     "Keys taken from one connection. The rest wait their turn."},
    {"limits.idle_seconds", "3600", WHOLE(idle_seconds, 0, LARGE), RELOADS,
     "Until a connection that sends no key is closed."},
    {"limits.replays", "32", WHOLE(replays, 0, LARGE), RELOADS,
     "Replays shown or downloaded at once. One address may have a quarter of them."},
    {"games.sleep_seconds", "600", WHOLE(sleep_seconds, 0, LARGE), RELOADS,
     "Until an idle game's process exits. The next key wakes it."},
    {"games.cpu_seconds", "2", WHOLE(cpu_seconds, 1, 30), RELOADS, "Processor time that a game may spend on one key."},
    {"games.max_inputs", "2000000", WHOLE(max_inputs, 1, 2000000), RELOADS,
     "Inputs after which a game ends as a quit. Lowering it affects only new games."},
    {"games.max_megabytes", "8", WHOLE(max_megabytes, 1, 1000), RELOADS, "The same, for the size of a game's inputs."},
    {"games.frame_ms", "20", WHOLE(frame_ms, 0, 200), RELOADS, "How long each frame of a missile or a bolt is shown."},
    {"games.program", "", PATH(game_program), AT_START, "The game program. Unset: rogue-game, beside this one."},
    {"lockout.max_load", "auto", DECIMAL(max_load), RELOADS,
     "The highest five-minute load average to play at. auto: 4 for each of the machine's cores."},
    {"lockout.max_games", "auto", WHOLE(max_games, 0, LARGE), RELOADS,
     "Games awake at once. auto: what the memory and the descriptor limit allow."},
    {"lockout.load_file", "/proc/loadavg", PATH(load_file), RELOADS,
     "Where the load is read: the second number in this file."},
    {"lockout.check_seconds", "300", WHOLE(check_seconds, 1, 86400), RELOADS,
     "Between checks of the load during play."},
    {"scores.length", "10", WHOLE(table_length, 1, TABLE_MOST_LINES), RELOADS, "Lines in the table of top scores."},
    {"scores.top_players", "no", SWITCH(top_players), RELOADS, "List only each player's best game, and every win."},
    {"contests.recurring", "weekly", WORD_OR_OFF(weekly_contest), RELOADS,
     "weekly, for a dungeon of the week with one try each; or off."},
    {"moderation.forbidden_words", "", PATH(forbidden_words_file), RELOADS,
     "A text file of words, one to a line, that may not be in names or talk."},
    {"moderation.invite_only", "no", SWITCH(invite_only), RELOADS,
     "Take no new players but those who have a key from `roguectl invite`."},
    {"news.webhook", "", SECRET_URL(webhook), RELOADS,
     "A URL of Discord's, Slack's or your own to post the news to. It is a secret: let only the server read this "
     "file."},
    {"terminals.baud", "9600", WHOLE(baud, 0, 38400), AT_START,
     "The speed assumed when a terminal asks for padding. 0 sends none."},
};

_Static_assert(COUNT_OF(table) <= SETTINGS_MOST, "a file's reader keeps a line number for each");

static bool is_text(const struct setting *setting)
{
    return setting->type <= TYPE_LIST;
}

static void *field_of(struct settings *settings, const struct setting *setting)
{
    return (char *)settings + setting->offset;
}

static bool assign_switch(const struct setting *setting, bool *field, const char *value, const char *place)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};

    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(value, words[i]) == 0) {
            *field = i % 2;
            return true;
        }
    return log_failure("%s%s must be yes or no, not \"%s\"", place, setting->name, value);
}

static bool assign_number(const struct setting *setting, void *field, const char *value, const char *place)
{
    char *end;
    double number = setting->type == TYPE_WHOLE ? (double)strtoll(value, &end, 10) : strtod(value, &end);

    if (strcasecmp(value, "auto") == 0 && strcmp(setting->initial, "auto") == 0)
        number = SETTING_AUTOMATIC;
    else if (end == value || *end != '\0' || !(number >= setting->low && number <= setting->high))
        return log_failure("%s%s must be a %snumber from %d to %d, not \"%s\"", place, setting->name,
                           setting->type == TYPE_WHOLE ? "whole " : "", setting->low, setting->high, value);
    if (setting->type == TYPE_WHOLE)
        *(int *)field = (int)number;
    else
        *(double *)field = number;
    return true;
}

static void assign_text(const struct setting *setting, char **field, const char *value, const char *folder)
{
    char *old = *field;

    if (setting->type == TYPE_LIST && old && old[0] && value[0])
        *field = format_text("%s %s", old, value);
    else if (setting->type == TYPE_PATH && value[0] && value[0] != '/')
        *field = format_text("%s/%s", folder, value);
    else
        *field = format_text("%s", value);
    free(old);
}

static bool assign_word_or_off(const struct setting *setting, bool *field, const char *value, const char *place)
{
    if (strcasecmp(value, setting->initial) != 0 && strcasecmp(value, "off") != 0)
        return log_failure("%s%s takes %s or off, not \"%s\"", place, setting->name, setting->initial, value);
    *field = strcasecmp(value, "off") != 0;
    return true;
}

static bool is_web_url(const char *text)
{
    struct evhttp_uri *uri = evhttp_uri_parse_with_flags(text, EVHTTP_URI_NONCONFORMANT);
    const char *host = uri ? evhttp_uri_get_host(uri) : NULL;
    bool has_host = host && host[0];

    if (uri)
        evhttp_uri_free(uri);
    return has_host && !strpbrk(text, " \t") &&
           (strncasecmp(text, "https:", strlen("https:")) == 0 || strncasecmp(text, "http:", strlen("http:")) == 0);
}

static bool assign(struct settings *settings, const struct setting *setting, const char *value,
                   struct setting_source from)
{
    void *field = field_of(settings, setting);

    if (setting->type == TYPE_SWITCH)
        return assign_switch(setting, field, value, from.place);
    if (setting->type == TYPE_WORD_OR_OFF)
        return assign_word_or_off(setting, field, value, from.place);
    if (!is_text(setting))
        return assign_number(setting, field, value, from.place);
    if (setting->type == TYPE_LIST && !endpoint_list_is_valid(value))
        return log_failure("%s%s takes ADDRESS:PORT, such as 127.0.0.1:2323 or [::1]:2323, not \"%s\"", from.place,
                           setting->name, value);
    if (setting->type == TYPE_RANGES && !range_list_is_valid(value))
        return log_failure("%s%s takes addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8, not \"%s\"", from.place,
                           setting->name, value);
    if (setting->type == TYPE_SECRET_URL && value[0] && !is_web_url(value))
        return log_failure("%s%s takes one URL, which begins with https:// or http://", from.place, setting->name);
    assign_text(setting, field, value, from.folder);
    return true;
}

void settings_init(struct settings *settings)
{
    *settings = (struct settings){0};
    for (int i = 0; i < COUNT_OF(table); i++)
        assign(settings, &table[i], table[i].initial, (struct setting_source){"", ""});
}

void settings_free(struct settings *settings)
{
    for (int i = 0; i < COUNT_OF(table); i++)
        if (is_text(&table[i]))
            free(*(char **)field_of(settings, &table[i]));
    free(settings->forbidden_words);
}

int settings_find(const char *name)
{
    for (int i = 0; i < COUNT_OF(table); i++) {
        const char *known = table[i].name, *given = name;

        while (*known &&
               (*known == tolower((unsigned char)*given) || (*known == '_' && (*given == '-' || *given == ' '))))
            known++, given++;
        if (!*known && !*given)
            return i;
    }
    return -1;
}

bool settings_assign(struct settings *settings, const char *name, const char *value, struct setting_source from)
{
    int index = settings_find(name);

    if (index < 0)
        return log_failure("%sthere is no setting \"%.*s\"; rogued --help lists them", from.place,
                           log_safe_length(name), name);
    return assign(settings, &table[index], value, from);
}

bool settings_is_list(int index)
{
    return index >= 0 && table[index].type == TYPE_LIST;
}

void settings_forget_listeners(struct settings *settings)
{
    for (int route = 0; route < ROUTE_COUNT; route++)
        settings->listen[route][0] = '\0';
}

void settings_replace(struct settings *settings, struct settings *fresh)
{
    static const size_t sizes[] = {[TYPE_WHOLE] = sizeof(int),
                                   [TYPE_DECIMAL] = sizeof(double),
                                   [TYPE_SWITCH] = sizeof(bool),
                                   [TYPE_WORD_OR_OFF] = sizeof(bool)};

    for (const struct setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        void *old = field_of(settings, setting), *new = field_of(fresh, setting);

        if (setting->when == AT_START &&
            (is_text(setting) ? strcmp(*(char **)old, *(char **)new) : memcmp(old, new, sizes[setting->type])) != 0)
            log_line("%s has changed, which takes a restart", setting->name);
        else if (setting->when == RELOADS && is_text(setting))
            assign_text(setting, old, *(char **)new, "");
        else if (setting->when == RELOADS)
            memcpy(old, new, sizes[setting->type]);
    }
    settings->club = fresh->club;
    settings->ascii_club = fresh->ascii_club;
    free(settings->forbidden_words);
    settings->forbidden_words = fresh->forbidden_words;
    fresh->forbidden_words = NULL;
    settings_free(fresh);
}

void settings_print_help(FILE *out)
{
    for (int i = 0; i < COUNT_OF(table); i++)
        fprintf(out, "  %s=%s\n      %s\n", table[i].name, table[i].initial, table[i].help);
}

void settings_print_sample(FILE *out)
{
    fputs("# Settings for rogued. Each is shown with its default: take away the # to change one.\n"
          "# Where a limit may be 0, that means no limit.\n"
          "# `rogued --config FILE --check` checks this file, and SIGHUP reloads it.\n",
          out);
    for (int i = 0; i < COUNT_OF(table); i++) {
        int section = (int)strcspn(table[i].name, ".");

        if (i == 0 || strncmp(table[i].name, table[i - 1].name, (size_t)section + 1) != 0)
            fprintf(out, "\n[%.*s]\n", section, table[i].name);
        fprintf(out, "## %s%s\n#%s =%s%s\n", table[i].help, table[i].when == AT_START ? " Takes a restart." : "",
                table[i].name + section + 1, table[i].initial[0] ? " " : "", table[i].initial);
    }
}
