/* Who may enter wizard mode: a wizard, on an encrypted link, with their password. */
#ifndef SERVER_PAGES_ACCOUNT_WIZARD_LOGIN_H
#define SERVER_PAGES_ACCOUNT_WIZARD_LOGIN_H

struct session;

/* For a session at its game's command prompt. */
void wizard_login_start(struct session *session);

#endif
