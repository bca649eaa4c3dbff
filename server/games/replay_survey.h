/* Plays a finished game once, unseen, beside its replay: to find its length and its levels, and places to seek from. */
#ifndef SERVER_GAMES_REPLAY_SURVEY_H
#define SERVER_GAMES_REPLAY_SURVEY_H

#include "server/games/fast_forward.h"

struct games;

enum { SURVEY_MOST_LEVELS = 256, SURVEY_MOST_WAYPOINTS = 32 };

/* Positions are counted in inputs. One that is all zeros has not begun, and knows only the game's start. */
struct replay_survey {
    /* Set by the caller. The first comes whenever more is known, and must not free the survey. */
    void (*advanced)(struct replay_survey *survey);
    void (*failed)(struct replay_survey *survey);

    uint32_t length; /* 0 until the survey is complete. */
    int level_count;
    struct level_mark {
        uint32_t position;
        int depth;
    } levels[SURVEY_MOST_LEVELS]; /* Each arrival on a level, in order. */

    struct recording recording;
    struct fast_forward forward;
    int waypoint_count;
    uint32_t waypoint_interval;
    struct waypoint {
        struct mark mark;
        struct blob snapshot; /* Empty for the first, which is the game's start. */
    } waypoints[SURVEY_MOST_WAYPOINTS];
};

/* Returns false, without calling back, if the server is out of descriptors. */
bool replay_survey_start(struct replay_survey *survey, struct games *games, struct address *payer,
                         const struct recording *recording);
void replay_survey_stop(struct replay_survey *survey);
void replay_survey_free(struct replay_survey *survey);

/* Whether all is known of the game up to that position. */
bool replay_survey_covers(const struct replay_survey *survey, uint32_t position);

/* Makes `recording` start from the last waypoint that is not past that position. */
void replay_survey_set_start(const struct replay_survey *survey, uint32_t position, struct recording *recording);

#endif
