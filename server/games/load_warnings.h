/* As in Rogue: while the load is high, players get three warnings, and then their games are saved. */
#ifndef SERVER_GAMES_LOAD_WARNINGS_H
#define SERVER_GAMES_LOAD_WARNINGS_H

struct games;
struct load_warnings;

struct load_warnings *load_warnings_new(struct games *games);
void load_warnings_free(struct load_warnings *warnings);
/* The settings have changed. */
void load_warnings_reschedule(struct load_warnings *warnings);

#endif
