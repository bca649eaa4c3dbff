/*
 * One connection: its link, its player, the page that it is on, and the keys and frames between them.
 *
 * It frees itself, from the loop, once it has ended, its connection has closed and its jobs are done.
 */
#ifndef SERVER_SESSION_SESSION_H
#define SERVER_SESSION_SESSION_H

#include "server/base/runtime.h"
#include "server/net/client.h"
#include "server/net/connection.h"
#include "server/session/input.h"
#include "server/session/link.h"
#include "server/session/output.h"
#include "server/session/page.h"

struct sessions {
    struct runtime *runtime;
    LIST_HEAD(, session) all;
    int count;
    TAILQ_HEAD(, session) queue; /* For session_refresh_in_turn(). */
    struct event *queue_timer;
};

/* For whoever keeps the session's `visit`. */
struct session_events {
    void (*ended)(struct session *session, enum goodbye reason);
    void (*freed)(struct session *session);
    bool (*is_playing)(const struct session *session);
};

struct session {
    struct sessions *sessions;
    LIST_ENTRY(session) among_all;
    const struct link *link;
    size_t size; /* With the link's state. All of it is wiped, since it may hold a play key. */
    struct client client;
    struct connection connection;
    struct event *wake;
    TAILQ_ENTRY(session) in_queue;
    bool is_queued, ended;

    struct player *player; /* NULL until the link has logged someone in. */
    LIST_ENTRY(session) in_player;

    const struct page *page;
    void *page_data;
    size_t page_data_size;
    struct visit *visit; /* What the pages keep from one to the next. This layer never follows it. */
    const struct session_events *events;

    int jobs; /* Under way: see session_job.h. */
    struct session_input input;
    struct session_output output;
    struct navigator *navigator; /* May be NULL. */
};

void sessions_init(struct sessions *sessions, struct runtime *runtime);
/* Once every session has gone. */
void sessions_clear(struct sessions *sessions);

/*
 * `size` is that of the link's whole state. The session shows nothing until it is given a page. If the client's
 * connection is `open` already, the session takes that over, and the link's `opened` is not called.
 */
struct session *session_new(struct sessions *sessions, const struct client *client, struct connection *open,
                            const struct link *link, size_t size);
void session_end(struct session *session, enum goodbye reason, const char *text);
/* Adds that the game is saved, if the session is playing one and its player has not been deleted. */
void session_end_saved(struct session *session, enum goodbye reason, const char *text);
void sessions_tick(struct sessions *sessions);

/* Shows it again, and takes any keys that were waiting, once the loop comes round. */
void session_refresh_soon(struct session *session);
/* The same, for what may befall a crowd at once. The loop serves a few at a time, so no key waits for all. */
void session_refresh_in_turn(struct session *session);

/* Takes over the caller's hold on the player. */
void session_set_player(struct session *session, struct player *player);
/* For after a change of what logs its player in. Each is told as by session_end_saved(). */
void session_end_others(struct session *session, const char *text);

/* Returns the page's data, zeroed, which lasts until the next page. `page` may be NULL until a job is done. */
void *session_go(struct session *session, const struct page *page, size_t data_size);
struct page_status session_page_status(const struct session *session);
bool session_is_playing(const struct session *session);
bool session_is_spectating(const struct session *session);
/* Not between games, when a watcher has a page with choices of its own. */
bool session_shows_others_game(const struct session *session);

/* For links: what the client has to show things on. */
void session_set_extent(struct session *session, struct point extent);
void session_set_screen(struct session *session, bool has_screen);
bool session_has_screen(const struct session *session);
/* Always, without a screen; and with one, on a plain page. */
bool session_is_in_line_mode(const struct session *session);
/* Whether choices are offered by more than their keys: to a joystick, by name in line mode, or to point at. */
bool session_lists_choices(const struct session *session);

/* Adds to what the next frame must show, without hastening it. */
void session_note_change(struct session *session, uint32_t rows, unsigned events);

/* Shown where it hides nothing, until the player has pressed a key and had time to read it. */
void session_notice(struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same, but it goes by itself. */
#define session_flash(session, ...) (session_notice(session, __VA_ARGS__), (session)->output.notice_fades = true)
void session_end_flash(struct session *session);
/* The same, but it goes when the game answers a key, read or not. */
#define session_hint(session, ...) (session_notice(session, __VA_ARGS__), (session)->output.notice_is_hint = true)
/* Empty if there is none. */
const char *session_current_notice(const struct session *session);
void session_clear_notice(struct session *session);

#endif
