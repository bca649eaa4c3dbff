#include "server/games/capacity.h"

#include "server/base/log.h"
#include "server/base/machine.h"
#include "server/games/games.h"
#include "server/players/player.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LOAD_PER_CORE = 4, RESERVED_DESCRIPTORS = 48, GAME_BYTES = 256 * 1024 };

/* Below 0 if it cannot be read. */
static double read_load(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    char text[128] = "", *second, *end;
    double load;

    if (file < 0)
        return -1;
    if (read(file, text, sizeof text - 1) < 0)
        text[0] = '\0';
    close(file);
    strtod(text, &second);
    load = strtod(second, &end);
    return end > second ? load : -1;
}

/* A game takes two. A twentieth are left for the lobby and the line. */
static int games_by_descriptors(void)
{
    struct rlimit descriptors = {1024, 1024};

    getrlimit(RLIMIT_NOFILE, &descriptors);
    return ((int)MIN(descriptors.rlim_max, 1 << 24) * 19 / 20 - RESERVED_DESCRIPTORS) / 2;
}

/* A game with its connection takes about half of GAME_BYTES. Half the memory is left for everything else. */
static int games_by_memory(void)
{
    return (int)(machine_memory() / 2 / GAME_BYTES);
}

static int most_games(void)
{
    int by_descriptors = games_by_descriptors(), by_memory = games_by_memory();

    return MAX(MIN(by_descriptors, by_memory), 1);
}

bool capacity_resolve_settings(struct settings *settings)
{
    if (settings->max_load == SETTING_AUTOMATIC)
        settings->max_load = (double)(LOAD_PER_CORE * machine_cores());
    if (settings->max_games == SETTING_AUTOMATIC)
        settings->max_games = most_games();
    if (settings->max_load > 0 && read_load(settings->load_file) < 0)
        return log_failure("lockout.load_file: cannot read a load average, as in /proc/loadavg, from %s",
                           settings->load_file);
    return true;
}

bool capacity_is_overloaded(const struct settings *settings)
{
    return settings->max_load > 0 && read_load(settings->load_file) > settings->max_load;
}

bool capacity_has_room(const struct games *games)
{
    int most = games->runtime->settings.max_games;

    return most == 0 || games->awake < most;
}

bool capacity_exempts(const struct player *player)
{
    return player->account.roles & (ACCOUNT_WIZARD | ACCOUNT_AUTHOR);
}
