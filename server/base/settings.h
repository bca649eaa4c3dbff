/* Everything that the operator can set, in one table. */
#ifndef SERVER_BASE_SETTINGS_H
#define SERVER_BASE_SETTINGS_H

#include <stdbool.h>
#include <stdio.h>

/* For a number whose default depends on the machine. */
enum { SETTING_AUTOMATIC = -1 };

enum { SETTINGS_MOST = 128 };

enum route_id {
    ROUTE_TELNET,
    ROUTE_TLS,
    ROUTE_RAW,
    ROUTE_PETSCII40,
    ROUTE_PETSCII80,
    ROUTE_CELLS,
    ROUTE_CELLS_TLS,
    ROUTE_HTTP,
    ROUTE_HTTPS,
    ROUTE_METRICS,
    ROUTE_COUNT
};

/* How the server presents itself. Any of it may be empty. */
struct club {
    char name[80], contact[200], welcome[2001];
};

/* Texts are never NULL, and belong to the settings. Paths are absolute. */
struct settings {
    char *data, *hostname, *contact, *user, *certificate, *private_key, *local_socket, *game_program, *load_file;
    char *gateway_user, *proxies, *trusted_proxies, *webhook;
    bool public;
    char *listen[ROUTE_COUNT];
    int per_address, connections_per_second, keys_per_second, guests_per_hour, games_per_hour, guesses_per_minute,
        idle_seconds, replays;
    int passwords_per_minute, megabytes_per_hour, replay_ms_per_second;
    int requests_per_minute, web_connections, request_seconds;
    int sleep_seconds, cpu_seconds, max_inputs, max_megabytes, frame_ms;
    double max_load;
    int max_games, check_seconds;
    int table_length;
    bool top_players, weekly_contest;
    int baud;
    char *name, *welcome_file, *forbidden_words_file;
    bool invite_only;

    /* From operator_texts_load(), before which they are empty and NULL. */
    struct club club, ascii_club; /* For the site, and for terminals. */
    char *forbidden_words;
};

/* Where a value comes from. */
struct setting_source {
    const char *place;  /* To go before a complaint, such as "rogued.conf:3: ". */
    const char *folder; /* That a relative path starts from. */
};

void settings_init(struct settings *settings);
void settings_free(struct settings *settings);

/* Its place in the table, or -1. Letter case makes no difference, nor a dash for an underscore. */
int settings_find(const char *name);

/* A list is added to; anything else is replaced. Logs why, if it cannot. */
bool settings_assign(struct settings *settings, const char *name, const char *value, struct setting_source from);

bool settings_is_list(int index);
void settings_forget_listeners(struct settings *settings);

/* Takes over `fresh`, but for what only a restart can change, which it logs if that differs. */
void settings_replace(struct settings *settings, struct settings *fresh);

void settings_print_help(FILE *out);

/* As a configuration file in which every line is a comment. */
void settings_print_sample(FILE *out);

#endif
