/* One connection's visit: who it is, which page it is on, and the keys that it has typed ahead. */
#ifndef SERVER_SESSION_SESSION_H
#define SERVER_SESSION_SESSION_H

#include "protocol/cells/format.h"
#include "server/base/peer.h"
#include "server/base/rate.h"
#include "server/games/live_game.h"
#include "server/net/connection.h"
#include "server/players/play_key.h"
#include "server/present/compositor.h"
#include <sys/queue.h>

struct session;

struct arrival {
    struct server *server;
    int socket;
    SSL_CTX *tls;
    bool private; /* No one on the way can read it. */
    struct peer peer;
    struct address *address; /* Which has counted it. */
};

enum goodbye {
    GOODBYE_LEFT = CELLS_GOODBYE_LEFT,
    GOODBYE_TAKEN_OVER = CELLS_GOODBYE_TAKEN_OVER,
    GOODBYE_IDLE = CELLS_GOODBYE_IDLE,
    GOODBYE_KICKED = CELLS_GOODBYE_KICKED,
    GOODBYE_RESTARTING = CELLS_GOODBYE_RESTARTING,
    GOODBYE_REFUSED = CELLS_GOODBYE_REFUSED,
    GOODBYE_DROPPED, /* The client has gone. */
};

struct picture {
    const struct screen *screen;
    uint32_t rows; /* That may have changed. */
    bool repaint;  /* Nothing that the client shows can be trusted. */
    unsigned events;
    const struct view *view;
};

/* A protocol. Its own state begins with the session, and is freed with it. Those marked optional may be NULL. */
struct link {
    void (*opened)(struct session *session); /* Optional. */
    void (*receive)(struct session *session, const uint8_t *bytes, size_t size);
    void (*paint)(struct session *session, const struct picture *picture);
    void (*print)(struct session *session, const char *text); /* Optional: for line mode. */
    void (*give_key)(struct session *session);                /* Optional: `play_key` is new. */
    void (*goodbye)(struct session *session, enum goodbye reason, const char *text);
    void (*release)(struct session *session); /* Optional. */
};

/* Somewhere to be: a menu, a question, a game. It has either `draw` or `live`. */
struct page {
    void (*draw)(struct session *session, struct view *view);
    const struct view *(*live)(struct session *session); /* NULL while there is nothing to show yet. */
    bool (*ready)(struct session *session);              /* Optional: whether it will take a key now. */
    void (*key)(struct session *session, int key);
    void (*leave)(struct session *session); /* Optional. */
    bool spectates;                         /* The view is someone else's, so no key is an answer to it. */
    bool plain;                             /* Printed so as to be read on any terminal. */
};

enum { TYPEAHEAD_SIZE = 256, NOTICE_SIZE = 160, NOTICE_READING_MS = 3000 };

struct session {
    const struct link *link;
    size_t size; /* With the link's state, which may hold a play key too. */
    struct server *server;
    struct connection connection;
    struct peer peer;
    struct address *address;
    struct event *wake;
    bool private, hung_up, ended;
    LIST_ENTRY(session) in_server;

    struct player *player;        /* NULL until the link has settled. */
    char play_key[PLAY_KEY_SIZE]; /* Empty unless it was issued on this connection. */
    bool proven;                  /* By more than a play key that someone else could have read. */
    LIST_ENTRY(session) in_player;

    const struct page *page;
    void *page_data;
    size_t page_data_size;
    struct session_job *session_job; /* The first of any. Keys wait for them, and so does freeing. */
    struct controller controller;
    struct {
        bool numbered;
        uint32_t dungeon;
    } wanted;
    int place_in_line;
    TAILQ_ENTRY(session) in_line;
    struct {
        int64_t id;
        uint32_t turns;
    } last_game;

    uint8_t typeahead[TYPEAHEAD_SIZE];
    int first_key, key_count;
    struct rate key_rate;
    int64_t active_at;
    int ticks_since_hang_up;

    struct compositor compositor;
    struct line_mode *line_mode; /* In line mode, and on plain pages. */
    bool lines_only;
    bool unshown, repaint;
    uint32_t unshown_rows;
    unsigned unshown_events;
    char notice[NOTICE_SIZE];
    int64_t noticed_at;
    bool notice_fades; /* Without a key. */
};

/* `size` is that of the link's whole state. The session shows nothing until it is given a page. */
struct session *session_new(const struct arrival *arrival, const struct link *link, size_t size);

/* The same, for a connection that is open already, which it takes over. The link's `opened` is not called. */
struct session *session_adopt(const struct arrival *arrival, struct connection *connection, const struct link *link,
                              size_t size);

/* It is freed later, from the loop. */
void session_end(struct session *session, enum goodbye reason, const char *text);

void session_tick(struct session *session);

/* Shows it again, and takes any keys that were waiting, once the loop comes round. */
void session_refresh_soon(struct session *session);

/* Takes over the caller's hold on the player. */
void session_set_player(struct session *session, struct player *player);

/* Whether it may change its player's account. */
bool session_is_trusted(const struct session *session);

/* For after a change of what logs its player in. */
void session_end_others(struct session *session, const char *text);

/* Returns the page's data, zeroed, which lasts until the next page. `page` may be NULL until an errand is done. */
void *session_go(struct session *session, const struct page *page, size_t data_size);

/* Shown over whatever else is, until the player has had time to read it. */
void session_notice(struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, but it goes by itself. */
#define session_flash(session, ...) (session_notice(session, __VA_ARGS__), (session)->notice_fades = true)
void session_end_flash(struct session *session);

#endif
