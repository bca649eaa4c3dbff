/* No keys may crash the game, hang it or break an invariant. */
#include "tests/fuzz/fuzz.h"
#include "tests/game/invariants.h"
#include "tests/game/random_player.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct random_player player;

    random_player_init(&player, data, size);
    player.harness.on_frame = invariants_check;
    if (random_player_play(&player))
        invariants_check_outcome(&player.harness);
    else if (player.harness.host.view.wait == WAIT_COMMAND)
        invariants_check_snapshot(&player.harness);
    return 0;
}
