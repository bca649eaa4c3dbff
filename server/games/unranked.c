#include "server/games/unranked.h"

const char *unranked_reason(enum standing standing)
{
    static const char *const reasons[STANDING_COUNT] = {
        [STANDING_UNCONFIRMED] = "To be ranked once its replay has been checked.",
        [STANDING_NUMBERED] = "Not ranked: its dungeon was chosen by number.",
        [STANDING_WIZARD] = "Not ranked: it was played as a wizard.",
        [STANDING_REWOUND] = "Not ranked: a crash took back a move.",
        [STANDING_MISMATCH] = "Not ranked: its replay came out differently.",
        [STANDING_REMOVED] = "Not ranked: the operator has removed it.",
        [STANDING_CONTEST] = "It counts only in its contest, whose dungeon was the same for everyone.",
    };

    return reasons[standing];
}
