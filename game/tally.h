/* Totals that endless play could otherwise overflow. */
#ifndef GAME_TALLY_H
#define GAME_TALLY_H

#include "protocol/common.h"

enum { TALLY_CAP = 1000000000 };

static inline int tally_add(int total, int more)
{
    return MIN(total + more, TALLY_CAP);
}

#endif
