/* What a page and the server tell each other beside the screen, as the JSON that docs/web.md describes. */
#ifndef SERVER_LINKS_PLAY_CONTROLS_H
#define SERVER_LINKS_PLAY_CONTROLS_H

#include <stdbool.h>
#include <stddef.h>

struct session;

enum { PLAY_REPORT_SIZE = 128 };

enum play_subject { PLAY_SUBJECT_PLAYER, PLAY_SUBJECT_PAGE, PLAY_SUBJECT_COUNT };

struct play_controls {
    bool wanted[PLAY_SUBJECT_COUNT];
    char reported[PLAY_SUBJECT_COUNT][PLAY_REPORT_SIZE]; /* The last that was sent. Empty it to send that again. */
};

/* False, having done nothing, if the text is not a control. */
bool play_controls_obey(struct play_controls *controls, struct session *session, const char *text, size_t size);

/* NULL unless it is wanted and has changed. */
const char *play_controls_report(struct play_controls *controls, const struct session *session,
                                 enum play_subject subject);

/* What line mode has said. The caller frees it. */
char *play_controls_print(const struct session *session, const char *text);

#endif
