/* Keys on their way from a link to the page. They are taken one at a time, each when the last has been answered. */
#ifndef SERVER_SESSION_INPUT_H
#define SERVER_SESSION_INPUT_H

struct session;

/* Reads no more than there is room to keep, so a client that sends faster is simply made to wait. */
void input_read(struct session *session);

/* For links. */
void input_add_key(struct session *session, int key);

/* Hands on as many as can be taken now. */
void input_pump(struct session *session);

/* Ends a session that has sent far more than it may, or has gone and left more than can soon be played. */
void input_tick(struct session *session);

/* Forgets what has been typed ahead, including what has not been read yet. */
void input_flush(struct session *session);

#endif
