#include "scores/claims.h"

#include "scores/recordings.h"
#include "scores/reports/catalog.h"
#include "scores/sql_terms.h"

void claim_free(struct claim *claim)
{
    recording_free(&claim->recording);
    *claim = (struct claim){0};
}

bool claim_matches(const struct claim *claim, const struct outcome *replayed)
{
    const struct result *a = &claim->result, *b = &replayed->result;

    return a->ending == b->ending && a->killer == b->killer && a->gold == b->gold && a->depth == b->depth &&
           claim->deepest == replayed->deepest && claim->turns == replayed->turns && claim->wizard == replayed->wizard;
}

static bool load_claim(struct database *database, int64_t game, struct claim *claim)
{
    struct score score;

    claim->game = game;
    if (!catalog_find_even_secret(database, game, &score))
        return false;
    *claim = (struct claim){
        .game = game,
        .player = score.player,
        .contest = score.contest,
        .is_new = score.standing == STANDING_UNCONFIRMED ||
                  database_number(database, "SELECT outcome IS NULL FROM recordings WHERE game = ?", game),
        .result = score.result,
        .deepest = score.deepest,
        .turns = score.turns,
        .wizard = score.standing == STANDING_WIZARD,
    };
    return recordings_load(database, game, &claim->recording);
}

bool claim_find(struct database *database, int64_t game, struct claim *claim)
{
    return catalog_find(database, game, &(struct score){0}) && load_claim(database, game, claim);
}

#define FIRST_IN(tables, condition) \
    "SELECT * FROM (SELECT id FROM " tables " ON id = game WHERE game > ?1 AND " condition " ORDER BY game LIMIT 1)"
#define FIRST_RECORDED FIRST_IN("recordings CROSS JOIN games", IS_NOT_REMOVED)
#define FIRST_OF_FORMAT_1 FIRST_IN("format_1_recordings CROSS JOIN games", IS_NOT_REMOVED)
#define FIRST_WITHOUT_OUTCOME FIRST_IN("recordings CROSS JOIN games", "outcome IS NULL AND " IS_NOT_REMOVED)
#define FIRST_UNCONFIRMED FIRST_IN("games CROSS JOIN recordings", IS_UNCONFIRMED)
#define FIRST_UNCONFIRMED_OF_FORMAT_1 FIRST_IN("games CROSS JOIN format_1_recordings", IS_UNCONFIRMED)

bool claim_next(struct database *database, int64_t after, bool new_only, struct claim *claim)
{
    static const char any[] = "SELECT min(id) FROM (" FIRST_RECORDED " UNION ALL " FIRST_OF_FORMAT_1 ")";
    static const char new[] = "SELECT min(id) FROM (" FIRST_WITHOUT_OUTCOME " UNION ALL " FIRST_UNCONFIRMED
                              " UNION ALL " FIRST_UNCONFIRMED_OF_FORMAT_1 ")";
    int64_t game = database_number(database, new_only ? new : any, after);

    return game != 0 && load_claim(database, game, claim);
}
