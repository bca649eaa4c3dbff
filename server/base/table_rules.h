/* The table of top scores, as the operator has set it up. */
#ifndef SERVER_BASE_TABLE_RULES_H
#define SERVER_BASE_TABLE_RULES_H

#include "scores/rankings.h"
#include "server/base/settings.h"

static inline struct table_rules table_rules_of(const struct settings *settings)
{
    return (struct table_rules){settings->table_length, .best_per_player = settings->top_players};
}

#endif
