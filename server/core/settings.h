/* Everything that the operator can set, in one table. */
#ifndef SERVER_CORE_SETTINGS_H
#define SERVER_CORE_SETTINGS_H

#include <stdbool.h>
#include <stdio.h>

/* For a number whose default depends on the machine. */
enum { SETTING_AUTOMATIC = -1 };

struct settings {
    const char *hostname, *user, *certificate, *private_key, *local_socket, *game_program, *load_file;
    int per_address, keys_per_second, guests_per_hour, games_per_hour, guesses_per_minute, idle_seconds;
    int sleep_seconds, cpu_seconds, max_inputs, frame_ms;
    double max_load;
    int max_games, check_seconds;
    int table_length;
    bool top_players;
    int baud;
};

void settings_init(struct settings *settings);

/* Takes "section.key=value", which must outlive the settings. Logs why, if it cannot. */
bool settings_assign(struct settings *settings, const char *assignment);

void settings_print_help(FILE *out);

#endif
