/* Works through the finished games that are not yet confirmed, and ranks those that pass their audit. */
#ifndef SERVER_GAMES_VERIFIER_H
#define SERVER_GAMES_VERIFIER_H

struct server;
struct verifier;

struct verifier *verifier_new(struct server *server);
/* There may be new ones. */
void verifier_wake(struct verifier *verifier);

/* Those that it has not got to stay unconfirmed, for the next start. Free it once storage is idle. */
void verifier_halt(struct verifier *verifier);
void verifier_free(struct verifier *verifier);

#endif
