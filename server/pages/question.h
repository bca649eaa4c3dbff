/* A page that asks for one line of text, or for a yes. */
#ifndef SERVER_PAGES_QUESTION_H
#define SERVER_PAGES_QUESTION_H

#include "protocol/view/view.h"

struct session;

enum { ANSWER_SIZE = 129 };

/* Where to go when it is over, or if the player backs out. */
typedef void destination(struct session *session);

struct answer {
    const char *text;
    const char *earlier; /* The answer to the question before, in a series. */
    destination *back;
};

struct question {
    const char *title, *explanation, *prompt;
    enum prompt kind;                                                   /* Text, a secret, or a choice of yes and no. */
    void (*take)(struct session *session, const struct answer *answer); /* It is asked again unless this moves on. */
    void (*on_edit)(struct session *session, const char *typed);        /* Optional: after each key. */
    void (*explain)(const struct session *session, char text[static ENTRY_TEXT_SIZE]); /* Or `explanation`. */
    /* Format 1 stored a password without its characters outside ASCII, and its owner still types them. */
    bool checks_password;
};

/* An empty line backs out, as Escape does. */
void question_ask(struct session *session, const struct question *question, destination *back);
void question_follow(struct session *session, const struct question *next, const struct answer *earlier);

#endif
