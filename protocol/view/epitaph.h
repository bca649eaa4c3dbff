/* Describes the end of a game, as a sentence or as a tombstone. */
#ifndef PROTOCOL_VIEW_EPITAPH_H
#define PROTOCOL_VIEW_EPITAPH_H

#include "protocol/channel/outcome.h"
#include <time.h>

/* "Killed by a bat on level 2, with 31 gold." Returns `text`. */
enum { EPITAPH_SENTENCE_SIZE = 128 };
const char *epitaph_sentence(const struct result *result, char text[static EPITAPH_SENTENCE_SIZE]);

/* As art, narrow enough for 40 columns. If `when` is 0, no year is carved. */
void epitaph_draw_tombstone(struct entries *entries, const char *name, const struct result *result, time_t when);

/* For an onlooker: the tombstone, if it was a death, and then the name and the sentence. */
void epitaph_draw(struct entries *entries, const char *name, const struct result *result, time_t when);

#endif
