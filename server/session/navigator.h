/*
 * For a player with a screen: what they have seen of the level, any walk under way, and whether their steps have been
 * going where they were aimed. Keeping it costs time at each frame, so only a session that can use it has one.
 */
#ifndef SERVER_SESSION_NAVIGATOR_H
#define SERVER_SESSION_NAVIGATOR_H

#include "server/lines/auto_move.h"

struct session;

struct navigator {
    struct known_map map;
    struct auto_move walk;
    int depth;
    unsigned level; /* Counts up with each level and each game. */
    bool expects_step;
    struct point expected;
    int steps_until_trusted;
};

/* Gives the session one, if it has none. */
void navigator_enable(struct session *session);

/* All of these do nothing for a session that has none. */
void navigator_note_new_game(struct session *session);
/* For a key that the game will take as a whole command. */
void navigator_note_command(struct session *session, int key);
void navigator_note_frame(struct session *session, const struct view *view, unsigned events);
bool navigator_is_walking(const struct session *session);
void navigator_stop(struct session *session);

/* Each of these returns the walk's next key, or NO_KEY when it has stopped, perhaps with a notice of why. */
int navigator_walk_to(struct session *session, const struct view *view, struct point place);
int navigator_explore(struct session *session, const struct view *view);
int navigator_walk_to_stairs(struct session *session, const struct view *view);
int navigator_walk_on(struct session *session, const struct view *view);

#endif
