/* Those who watch one live game. They are served a few at a time, between other work, so the player never waits. */
#ifndef SERVER_GAMES_AUDIENCE_H
#define SERVER_GAMES_AUDIENCE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

struct audience;
struct play;

struct onlooker {
    void (*frame)(struct onlooker *onlooker, uint32_t rows, unsigned events); /* Since its last. */
    void (*dismissed)(struct onlooker *onlooker, const char *text);           /* It has left already. */
    struct play *play;
    LIST_ENTRY(onlooker) link;
};

bool audience_may_watch(const struct play *play);
int audience_size(const struct play *play);

void audience_join(struct play *play, struct onlooker *onlooker);

/* Does nothing to one who is not watching. */
void audience_leave(struct onlooker *onlooker);

/* For the game: its view has changed, or there is no more to see. */
void audience_note_frame(struct play *play);
void audience_dismiss(struct play *play, const char *text);

#endif
