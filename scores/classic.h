/* The score file of Rogue 5.4.4. */
#ifndef SCORES_CLASSIC_H
#define SCORES_CLASSIC_H

#include "scores/rankings.h"

enum {
    CLASSIC_NAME_SIZE = 1024,
    CLASSIC_TEXT_SIZE = 100,
    CLASSIC_RECORD_SIZE = CLASSIC_NAME_SIZE + CLASSIC_TEXT_SIZE,
    CLASSIC_USUAL_RECORDS = 10,
    CLASSIC_MOST_RECORDS = 100, /* It can be built with a longer list. */
};

struct classic_file {
    int count;
    struct classic_score {
        char name[SCORE_NAME_SIZE];
        uint32_t uid;
        struct result result;
    } scores[CLASSIC_MOST_RECORDS];
};

/* Returns what is wrong with the file, or NULL. Unused records are left out. */
const char *classic_parse(const uint8_t *bytes, size_t size, struct classic_file *file);

/* Ranks the scores that are not there already, and returns how many that was. */
int classic_import(struct database *database, const struct classic_file *file);

#endif
