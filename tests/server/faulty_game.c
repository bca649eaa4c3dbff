/*
 * The real game, in the real sandbox, with keys that make it misbehave. A fruit that is a number digs that dungeon
 * even for a ranked game, so that a test can know its score.
 */
#include "game/ending.h"
#include "game/programs/channel_host.h"
#include "game/programs/spawner.h"
#include "game/state.h"
#include "protocol/channel/channel.h"
#include "protocol/wire.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,cppcoreguidelines-avoid-non-const-global-variables):
 * the linker's names. */
#define WRAPS(name, ...) \
    void __real_##name(__VA_ARGS__); \
    void __wrap_##name(__VA_ARGS__); \
    void __wrap_##name(__VA_ARGS__)

WRAPS(game_init, struct game *game, const struct origin *origin)
{
    struct origin rigged = *origin;
    long dungeon = strtol(origin->options.fruit, NULL, 10);

    if (dungeon > 0) {
        rigged.kind = DUNGEON_NUMBERED;
        rigged.dungeon = (uint32_t)dungeon;
    }
    __real_game_init(game, &rigged);
}

/* Only a call that was let through would come back, and then the game would go on. */
WRAPS(input_transfer, struct wire *wire, struct input *input)
{
    __real_input_transfer(wire, input);
    switch (input->kind == INPUT_KEY ? input->key : 0) {
    case '~':
        __builtin_trap();
    case '`':
        for (volatile bool forever = true; forever;)
            continue;
        break;
    case '{':
        if (write(CHANNEL_FD, "?garbage", 8) < 0)
            _exit(EXIT_FAILURE);
        break;
    case '}':
        open("/dev/null", O_RDONLY);
        break;
    case '|':
        socket(AF_INET, SOCK_STREAM, 0);
        break;
    case ';':
        if (fork() == 0)
            _exit(EXIT_SUCCESS);
        break;
    default:
        break;
    }
}

/* Each frame that is sent moves the count on. A replay sends one, so a live game can be told from it. */
static int count_frames(int more)
{
    static int frames;

    return frames += more;
}

WRAPS(view_transfer, struct wire *wire, struct view *view)
{
    count_frames(1);
    __real_view_transfer(wire, view);
}

WRAPS(ending_report, struct game *game, struct outcome *outcome)
{
    __real_ending_report(game, outcome);
    if (strcmp(game->options.fruit, "cheat") == 0 && count_frames(0) > 1)
        outcome->result.gold += 9000;
    if (strcmp(game->options.fruit, "forge") == 0 && count_frames(0) > 1) {
        screen_print(&outcome->last_screen, 0, 0, 0, "FORGED");
        entries_add(&outcome->pack, ENTRY_PLAIN, "FORGED");
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,cppcoreguidelines-avoid-non-const-global-variables)
 */

int main(void)
{
    return spawner_serve(channel_host_play);
}
