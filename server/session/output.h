/* The page on its way to a link. A client that is slow to read is sent only the latest, when it has caught up. */
#ifndef SERVER_SESSION_OUTPUT_H
#define SERVER_SESSION_OUTPUT_H

#include "server/present/compositor.h"
#include "server/session/talk_queue.h"

struct session;

enum { NOTICE_SIZE = 160, NOTICE_READING_MS = 3000 };

struct session_output {
    struct compositor compositor;
    struct line_mode *line_mode; /* In line mode, and on plain pages. */
    bool lines_only;             /* The terminal has no screen. */
    bool counts_keys; /* The client is told how many are answered, so even one that is dropped needs a frame. */
    bool is_arranged; /* The link wants each picture's arrangement. */
    int64_t answered; /* Keys, as of the last thing shown. */
    bool unshown, repaint;
    uint32_t unshown_rows;
    unsigned unshown_events;
    char notice[NOTICE_SIZE];
    int64_t noticed_at;
    bool notice_fades;   /* Without a key. */
    bool notice_is_hint; /* It ends when the game answers a key, read or not. */
    struct talk_queue talk;
    int64_t moved_at; /* When a game that is being watched or replayed last changed. */
};

/* What the page shows now, which may be drawn in `scratch`; NULL if nothing yet. */
const struct view *output_view(struct session *session, struct view *scratch);

bool output_is_small(const struct session *session);
/* Whether the viewer is choosing by four arrows and one button, as with a joystick. */
bool output_has_buttons(const struct session *session);
/* The rows and columns that a menu has. */
struct point output_extent(const struct session *session);

/* These take effect with the next frame. */
void output_show_minimap(struct session *session);
void output_toggle_minimap(struct session *session);
void output_use_buttons(struct session *session, bool in_use);
/* Goes back to the top of a list that is too long for the screen. */
void output_rewind_list(struct session *session);

/* A live view has changed. */
void output_frame(struct session *session, const struct view *view, uint32_t rows, unsigned events);
/* Forgets the talk and the open commands of the last game. */
void output_note_new_game(struct session *session);
/* The part of output_frame() which learns the map and the stairs, for a view that came before the session did. */
void output_follow_own_game(struct session *session, const struct view *view, unsigned events);

/* It is shown when no notice is, and to a player only while the game leaves the message row empty. */
void output_talk(struct session *session, const char *line);
void output_drop_talk(struct session *session);

/* Sends whatever is unshown, if the client can take it. */
void output_catch_up(struct session *session);

/* Ends a notice that has had its time, or goes on to the part of it for which there was no room. */
void output_tick(struct session *session);
/* The player has answered this view with a key, and so is there to read the notice. */
void output_key_taken(struct session *session, const struct view *view);

/* The terminal, or how the player likes it, has changed. */
void output_repaint(struct session *session);

#endif
