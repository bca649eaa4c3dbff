/* Totals that endless play could otherwise overflow. */
#ifndef GAME_CAPPED_SUM_H
#define GAME_CAPPED_SUM_H

#include "protocol/common.h"

enum { SUM_CAP = 1000000000 };

static inline int capped_sum(int total, int more)
{
    return MIN(total + more, SUM_CAP);
}

#endif
