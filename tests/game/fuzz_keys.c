/* No keys may crash the game, hang it or break an invariant. */
#include "tests/fuzz/fuzz.h"
#include "tests/game/invariants.h"
#include "tests/game/monkey.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct monkey monkey;

    monkey_sit(&monkey, data, size);
    monkey.table.watch = invariants_check;
    if (monkey_play(&monkey))
        invariants_check_outcome(&monkey.table);
    else if (monkey.table.game.command.at_prompt)
        invariants_check_snapshot(&monkey.table);
    return 0;
}
