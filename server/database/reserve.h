/* A file in the data folder that holds nothing but room, so that a server stopped on a full disk can start again. */
#ifndef SERVER_DATABASE_RESERVE_H
#define SERVER_DATABASE_RESERVE_H

#include <stdbool.h>

/* Brings it up to size, as far as that leaves as much again free. */
void reserve_fill(void);
/* Gives up a part of it, so that some is left for the start after this one. False if there was none. */
bool reserve_spend(void);
/* The same, for a deletion, which needs room before it gives any back. It leaves enough for a few starts. */
bool reserve_lend(void);

/* Whether there is too little room left to count on starting. */
bool reserve_is_needed(void);

#endif
