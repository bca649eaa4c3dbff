/* How a game ended, and what is worth keeping about it. */
#ifndef PROTOCOL_CHANNEL_OUTCOME_H
#define PROTOCOL_CHANNEL_OUTCOME_H

#include "protocol/view/view.h"

/* Stored, and numbered as in Rogue's score file: add to the end. */
enum ending { ENDING_KILLED = 0, ENDING_QUIT = 1, ENDING_WON = 2, ENDING_KILLED_WITH_AMULET = 3, ENDING_COUNT };

/* A killer is a monster's letter or one of these, again as in the score file. */
enum { KILLER_ARROW = 'a', KILLER_BOLT = 'b', KILLER_DART = 'd', KILLER_COLD = 'h', KILLER_HUNGER = 's' };

struct result {
    enum ending ending;
    uint8_t killer; /* 0 unless killed. */
    int gold;       /* The score. */
    int depth;      /* For a winner, the deepest reached. */
};

enum { HISTORY_LENGTH = 64 };

/* The course of a game, sampled at an interval that doubles whenever the samples run out. */
struct history {
    uint32_t interval; /* In turns. */
    int count;
    struct sample {
        int16_t depth, hit_points, max_hit_points;
    } samples[HISTORY_LENGTH];
};

enum { RECAP_MESSAGES = 8 };

/* What 0.1 did not keep. No snapshot holds it, so it is whole only in a game that was played from its origin. */
struct recap {
    bool is_known;
    struct extremes {
        int16_t deepest, lowest_hit_points;
    } extremes[HISTORY_LENGTH]; /* Of the turns that lead up to each sample of the history. */
    int message_count;
    char messages[RECAP_MESSAGES][VIEW_MESSAGE_SIZE]; /* The last ones, oldest first. */
};

struct outcome {
    struct result result;
    int deepest;
    uint32_t turns;
    bool wizard; /* Was one at any time. */
    struct history history;
    struct screen last_screen;
    struct entries pack; /* For a winner, with each item's worth. */
    struct recap recap;
};
enum { OUTCOME_MAX_SIZE = 9728 };

bool ending_is_death(enum ending ending);
/* "killed", "quit", "won", "killed-with-amulet". */
const char *ending_name(enum ending ending);

/* "dragon", "starvation". */
const char *killer_name(int killer);
/* "a dragon", "starvation". Returns `text`. */
enum { KILLER_TEXT_SIZE = 32 };
const char *killer_phrase(int killer, char text[static KILLER_TEXT_SIZE]);

void history_transfer(struct wire *wire, struct history *history);
void outcome_transfer(struct wire *wire, struct outcome *outcome);

#endif
