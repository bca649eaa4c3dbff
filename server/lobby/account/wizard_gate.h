/* Who may enter wizard mode: a wizard, on an encrypted link, with their password. */
#ifndef SERVER_LOBBY_ACCOUNT_WIZARD_GATE_H
#define SERVER_LOBBY_ACCOUNT_WIZARD_GATE_H

struct session;

/* For a session at its game's command prompt. */
void wizard_gate_open(struct session *session);

#endif
