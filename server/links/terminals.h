/* Terminals by name. Each description is read from terminfo once, off the loop, and kept. */
#ifndef SERVER_LINKS_TERMINALS_H
#define SERVER_LINKS_TERMINALS_H

struct session;
struct terminal;
struct terminals;
struct worker;

struct terminals *terminals_new(struct worker *file_readers, int baud);
void terminals_free(struct terminals *terminals);

/* Calls back, at once or after a job, with NULL if the name is unknown. */
void terminals_find(struct terminals *terminals, struct session *session, const char *name,
                    void (*found)(struct session *, const struct terminal *));

#endif
