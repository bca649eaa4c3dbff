/* What a page and the server tell each other beside the screen, as the JSON that docs/web.md describes. */
#ifndef SERVER_LINKS_PLAY_CONTROLS_H
#define SERVER_LINKS_PLAY_CONTROLS_H

#include "scores/accounts.h"

struct session;

enum play_subject { PLAY_SUBJECT_PLAYER, PLAY_SUBJECT_PAGE, PLAY_SUBJECT_COUNT };

enum watching { WATCHING_NOTHING, WATCHING_GAME, WATCHING_REPLAY };

struct player_facts {
    char name[NAME_SIZE];
    bool is_stored;
};

struct page_facts {
    bool has_color, has_walls;
    int64_t ended, finished; /* The player's own last game, and the last that they watched end; or 0. */
    enum watching watching;
};

struct play_controls {
    bool wanted[PLAY_SUBJECT_COUNT];
    bool is_told[PLAY_SUBJECT_COUNT]; /* Clear it to report the same facts again. */
    struct player_facts player;       /* As last told. */
    struct page_facts page;
};

/* False, having done nothing, if the text is not a control. */
bool play_controls_obey(struct play_controls *controls, struct session *session, const char *text, size_t size);

/* NULL unless it is wanted and has changed. The caller frees it. */
char *play_controls_report(struct play_controls *controls, const struct session *session, enum play_subject subject);

/* What line mode has said. The caller frees it. */
char *play_controls_print(const struct session *session, const char *text);

#endif
